import { fail } from '../../core/errors/index.ts';
import { clamp, lerp, Quat } from '../../core/math/index.ts';
import type { Bag, NumberSchema } from '../../core/schema/index.ts';
import { SLACK } from './playhead.ts';
import type { Channel } from './track.ts';

// Scratch, good within one call.
const now: Quat = { x: 0, y: 0, z: 0, w: 1 };
const earlier: Quat = { x: 0, y: 0, z: 0, w: 1 };

/** Writes a channel's value at `time` into a component's fields. */
export function setChannel(channel: Channel, fields: Bag, time: number): void {
  let value = valueAt(channel, time, now);
  if (channel.sort === 'number' && value !== null) {
    // A curve may overshoot.
    const { min = -Infinity, max = Infinity } = (channel.schema as NumberSchema).options;
    value = clamp(value as number, min, max);
  }
  const holder = holderOf(channel, fields);
  const name = channel.path.at(-1)!;
  if (channel.sort === 'rotation') Quat.copy(value as Quat, holder[name] as Quat);
  else if (channel.sort === 'number' || holder[name] !== value) holder[name] = value;
}

/** Adds a channel's value at `time`, in place of the one at `before` that was added last. Null is no value. */
export function addChannel(channel: Channel, fields: Bag, time: number | null, before: number | null): void {
  const holder = holderOf(channel, fields);
  const name = channel.path.at(-1)!;
  const value = time === null ? null : valueAt(channel, time, now);
  if (channel.sort === 'number') {
    const added = before === null ? 0 : (valueAt(channel, before, earlier) as number);
    holder[name] = ((holder[name] ?? 0) as number) + (((value ?? 0) as number) - added);
    return;
  }
  const rotation = holder[name] as Quat;
  if (before !== null)
    Quat.multiply(rotation, Quat.invert(valueAt(channel, before, earlier) as Quat, earlier), rotation);
  if (value) Quat.normalize(Quat.multiply(rotation, value as Quat, now), rotation);
}

/** A material's parameters may lack the vector that the channel is part of. */
function holderOf({ path }: Channel, fields: Bag): Bag {
  let holder = fields;
  for (let i = 0; i < path.length - 1; i++) holder = (holder[path[i]!] ??= {}) as Bag;
  if (Array.isArray(holder) && Number(path.at(-1)) >= holder.length) {
    const problem = `A track moves ${path.join('.')}, but that list has ${holder.length} items.`;
    fail('track-invalid', problem, 'Fill the list first.');
  }
  return holder;
}

/** Outside its keys it holds the nearest. */
function valueAt({ keys, sort, schema }: Channel, time: number, rotation: Quat): unknown {
  let low = 0;
  for (let high = keys.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (keys[middle]!.time <= time + SLACK) low = middle;
    else high = middle - 1;
  }
  const { time: start, value: from } = keys[low]!;
  const next = keys[low + 1];
  if (!next || sort === 'step' || next.easing === 'step' || time <= start + SLACK) return from;
  if (from === null || next.value === null) return from;
  const t = next.easing((time - start) / (next.time - start));
  if (sort === 'rotation') return Quat.slerp(from as Quat, next.value as Quat, t, rotation);
  const value = lerp(from as number, next.value as number, t);
  // Adding 0 turns −0 into 0.
  return schema.kind === 'integer' ? Math.round(value) + 0 : value;
}
