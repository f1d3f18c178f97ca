import { Parent } from '../../core/ecs/index.ts';
import { halfToFloat, type CookedEnvironment } from '../../core/formats/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Mat4, Vec3 } from '../../core/math/index.ts';
import type { RayLight, RayLighting, RaySky } from '../../core/rays/index.ts';
import { AreaLight, DAYLIGHT, DirectionalLight, PointLight, SpotLight } from '../../sim/appearance/index.ts';
import { Transform3 } from '../../sim/transform/index.ts';
import { Light, type LitWorld } from '../lights/index.ts';
import { SceneryReader, type Source } from '../shading/index.ts';
import type { RayAssets } from './images.ts';
import type { MeshSupplies } from './stage-meshes.ts';

/** A panorama's larger levels only sharpen the background. */
const LARGEST_SKY_SIDE = 256;

const skyTexels = /* @__PURE__ */ new WeakMap<CookedEnvironment, Pick<RaySky, 'side' | 'texels'>>();
const skies = /* @__PURE__ */ new WeakMap<Source, RaySky>();

/** The lights and the sky of some worlds, as the renderer finds them. */
export class LightingReader {
  readonly scenery: SceneryReader;
  readonly #keep: Keep;

  constructor(assets: RayAssets, log: Log, keep: Keep) {
    this.#keep = keep;
    this.scenery = new SceneryReader(assets, log);
  }

  read(worlds: readonly LitWorld[]): RayLighting {
    const directionals = lightsOf(worlds, DirectionalLight, this.#keep);
    if (directionals.length === 0 && this.scenery.wantsSun(worlds)) directionals.push(defaultSun());
    const [sun, ...fills] = directionals
      .filter(shines)
      .toSorted((a, b) => Number(b.castsShadows) - Number(a.castsShadows) || b.brightness - a.brightness);
    const { light, backdrop } = this.scenery.read(worlds, sun);
    const tint = Vec3.create(...(backdrop.heavens?.sunTint ?? [1, 1, 1]));
    const lamps = [PointLight, SpotLight, AreaLight].flatMap((kind) => lightsOf(worlds, kind, this.#keep));
    const lights = [
      ...(sun ? [directional(sun, Vec3.multiply(sun.color, tint), sun.castsShadows)] : []),
      ...fills.map((fill) => directional(fill, fill.color, false)),
      ...lamps.filter(shines).map(lampOf),
    ];
    return { lights, sky: skyOf(light), backdrop: skyOf(backdrop) };
  }
}

type Keep = MeshSupplies['keep'];
type Kind = typeof DirectionalLight | typeof PointLight | typeof SpotLight | typeof AreaLight;

const shines = ({ brightness }: Light): boolean => brightness > 0;

function lightsOf(worlds: readonly LitWorld[], kind: Kind, keep: Keep): Light[] {
  const matrix = Mat4.create();
  return worlds.flatMap(({ world, places }) =>
    world.all([kind]).map((entity) => {
      const light = new Light();
      if (!keep(world, entity)) return light;
      const isPosed = kind !== DirectionalLight || world.has(entity, Transform3) || world.has(entity, Parent);
      light.set(world.get(entity, kind), isPosed ? places.matrixOf(entity, matrix) : undefined);
      return light;
    }),
  );
}

function defaultSun(): Light {
  const sun = new Light();
  sun.set({ color: { r: 1, g: 1, b: 1, a: 1 }, intensity: DAYLIGHT, castShadows: true }, undefined);
  return sun;
}

function directional({ direction }: Light, color: Vec3, castsShadows: boolean): RayLight {
  return { kind: 'directional', toLight: direction, color, castsShadows };
}

function lampOf(light: Light): RayLight {
  const { position, direction: back, color, range, castsShadows, innerAngle, outerAngle, panel } = light;
  const lamp = { position, range, castsShadows };
  if (!panel) return { ...lamp, kind: 'lamp', color, cone: { back, innerAngle, outerAngle } };
  const { across: halfWidth, up: halfHeight } = panel;
  const area = 4 * Vec3.length(halfWidth) * Vec3.length(halfHeight);
  return { ...lamp, kind: 'rectangle', color: Vec3.scale(color, 1 / area), halfWidth, halfHeight };
}

function skyOf(source: Source): RaySky {
  const { cube, colors, matteColors, rotation } = source;
  if (!skyTexels.has(cube)) {
    const side = Math.min(cube.side, LARGEST_SKY_SIDE);
    const halves = cube.levels[Math.log2(cube.side / side)]!;
    const texels = new Float32Array(halves.length);
    for (let at = 0; at < texels.length; at++) texels[at] = halfToFloat(halves[at]!);
    skyTexels.set(cube, { side, texels });
  }
  if (!skies.has(source))
    skies.set(source, {
      ...skyTexels.get(cube)!,
      colors: rows(colors),
      matteColors: rows(matteColors),
      rotation,
    });
  return skies.get(source)!;
}

function rows(colors: Source['colors']): Float32Array {
  return Float32Array.from(colors.flatMap((color) => [...color, 0]));
}
