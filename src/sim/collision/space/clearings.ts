import { withRoom } from './lists.ts';
import { Nearby } from './nearby.ts';
import { DRIVEN, DYNAMIC, FIXED } from './part.ts';
import { BOX, Probe } from './probe.ts';
import type { Space } from './space.ts';

/** A clearing reaches this many times a body's size beyond it. */
const MARGIN = 2;
/** A box, then the fixed tree's revision when that was found empty. */
const CLEARING = BOX + 1;

/** Says whether any wall is near a dynamic body. For each it keeps a box that had none in it, so that most needn't search. */
export class Clearings {
  #known = new Float64Array(0);
  /** The fixed tree's, when the last step began. A clearing isn't worth finding while walls move on every tick. */
  #revision = -1;
  #settled = false;
  readonly #nearby = new Nearby();
  readonly #wider = new Probe();

  beginStep({ trees, parts }: Space): void {
    const { revision } = trees[FIXED]!;
    this.#settled = revision === this.#revision;
    this.#revision = revision;
    this.#known = withRoom(this.#known, parts.length * CLEARING);
  }

  /** The answer is the same whatever has been kept. */
  isClear(space: Space, slot: number, probe: Probe): boolean {
    const known = this.#known;
    const at = slot * CLEARING;
    const inside =
      known[at + BOX] === space.trees[FIXED]!.revision &&
      known[at]! < probe.minX &&
      known[at + 1]! < probe.minY &&
      known[at + 2]! > probe.maxX &&
      known[at + 3]! > probe.maxY;
    if (!inside && !this.#widen(space, at, probe) && this.#nearby.anySolid(space, FIXED, probe)) return false;
    return space.trees[DRIVEN]!.count === 0 || !this.#nearby.anySolid(space, DRIVEN, probe);
  }

  /** True only if a dynamic collider, where it now is, surely touches no fixed solid. */
  surrounds({ trees }: Space, slot: number): boolean {
    const known = this.#known;
    const { boxes } = trees[DYNAMIC]!;
    const at = slot * CLEARING;
    return (
      known[at + BOX] === trees[FIXED]!.revision &&
      known[at]! < boxes[slot * BOX]! &&
      known[at + 1]! < boxes[slot * BOX + 1]! &&
      known[at + 2]! > boxes[slot * BOX + 2]! &&
      known[at + 3]! > boxes[slot * BOX + 3]!
    );
  }

  #widen(space: Space, at: number, { minX, minY, maxX, maxY }: Probe): boolean {
    if (!this.#settled) return false;
    const margin = MARGIN * Math.max(maxX - minX, maxY - minY);
    const wider = this.#wider.around(minX - margin, minY - margin, maxX + margin, maxY + margin);
    if (this.#nearby.anySolid(space, FIXED, wider)) return false;
    const known = this.#known;
    known[at] = minX - margin;
    known[at + 1] = minY - margin;
    known[at + 2] = maxX + margin;
    known[at + 3] = maxY + margin;
    known[at + BOX] = space.trees[FIXED]!.revision;
    return true;
  }
}
