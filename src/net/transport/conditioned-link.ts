import type { Clock } from '../../platform/clock/index.ts';
import { changeConditions, DelayLine, type Conditions } from './conditions.ts';
import { BaseLink, type Link, type LinkKind } from './link.ts';
import type { MemoryLinkOptions } from './memory-link.ts';

/** Makes a real link worse, in both directions. It takes over `inner`, and is used in its place. */
export class ConditionedLink extends BaseLink {
  readonly #inner: Link;
  readonly #clock: Clock;
  readonly #outgoing: DelayLine;
  readonly #incoming: DelayLine;
  #conditions: Required<Conditions>;
  #wakeAt = Infinity;
  #cancel: (() => void) | undefined;

  constructor(inner: Link, clock: Clock, { seed = 0, ...conditions }: MemoryLinkOptions = {}) {
    super();
    this.#inner = inner;
    this.#clock = clock;
    this.#conditions = changeConditions(conditions);
    this.#outgoing = new DelayLine(seed, 'up');
    this.#incoming = new DelayLine(seed, 'down');
    this.closed = inner.closed;
    inner.onMessage = (bytes) => {
      this.#incoming.push(bytes, clock.now(), this.#conditions);
      this.#deliver();
    };
    inner.onClose = (reason) => {
      this.#incoming.pushClose(reason, clock.now(), this.#conditions);
      this.#deliver();
    };
  }

  get kind(): LinkKind {
    return this.#inner.kind;
  }

  /** Changes the conditions that it names. */
  set(conditions: Conditions): void {
    this.#conditions = changeConditions(conditions, this.#conditions);
  }

  protected transmit(bytes: Uint8Array): void {
    this.#outgoing.push(bytes, this.#clock.now(), this.#conditions);
    this.#deliver();
  }

  protected release(reason: string): void {
    this.#cancel?.();
    this.#drainOutgoing(Infinity);
    this.#inner.close(reason);
  }

  #drainOutgoing(until: number): void {
    this.#outgoing.drain(
      until,
      (bytes) => this.#inner.send(bytes),
      () => {},
    );
  }

  #deliver(): void {
    const now = this.#clock.now();
    this.#drainOutgoing(now);
    this.#incoming.drain(
      now,
      (bytes) => this.arrive(bytes),
      (reason) => this.end(reason),
    );
    const next = Math.min(this.#outgoing.nextAt, this.#incoming.nextAt);
    if (this.closed !== undefined || next >= this.#wakeAt) return;
    this.#cancel?.();
    this.#wakeAt = next;
    this.#cancel = this.#clock.after(next - now, () => {
      this.#wakeAt = Infinity;
      this.#deliver();
    });
  }
}
