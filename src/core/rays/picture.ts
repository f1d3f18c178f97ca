import { tan, Vec3 } from '../math/index.ts';
import type { RayScene } from './layout.ts';
import { PathTracer, type PathOptions } from './path-tracer.ts';

export interface PictureOptions extends PathOptions {
  readonly width: number;
  readonly height: number;
  /** Paths for each pixel. Powers of two cover it most evenly. */
  readonly samples: number;
  /** It looks along its −Z. `matrix` is column-major, and `fov` is from top to bottom, in radians. */
  readonly camera: { readonly matrix: ArrayLike<number>; readonly fov: number; readonly layers?: number };
  /** The first row to trace and the one after the last, for sharing a picture between threads. */
  readonly rows?: readonly [start: number, end: number];
}

/** Linear RGBA, from the top row down, before exposure and the tone map. */
export function tracePicture(scene: RayScene, options: PictureOptions): Float32Array {
  const { width, height, samples, camera, rows: [start, end] = [0, height] } = options;
  const { matrix: m } = camera;
  const [right, up, back] = [0, 4, 8].map((at) => Vec3.normalize(Vec3.create(m[at], m[at + 1], m[at + 2])));
  const pixelSize = (2 * tan(camera.fov / 2)) / height;
  const tracer = new PathTracer(scene, options);
  const { sampler } = tracer;
  const picture = new Float32Array(width * (end - start) * 4);
  const direction = Vec3.create();
  tracer.caster.layers = camera.layers ?? -1;
  for (let pixel = start * width, at = 0; pixel < end * width; pixel++, at += 4) {
    for (let sample = 0; sample < samples; sample++) {
      tracer.seed(pixel, sample);
      sampler.next();
      Vec3.scale(right!, ((pixel % width) + sampler.first - width / 2) * pixelSize, direction);
      Vec3.addScaled(
        direction,
        up!,
        (height / 2 - Math.floor(pixel / width) - sampler.second) * pixelSize,
        direction,
      );
      const { x, y, z } = Vec3.normalize(Vec3.subtract(direction, back!, direction), direction);
      tracer.radiance(m[12]!, m[13]!, m[14]!, x, y, z);
      picture[at]! += tracer.red / samples;
      picture[at + 1]! += tracer.green / samples;
      picture[at + 2]! += tracer.blue / samples;
    }
    picture[at + 3] = 1;
  }
  return picture;
}
