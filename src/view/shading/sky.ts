import type { Reading } from '../../core/ecs/index.ts';
import { smoothstep } from '../../core/math/index.ts';
import type { Sky } from '../../sim/appearance/index.ts';
import type { Sun } from '../lights/index.ts';
import { skyCube } from './sky-cube.ts';
import { lightOf, mixed, rgbOf, scaled, WHITE, type Rgb, type Source } from './source.ts';

/** How much of each channel the air takes for each time that its depth overhead is added to the path. */
const EXTINCTION: Rgb = [0.03, 0.085, 0.17];
/** What the day's colours are multiplied by as the sun sets. */
const DUSK_ZENITH: Rgb = [0.5, 0.3, 0.3];
const DUSK_HORIZON: Rgb = [0.5, 0.32, 0.33];
/** Clouds and all that stands on the ground make real shade less blue than a clear sky would. */
const SHADE_GREYNESS = 0.7;
/** Eyes adapt to the dusk and a fixed exposure doesn't, so matte surfaces get this much more of a dark sky. */
const DUSK_BOOST = 0.8;

/** `isTimed` lets the sun's height set the time of day, which is otherwise noon. */
export function skySource(sky: Reading<typeof Sky>, sun: Sun, isTimed: boolean, isFoggy: boolean): Source {
  const { x, y, z } = sun.direction;
  const height = isTimed ? y : 1;
  const day = smoothstep(-0.05, 0.4, height);
  const twilight = smoothstep(-0.25, 0.05, height) ** 2;
  const night = lightOf(sky.night, sky.intensity);
  const timed = (noon: Rgb, dusk: Rgb, dark: number): Rgb =>
    mixed(
      scaled(night, dark),
      rgbOf((channel) => noon[channel] * (dusk[channel] + (1 - dusk[channel]) * day)),
      twilight,
    );
  const zenith = timed(lightOf(sky.zenith, sky.intensity), DUSK_ZENITH, 0.4);
  const horizon = timed(lightOf(sky.horizon, sky.intensity), DUSK_HORIZON, 1);
  const glow = lightOf(sky.sunset, sky.intensity * 1.5 * smoothstep(-0.25, 0, height) ** 2 * (1 - day) ** 2);

  const airMass = 1.07 / (Math.max(height, 0) + 0.07) - 1;
  const air = rgbOf((channel) => Math.exp(-EXTINCTION[channel] * airMass));
  const risen = smoothstep(-0.02, 0.04, height);
  const sunTint = sky.dimsSun && isTimed ? scaled(air, risen) : WHITE;
  const sunColor = [sun.color.x, sun.color.y, sun.color.z] as const;
  const seen = rgbOf((channel) => sunColor[channel] * air[channel]);

  const paint = lightOf(sky.ground);
  const overhead = scaled(greyed(zenith), 1 + DUSK_BOOST * (1 - day));
  const skylight = mixed(overhead, horizon, 0.15);
  const ground = rgbOf(
    (channel) =>
      paint[channel] * (skylight[channel] + 0.1 * glow[channel] + (seen[channel] * Math.max(y, 0)) / Math.PI),
  );
  return {
    cube: skyCube(),
    // The ground is as far away as the horizon, so fog hides it.
    colors: [zenith, horizon, isFoggy ? horizon : ground, glow],
    matteColors: [overhead, horizon, ground, glow],
    rotation: Math.atan2(-z, x),
    blur: 0,
    heavens: {
      sun: [x, y, z, sky.sunSize / 2],
      disc: scaled(seen, sky.sunSize > 0 ? 8 : 0),
      halo: scaled(seen, sky.sunSize > 0 ? 0.15 * smoothstep(-0.12, 0.02, y) : 0),
      starlight: sky.stars * sky.intensity * smoothstep(0.05, 0.25, -height),
      sunTint,
    },
  };
}

function greyed(color: Rgb): Rgb {
  return mixed(color, scaled(WHITE, (color[0] + color[1] + color[2]) / 3), SHADE_GREYNESS);
}
