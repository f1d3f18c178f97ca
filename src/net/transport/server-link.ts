import type { Clock } from '../../platform/clock/index.ts';
import { ENDED } from './link.ts';
import type { Peer, PeerListener } from './peer.ts';
import { RealLink, type Socket } from './real-link.ts';
import { credentialsOf, describe, type Endpoint, type Signal } from './signals.ts';

/** A client may send 1,000 messages a second, and this many at once, as one does when a stalled socket clears. */
const BURST = 4096;
const MESSAGES_A_BEAT = 250;

export interface DatagramService {
  endpoint: Endpoint;
  answer(listener: PeerListener, offer: string): Peer;
}

/** The server's end of a real link. It commits nothing to WebRTC until the client offers, and takes one offer. */
export class ServerLink extends RealLink {
  #service: DatagramService | undefined;
  #allowance = BURST;

  constructor(socket: Socket, clock: Clock, service: DatagramService | undefined) {
    super(socket, clock);
    this.#service = service;
    this.start();
    if (service) this.signal({ type: 'invite', ...service.endpoint });
  }

  override admit(): boolean {
    if (--this.#allowance < 0) this.end(ENDED.flood);
    return super.admit();
  }

  protected override beat(): void {
    this.#allowance = Math.min(BURST, this.#allowance + MESSAGES_A_BEAT);
    super.beat();
  }

  protected async negotiate(signal: Signal): Promise<void> {
    const service = this.#service;
    if (signal.type !== 'offer' || !service) return;
    this.#service = undefined;
    const peer = this.openPeer((listener) => service.answer(listener, describe(signal)));
    this.signal({ type: 'answer', ...credentialsOf(await peer.describe()) });
  }
}
