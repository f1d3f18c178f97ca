import { WebSocket } from 'ws';
import { systemClock } from '../../../platform/clock/index.ts';
import { dialWith, type Dialler } from '../client-link.ts';
import type { Dial, IceServer } from '../link.ts';
import { isLoopback } from '../signals.ts';
import { loadWebRtc, nodePeer } from './peer.ts';
import { SOCKET_OPTIONS } from './socket-options.ts';

/** The addon takes a server's credentials inside its address. */
function addressesOf({ urls, username, credential = '' }: IceServer): string[] {
  const login = username ? `${encodeURIComponent(username)}:${encodeURIComponent(credential)}@` : '';
  return [urls].flat().map((url) => url.replace(':', () => `:${login}`));
}

const dialler: Dialler = {
  clock: systemClock,
  openSocket: (url) => new WebSocket(url, SOCKET_OPTIONS),
  async loadPeer() {
    const webRtc = await loadWebRtc();
    return (listener, { addresses }, iceServers) => {
      // A client of a server on this machine opens no port to the network.
      const local = addresses.every(isLoopback);
      const config = {
        iceServers: iceServers.flatMap(addressesOf),
        bindAddress: local ? addresses[0] : undefined,
      };
      return nodePeer(webRtc, config, listener);
    };
  },
};

export const dial: Dial = (url, options) => dialWith(dialler, url, options);
