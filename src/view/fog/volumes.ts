import type { Log } from '../../core/log/index.ts';
import { clamp, Color, Vec3, wrap, type Mat4 } from '../../core/math/index.ts';
import { FogVolume } from '../../sim/appearance/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import { eachPlaced, PlacedBox } from '../effects/index.ts';
import type { MeshStage } from '../meshes/index.ts';

/** As `Air` in scatter.wesl and `Volume` in medium.wesl have them. */
export const MOST_VOLUMES = 16;
export const VOLUME_FLOATS = 36;
const SHAPES = ['everywhere', 'box', 'sphere'];
/** The cells after which the noise repeats. */
const NOISE_PERIOD = 256;
const ANY_SIZE = { x: 1, y: 1, z: 1 };

class Volume {
  readonly box = new PlacedBox();
  /** Its record, but for what depends on the eye. */
  readonly floats = new Float32Array(VOLUME_FLOATS);
  /** Where its noise starts, in the world. */
  readonly origin = Vec3.create();
  noiseSize = 1;
  isEverywhere = false;
  /** The distances from the eye that it lies between. */
  near = 0;
  far = 0;
}

/** The distances from the eye that hold all the fog which is drawn, and how many volumes that is. */
export interface FogSpan {
  readonly count: number;
  readonly near: number;
  readonly far: number;
}

const linear = /* @__PURE__ */ Color.create();

/** The `FogVolume`s of a view's worlds. */
export class FogVolumes {
  readonly #log: Log;
  /** The first `#count` are in use. */
  readonly #volumes: Volume[] = [];
  readonly #inSight: Volume[] = [];
  #count = 0;

  constructor(log: Log) {
    this.#log = log;
  }

  read(stages: readonly MeshStage[]): void {
    this.#count = 0;
    eachPlaced(stages, FogVolume, (world, entity, matrix) => {
      const fog = world.get(entity, FogVolume);
      const volume = (this.#volumes[this.#count] ??= new Volume());
      const { box, floats } = volume;
      volume.isEverywhere = fog.shape === 'everywhere';
      if (fog.density <= 0 || !box.set(matrix, volume.isEverywhere ? ANY_SIZE : fog.size)) return;
      const put = (at: number, x: number, y: number, z: number, w: number): void => {
        floats[at] = x;
        floats[at + 1] = y;
        floats[at + 2] = z;
        floats[at + 3] = w;
      };
      put(12, box.half.x, box.half.y, box.half.z, SHAPES.indexOf(fog.shape));
      Color.toLinear(fog.color, linear);
      put(16, linear.r, linear.g, linear.b, fog.density);
      Color.toLinear(fog.emissive, linear);
      put(20, linear.r, linear.g, linear.b, clamp(fog.forward, -0.9, 0.9));
      Vec3.add(box.centre, fog.drift, volume.origin);
      put(24, volume.origin.x, volume.origin.y, volume.origin.z, 1 / (volume.noiseSize = fog.noiseSize));
      put(28, fog.fade, fog.falloff > 0 ? 1 / fog.falloff : 0, 0, fog.ambient);
      floats[32] = clamp(fog.noise, 0, 1);
      if (floats.every(Number.isFinite)) this.#count++;
      else this.#log.warnOnce('A FogVolume is left out. Give it finite fields.', { code: 'fog-invalid' });
    });
  }

  /** Writes the records of those that a viewpoint sees. The fog ends `distance` beyond where it starts. */
  write(viewpoint: Viewpoint, toClip: Mat4, distance: number, out: Float32Array): FogSpan {
    const seen = this.#findInSight(viewpoint, toClip);
    const near = seen[0]?.near ?? 0;
    const limit = Math.min(near + distance, viewpoint.isOrthographic ? viewpoint.far : Infinity);
    const { eye } = viewpoint;
    let count = 0;
    let far = 0;
    for (const volume of seen) {
      if (volume.near >= limit) break;
      if (count === MOST_VOLUMES) {
        const message = `Only the nearest ${MOST_VOLUMES} FogVolumes in sight are drawn. Use fewer, and larger.`;
        this.#log.warnOnce(message, { code: 'fog-limit' });
        break;
      }
      const { box, origin, noiseSize } = volume;
      const at = count++ * VOLUME_FLOATS;
      out.set(volume.floats, at);
      box.writeRows(out, at, eye);
      out[at + 24] = wrap((eye.x - origin.x) / noiseSize, 0, NOISE_PERIOD);
      out[at + 25] = wrap((eye.y - origin.y) / noiseSize, 0, NOISE_PERIOD);
      out[at + 26] = wrap((eye.z - origin.z) / noiseSize, 0, NOISE_PERIOD);
      out[at + 30] = box.centre.y - eye.y;
      far = Math.max(far, volume.far);
    }
    return { count, near, far: Math.min(far, limit) };
  }

  /** The nearest first. */
  #findInSight(viewpoint: Viewpoint, toClip: Mat4): readonly Volume[] {
    const seen = this.#inSight;
    seen.length = 0;
    for (let nth = 0; nth < this.#count; nth++) {
      const volume = this.#volumes[nth]!;
      const { box, isEverywhere } = volume;
      if (!isEverywhere && !box.look(viewpoint, toClip)) continue;
      volume.near = isEverywhere ? 0 : Math.max(box.least.z, 0);
      volume.far = isEverywhere ? Infinity : viewpoint.isOrthographic ? box.most.z : box.reach;
      if (volume.far > volume.near) seen.push(volume);
    }
    return seen.sort((a, b) => a.near - b.near);
  }
}
