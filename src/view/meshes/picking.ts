import { Mat4, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { DrawList, DrawLists } from './draw-list.ts';
import { encode } from './encoding.ts';
import { FIRST_PERSON, IN_WORLD } from './items.ts';
import { DEPTH_FORMAT, PICK, PICK_FORMAT } from './pipelines.ts';
import type { MeshStage } from './stage.ts';
import type { Stock } from './stock.ts';

export interface MeshHit {
  readonly stage: MeshStage;
  readonly entity: Entity;
  /** In the world, on the surface at the middle of the pixel. */
  readonly position: Vec3;
  /** From the eye. */
  readonly distance: number;
}

interface Candidate extends Pick<MeshHit, 'stage' | 'entity'> {
  readonly isThin: boolean;
}

/** In pixels. A point or a line is hit from this far off, since it is only one wide. */
const REACH = 2;
const SIDE = REACH * 2 + 1;

/** Draws the few pixels round a point of the canvas, with each item's number for its colour. */
export async function pick(
  stock: Stock,
  lists: DrawLists,
  viewpoint: Viewpoint,
  x: number,
  y: number,
): Promise<MeshHit | undefined> {
  const { device } = stock;
  const { area, view, layers } = viewpoint;
  const column = Math.floor(x - area.left);
  const row = Math.floor(y - area.top);
  if (!(column >= 0 && column < area.width && row >= 0 && row < area.height)) return undefined;

  const zoom = Mat4.create();
  zoom[0] = area.width / SIDE;
  zoom[5] = area.height / SIDE;
  zoom[12] = (area.width - 2 * column - 1) / SIDE;
  zoom[13] = (2 * row + 1 - area.height) / SIDE;
  const eye = Vec3.copy(viewpoint.eye);
  const through = (lens: Mat4, role: number): DrawList => {
    const sight = { eye, view, projection: Mat4.multiply(zoom, lens), area: { height: SIDE } };
    return lists.take().fill(sight, role, layers, stock.bounds.big?.near(sight));
  };
  lists.rewind();
  const seen = [
    through(viewpoint.projection, IN_WORLD),
    through(viewpoint.firstPersonProjection, FIRST_PERSON),
  ];
  // Items may belong to other entities by the time that the pixels come back.
  const candidates = candidatesIn(stock, seen);
  if (candidates.size === 0) return undefined;
  stock.upload();
  lists.bind();

  const size = { label: 'picking', width: SIDE, height: SIDE };
  const ids = device.createTexture({ ...size, format: PICK_FORMAT });
  const depth = device.createTexture({ ...size, format: DEPTH_FORMAT });
  try {
    for (const list of seen) {
      const colors = [{ texture: ids, clear: list === seen[0] ? ([0, 0, 0, 0] as const) : undefined }];
      const pass = device.beginPass({ label: 'picking', colors, depth: { texture: depth, clear: 0 } });
      encode(pass, stock, list, PICK);
      pass.end();
    }
    return nearestHit(await device.readPixels(ids), candidates, eye);
  } finally {
    ids.destroy();
    depth.destroy();
  }
}

function candidatesIn({ items, batches, stages }: Stock, lists: readonly DrawList[]): Map<number, Candidate> {
  const candidates = new Map<number, Candidate>();
  for (const { table, instances } of lists) {
    for (const word of table.ints.subarray(0, instances)) {
      const item = word >> 1;
      const { stage, kind } = batches.byId[items.batch[item]!]!;
      const isThin = kind.layout.topology !== 'triangle-list';
      candidates.set(item, { stage: stages[stage]!, entity: items.entity[item] as Entity, isThin });
    }
  }
  return candidates;
}

/** Each pixel holds a position relative to the eye, then an item. */
function nearestHit(pixels: ArrayBuffer, candidates: Map<number, Candidate>, eye: Vec3): MeshHit | undefined {
  const words = new Uint32Array(pixels);
  const floats = new Float32Array(pixels);
  let hit: MeshHit | undefined;
  let leastMiss = Infinity;
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const candidate = candidates.get(words[pixel * 4 + 3]!);
    const off = Math.hypot((pixel % SIDE) - REACH, Math.floor(pixel / SIDE) - REACH);
    const miss = candidate?.isThin ? off : candidate && off === 0 ? SIDE : Infinity;
    if (!candidate || miss >= leastMiss) continue;
    const offset = Vec3.create(floats[pixel * 4], floats[pixel * 4 + 1], floats[pixel * 4 + 2]);
    const { stage, entity } = candidate;
    hit = { stage, entity, position: Vec3.add(offset, eye), distance: Vec3.length(offset) };
    leastMiss = miss;
  }
  return hit;
}
