import type { ModelBounds, ModelMesh } from '../../../../core/formats/index.ts';
import type { Mat4 } from '../../../../core/math/index.ts';
import type { Elements } from './accessors.ts';
import type { Influences } from './influences.ts';

type Growing = [number, number, number, number, number, number];

const AXES = [0, 1, 2];
/** The bounds of nothing. */
export const AT_ORIGIN: ModelBounds = [0, 0, 0, 0, 0, 0];
const empty = (): Growing => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

function include(bounds: Growing, values: ArrayLike<number>, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    bounds[axis] = Math.min(bounds[axis]!, values[at + axis]!);
    bounds[axis + 3] = Math.max(bounds[axis + 3]!, values[at + axis]!);
  }
}

export function boundsOf({ values }: Elements): ModelBounds {
  const bounds = empty();
  for (let at = 0; at < values.length; at += 3) include(bounds, values, at);
  return bounds;
}

/** Null if there are none. */
export function merge(all: readonly (ModelBounds | null | undefined)[]): ModelBounds | null {
  let merged: Growing | null = null;
  for (const bounds of all) if (bounds) for (const at of [0, 3]) include((merged ??= empty()), bounds, at);
  return merged;
}

/** Sparse: a joint that moves no vertex has none. */
export function boundsByJoint(
  { values }: Elements,
  { joints, weights }: Influences,
): (ModelBounds | undefined)[] {
  const byJoint: Growing[] = [];
  for (let at = 0; at < joints.values.length; at++)
    if (weights.values[at]! > 0) include((byJoint[joints.values[at]!] ??= empty()), values, (at >> 2) * 3);
  return byJoint;
}

/** What these weights can add to each end of a mesh's bounds. */
export function morphReach({ targets }: ModelMesh, weights: readonly number[]): ModelBounds {
  const reach: Growing = [...AT_ORIGIN];
  targets.forEach(({ bounds }, target) => {
    for (const axis of AXES) addScaled(reach, axis, bounds[axis]!, bounds[axis + 3]!, weights[target]!);
  });
  return reach;
}

/** The box that holds `bounds` once it is widened by `reach` and transformed. */
export function transformBounds(bounds: ModelBounds, reach: ModelBounds, matrix: Mat4): ModelBounds {
  const moved: Growing = [matrix[12]!, matrix[13]!, matrix[14]!, matrix[12]!, matrix[13]!, matrix[14]!];
  for (const from of AXES) {
    const [low, high] = [bounds[from]! + reach[from]!, bounds[from + 3]! + reach[from + 3]!];
    for (const to of AXES) addScaled(moved, to, low, high, matrix[from * 4 + to]!);
  }
  return moved;
}

function addScaled(sum: Growing, axis: number, low: number, high: number, scale: number): void {
  sum[axis]! += Math.min(low * scale, high * scale);
  sum[axis + 3]! += Math.max(low * scale, high * scale);
}
