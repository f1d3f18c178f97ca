import { resource, slotOf, MAX_ENTITIES } from '../../../core/ecs/index.ts';
import { blob, integer, type Entity } from '../../../core/schema/index.ts';
import { ContactBegan, ContactEnded, ContactStayed, wantsStayed } from '../events.ts';
import type { Step } from '../motion/step.ts';
import { withRoom } from '../space/lists.ts';
import { NORMAL, POINT, ROW, SPEED } from './contact-list.ts';

/** The two colliders, their bodies, and 1 if either is a trigger. */
const PAIR = 5;

/** The pairs that touched in the last step, by their slots. The numbers after them are 0, since the hash covers those too. */
const Touching = /* @__PURE__ */ (() =>
  resource('$Contacts2', { length: integer(), pairs: blob(Float64Array) }))();

/** Scratch, good within one call. */
const current = { pairs: /* @__PURE__ */ new Float64Array(0) };

/** Compares this step's contacts with the last one's, emits the events, and keeps these for the next. */
export function reportContacts({ tick, space, contacts }: Step): void {
  const { length: before, pairs: last } = tick.get(Touching);
  if (before === 0 && contacts.count === 0) return;
  const pairs = (current.pairs = withRoom(current.pairs, contacts.count * PAIR));
  const stayed = wantsStayed(tick);
  // The events are made here in their normal form, so they needn't be checked and copied as `emit` would.
  const { world } = space;
  const end = (at: number): void =>
    world.deliver(ContactEnded, {
      a: last[at] as Entity,
      b: last[at + 1] as Entity,
      bodyA: last[at + 2] as Entity,
      bodyB: last[at + 3] as Entity,
      trigger: last[at + 4] === 1,
    });

  let length = 0;
  let old = 0;
  for (let i = 0, previous = -1; i < contacts.count; i++) {
    const index = contacts.order[i]!;
    const a = space.parts[contacts.first.items[index]!]!;
    const b = space.parts[contacts.second.items[index]!]!;
    const key = a.slot * MAX_ENTITIES + b.slot;
    if (key === previous || a.quiet || b.quiet) continue;
    previous = key;
    const trigger = a.trigger || b.trigger;
    let stays = false;
    for (; old < before && keyOf(last, old) <= key; old += PAIR) {
      stays = last[old] === a.entity && last[old + 1] === b.entity && last[old + 4] === Number(trigger);
      if (!stays) end(old);
    }
    pairs[length++] = a.entity;
    pairs[length++] = b.entity;
    pairs[length++] = a.body;
    pairs[length++] = b.body;
    pairs[length++] = Number(trigger);
    if (stays && !stayed) continue;
    const { rows } = contacts;
    const at = index * ROW;
    world.deliver(stays ? ContactStayed : ContactBegan, {
      a: a.entity,
      b: b.entity,
      bodyA: a.body,
      bodyB: b.body,
      trigger,
      point: { x: rows[at + POINT]!, y: rows[at + POINT + 1]!, z: 0 },
      normal: { x: rows[at + NORMAL]!, y: rows[at + NORMAL + 1]!, z: 0 },
      speed: rows[at + SPEED]!,
    });
  }
  for (; old < before; old += PAIR) end(old);

  let same = length === before;
  for (let i = 0; same && i < length; i++) same = pairs[i] === last[i];
  if (same) return;
  const kept = tick.write(Touching);
  if (length > last.length || length * 8 < last.length) kept.pairs = new Float64Array(length * 2);
  kept.pairs.fill(0, length).set(pairs.subarray(0, length));
  kept.length = length;
}

function keyOf(pairs: ArrayLike<number>, at: number): number {
  return slotOf(pairs[at] as Entity) * MAX_ENTITIES + slotOf(pairs[at + 1] as Entity);
}
