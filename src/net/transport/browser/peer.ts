import type { IceServer } from '../link.ts';
import { DATA_CHANNEL, MAX_BUFFERED_BYTES, type Peer, type PeerListener } from '../peer.ts';
import type { Endpoint } from '../signals.ts';

export function browserPeer(
  listener: PeerListener,
  _endpoint: Endpoint,
  iceServers: readonly IceServer[],
): Peer {
  const connection = new RTCPeerConnection({ iceServers: [...iceServers] });
  const channel = connection.createDataChannel('game', { ...DATA_CHANNEL, ordered: false });
  channel.binaryType = 'arraybuffer';
  channel.addEventListener('open', listener.onOpen);
  channel.addEventListener('message', ({ data }: MessageEvent<ArrayBuffer | string>) =>
    listener.onData(data),
  );
  channel.addEventListener('close', listener.onFailure);
  connection.addEventListener('connectionstatechange', () => {
    if (connection.connectionState === 'failed') listener.onFailure();
  });
  return {
    async describe() {
      await connection.setLocalDescription();
      return connection.localDescription!.sdp;
    },
    takeAnswer: (sdp) => connection.setRemoteDescription({ type: 'answer', sdp }),
    send(data) {
      if (channel.readyState !== 'open' || channel.bufferedAmount >= MAX_BUFFERED_BYTES) return;
      try {
        // One overload takes each type.
        channel.send(data as string);
      } catch {
        // It closed a moment ago, and its event is on the way.
      }
    },
    close: () => connection.close(),
  };
}
