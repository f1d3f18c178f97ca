import { cos, PI, Vec3 } from '../math/index.ts';
import type { RayLight } from './description.ts';
import { LIGHT_WORDS } from './layout.ts';

const row = ({ x, y, z }: Readonly<Vec3>, w: number): number[] => [x, y, z, w];

export function lightTable(lights: readonly RayLight[]): Float32Array {
  const records = lights.map(recordOf).filter((record) => record.every(Number.isFinite));
  const table = new Float32Array(records.length * LIGHT_WORDS);
  records.forEach((record, index) => table.set(record, index * LIGHT_WORDS));
  return table;
}

function recordOf(light: RayLight): number[] {
  const color = row(light.color, light.castsShadows === false ? 0 : 1);
  if (light.kind === 'directional') return [...row(Vec3.normalize(light.toLight), -1), ...color, 0, 0, 0, 1];
  const place = row(light.position, light.range ? 1 / (light.range * light.range) : 0);
  if (light.kind === 'rectangle')
    return [...place, ...color, ...row(light.halfWidth, 0), ...row(light.halfHeight, 1)];
  const { cone } = light;
  if (!cone || cone.outerAngle >= PI) return [...place, ...color, 0, 0, 0, 1];
  const edge = cos(cone.outerAngle);
  const sharpness = 1 / Math.max(cos(cone.innerAngle) - edge, Math.min(1e-3, 1 - edge), 1e-7);
  return [...place, ...color, ...row(Vec3.scale(cone.back, sharpness), -edge * sharpness)];
}
