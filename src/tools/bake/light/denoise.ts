import type { Vec3 } from '../../../core/math/index.ts';
import { RayCaster, type RayScene } from '../../../core/rays/index.ts';
import { octahedronTexel } from './directions.ts';
import { TRACED_PROBE } from './irradiance.ts';
import { gridPlaceOf, type VolumePlan } from './plans.ts';
import { isHidden } from './sight.ts';

/** Two estimates that differ by more than about this many deviations are of different things. */
const TOLERANCE = 2.5;

/** Calls `trade` with each neighbour of an item, and the most of their difference that they may trade. */
type Neighbours = (item: number, trade: (other: number, most: number) => void) => void;

/** Smooths the noise out of what `traceRows` gives, and leaves the edges. */
export function denoised(texels: Float32Array, side: number): Float32Array {
  const within =
    (reach: number): Neighbours =>
    (texel, trade) => {
      const [column, row] = [texel % side, Math.floor(texel / side)];
      for (let down = -reach; down <= reach; down += reach)
        for (let across = -reach; across <= reach; across += reach)
          if (across || down)
            trade(octahedronTexel(column + across, row + down, side), across && down ? 1 / 16 : 1 / 8);
    };
  return [1, 2, 4].reduce(
    (before, reach) => smoothed(before, 4, within(reach)),
    withSeamsJoined(texels, side),
  );
}

/** The same for what `irradianceAt` gives, between probes that see each other. */
export function denoisedProbes(
  scene: RayScene,
  plan: VolumePlan,
  positions: readonly (Vec3 | undefined)[],
  probes: Float32Array,
): Float32Array {
  const caster = new RayCaster(scene);
  const { counts } = plan;
  const links = positions.map((): number[] => []);
  positions.forEach((position, probe) => {
    const { x, y, z } = gridPlaceOf(plan, probe);
    [1, counts[0], counts[0] * counts[1]].forEach((stride, axis) => {
      const next = [x, y, z][axis]! + 1 < counts[axis]! && positions[probe + stride];
      if (!position || !next || isHidden(caster, position, next, 0)) return;
      links[probe]!.push(probe + stride);
      links[probe + stride]!.push(probe);
    });
  });
  const linked: Neighbours = (probe, trade) => links[probe]!.forEach((other) => trade(other, 1 / 7));
  return smoothed(smoothed(probes, TRACED_PROBE, linked), TRACED_PROBE, linked);
}

/**
 * Each item is `stride` numbers, of which the last is the variance of the others. Two items trade light in so far as
 * noise explains their difference, so none is lost, and what has no noise is left as it is.
 */
function smoothed(items: Float32Array, stride: number, neighbours: Neighbours): Float32Array {
  const next = items.slice();
  const last = stride - 1;
  for (let at = 0; at < items.length; at += stride) {
    let kept = 1;
    let variance = 0;
    neighbours(at / stride, (neighbour, most) => {
      const other = neighbour * stride;
      let difference = 0;
      for (let part = 0; part < last; part++) difference += (items[other + part]! - items[at + part]!) ** 2;
      const noise = TOLERANCE ** 2 * (items[at + last]! + items[other + last]!) + 1e-30;
      const share = most * Math.exp(-difference / noise);
      for (let part = 0; part < last; part++)
        next[at + part]! += share * (items[other + part]! - items[at + part]!);
      kept -= share;
      variance += share * share * items[other + last]!;
    });
    next[at + last] = variance + kept * kept * items[at + last]!;
  }
  return next;
}

/** Each edge folds at its middle, so texels there come in pairs that face one way. The four corners all face down. */
function withSeamsJoined(texels: Float32Array, side: number): Float32Array {
  const last = side - 1;
  const groups = [[0, last, last * side, last * side + last]];
  for (let along = 1; along < side / 2; along++)
    for (const edge of [0, last])
      groups.push(
        [edge * side + along, edge * side + last - along],
        [along * side + edge, (last - along) * side + edge],
      );
  const joined = texels.slice();
  for (const group of groups)
    for (let part = 0; part < 4; part++) {
      const mean = group.reduce((sum, texel) => sum + texels[4 * texel + part]!, 0) / group.length;
      for (const texel of group) joined[4 * texel + part] = mean;
    }
  return joined;
}
