import { lowestBit, SlotSet } from '../../core/ecs/index.ts';

/** A set of indexes that lists its members in time that follows their number, and not the highest. */
export class Marks {
  readonly #members = new SlotSet();
  /** Which of the members' words may have bits. */
  readonly #words = new SlotSet();

  delete(index: number): void {
    this.#members.delete(index);
  }

  add(index: number): void {
    this.#members.add(index);
    this.#words.add(index >> 5);
  }

  /** Adds up to 32 members, which lie in one word. */
  addWord(word: number, bits: number): void {
    this.#members.reserve((word + 1) << 5);
    this.#members.words[word]! |= bits;
    this.#words.add(word);
  }

  /** Empties the set into `out`, in order and from `count`, and gives the new count. */
  drain(out: Int32Array, count: number): number {
    const members = this.#members.words;
    const summary = this.#words.words;
    for (let s = 0; s < summary.length; s++) {
      for (let used = summary[s]!; used !== 0; used &= used - 1) {
        const w = (s << 5) + lowestBit(used);
        for (let bits = members[w]!; bits !== 0; bits &= bits - 1) out[count++] = (w << 5) + lowestBit(bits);
        members[w] = 0;
      }
      summary[s] = 0;
    }
    return count;
  }
}

/** The same array if it is long enough, and otherwise a longer copy, with zeros after. */
export function atLeast<Numbers extends Int32Array | Float64Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  if (length <= numbers.length) return numbers;
  const longer = new (numbers.constructor as new (length: number) => Numbers)(
    Math.max(length, numbers.length * 2),
  );
  longer.set(numbers);
  return longer;
}
