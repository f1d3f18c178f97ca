import { octahedronTexel } from './directions.ts';

/** In texels, for each round. */
const REACHES = [1, 2, 4];
/** Texels that differ by more than about this many deviations show different things. */
const TOLERANCE = 2.5;

/**
 * Smooths the noise out of what `traceRows` gives, and leaves the edges. Two texels trade light in so far as noise
 * explains their difference, so none is lost, and a picture with no noise is left as it is.
 */
export function denoised(texels: Float32Array, side: number): Float32Array {
  return REACHES.reduce((before, reach) => smoothed(before, side, reach), withSeamsJoined(texels, side));
}

function smoothed(texels: Float32Array, side: number, reach: number): Float32Array {
  const next = texels.slice();
  for (let texel = 0; texel < side * side; texel++) {
    const at = 4 * texel;
    let kept = 1;
    let variance = 0;
    for (let tap = 0; tap < 9; tap++) {
      const across = (tap % 3) - 1;
      const down = Math.floor(tap / 3) - 1;
      if (across === 0 && down === 0) continue;
      const other =
        4 * octahedronTexel((texel % side) + across * reach, Math.floor(texel / side) + down * reach, side);
      let difference = 0;
      for (let part = 0; part < 3; part++) difference += (texels[other + part]! - texels[at + part]!) ** 2;
      const noise = TOLERANCE ** 2 * (texels[at + 3]! + texels[other + 3]!) + 1e-30;
      const share = Math.exp(-difference / noise) / (across === 0 || down === 0 ? 8 : 16);
      for (let part = 0; part < 3; part++)
        next[at + part]! += share * (texels[other + part]! - texels[at + part]!);
      kept -= share;
      variance += share * share * texels[other + 3]!;
    }
    next[at + 3] = variance + kept * kept * texels[at + 3]!;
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
