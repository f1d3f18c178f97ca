/** What fits in a datagram on any path that carries WebRTC. */
export const MAX_PACKET_BYTES = 1200;

export type LinkKind = 'datagram' | 'socket' | 'memory';

/** Carries packets between two machines. Any may be lost, late, doubled or out of order. */
export interface Link {
  /** What carries packets at the moment. A real link changes between a socket and datagrams. */
  readonly kind: LinkKind;
  /** Why the link ended, or undefined while it is open. */
  readonly closed: string | undefined;
  /** Takes up to `MAX_PACKET_BYTES`, which the caller may reuse at once. Does nothing once closed. */
  send(bytes: Uint8Array): void;
  /** The bytes are the listener's to keep. With no listener, packets are lost. */
  onMessage: ((bytes: Uint8Array) => void) | undefined;
  /** Called once, unless this end closed the link. `reason` may be the other end's text. */
  onClose: ((reason: string) => void) | undefined;
  /** The other end hears the reason, cut to 123 bytes, if it can still be reached. */
  close(reason?: string): void;
}

/** The reasons that the transport itself gives for an end. */
export const ENDED = {
  /** An end closed the link, and gave no reason. */
  closed: 'closed',
  /** The connection broke, with no word from the other end. */
  lost: 'connection-lost',
  /** Nothing was heard for too long. */
  timeout: 'timeout',
  /** The other end took reliable messages more slowly than they were sent, for too long. */
  backlog: 'backlog',
  /** The other end sent what no honest peer does. */
  violation: 'protocol-violation',
  /** A client sent far more packets than a game needs. */
  flood: 'flood',
  /** The server stopped while the link was open. */
  serverClosed: 'server-closed',
} as const;

/** What every link does alike: it ends once, and is silent from then on. */
export abstract class BaseLink implements Link {
  abstract readonly kind: LinkKind;
  closed: string | undefined;
  onMessage: Link['onMessage'];
  onClose: Link['onClose'];

  send(bytes: Uint8Array): void {
    if (this.closed === undefined && bytes.length <= MAX_PACKET_BYTES) this.transmit(bytes);
  }

  close(reason: string = ENDED.closed): void {
    if (this.closed !== undefined) return;
    this.closed = reason;
    this.release(reason);
  }

  /** A packet has come from the other end. */
  arrive(bytes: Uint8Array): void {
    if (this.closed === undefined && bytes.length <= MAX_PACKET_BYTES) this.onMessage?.(bytes);
  }

  /** The link has ended, and not by its owner's wish. */
  end(reason: string): void {
    if (this.closed !== undefined) return;
    this.close(reason);
    this.onClose?.(reason);
  }

  protected abstract transmit(bytes: Uint8Array): void;
  protected abstract release(reason: string): void;
}

/** A STUN or TURN server, as `RTCPeerConnection` takes it. */
export interface IceServer {
  urls: string | string[];
  username?: string;
  credential?: string;
}

export interface DialOptions {
  /** False keeps to the WebSocket. */
  datagrams?: boolean;
  /** None by default, so that no host but the game's server is contacted. */
  iceServers?: readonly IceServer[];
  /** How long the WebSocket may take to open. 10 seconds by default. */
  timeoutMs?: number;
}

/** Opens a link to a `ws:`, `wss:`, `http:` or `https:` address. It resolves as soon as the WebSocket is open. */
export type Dial = (url: string | URL, options?: DialOptions) => Promise<Link>;
