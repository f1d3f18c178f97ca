import type { AssetHandle } from '../../core/assets/index.ts';
import { MAX_ENTITIES } from '../../core/ecs/index.ts';
import { malformed, type BitReader } from '../wire/index.ts';
import { Baseline, readDelta } from './deltas.ts';
import type { Ghosts, News } from './ghosts.ts';
import { Origin, type Origins } from './origins.ts';
import { AGE_ORDER, DELTA, END, GONE, RUN, SORT_ORDER, STRIDE_ORDER, TICK_ORDER, WHOLE } from './packet.ts';
import type { Scheme } from './scheme.ts';
import type { State } from './shape.ts';

const HIGHEST_31_BITS = 2 ** 31;

/** Reads a packet without taking anything in, so that a malformed one changes nothing. See packet.ts for the form. */
export class PacketReader {
  tick = 0;
  part = 0;
  /** The first `count` are this packet's. */
  readonly news: News[] = [];
  count = 0;
  completesOwned = false;
  hasAll = false;
  /** What stopped it, if that was an asset whose data hasn't arrived. */
  missing: AssetHandle | undefined;
  readonly #scheme: Scheme;
  readonly #origins: Origins;
  readonly #ghosts: Ghosts;
  readonly #baseline = new Baseline();

  constructor(scheme: Scheme, origins: Origins, ghosts: Ghosts) {
    this.#scheme = scheme;
    this.#origins = origins;
    this.#ghosts = ghosts;
  }

  /** Gives false if it stopped at a record that needs what the client lacks. Those before are good. */
  read(reader: BitReader): boolean {
    this.count = 0;
    this.missing = undefined;
    this.tick = reader.below(HIGHEST_31_BITS, TICK_ORDER);
    this.part = reader.uint();
    let [index, stride, age, span] = [-1, 1, 0, 0];
    for (;;) {
      let sort = DELTA;
      if (!reader.bool()) {
        const hasSameBaseline = reader.bool();
        if (!hasSameBaseline) sort = reader.below(END + 1, SORT_ORDER);
        if (sort === END) break;
        if (sort === RUN) {
          index += this.#readRun(reader);
          continue;
        }
        stride = reader.int(STRIDE_ORDER) + 1;
        if (!hasSameBaseline && sort === DELTA) {
          age = reader.below(this.tick, AGE_ORDER) + 1;
          span = reader.below(this.tick - age + 1, 1);
        }
      }
      index += stride;
      const slot = index - this.#scheme.resources.length;
      if (index < 0 || slot >= MAX_ENTITIES || (sort === GONE && slot < 0)) malformed('No such index.');
      if (sort === GONE) this.#note(index, -1, undefined, undefined);
      else if (!(sort === WHOLE ? this.#readWhole(reader, index) : this.#readDelta(reader, index, age, span)))
        return false;
    }
    this.completesOwned = reader.bool();
    this.hasAll = reader.bool();
    return true;
  }

  #readWhole(reader: BitReader, index: number): boolean {
    const slot = index - this.#scheme.resources.length;
    const id = slot < 0 ? index : reader.below(HIGHEST_31_BITS, 2) * MAX_ENTITIES + slot;
    if (slot >= 0 && id < MAX_ENTITIES) malformed('No entity has that id.');
    const origin = slot < 0 ? this.#origins.resources[index]! : this.#origins.read(reader);
    if (!(origin instanceof Origin)) {
      this.missing = origin;
      return false;
    }
    const baseline = this.#baseline.fresh(origin, slot >= 0 && reader.bool());
    this.#note(index, id, origin, readDelta(reader, this.#scheme, baseline, this.tick));
    return true;
  }

  #readDelta(reader: BitReader, index: number, age: number, span: number): boolean {
    if (age === 0) malformed('A delta has no baseline.');
    const ghost = this.#ghosts.at(index);
    const base = ghost?.sampleOf(this.tick - age);
    const before = base && span > 0 ? ghost!.sampleOf(base.tick - span) : undefined;
    if (!ghost || !base || (span > 0 && !before)) return false;
    const baseline = this.#baseline.moving(ghost.origin, base, before, age, span);
    const state = readDelta(reader, this.#scheme, baseline, this.tick);
    this.#note(index, ghost.id, ghost.origin, state, base.tick, before?.tick);
    return true;
  }

  #readRun(reader: BitReader): number {
    const length = reader.uint(2);
    for (let left = length; left > 0; left--) {
      const last = this.news[this.count - 1] ?? malformed('A run follows nothing.');
      const origin = this.#origins.after(last.origin ?? malformed('A run follows a removal.'));
      const { base } = this.#baseline.fresh(origin, false);
      const state = base.shape.copyOf(base);
      state.tick = this.tick;
      state.setOut = 0;
      this.#note(last.index + 1, last.id + 1, origin, state);
    }
    return length;
  }

  #note(
    index: number,
    id: number,
    origin: Origin | undefined,
    state: State | undefined,
    base = -1,
    before = -1,
  ): void {
    const news = (this.news[this.count++] ??= { index, id, origin, state, base, before });
    news.index = index;
    news.id = id;
    news.origin = origin;
    news.state = state;
    news.base = base;
    news.before = before;
  }
}
