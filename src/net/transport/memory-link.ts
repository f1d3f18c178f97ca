import { changeConditions, DelayLine, type Conditions } from './conditions.ts';
import { BaseLink, ENDED, type Link } from './link.ts';

export interface MemoryLinkOptions extends Conditions {
  /** The same seed loses and delays the same packets. */
  seed?: number | string;
}

/** Both ends of a link, on virtual time. */
export interface MemoryLink {
  readonly client: Link;
  readonly server: Link;
  /** Delivers what is due by `nowMs`, which is also when the next packets count as sent. */
  advance(nowMs: number): void;
  /** Changes the conditions that it names. `{ loss: 1 }` is an outage that neither end is told of. */
  set(conditions: Conditions): void;
  /** Breaks the link, and tells both ends at once. */
  cut(): void;
}

interface Network {
  now: number;
  conditions: Required<Conditions>;
}

class MemoryEnd extends BaseLink {
  readonly kind = 'memory';
  readonly #network: Network;
  readonly #outgoing: DelayLine;

  constructor(network: Network, outgoing: DelayLine) {
    super();
    this.#network = network;
    this.#outgoing = outgoing;
  }

  deliverTo(other: MemoryEnd): void {
    this.#outgoing.drain(
      this.#network.now,
      (bytes) => other.arrive(bytes),
      (reason) => other.end(reason),
    );
  }

  protected transmit(bytes: Uint8Array): void {
    this.#outgoing.push(bytes, this.#network.now, this.#network.conditions);
  }

  protected release(reason: string): void {
    this.#outgoing.pushClose(reason, this.#network.now, this.#network.conditions);
  }
}

export function memoryLink({ seed = 0, ...conditions }: MemoryLinkOptions = {}): MemoryLink {
  const network = { now: 0, conditions: changeConditions(conditions) };
  const client = new MemoryEnd(network, new DelayLine(seed, 'up'));
  const server = new MemoryEnd(network, new DelayLine(seed, 'down'));
  return {
    client,
    server,
    advance(nowMs) {
      network.now = nowMs;
      client.deliverTo(server);
      server.deliverTo(client);
    },
    set: (changes) => void (network.conditions = changeConditions(changes, network.conditions)),
    cut() {
      client.end(ENDED.lost);
      server.end(ENDED.lost);
    },
  };
}
