import { systemClock } from '../../../platform/clock/index.ts';
import { dialWith } from '../client-link.ts';
import type { Dial } from '../link.ts';
import { browserPeer } from './peer.ts';

function openSocket(url: string): WebSocket {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  return socket;
}

export const dial: Dial = (url, options) =>
  dialWith({ clock: systemClock, openSocket, loadPeer: async () => browserPeer }, url, options);
