import type { Participant, World } from '../../../core/ecs/index.ts';
import { Keyframes } from '../../../sim/replay/index.ts';
import type { Simulation } from '../../../sim/simulation/index.ts';

/** Near enough that a seek runs only a few ticks, while memory lasts. */
const FIRST_INTERVAL = 15;
/** About what V8 takes for an object with nothing in it, and for each member. */
const [OBJECT_BYTES, MEMBER_BYTES] = [32, 8];
/** What a snapshot's images take besides their rows, for each component. */
const IMAGE_BYTES = 600;

/** Keyframes that keep within so many bytes. What several share, such as a list or a page of Rapier's, counts once. */
export class WeighedKeyframes extends Keyframes {
  bytes = 0;
  readonly #budget: number;
  /** For each snapshot, what it holds alone and what it may share. */
  #holdings: { readonly own: number; readonly shared: readonly object[] }[] = [];
  readonly #shared = new Map<object, { holders: number; readonly bytes: number }>();

  constructor(budget: number) {
    super(FIRST_INTERVAL);
    this.#budget = budget;
  }

  dropAfter(position: number): void {
    if ((this.snapshots.length - 1) * this.interval > position)
      this.retain((index) => index * this.interval <= position);
  }

  protected override keep(simulation: Simulation): void {
    super.keep(simulation);
    const { world } = simulation;
    const shared = sharedValuesOf(world);
    const images = world.storage.stores.filter(({ count }) => count > 0).length;
    const own = this.snapshots.at(-1)!.byteLength + IMAGE_BYTES * images + MEMBER_BYTES * shared.length;
    this.#holdings.push({ own, shared });
    this.bytes += own;
    for (const value of shared) {
      const entry = this.#shared.get(value) ?? { holders: 0, bytes: bytesOf(value) };
      if (entry.holders++ > 0) continue;
      this.#shared.set(value, entry);
      this.bytes += entry.bytes;
    }
  }

  protected override retain(wanted: (index: number) => boolean): void {
    super.retain(wanted);
    for (const { own, shared } of this.#holdings.filter((_, index) => !wanted(index))) {
      this.bytes -= own;
      for (const value of shared) {
        const entry = this.#shared.get(value)!;
        if (--entry.holders > 0) continue;
        this.#shared.delete(value);
        this.bytes -= entry.bytes;
      }
    }
    this.#holdings = this.#holdings.filter((_, index) => wanted(index));
  }

  protected override isOverfull(): boolean {
    return this.bytes > this.#budget;
  }
}

/** The objects to which a snapshot that has just been taken refers. */
function sharedValuesOf({ storage }: World): object[] {
  const found = new Set<object>();
  for (const { values, present } of storage.stores) {
    if (values.length === 0) continue;
    present.runs().forEachSlot((row) => {
      for (const column of values) {
        const value = column.save(row);
        if (typeof value !== 'object' || !value) continue;
        for (const part of (value as Participant).buffers ?? [value]) found.add(part);
      }
    });
  }
  return [...found];
}

function bytesOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || !value) return 0;
  if (ArrayBuffer.isView(value)) return OBJECT_BYTES + value.byteLength;
  const members: unknown[] =
    value instanceof Map ? [...value.keys(), ...value.values()] : Object.values(value);
  return members.reduce<number>((sum, member) => sum + MEMBER_BYTES + bytesOf(member), OBJECT_BYTES);
}
