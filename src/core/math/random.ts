import { fail } from '../errors/index.ts';
import { log } from './logarithm.ts';
import type { Vec2, Vec3 } from './types.ts';
import * as vec2 from './vec2.ts';
import * as vec3 from './vec3.ts';

const TWO_TO_32 = 0x100000000;
const TWO_TO_53 = 0x20000000000000;
/** Scratch, good within one call. */
const drawn: Vec2 = { x: 0, y: 0 };

/** Seeded random numbers, the same on every engine (Doty-Humphrey's sfc32). Not for secrets. */
export class Random {
  /** The whole state: copy these four words out and back in to repeat a sequence. Any four are valid. */
  readonly state: Uint32Array = new Uint32Array(4);

  /** Streams of one seed are independent. A number seeds as its text does, so 7 and '7' agree. */
  constructor(seed: number | string, stream = '') {
    this.#absorb(String(seed));
    this.#absorb(stream);
    for (let i = 0; i < 12; i++) this.uint32();
  }

  /** A whole number from 0 to 2^32 − 1, as for a seed. */
  uint32(): number {
    const { state } = this;
    const b = state[1]! | 0;
    const c = state[2]! | 0;
    const counter = state[3]! | 0;
    const result = ((state[0]! | 0) + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    state[3] = counter + 1;
    return result >>> 0;
  }

  /** In [0, 1), in steps of 2^−32. */
  next(): number {
    return this.uint32() / TWO_TO_32;
  }

  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number {
    const value = min + (max - min) * this.next();
    // Far from zero, the sum can round up to the end.
    return value === max ? min : value;
  }

  /** A whole number from `min` to `max`, both included and all equally likely. */
  integer(min: number, max: number): number {
    const count = max - min + 1;
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || count < 1 || count >= TWO_TO_53) {
      fail(
        'random-range-invalid',
        `A random integer can't be drawn from ${min} to ${max}.`,
        'Give two whole numbers less than 2^53 apart, the lower one first.',
      );
    }
    const wide = count > TWO_TO_32;
    // Draws from the last, partial round of `count` would favour the low results.
    const limit = Math.floor((wide ? TWO_TO_53 : TWO_TO_32) / count) * count;
    for (;;) {
      const draw = wide ? (this.uint32() >>> 11) * TWO_TO_32 + this.uint32() : this.uint32();
      if (draw < limit) return min + (draw % count);
    }
  }

  /** Never true at 0, and always at 1. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** 1 or −1, each as likely. */
  sign(): 1 | -1 {
    return this.chance(0.5) ? 1 : -1;
  }

  /** Any item, each as likely. An empty list is an error. */
  pick<Item>(list: ArrayLike<Item>): Item {
    if (list.length === 0)
      fail('random-choice-empty', "An item can't be picked from an empty list.", 'Check its length first.');
    return list[this.integer(0, list.length - 1)]!;
  }

  /** Picks in proportion to weight. `weights` is a list in the same order, or a function of the item. */
  weighted<Item>(list: ArrayLike<Item>, weights: ArrayLike<number> | ((item: Item) => number)): Item {
    if (typeof weights !== 'function' && weights.length !== list.length) {
      fail(
        'random-weight-invalid',
        `There are ${list.length} items and ${weights.length} weights.`,
        'Give one weight for each item.',
      );
    }
    let total = 0;
    let chosen = -1;
    for (let i = 0; i < list.length; i++) {
      const weight = typeof weights === 'function' ? weights(list[i]!) : weights[i]!;
      if (!(weight >= 0 && weight < Infinity)) {
        fail(
          'random-weight-invalid',
          `Item ${i} has the weight ${weight}.`,
          'Use a finite weight of 0 or more.',
        );
      }
      total += weight;
      // Choosing on the way asks for each weight only once, and needs no list of them.
      if (weight > 0 && this.chance(weight / total)) chosen = i;
    }
    if (chosen < 0)
      fail(
        'random-choice-empty',
        'No item has a weight above 0.',
        'Give at least one item a positive weight.',
      );
    return list[chosen]!;
  }

  /** Shuffles in place, and returns the same list. */
  shuffle<List extends { length: number; [index: number]: unknown }>(list: List): List {
    for (let last = list.length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      const item = list[last];
      list[last] = list[other];
      list[other] = item;
    }
    return list;
  }

  /** A bell curve, by Marsaglia's polar method. Its second value is dropped: a spare would be more state. */
  normal(mean = 0, deviation = 1): number {
    const square = this.#drawInDisc();
    return mean + deviation * drawn.x * Math.sqrt((-2 * log(square)) / square);
  }

  /** A vector of length 1, with every direction as likely. */
  direction2(out: Vec2 = vec2.create()): Vec2 {
    this.#drawInDisc();
    return vec2.normalize(drawn, out);
  }

  /** A vector of length 1, with every direction as likely. */
  direction3(out: Vec3 = vec3.create()): Vec3 {
    // The squared radius is uniform, and so is height on a sphere.
    const square = this.#drawInDisc();
    const spread = 2 * Math.sqrt(1 - square);
    return vec3.set(out, drawn.x * spread, drawn.y * spread, 1 - 2 * square);
  }

  /** Spread evenly over the area. */
  inCircle(radius = 1, out: Vec2 = vec2.create()): Vec2 {
    this.#drawInDisc();
    return vec2.scale(drawn, radius, out);
  }

  /** Spread evenly through the volume. */
  inSphere(radius = 1, out: Vec3 = vec3.create()): Vec3 {
    for (;;) {
      const square = this.#drawInDisc();
      const z = this.range(-1, 1);
      if (square + z * z < 1) return vec3.set(out, drawn.x * radius, drawn.y * radius, z * radius);
    }
  }

  /** Leaves a point of the unit disc, never its centre, in `drawn`, and returns its squared radius. */
  #drawInDisc(): number {
    for (;;) {
      drawn.x = 2 * this.next() - 1;
      drawn.y = 2 * this.next() - 1;
      const square = drawn.x * drawn.x + drawn.y * drawn.y;
      if (square > 0 && square < 1) return square;
    }
  }

  /** The length goes in first, so that ('ab', 'c') and ('a', 'bc') differ. */
  #absorb(text: string): void {
    this.#stir(text.length);
    for (let i = 0; i < text.length; i++) this.#stir(text.charCodeAt(i));
  }

  #stir(word: number): void {
    this.state[0]! ^= Math.imul(word + 1, 0x9e3779b1);
    for (let i = 0; i < 4; i++) this.uint32();
  }
}
