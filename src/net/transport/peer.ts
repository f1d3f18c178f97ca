/**
 * The one data channel, which both ends make for themselves. A lifetime, in ms, and not `maxRetransmits: 0`, with
 * which a sender holds new packets back for up to half a second after a loss.
 */
export const DATA_CHANNEL = { negotiated: true, id: 0, maxPacketLifeTime: 50 } as const;

/** Past this many bytes waiting to leave, packets are dropped, as a network would drop them. */
export const MAX_BUFFERED_BYTES = 32 << 10;

/** One end of a WebRTC connection. A back end makes it. */
export interface Peer {
  /** This end's session description. */
  describe(): Promise<string>;
  /** For the end that made the offer. */
  takeAnswer(description: string): Promise<void>;
  /** Bytes are packets, and text is a probe. Drops what it can't send. */
  send(data: Uint8Array | string): void;
  close(): void;
}

export interface PeerListener {
  onOpen(): void;
  onData(data: Uint8Array | ArrayBuffer | string): void;
  /** The connection has failed for good. */
  onFailure(): void;
}
