import type { World } from '../../../core/ecs/index.ts';
import { RuleError } from '../../../sim/schedule/index.ts';
import type { Simulation } from '../../../sim/simulation/index.ts';
import type { Timeline } from './timeline.ts';

/** Goes through a run on a copy of its own, a little at a time, and follows it as it grows or forks. */
export abstract class Survey {
  readonly timeline: Timeline;
  /** The last position that has been seen, or -1. */
  reached = -1;
  #copy: Simulation | undefined;
  #forks: number;
  /** The tick after `reached` throws. */
  #stuck = false;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
    this.#forks = timeline.forks.length;
  }

  /** Goes on for as long as `mayStep` says, and gives whether it has got to the end. */
  advance(mayStep: () => boolean = () => true): boolean {
    const { timeline } = this;
    for (const position of timeline.forks.slice(this.#forks)) {
      if (position > this.reached) continue;
      this.dropAfter((this.reached = position));
      this.#copy = undefined;
      this.#stuck = false;
    }
    this.#forks = timeline.forks.length;
    while (this.reached < timeline.length && !this.#stuck) {
      if (!mayStep()) return false;
      const world = this.#worldAfter(this.reached);
      if (world) this.see(world, ++this.reached);
    }
    return true;
  }

  protected abstract see(world: World, position: number): void;
  protected abstract dropAfter(position: number): void;

  #worldAfter(position: number): World | undefined {
    const { timeline } = this;
    // While the game itself is one tick on, as in live play, nothing need be run twice.
    if (
      timeline.position === position + 1 &&
      timeline.simulation.tick === timeline.firstTick + position + 1
    ) {
      this.#copy = undefined;
      return timeline.simulation.world;
    }
    try {
      this.#copy ??= timeline.copyAt(Math.max(position, 0));
      if (position >= 0) this.#copy.step(timeline.inputAt(position + 1));
      return this.#copy.world;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.#stuck = true;
      return undefined;
    }
  }
}
