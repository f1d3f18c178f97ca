import { Vec3 } from '../math/index.ts';
import { LIGHT_WORDS } from './layout.ts';
import { saturate } from './microfacets.ts';
import { read } from './surface.ts';

/** The light that a scene's lights send to a point, as `incident` of lights.wesl has it. */
export class Lamps {
  readonly count: number;
  /** These describe the light that was last asked about. */
  readonly direction: Vec3 = Vec3.create();
  /** On a surface that faces it. */
  readonly illuminance: Vec3 = Vec3.create();
  distance = 0.5;
  castsShadows = false;

  readonly #lights: Float32Array;
  readonly #width = Vec3.create();
  readonly #height = Vec3.create();

  constructor(lights: Float32Array) {
    this.#lights = lights;
    this.count = lights.length / LIGHT_WORDS;
  }

  /** Two numbers in [0, 1) choose the point of a rectangle. Returns whether any light arrives. */
  reach(light: number, point: Readonly<Vec3>, first: number, second: number): boolean {
    const lights = this.#lights;
    const { direction, illuminance } = this;
    const at = light * LIGHT_WORDS;
    const falloff = lights[at + 3]!;
    read(lights, at, direction);
    read(lights, at + 4, illuminance);
    this.castsShadows = lights[at + 7] !== 0;
    this.distance = Infinity;
    if (falloff < 0) return true;

    const reached = Vec3.lengthSquared(Vec3.subtract(direction, point, direction)) * falloff;
    if (reached >= 1) return false;
    const isRectangle = lights[at + 15] !== 0;
    const axis = read(lights, at + 8, this.#width);
    if (isRectangle) {
      Vec3.addScaled(direction, axis, 2 * first - 1, direction);
      Vec3.addScaled(direction, read(lights, at + 12, this.#height), 2 * second - 1, direction);
      Vec3.cross(axis, this.#height, axis);
    }
    const squared = Math.max(Vec3.lengthSquared(direction), 1e-8);
    this.distance = Math.sqrt(squared);
    const along = Vec3.dot(Vec3.scale(direction, 1 / this.distance, direction), axis);
    const cone = saturate(along + lights[at + 11]!);
    const strength = ((1 - reached * reached) * (isRectangle ? 4 * along : cone * cone)) / squared;
    Vec3.scale(illuminance, strength, illuminance);
    return strength > 0;
  }
}
