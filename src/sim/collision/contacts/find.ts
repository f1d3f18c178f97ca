import type { Step } from '../motion/step.ts';
import { Ids } from '../space/lists.ts';
import { DRIVEN, DYNAMIC, FIXED } from '../space/part.ts';
import { NarrowPhase } from './narrow-phase.ts';

// Scratch, good within one call.
const pairs = /* @__PURE__ */ new Ids();
const narrow = /* @__PURE__ */ new NarrowPhase();

/** Adds the contacts of everything that moves, where it now is, to those met on the way, and sorts them all. */
export function findContacts(step: Step): void {
  const { space, contacts } = step;
  const { trees, parts } = space;
  pairs.count = 0;
  for (let role = DRIVEN; role <= DYNAMIC; role++) {
    for (let other = FIXED; other <= role; other++) trees[role]!.pairs(trees[other]!, pairs);
  }
  for (let i = 0; i < pairs.count; i += 2) {
    const one = parts[pairs.items[i]!]!;
    const other = parts[pairs.items[i + 1]!]!;
    // A terrain's bounds may take in every body.
    const walled = other.role === FIXED && one.role === DYNAMIC && !one.trigger && !other.trigger;
    if ((walled && space.clearings.surrounds(space, one.slot)) || !one.meets(other)) continue;
    narrow.begin(space, one, other);
    while (narrow.next()) {
      step.noteContact(narrow.a, narrow.b, narrow.gap, narrow.touch);
      if (one.trigger || other.trigger) break;
    }
  }
  contacts.sort(parts.length);
}
