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

  /** Adds what is in both a listing and a set. */
  addShared({ members, words }: Listing, set: SlotSet): void {
    this.#members.reserve(set.words.length << 5);
    const own = this.#members.words;
    const listed = members.words;
    const others = set.words;
    for (let i = 0; i < words.length; i++) {
      const word = words[i]!;
      const bits = word < others.length ? listed[word]! & others[word]! : 0;
      if (bits === 0) continue;
      own[word]! |= bits;
      this.#words.add(word);
    }
  }

  /** Empties the set into `out`, as the start and end of each range of members, and gives how many numbers that is. */
  drain(out: Int32Array): number {
    const members = this.#members.words;
    const summary = this.#words.words;
    let count = 0;
    for (let s = 0; s < summary.length; s++) {
      for (let used = summary[s]!; used !== 0; used &= used - 1) {
        const w = (s << 5) + lowestBit(used);
        const bits = members[w]!;
        let edges = bits ^ (bits << 1);
        // A range may go on from the word before.
        if ((bits & 1) !== 0 && count > 0 && out[count - 1] === w << 5) {
          count--;
          edges--;
        }
        for (; edges !== 0; edges &= edges - 1) out[count++] = (w << 5) + lowestBit(edges);
        if (bits < 0) out[count++] = (w + 1) << 5;
        members[w] = 0;
      }
      summary[s] = 0;
    }
    return count;
  }
}

/** A set of indexes that is filled at each update, and which of its words hold any. */
export class Listing {
  readonly members = new SlotSet();
  readonly words: number[] = [];

  wordAt(word: number): number {
    return wordOf(this.members, word);
  }

  add(index: number): void {
    this.addWord(index >> 5, 1 << index);
  }

  addWord(word: number, bits: number): void {
    const { members } = this;
    if (word >= members.words.length) members.reserve((word + 1) << 5);
    if (members.words[word] === 0 && bits !== 0) this.words.push(word);
    members.words[word]! |= bits;
  }

  clear(): void {
    while (this.words.length > 0) this.members.words[this.words.pop()!] = 0;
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

/** 32 of a set's members, as bits. */
export function wordOf({ words }: SlotSet, word: number): number {
  return word < words.length ? words[word]! : 0;
}
