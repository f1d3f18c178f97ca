import { assetById } from '../../core/assets/index.ts';
import type { Store } from '../../core/ecs/index.ts';
import { stepsIn, type AssetTable } from '../wire/index.ts';
import { ASSET, LINK, NO_LINK, STEPS, TURN } from './parts.ts';
import type { PlacedPart } from './shape.ts';

/** As many as a word of a set holds. */
const BATCH = 32;

/** Reads components' scalars into lanes, for some entities of one shape. It goes a column at a time. */
export class Batch {
  count = 0;
  /** For each entity: its slot, where its lanes start, and the id from which its links are measured. */
  readonly slots = new Int32Array(BATCH);
  readonly places = new Int32Array(BATCH);
  readonly #holders = new Float64Array(BATCH);
  readonly #rows = new Int32Array(BATCH);

  add(slot: number, place: number, holder: number): void {
    this.slots[this.count] = slot;
    this.places[this.count] = place;
    this.#holders[this.count++] = holder;
  }

  /** `lanes` hold the states before. */
  sample(lanes: Float64Array, part: PlacedPart, store: Store, assets: AssetTable): void {
    const { count, slots, places } = this;
    const rows = store.rowBySlot === null ? slots : this.#rows;
    if (rows !== slots) for (let k = 0; k < count; k++) rows[k] = store.rowOf(slots[k]!);
    for (let i = 0; i < part.lanes.length; i++) {
      const { sort, column, step, joined } = part.lanes[i]!;
      const { data } = store.columns[column]!;
      const at = part.firstLane + i;
      if (sort === STEPS)
        for (let k = 0; k < count; k++) lanes[places[k]! + at] = stepsIn(data[rows[k]!]!, step);
      else if (sort !== TURN)
        for (let k = 0; k < count; k++)
          lanes[places[k]! + at] = this.#exact(sort, data[rows[k]!]!, k, assets);
      else if (!joined) this.#sampleTurns(lanes, at, store, column, rows, step);
    }
  }

  #exact(sort: number, value: number, nth: number, assets: AssetTable): number {
    if (sort === LINK) return value === 0 ? NO_LINK : value - this.#holders[nth]!;
    return sort === ASSET ? assets.numberOf(assetById(value)) : value;
  }

  #sampleTurns(
    lanes: Float64Array,
    first: number,
    { columns }: Store,
    column: number,
    rows: Int32Array,
    step: number,
  ): void {
    const { count, places } = this;
    const xs = columns[column]!.data;
    const ys = columns[column + 1]!.data;
    const zs = columns[column + 2]!.data;
    const ws = columns[column + 3]!.data;
    for (let k = 0; k < count; k++) {
      const row = rows[k]!;
      const at = places[k]! + first;
      const x = xs[row]!;
      const y = ys[row]!;
      const z = zs[row]!;
      const w = ws[row]!;
      // A rotation and its negation are the same. The one nearer the last keeps the lanes smooth.
      const agreement = x * lanes[at]! + y * lanes[at + 1]! + z * lanes[at + 2]! + w * lanes[at + 3]!;
      const signed = agreement < 0 ? -step : step;
      lanes[at] = stepsIn(x, signed);
      lanes[at + 1] = stepsIn(y, signed);
      lanes[at + 2] = stepsIn(z, signed);
      lanes[at + 3] = stepsIn(w, signed);
    }
  }
}

const single = /* @__PURE__ */ new Batch();

/** Samples one entity, whose lanes are all of `lanes`. */
export function sampleLanes(
  lanes: Float64Array,
  part: PlacedPart,
  store: Store,
  slot: number,
  holder: number,
  assets: AssetTable,
): void {
  single.count = 0;
  single.add(slot, 0, holder);
  single.sample(lanes, part, store, assets);
}
