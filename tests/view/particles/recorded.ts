import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { cookEffects } from './effects.ts';
import { rig } from './rig.ts';

export async function open(effects, options) {
  return rig(createNullDevice({ canvas: { width: 200, height: 100 } }), await cookEffects(effects), options);
}

export const particleDraws = (device) => device.frame.draws.filter(({ bindings }) => bindings.births);

function tableOf({ resource }) {
  const [{ buffer }] = resource.images;
  return { ints: new Int32Array(buffer), floats: new Float32Array(buffer) };
}

/**
 * The births that the last frame drew and that may be alive, in order, read from the textures as the shader does.
 * Positions are from the emitter in 2D, and from the eye in 3D.
 */
export function drawn({ device }) {
  return particleDraws(device).flatMap(({ bindings, first, count }) => {
    const [runs, births, looks] = [bindings.runs, bindings.births, bindings.looks].map(tableOf);
    const starts = Array.from({ length: runs.ints[0] }, (_, i) => (8 + i * 9) * 4);
    return Array.from({ length: count / 6 }, (_, i) => first / 6 + i).flatMap((quad) => {
      const run = starts.findLast((at) => runs.ints[at] <= quad);
      const [start, base, tail, capacity, look, beat] = runs.ints.subarray(run);
      const at = (base + ((tail + quad - start) % capacity)) * 8;
      const age = (beat - births.ints[at + 3]) / 16384;
      const through = (from, w) =>
        [8, 12, 16].map((row) =>
          [0, 1, 2].reduce(
            (sum, k) => sum + runs.floats[run + row + k] * births.floats[from + k],
            runs.floats[run + row + 3] * w,
          ),
        );
      const [[x, y, z], [vx, vy, vz]] = [through(at, 1), through(at + 4, 0)];
      return age >= 0 && age < looks.floats[look * 4 + 1]
        ? { x, y, z, vx, vy, vz, age, seed: births.ints[at + 7] }
        : [];
    });
  });
}
