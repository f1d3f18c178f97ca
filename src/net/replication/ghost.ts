import type { Entity } from '../../core/schema/index.ts';
import type { Origin } from './origins.ts';
import { ACK_WINDOW } from './packet.ts';
import type { Cell } from './parts.ts';
import type { Box, Shape, State } from './shape.ts';

/** One of the server's entities or resources on a client, from when it is first heard of until it is seen to go. */
export class Ghost {
  readonly id: number;
  readonly index: number;
  readonly origin: Origin;
  /** By tick, and never empty. */
  readonly samples: State[] = [];
  /** The tick by which it had gone, or left the client's interest. */
  endsAt = Infinity;
  /** The latest values of its `LARGE` cells. */
  large: Map<Cell, unknown> | undefined;
  /** Whether it came with the join, and so is shown without waiting for its tick. */
  isEarly = false;

  // What is in the world.
  entity: Entity | undefined;
  shape: Shape | undefined;
  jumps = 0;
  /** By cell: the box that was written, and what the world then held. */
  boxes: (Box | undefined)[] = [];
  held: unknown[] = [];
  /** Whether something else may have changed its components. */
  isDisturbed = false;
  /** Whether its references must be looked up again. */
  isUnlinked = true;
  /** The ids that it has referred to. */
  targets: Set<number> | undefined;
  targetLimit = 0;

  /** The server refers to no sample before the first of these ticks, and to none after the second that is now too old. */
  #floor = -1;
  #base = -1;

  constructor(id: number, index: number, origin: Origin) {
    this.id = id;
    this.index = index;
    this.origin = origin;
  }

  get newest(): State {
    return this.samples.at(-1)!;
  }

  /** The position of the last sample at or before a tick, or -1. */
  positionAt(tick: number): number {
    let at = this.samples.length - 1;
    while (at >= 0 && this.samples[at]!.tick > tick) at--;
    return at;
  }

  sampleOf(tick: number): State | undefined {
    const sample = this.samples[this.positionAt(tick)];
    return sample?.tick === tick ? sample : undefined;
  }

  /** Takes a sample that was written against those of two ticks, which are -1 if there were none. */
  add(state: State, base: number, before: number): void {
    const { samples } = this;
    const at = this.positionAt(state.tick);
    if (at >= 0 && samples[at]!.tick === state.tick) state.shape.release(state);
    else if (at === samples.length - 1) samples.push(state);
    else samples.splice(at + 1, 0, state);
    this.#floor = Math.max(this.#floor, before < 0 ? base : before);
    this.#base = Math.max(this.#base, base);
  }

  /** Lets go of the samples that the server can't refer to, and that no time from `shown` on needs. */
  prune(shown: number): void {
    const { samples } = this;
    const tooOld = this.newest.tick - ACK_WINDOW;
    for (let i = 0; i + 2 < samples.length && samples[i + 1]!.tick <= shown;) {
      const sample = samples[i]!;
      if (sample.tick < this.#floor || (sample.tick > this.#base && sample.tick < tooOld)) {
        samples.copyWithin(i, i + 1).pop();
        sample.shape.release(sample);
      } else if (sample.tick > this.#base) return;
      else i++;
    }
  }
}
