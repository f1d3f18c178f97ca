import { LEAST_SIDE } from './environment-cube.ts';

export type Triple = readonly [x: number, y: number, z: number];

/** A box of baked light. All that it holds is in its entity's axes, without the scale, so it moves with the entity. */
export interface BakedBox {
  /** The entity's path in its scene. */
  readonly id: string;
  /** In metres. */
  readonly size: Triple;
  readonly offset: Triple;
}

/**
 * A grid of probes, from corner to corner of the box, with X varying fastest. The corners of a cell are numbered
 * x + 2y + 4z. A brick says which of them can be seen from each point of a finer grid in the cell.
 */
export interface BakedVolume extends BakedBox {
  readonly counts: Triple;
  /** A brick has one more point than this along each axis. */
  readonly steps: number;
  /**
   * Four rows of four half floats for each probe. Three are red, green and blue: what a white matte surface shows is
   * their dot product with (1, normal). The last is of the cell whose least corner this is, and has two numbers, each
   * as a remainder and a quotient of `CELL_RADIX`: its brick, and the probe for points that see none of its corners.
   * Both count from 1. No brick means that nothing is hidden, and no probe means darkness.
   */
  readonly probes: Uint16Array;
  /** A byte for each point, with a bit for each corner. Cells that are alike share a brick. */
  readonly bricks: Uint8Array;
}

/**
 * All directions, folded onto a square as an octahedron is, with +Y in the middle. The outermost texels lie on the
 * square's edge, so filtering needs no border.
 */
export interface BakedReflection extends BakedBox {
  /** The sum of red, green and blue, as a mean over all directions. */
  readonly brightness: number;
  /** RGBA half floats. Each is half as wide as the one before, and serves the roughness of a cube half as wide again. */
  readonly levels: readonly Uint16Array[];
}

/** What `bake` makes of a scene's irradiance volumes and reflection probes. */
export interface BakedLight {
  /** A hash of all that decided it. */
  readonly source: string;
  readonly volumes: readonly BakedVolume[];
  readonly reflections: readonly BakedReflection[];
}

export const PROBE_HALVES = 16;
/** A half float holds whole numbers below this exactly. */
export const CELL_RADIX = 1024;
/** Of a reflection's last level. */
export const LEAST_OCTAHEDRON: number = /* @__PURE__ */ (() => 2 * LEAST_SIDE)();

/** How many probes a volume of this size, in metres, has along each axis. */
export function probeCounts(size: { x: number; y: number; z: number }, spacing: number): Triple {
  const along = (length: number): number => Math.max(Math.ceil(Math.abs(length) / spacing - 1e-6), 1) + 1;
  return [along(size.x), along(size.y), along(size.z)];
}
