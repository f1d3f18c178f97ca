import { fail } from '../../core/errors/index.ts';
import { Random } from '../../core/math/index.ts';

/** How a network treats packets, in each direction. What is left out is 0. */
export interface Conditions {
  /** One way, in ms: half the round trip. */
  delay?: number;
  /** The most that a packet's delay strays either way, in ms. It bunches packets, and keeps their order. */
  jitter?: number;
  /** The chance that a packet is lost, from 0 to 1. */
  loss?: number;
  /** The chance that a packet arrives twice. */
  duplication?: number;
  /** The chance that a packet is held back for up to 50 ms, while later ones pass it. */
  reordering?: number;
}

const MAX_HELD_BACK_MS = 50;
const LIMITS = { delay: 60_000, jitter: 60_000, loss: 1, duplication: 1, reordering: 1 } as const;
/** As a router's queue does, a full line drops what comes. */
const MAX_WAITING = 8192;

/** `base` with `changes`, checked. */
export function changeConditions(changes: Conditions, base: Conditions = {}): Required<Conditions> {
  const entries = Object.entries(LIMITS).map(([name, limit]) => {
    const value = changes[name as keyof Conditions] ?? base[name as keyof Conditions] ?? 0;
    if (!(typeof value === 'number' && value >= 0 && value <= limit)) {
      fail(
        'link-conditions-invalid',
        `A link's ${name} can't be ${value}.`,
        limit === 1 ? 'Give a chance from 0 to 1.' : `Give a time from 0 to ${limit} ms.`,
      );
    }
    return [name, value];
  });
  return Object.fromEntries(entries) as Required<Conditions>;
}

/** One direction of an imperfect network. It carries packets, and at last the reason for closing. */
export class DelayLine {
  readonly #random: Random;
  /** Soonest first. */
  readonly #waiting: { at: number; item: Uint8Array | string }[] = [];
  #lastInOrder = -Infinity;

  constructor(seed: number | string, direction: string) {
    this.#random = new Random(seed, direction);
  }

  /** When the next item is due, or Infinity. */
  get nextAt(): number {
    return this.#waiting[0]?.at ?? Infinity;
  }

  push(bytes: Uint8Array, nowMs: number, conditions: Required<Conditions>): void {
    const random = this.#random;
    if (random.chance(conditions.loss) || this.#waiting.length >= MAX_WAITING) return;
    const delay = Math.max(0, conditions.delay + conditions.jitter * random.range(-1, 1));
    let at = (this.#lastInOrder = Math.max(this.#lastInOrder, nowMs + delay));
    if (random.chance(conditions.reordering)) at += random.range(0, MAX_HELD_BACK_MS);
    this.#insert(at, new Uint8Array(bytes));
    if (random.chance(conditions.duplication))
      this.#insert(at + random.range(0, MAX_HELD_BACK_MS), new Uint8Array(bytes));
  }

  /** A real link closes over its socket, so this is delayed and never lost. */
  pushClose(reason: string, nowMs: number, { delay }: Required<Conditions>): void {
    this.#insert(Math.max(this.#lastInOrder, nowMs + delay), reason);
  }

  drain(nowMs: number, onPacket: (bytes: Uint8Array) => void, onClose: (reason: string) => void): void {
    while (this.#waiting.length > 0 && this.nextAt <= nowMs) {
      const { item } = this.#waiting.shift()!;
      if (typeof item === 'string') onClose(item);
      else onPacket(item);
    }
  }

  #insert(at: number, item: Uint8Array | string): void {
    let index = this.#waiting.length;
    while (index > 0 && this.#waiting[index - 1]!.at > at) index--;
    this.#waiting.splice(index, 0, { at, item });
  }
}
