import { SlotSet, type Runs } from '../../core/ecs/index.ts';

const common = /* @__PURE__ */ new SlotSet();

export function addAll(to: SlotSet, { words }: SlotSet): void {
  to.reserve(words.length << 5);
  const sum = to.words;
  for (let w = 0; w < words.length; w++) sum[w]! |= words[w]!;
}

export function deleteAll({ words: left }: SlotSet, { words }: SlotSet): void {
  for (let w = Math.min(left.length, words.length) - 1; w >= 0; w--) left[w]! &= ~words[w]!;
}

export function keepOnly({ words: left }: SlotSet, { words }: SlotSet): void {
  for (let w = 0; w < left.length; w++) left[w]! &= w < words.length ? words[w]! : 0;
}

/** The slots that are in both. */
export function runsOfBoth({ words: a }: SlotSet, { words: b }: SlotSet, out: Runs): Runs {
  const count = Math.min(a.length, b.length);
  common.reserve(count << 5);
  const { words } = common;
  for (let w = 0; w < count; w++) words[w] = a[w]! & b[w]!;
  return out.setFromWords(words, count);
}

/** Makes the set hold these slots alone. */
export function setTo(set: SlotSet, runs: Runs): void {
  set.clear();
  set.addRuns(runs);
}

/** A few slots, as the words of a `SlotSet` that hold them. A model's nodes take two or three. */
export class Footprint {
  /** Pairs of a word's index and its bits. */
  readonly #words: Int32Array;

  constructor(slots: Iterable<number> = []) {
    const words = new Map<number, number>();
    for (const slot of slots) words.set(slot >> 5, (words.get(slot >> 5) ?? 0) | (1 << slot));
    this.#words = Int32Array.from([...words].flat());
  }

  overlaps({ words }: SlotSet): boolean {
    const own = this.#words;
    for (let i = 0; i < own.length; i += 2)
      if (own[i]! < words.length && (words[own[i]!]! & own[i + 1]!) !== 0) return true;
    return false;
  }

  addTo(set: SlotSet): void {
    const own = this.#words;
    for (let i = 0; i < own.length; i += 2) {
      set.reserve((own[i]! + 1) << 5);
      set.words[own[i]!]! |= own[i + 1]!;
    }
  }
}
