import type { Clock } from '../../platform/clock/index.ts';
import { BaseLink, ENDED, MAX_PACKET_BYTES, type LinkKind } from './link.ts';
import { MAX_BUFFERED_BYTES, type Peer, type PeerListener } from './peer.ts';
import { parseSignal, type Signal } from './signals.ts';

/** What a browser's WebSocket and Node's have in common. */
export interface Socket {
  readonly readyState: number;
  readonly bufferedAmount: number;
  send(data: Uint8Array<ArrayBuffer> | string): void;
  close(code: number, reason: string): void;
  addEventListener(type: 'open' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: (event: { code: number; reason: string }) => void): void;
}

/** The counts below are of beats, not of time, so that this end's own stall isn't taken for the other's silence. */
const BEAT_MS = 250;
const SILENT_BEATS_TO_GO_DEAF = 3;
const PROBED_BEATS_TO_RECOVER = 4;
const BEATS_TO_OPEN = 60;
/** Proxies close a socket that seems idle, as it does while datagrams carry the game. */
const BEATS_BETWEEN_REPORTS = 60;
/** As long as a packet can be, so that a path which drops only the long ones isn't chosen. */
const PROBE = '.'.repeat(MAX_PACKET_BYTES);
const OPEN = 1;
const NORMAL_CLOSURE = 1000;
const MAX_REASON_BYTES = 123;

/**
 * A WebSocket, and datagrams while they work. Each end tells the other over the socket whether it is getting
 * datagrams, so each direction falls back and recovers on its own. The link lives as long as the socket does.
 */
export abstract class RealLink extends BaseLink {
  kind: LinkKind = 'socket';
  readonly #socket: Socket;
  readonly #clock: Clock;
  #cancelBeat: (() => void) | undefined;
  #beats = 0;
  #peer: Peer | undefined;
  #peerOpen = false;
  #openBy = Infinity;
  #hearing = false;
  #silentBeats = 0;
  /** Beats in a row with a probe that are still needed. The first time, one probe is enough. */
  #probesWanted = 0;
  #heard = false;
  #probed = false;
  #sent = false;

  constructor(socket: Socket, clock: Clock) {
    super();
    this.#socket = socket;
    this.#clock = clock;
    socket.addEventListener('message', ({ data }) => this.#onSocketData(data as Uint8Array | string));
    // A close follows every error.
    socket.addEventListener('error', () => {});
    socket.addEventListener('close', ({ code, reason }) =>
      this.end(code === NORMAL_CLOSURE ? reason || ENDED.closed : ENDED.lost),
    );
  }

  /** The socket has opened. */
  start(): void {
    this.#cancelBeat = this.#clock.after(BEAT_MS, () => {
      this.start();
      this.beat();
    });
  }

  /** Takes a step towards datagrams. If it throws, the link keeps to the socket. */
  protected abstract negotiate(signal: Signal): Promise<void>;

  /** Whether a message that has come should be read. */
  protected admit(): boolean {
    return this.closed === undefined;
  }

  protected signal(signal: Signal): void {
    if (this.closed === undefined) this.#write(JSON.stringify(signal));
  }

  protected openPeer(open: (listener: PeerListener) => Peer): Peer {
    this.#openBy = this.#beats + BEATS_TO_OPEN;
    return (this.#peer = open({
      onOpen: () => {
        this.#peerOpen = true;
        this.#peer?.send(PROBE);
      },
      onData: (data) => this.#onDatagram(data),
      onFailure: () => this.#dropPeer(),
    }));
  }

  protected transmit(bytes: Uint8Array): void {
    if (this.kind === 'datagram') {
      this.#sent = true;
      this.#peer!.send(bytes);
    } else if (this.#socket.bufferedAmount < MAX_BUFFERED_BYTES) {
      // A copy, since Node's socket may keep what it is given.
      this.#write(new Uint8Array(bytes));
    }
  }

  protected release(reason: string): void {
    this.#cancelBeat?.();
    this.#dropPeer();
    const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(MAX_REASON_BYTES));
    this.#socket.close(NORMAL_CLOSURE, reason.slice(0, read));
  }

  protected beat(): void {
    if (++this.#beats % BEATS_BETWEEN_REPORTS === 0) this.#report(this.#hearing);
    if (!this.#peerOpen && this.#beats >= this.#openBy) this.#dropPeer();
    if (!this.#peer || !this.#peerOpen) return;
    if (!this.#sent) this.#peer.send(this.kind === 'datagram' ? '.' : PROBE);
    this.#silentBeats = this.#heard ? 0 : this.#silentBeats + 1;
    if (this.#hearing && this.#silentBeats >= SILENT_BEATS_TO_GO_DEAF) {
      this.#probesWanted = PROBED_BEATS_TO_RECOVER;
      this.#report(false);
    } else if (this.#probesWanted > 0) {
      // The two ends' beats drift past each other, so one without a probe means nothing.
      if (this.#probed) this.#probesWanted--;
      else if (this.#silentBeats > 1) this.#probesWanted = PROBED_BEATS_TO_RECOVER;
    }
    this.#heard = this.#probed = this.#sent = false;
  }

  /** A socket starts closing some time before it says so, and browsers log an error for each send meanwhile. */
  #write(data: Uint8Array<ArrayBuffer> | string): void {
    if (this.#socket.readyState === OPEN) this.#socket.send(data);
  }

  #report(hearing: boolean): void {
    this.#hearing = hearing;
    this.signal({ type: hearing ? 'hearing' : 'deaf' });
  }

  #dropPeer(): void {
    this.#peer?.close();
    this.#peer = undefined;
    if (this.closed === undefined) this.kind = 'socket';
    if (this.#hearing) this.#report(false);
  }

  #onSocketData(data: Uint8Array | ArrayBuffer | string): void {
    if (!this.admit()) return;
    if (typeof data !== 'string') return this.arrive(bytesOf(data));
    const signal = parseSignal(data);
    if (!signal) this.end(ENDED.violation);
    else if (signal.type === 'deaf') this.kind = 'socket';
    else if (signal.type === 'hearing') this.kind = this.#peer ? 'datagram' : 'socket';
    else this.negotiate(signal).catch(() => this.#dropPeer());
  }

  #onDatagram(data: Uint8Array | ArrayBuffer | string): void {
    if (!this.#peer || !this.admit()) return;
    this.#heard = true;
    if (typeof data !== 'string') return this.arrive(bytesOf(data));
    if (data.length < PROBE.length) return;
    this.#probed = true;
    if (!this.#hearing && this.#probesWanted === 0) this.#report(true);
  }
}

function bytesOf(data: Uint8Array | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(data) ? data : new Uint8Array(data);
}
