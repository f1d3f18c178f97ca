import { slotOf } from '../../../core/ecs/index.ts';
import type { Step } from '../motion/step.ts';
import { Ids } from '../space/lists.ts';
import { DRIVEN, DYNAMIC, FIXED } from '../space/part.ts';
import { NarrowPhase } from './narrow-phase.ts';

// Scratch, good within one call.
const pairs = /* @__PURE__ */ new Ids();
const narrow = /* @__PURE__ */ new NarrowPhase();

/** Adds the contacts of everything that moves, where it now is, to those met on the way, and sorts them all. */
export function findContacts(step: Step): void {
  for (let role = DRIVEN; role <= DYNAMIC; role++) {
    for (let other = FIXED; other <= role; other++) findBetween(step, role, other);
  }
  step.contacts.sort(step.space.parts.length);
}

/** Tells a client of the dynamic bodies that predicted things touch. */
export function noteTouches({ client, contacts, space }: Step): void {
  for (let i = 0; client && i < contacts.count; i++) {
    const a = space.parts[contacts.first.items[i]!]!;
    const b = space.parts[contacts.second.items[i]!]!;
    if (a.trigger || b.trigger) continue;
    if (b.role === DYNAMIC && a.role !== FIXED && client.predicts(slotOf(a.body)))
      client.touch(a.body, b.body);
    if (a.role === DYNAMIC && b.role !== FIXED && client.predicts(slotOf(b.body)))
      client.touch(b.body, a.body);
  }
}

function findBetween(step: Step, role: number, otherRole: number): void {
  const { space } = step;
  const { trees, parts, clearings } = space;
  const walls = role === DYNAMIC && otherRole === FIXED;
  pairs.count = 0;
  trees[role]!.pairs(trees[otherRole]!, pairs);
  for (let i = 0; i < pairs.count; i += 2) {
    const slot = pairs.items[i]!;
    const other = parts[pairs.items[i + 1]!]!;
    // A terrain's bounds may take in every body. Only a trigger can be in contact with one and near no edge of it.
    const clear = walls && !other.trigger && clearings.surrounds(space, slot);
    if (clear && !(other.terrain?.sided && parts[slot]!.trigger)) continue;
    const one = parts[slot]!;
    if (!one.meets(other)) continue;
    narrow.begin(space, one, other);
    while (narrow.next()) {
      step.noteContact(narrow.a, narrow.b, narrow.gap, narrow.touch);
      if (one.trigger || other.trigger) break;
    }
  }
}
