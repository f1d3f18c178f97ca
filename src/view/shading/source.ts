import type { CookedEnvironment } from '../../core/formats/index.ts';
import { Color } from '../../core/math/index.ts';

/** Linear light. */
export type Rgb = readonly [red: number, green: number, blue: number];

export const BLACK: Rgb = [0, 0, 0];
export const WHITE: Rgb = [1, 1, 1];

/** Light from all round: a cube, and how to read it. */
export interface Source {
  readonly cube: CookedEnvironment;
  /** The light that each of the cube's channels stands for. */
  readonly colors: readonly Rgb[];
  /** The same for its irradiance. */
  readonly matteColors: readonly Rgb[];
  /** About Y, in radians. */
  readonly rotation: number;
  /** The roughness by which it is blurred as a background. */
  readonly blur: number;
  /** What a sky draws over its cube. */
  readonly heavens?: Heavens;
}

export interface Heavens {
  /** Toward the sun, and its disc's radius. */
  readonly sun: readonly number[];
  readonly disc: Rgb;
  readonly halo: Rgb;
  readonly starlight: number;
  /** How much of the sun's light gets through the air. */
  readonly sunTint: Rgb;
}

export function rgbOf(part: (channel: 0 | 1 | 2) => number): Rgb {
  return [part(0), part(1), part(2)];
}

export function lightOf(color: Readonly<Color>, intensity = 1): Rgb {
  const { r, g, b } = Color.toLinear(color);
  return scaled([r, g, b], intensity);
}

export function scaled(color: Rgb, by: number): Rgb {
  return rgbOf((channel) => color[channel] * by);
}

export function mixed(from: Rgb, to: Rgb, share: number): Rgb {
  return rgbOf((channel) => from[channel] + (to[channel] - from[channel]) * share);
}
