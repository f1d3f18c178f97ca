import { floatToHalf, forEachCubeTexel } from '../../../src/core/formats/index.ts';
import { pack } from '../../../src/tools/cook/models/pack.ts';

/** A cooked environment with one bright spot, which tracers must seek. */
export function sunnySky() {
  const texels = [];
  forEachCubeTexel(8, (x, y, z) =>
    texels.push(...(x + 2 * y + z > 2.38 ? [90, 80, 60] : [0.1, 0.15, 0.3 + 0.2 * y]), 0),
  );
  return [
    ...pack('environment', {
      side: 8,
      levels: [Uint16Array.from(texels, floatToHalf)],
      irradiance: Array(60).fill(0),
    }),
  ];
}
