import {
  forEachCubeTexel,
  LEAST_OCTAHEDRON,
  roughnessOfSide,
  type BakedReflection,
} from '../../../core/formats/index.ts';
import { Vec3 } from '../../../core/math/index.ts';
import { LightTree } from '../../cook/index.ts';
import { RAYS_IN_PATH, type Crew, type Work } from './crew.ts';
import { denoised } from './denoise.ts';
import { octahedronDirection, octahedronPlace, octahedronTexel } from './directions.ts';
import { halvesOf, joined } from './floats.ts';
import type { ReflectionPlan } from './plans.ts';

export function workOfReflection({ side, samples }: ReflectionPlan): Work {
  return { count: side, rays: side * samples * RAYS_IN_PATH };
}

export async function bakeReflection(crew: Crew, plan: ReflectionPlan): Promise<BakedReflection> {
  const { id, size, offset, side } = plan;
  const traced = joined(await crew.share('panorama', workOfReflection(plan), (from, to) => [plan, from, to]));
  const sharp = denoised(traced, side).map((value, at) => (at % 4 === 3 ? 0 : value));
  const { cube, brightness } = cubeOf(sharp, side);
  const tree = new LightTree(cube, side / 2);
  const levels: Float32Array[] = [sharp];
  for (let next = side / 2; next >= LEAST_OCTAHEDRON; next /= 2) levels.push(blurred(tree, next));
  return { id, size, offset, brightness, levels: levels.map(halvesOf) };
}

function blurred(tree: LightTree, side: number): Float32Array {
  const way = Vec3.create();
  return tree.reflectedToward(side * side, roughnessOfSide(side / 2), (visit) => {
    for (let texel = 0; texel < side * side; texel++) {
      octahedronDirection(texel % side, Math.floor(texel / side), side, way);
      visit(way.x, way.y, way.z, texel);
    }
  });
}

/** Half as wide, it has half as many texels again. */
function cubeOf(texels: Float32Array, side: number): { cube: Float32Array; brightness: number } {
  const cube = new Float32Array(6 * side * side);
  let brightness = 0;
  forEachCubeTexel(side / 2, (x, y, z, texel, solidAngle) => {
    const [across, down] = octahedronPlace(x, y, z, side);
    for (let tap = 0; tap < 4; tap++) {
      const [column, row] = [Math.floor(across) + (tap & 1), Math.floor(down) + (tap >> 1)];
      const share = (1 - Math.abs(across - column)) * (1 - Math.abs(down - row));
      for (let part = 0; part < 3; part++) {
        const light = share * texels[4 * octahedronTexel(column, row, side) + part]!;
        cube[4 * texel + part]! += light;
        brightness += (light * solidAngle) / (4 * Math.PI);
      }
    }
  });
  return { cube, brightness };
}
