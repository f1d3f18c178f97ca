import { Mat4, Vec3 } from '../../../core/math/index.ts';
import { RayCaster, SEEN, type RayScene } from '../../../core/rays/index.ts';
import { spreadDirection } from './directions.ts';
import { cellOf, cornersOf, gridPlaceOf, gridToWorld, probesRound, type VolumePlan } from './plans.ts';

const ALL_CORNERS = 255;
/** In steps. Within this, a point counts as lying on a surface. */
const MARGIN = 0.01;
/** How many of a pocket's points look for a probe. */
const LOOKOUTS = 6;
const FEELERS = /* @__PURE__ */ Array.from({ length: 8 }, (_, index) => spreadDirection(index, 8, 0));

/** What can be seen from inside a cell where something is hidden. */
export interface CellSight {
  /** As a `BakedVolume` has it. */
  readonly brick: Uint8Array;
  /**
   * For each pocket of air that sees none of the cell's probes, such as the corner of a room that juts into it: a probe
   * of the cells round it that it does see, or −1.
   */
  readonly spares: readonly number[];
}

/** Whether a mesh lies between two points, or within `beyond` metres past the second. */
export function isHidden(caster: RayCaster, from: Vec3, to: Vec3, beyond: number): boolean {
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length + beyond <= 0) return false;
  return caster.blocked(from.x, from.y, from.z, x / length, y / length, z / length, length + beyond, SEEN);
}

/** Traces between the points of a cell's brick and the probes. */
export class Surveyor {
  readonly #caster: RayCaster;
  readonly #plan: VolumePlan;
  readonly #positions: Float64Array;
  readonly #toWorld: Mat4;
  readonly #margin: number;
  /** For each point in and round a cell: where it is, in steps, and the points next to it. */
  readonly #places: readonly Vec3[];
  readonly #neighbours: readonly (readonly number[])[];
  /** Those of the cell itself, in a brick's order. */
  readonly #own: readonly number[];
  /** Every other point on a cell's sides. What hides a probe from inside the cell hides it from a side too. */
  readonly #rim: readonly number[];
  /** The points of the present cell, in the world. */
  readonly #points: readonly Vec3[];

  /** `positions` has x, y and z for each probe, and NaN for one that is buried. */
  constructor(scene: RayScene, plan: VolumePlan, positions: Float64Array) {
    const { steps } = plan;
    // A step beyond the cell all round, or the tip of a room could jut in between two points unnoticed.
    const side = steps + 3;
    const cell = cellOf(plan);
    const places = Array.from({ length: side ** 3 }, (_, point) =>
      Vec3.create(
        (point % side) - 1,
        (Math.floor(point / side) % side) - 1,
        Math.floor(point / side ** 2) - 1,
      ),
    );
    this.#caster = new RayCaster(scene);
    this.#plan = plan;
    this.#positions = positions;
    this.#toWorld = gridToWorld(plan);
    this.#margin = (MARGIN * Math.min(cell.x, cell.y, cell.z)) / steps;
    this.#places = places;
    this.#points = places.map(() => Vec3.create());
    this.#own = places.flatMap(({ x, y, z }, point) =>
      Math.min(x, y, z) < 0 || Math.max(x, y, z) > steps ? [] : point,
    );
    this.#rim = this.#own.filter((point) => {
      const { x, y, z } = places[point]!;
      const isCoarse = [x, y, z].every((part) => part % 2 === 0 || part === steps);
      return isCoarse && [x, y, z].some((part) => part % steps === 0);
    });
    this.#neighbours = places.map(({ x, y, z }, point) =>
      [x, y, z].flatMap((part, axis) => [
        ...(part >= 0 ? [point - side ** axis] : []),
        ...(part <= steps ? [point + side ** axis] : []),
      ]),
    );
  }

  /** Of the cell whose least corner is this probe. Nothing, if all of it sees all its probes. */
  survey(probe: number): CellSight | undefined {
    const least = gridPlaceOf(this.#plan, probe);
    const corners = cornersOf(this.#plan, probe).map((corner) => this.#positionOf(corner));
    this.#points.forEach((point, at) => {
      Vec3.addScaled(least, this.#places[at]!, 1 / this.#plan.steps, point);
      Mat4.transformPoint(this.#toWorld, point, point);
    });
    if (this.#rim.every((point) => this.#seenFrom(point, corners, -this.#margin) === ALL_CORNERS))
      return undefined;

    const masks = Uint8Array.from(this.#points, (_, point) => this.#seenFrom(point, corners, -this.#margin));
    const isTaken = masks.map((mask) => Number(mask > 0));
    // A nook takes the probes of the nearest point that it can reach. One on a surface may be just behind that.
    const shore = this.#neighbours.flatMap((next, point) =>
      masks[point] && next.some((one) => !masks[one]) && this.#seenFrom(point, corners, this.#margin)
        ? point
        : [],
    );
    this.#spread(shore, isTaken, (from, to) => (masks[to] = masks[from]!));

    const spares: number[] = [];
    isTaken.forEach((taken, point) => {
      if (taken) return;
      isTaken[point] = 1;
      const pocket = this.#spread([point], isTaken);
      const lookouts = pocket.filter((_, at) => at % Math.ceil(pocket.length / LOOKOUTS) === 0);
      const inAir = lookouts.map((one) => this.#points[one]!).filter((one) => !this.#isInSolid(one));
      if (2 * inAir.length > lookouts.length) spares.push(this.#spareFor(probe, inAir));
    });
    return { brick: Uint8Array.from(this.#own, (point) => masks[point]!), spares };
  }

  #positionOf(probe: number): Vec3 | undefined {
    const position = Vec3.create(...this.#positions.subarray(3 * probe, 3 * probe + 3));
    return Number.isNaN(position.x) ? undefined : position;
  }

  #seenFrom(point: number, corners: readonly (Vec3 | undefined)[], beyond: number): number {
    let seen = 0;
    for (let corner = 0; corner < 8; corner++)
      if (corners[corner] && !isHidden(this.#caster, corners[corner]!, this.#points[point]!, beyond))
        seen |= 1 << corner;
    return seen;
  }

  /** Takes, and adds to `reached`, every point that can be walked to from there. */
  #spread(reached: number[], isTaken: Uint8Array, onStep?: (from: number, to: number) => void): number[] {
    const points = this.#points;
    for (const point of reached)
      for (const next of this.#neighbours[point]!) {
        if (isTaken[next] || isHidden(this.#caster, points[next]!, points[point]!, this.#margin)) continue;
        isTaken[next] = 1;
        onStep?.(point, next);
        reached.push(next);
      }
    return reached;
  }

  /** Or on its surface, where half of what it sees is the inside. */
  #isInSolid({ x, y, z }: Vec3): boolean {
    const caster = this.#caster;
    const backs = FEELERS.filter(
      (way) => caster.nearest(x, y, z, way.x, way.y, way.z, Infinity) && caster.isBack,
    );
    return backs.length >= FEELERS.length / 4;
  }

  #spareFor(cell: number, lookouts: readonly Vec3[]): number {
    const distanceTo = (position: Vec3): number => Vec3.distance(position, lookouts[0]!);
    const seen = probesRound(this.#plan, cell)
      .flatMap((probe) => {
        const position = this.#positionOf(probe);
        return position ? { probe, position } : [];
      })
      .sort((one, other) => distanceTo(one.position) - distanceTo(other.position))
      .find(({ position }) =>
        lookouts.some((lookout) => !isHidden(this.#caster, position, lookout, this.#margin)),
      );
    return seen?.probe ?? -1;
  }
}
