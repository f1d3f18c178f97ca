import type { RtcConfig } from 'node-datachannel';
import { MAX_PACKET_BYTES } from '../link.ts';
import { DATA_CHANNEL, MAX_BUFFERED_BYTES, type Peer, type PeerListener } from '../peer.ts';

export type WebRtc = typeof import('node-datachannel');

/** Room for the longest packet under its SCTP, DTLS, UDP and IPv6 headers. The default of 1,280 splits it in two. */
const MTU = 1340;

/** It is a native addon, so it is loaded only when needed, and a machine without it still has sockets. */
export function loadWebRtc(): Promise<WebRtc> {
  return import('node-datachannel');
}

/** Answers `offer`, or makes one. The addon's own classes cost less for each packet than its imitation of a browser's. */
export function nodePeer(webRtc: WebRtc, config: RtcConfig, listener: PeerListener, offer?: string): Peer {
  const connection = new webRtc.PeerConnection('', { ...config, mtu: MTU, maxMessageSize: MAX_PACKET_BYTES });
  // The addon lets the process exit only once this has heard "closed", and likewise for the channel's `onClosed`.
  connection.onStateChange((state) => {
    if (state === 'failed' || state === 'closed') listener.onFailure();
  });
  // Nobody would read a second channel, so its messages would pile up.
  connection.onDataChannel((extra) => {
    extra.onClosed(() => {});
    extra.close();
    listener.onFailure();
  });
  try {
    if (offer !== undefined) connection.setRemoteDescription(offer, 'offer');
    const channel = connection.createDataChannel('game', { ...DATA_CHANNEL, unordered: true });
    channel.onOpen(listener.onOpen);
    channel.onMessage(listener.onData);
    channel.onClosed(listener.onFailure);
    let buffering = false;
    return {
      describe: async () => connection.localDescription()!.sdp,
      takeAnswer: async (description) => connection.setRemoteDescription(description, 'answer'),
      send(data) {
        try {
          if (buffering && channel.bufferedAmount() >= MAX_BUFFERED_BYTES) return;
          buffering = !(typeof data === 'string'
            ? channel.sendMessage(data)
            : channel.sendMessageBinary(data));
        } catch {
          // It isn't open yet, or it closed a moment ago and its event is on the way.
        }
      },
      close() {
        channel.close();
        connection.close();
      },
    };
  } catch (error) {
    connection.close();
    throw error;
  }
}
