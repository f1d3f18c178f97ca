import {
  LARGEST_HALF,
  LEAST_SIDE,
  MIRROR_SIDE,
  roughnessOfSide,
  floatToHalf,
  type CookedEnvironment,
} from '../../../../core/formats/index.ts';
import { cubeOf, halved } from './cube.ts';
import { fitIrradiance } from './irradiance.ts';
import { LightTree } from './light-tree.ts';
import type { Picture } from './picture.ts';

/** Unless it is asked for. A cube of twice this side takes 256 MiB. */
const LARGEST_SIDE = 1024;

/** A panorama as a cube, blurred for every roughness, so that a game has only to upload it. */
export function cookEnvironment(picture: Picture, size: number | null): CookedEnvironment {
  // Four faces go round the horizon. A small panorama gets twice that, since the first level isn't blurred.
  const fitting = Math.max(picture.width / 4, Math.min(picture.width / 2, MIRROR_SIDE), 2 * LEAST_SIDE);
  const side = 2 ** Math.floor(Math.log2(size ?? Math.min(fitting, LARGEST_SIDE)));
  const levels = [cubeOf(picture, side)];
  let next = side / 2;
  for (; next >= MIRROR_SIDE; next /= 2) levels.push(halved(levels.at(-1)!, 2 * next));
  const tree = new LightTree(levels.at(-1)!, 2 * next);
  for (; next >= LEAST_SIDE; next /= 2) levels.push(tree.reflected(next, roughnessOfSide(next)));
  return { side, levels: levels.map(halvesOf), irradiance: fitIrradiance(levels.at(-1)!) };
}

function halvesOf(level: Float32Array): Uint16Array {
  const halves = new Uint16Array(level.length);
  for (let at = 0; at < level.length; at++) halves[at] = floatToHalf(Math.min(level[at]!, LARGEST_HALF));
  return halves;
}
