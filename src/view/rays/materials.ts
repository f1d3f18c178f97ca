import type { AssetHandle } from '../../core/assets/index.ts';
import type { Reading } from '../../core/ecs/index.ts';
import type { ModelMaterial } from '../../core/formats/index.ts';
import { Color } from '../../core/math/index.ts';
import { RAY_MAP_SLOTS, type RayMap, type RayMaterial } from '../../core/rays/index.ts';
import type { Material } from '../../sim/appearance/index.ts';
import type { LoadedModel } from '../materials/index.ts';
import type { LoadedImage } from '../render/index.ts';
import type { RayAssets, RayImages } from './images.ts';

type Fields = Reading<typeof Material>;

/** Those that have glTF's names and meanings. */
const PLAIN_FIELDS = [
  'metallic',
  'roughness',
  'emissiveStrength',
  'normalScale',
  'alphaCutoff',
  'unlit',
  'ior',
  'specular',
  'clearcoat',
  'clearcoatRoughness',
  'sheenRoughness',
  'transmission',
  'thickness',
  'attenuationDistance',
] as const satisfies (keyof Fields & keyof RayMaterial)[];
const WRAPS = { repeat: 'repeat', clamp: 'clamp-to-edge', mirror: 'mirror-repeat' } as const;

/** Turns what a mesh wears into the materials of a traced scene. Meshes that look alike get the same object. */
export class RayMaterials {
  readonly #assets: RayAssets;
  readonly #images: RayImages;
  #known = new Map<string, RayMaterial>();
  #earlier = new Map<string, RayMaterial>();
  readonly #ids = new WeakMap<object, number>();
  #lastId = 0;

  constructor(assets: RayAssets, images: RayImages) {
    this.#assets = assets;
    this.#images = images;
  }

  /** As `Materials.ofEntity` chooses. `tint` is linear. */
  of(
    worn: Fields | undefined,
    model: LoadedModel | undefined,
    index: number,
    tint: Readonly<Color>,
  ): RayMaterial {
    const own = model && (!worn || worn.inherit) ? model.cooked.materials[index] : undefined;
    const material = own ? this.#ofModel(model!, own) : worn ? this.#ofComponent(worn) : {};
    const chosen = worn && worn.alphaMode !== 'auto' ? worn.alphaMode : undefined;
    const mode = chosen ?? material.alphaMode ?? 'opaque';
    const [red = 1, green = 1, blue = 1, alpha = 1] = material.baseColor ?? [];
    // A tint's alpha fades a mesh, and moves no edge of a cut-out.
    const fade = mode === 'mask' ? 1 : tint.a;
    return this.#shared({
      ...material,
      baseColor: [red * tint.r, green * tint.g, blue * tint.b, (mode === 'opaque' ? 1 : alpha) * fade],
      alphaMode: mode === 'opaque' && fade < 1 ? 'blend' : mode,
      alphaCutoff: chosen ? worn!.alphaCutoff : (material.alphaCutoff ?? 0.5),
      doubleSided: !!(material.doubleSided || worn?.doubleSided),
    });
  }

  /** Forgets those that haven't been asked for since the last call. */
  sweep(): void {
    this.#earlier = this.#known;
    this.#known = new Map();
  }

  #shared(material: RayMaterial): RayMaterial {
    const key = JSON.stringify(material, (name, value: object) => {
      if (name !== 'image') return value;
      if (!this.#ids.has(value)) this.#ids.set(value, ++this.#lastId);
      return this.#ids.get(value);
    });
    const shared = this.#known.get(key) ?? this.#earlier.get(key) ?? material;
    this.#known.set(key, shared);
    return shared;
  }

  #ofModel(model: LoadedModel, { textures, ...numbers }: ModelMaterial): RayMaterial {
    const maps = RAY_MAP_SLOTS.map((slot) => {
      const texture = textures[slot];
      const image = texture && this.#images.ofModel(model, texture.image);
      return [slot, image && { ...texture, image }] as const;
    });
    const emissiveStrength = numbers.unlit ? 0 : numbers.emissiveStrength;
    return { ...numbers, emissiveStrength, maps: Object.fromEntries(maps) };
  }

  #ofComponent(worn: Fields): RayMaterial {
    return {
      ...Object.fromEntries(PLAIN_FIELDS.map((name) => [name, worn[name]])),
      alphaMode: worn.color.a < 1 ? 'blend' : 'opaque',
      baseColor: [...linear(worn.color), worn.color.a],
      emissive: linear(worn.emissive),
      specularColor: linear(worn.specularColor),
      sheenColor: linear(worn.sheen),
      attenuationColor: linear(worn.attenuationColor),
      maps: {
        baseColor: this.#mapOf(worn, worn.map, true),
        metallicRoughness: this.#mapOf(worn, worn.metallicRoughnessMap, false),
        normal: this.#mapOf(worn, worn.normalMap, false),
        emissive: this.#mapOf(worn, worn.emissiveMap, true),
      },
    };
  }

  #mapOf(
    { frame, tiling, offset, wrap }: Fields,
    handle: AssetHandle | null,
    srgb: boolean,
  ): RayMap | undefined {
    const loaded = handle && (this.#assets.get(handle) as LoadedImage | undefined);
    if (!loaded) return undefined;
    const { frames, width, height, filter = 'linear' } = loaded.entry;
    const shown = frames[frame] ?? frames[0]!;
    const isWhole = shown.width === width && shown.height === height && !shown.rotated && !shown.trim;
    const isTiled = tiling.x !== 1 || tiling.y !== 1 || offset.x !== 0 || offset.y !== 0;
    const wrapU = WRAPS[wrap !== 'auto' ? wrap : isWhole || isTiled ? 'repeat' : 'clamp'];
    return {
      image: this.#images.ofFrame(loaded, isWhole ? undefined : shown),
      srgb,
      sampler: { magFilter: filter, minFilter: filter, mipmapFilter: null, wrapU, wrapV: wrapU },
      uvSet: 0,
      transform: [tiling.x, 0, 0, tiling.y, offset.x, offset.y],
    };
  }
}

function linear(color: Readonly<Color>): number[] {
  const { r, g, b } = Color.toLinear(color);
  return [r, g, b];
}
