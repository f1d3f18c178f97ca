import { Runs, SlotSet } from '../../core/ecs/index.ts';

const common = /* @__PURE__ */ new SlotSet();

export function addAll(to: SlotSet, { words }: SlotSet): void {
  to.reserve(words.length << 5);
  const sum = to.words;
  for (let w = 0; w < words.length; w++) sum[w]! |= words[w]!;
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
