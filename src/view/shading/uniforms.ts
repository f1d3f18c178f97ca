import { MIRROR_SIDE } from '../../core/formats/index.ts';
import type { Viewpoint } from '../cameras/index.ts';
import type { Scenery } from './scenery.ts';
import { BLACK, lightOf, mixed, WHITE, type Rgb, type Source } from './source.ts';

/** In `Surroundings`, of surroundings.wesl. */
export const UNIFORM_FLOATS = 148;
const HARMONICS = 9;
const IRRADIANCE_ROWS = 15;
/** An orthographic view's rays all meet the same point of the sky, so it is shown 60° of it instead. */
const ORTHOGRAPHIC_SPREAD = 0.57735;

/** Fills in the uniforms for one viewpoint, and says whether it has any background to draw. `holdsScenery` spares work. */
export function packUniforms(
  out: Float32Array,
  scenery: Scenery,
  viewpoint: Viewpoint,
  holdsScenery: boolean,
): boolean {
  const { light, backdrop, showing, fog } = scenery;
  const { heavens } = backdrop;
  const { projection, view, background, isOrthographic } = viewpoint;
  let at = 0;
  const put = (x = 0, y = 0, z = 0, w = 0): void => {
    out[at++] = x;
    out[at++] = y;
    out[at++] = z;
    out[at++] = w;
  };

  for (const { colors, rotation, cube } of [light, backdrop]) {
    for (const color of colors) put(...color);
    put(Math.cos(rotation), Math.sin(rotation), cube.levels.length - 1);
  }

  const isShown = viewpoint.sky && (showing === 'always' || (showing === 'default' && background.a === 0));
  const isPlain = !isShown && background.a > 0;
  const own = fog?.color.a ?? 0;
  const fogColor = fog ? lightOf(fog.color) : BLACK;
  const cover = !fog ? 0 : fog.cover * (isShown ? own : background.a);
  const spread = isOrthographic ? ORTHOGRAPHIC_SPREAD * projection[5]! : 0;
  if (isPlain) put(...mixed(lightOf(background), fogColor, own), 1);
  else put(...fogColor, own);
  if (!fog) put();
  else {
    const { start, end, density, falloff } = fog;
    put(
      start,
      end > 0 ? 0 : density,
      end > 0 ? 1 / Math.max(end - start, 1e-3) : 0,
      falloff > 0 ? 1 / falloff : 0,
    );
  }
  put(fog ? fog.height - viewpoint.eye.y : 0, spread);

  const { irradiance } = light.cube;
  if (holdsScenery) at += 4 * IRRADIANCE_ROWS;
  else
    for (let row = 0; row < IRRADIANCE_ROWS; row++) {
      const isAxis = row > HARMONICS && row % 2 === 0;
      const weights = irradiance.slice(4 * row, 4 * row + 4);
      put(...(isAxis ? weights : weighted(light.matteColors, weights)));
    }
  put(...(heavens?.sunTint ?? WHITE));

  // Where clip space's axes and its centre point in the eye's space, and from that in the world.
  const across = (spread || 1) / projection[0]!;
  const up = (spread || 1) / projection[5]!;
  const shift = (axis: number): number => (isOrthographic ? -projection[12 + axis]! : projection[8 + axis]!);
  const putRay = (x: number, y: number, z: number): void =>
    put(...[0, 4, 8].map((column) => view[column]! * x + view[column + 1]! * y + view[column + 2]! * z));
  const hasBackground = isShown || cover > 0;
  // Nothing else changes as the camera turns.
  if (hasBackground) {
    putRay(across, 0, 0);
    putRay(0, up, 0);
    put();
    putRay(shift(0) * across, shift(1) * up, -1);
  } else at += 16;

  put(...(heavens?.sun ?? BLACK));
  put(...(heavens?.disc ?? BLACK));
  put(...(heavens?.halo ?? BLACK));
  put(
    heavens?.starlight,
    levelOf(backdrop, isShown ? backdrop.blur : 1, viewpoint.area.height / up),
    cover,
    +isShown,
  );
  return hasBackground;
}

function weighted(colors: readonly Rgb[], weights: readonly number[]): number[] {
  return [0, 1, 2].map((channel) =>
    weights.reduce((sum, weight, at) => sum + weight * colors[at]![channel]!, 0),
  );
}

/**
 * Unlike a reflection, a sharp background uses the levels finer than a mirror's, as far as they don't shimmer.
 * `pixels` is how many the side of a face would span.
 */
function levelOf({ cube }: Source, roughness: number, pixels: number): number {
  const useful = Math.min(cube.side, Math.abs(pixels));
  const finer = Math.max(Math.log2(useful / MIRROR_SIDE), 0) * Math.max(1 - 20 * roughness, 0);
  return Math.max(cube.levels.length - 1 - 5 * (1 - roughness) ** 2 - finer, 0);
}
