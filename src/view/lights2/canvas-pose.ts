import { slotOf } from '../../core/ecs/index.ts';
import type { Mat2d } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Projection } from '../cameras/index.ts';
import type { Stage } from '../render/index.ts';

const point = { x: 0.5, y: 0.5 };

/**
 * Sets `out` to the matrix from an entity's units to the canvas's pixels, snapped as a sprite's is. Returns false for
 * one that the world's cameras don't show.
 */
export function poseOnCanvas(stage: Stage, entity: Entity, projection: Projection, out: Mat2d): boolean {
  const { placements, overrides } = stage;
  const slot = slotOf(entity);
  placements.resolve(slot);
  if (placements.onHud[slot] === 1 || (overrides.size > 0 && overrides.get(slot)?.visible === false))
    return false;
  const { matrices: m } = placements;
  const at = slot * 6;
  const { stepsPerUnit, scale } = projection;
  const cos = projection.cos * scale;
  const sin = projection.sin * scale;
  projection.toCanvas(
    projection.snapped(Math.round(m[at + 4]! * stepsPerUnit)) / stepsPerUnit,
    projection.snapped(Math.round(m[at + 5]! * stepsPerUnit)) / stepsPerUnit,
    point,
  );
  out.a = m[at]! * cos + m[at + 1]! * sin;
  out.b = m[at]! * sin - m[at + 1]! * cos;
  out.c = m[at + 2]! * cos + m[at + 3]! * sin;
  out.d = m[at + 2]! * sin - m[at + 3]! * cos;
  out.tx = point.x;
  out.ty = point.y;
  return true;
}
