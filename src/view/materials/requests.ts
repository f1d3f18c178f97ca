import { USES_MAPS } from '#mode';
import { assetById, type AssetHandle } from '../../core/assets/index.ts';
import { ALPHA_MODES } from '../../sim/appearance/index.ts';
import { givenValue, type CustomMaterial, type GivenParams } from './custom.ts';
import type { AlphaMode } from './kinds.ts';
import type { LoadedModel } from './loaded-model.ts';
import { emptyMapping, type Maps } from './maps.ts';
import type { MaterialColumns } from './numbers.ts';
import type { Pool, Shared } from './pool.ts';
import { FIRST_SPARE_UNIT, type Mapping, type Style, type Styles } from './styles.ts';
import type { Supplies } from './supplies.ts';
import type { Slot } from './textures.ts';
import { WordMap, type Keyed } from './word-map.ts';

/** The words of a request. Assets are there by id, and images in the order of their units. */
const FLAGS = 0;
const MODEL = 1;
const MATERIAL = 2;
const SHADER = 3;
const PICTURE = 4;
const FRAME = 5;
const WRAP = 6;
const IS_TILED = 7;
const IMAGES = 8;
const WORDS = 18;

/** In the order of `WRAP_MODES`. */
const WRAPS = [undefined, 'repeat', 'clamp-to-edge', 'mirror-repeat'] as const;
/** A frame that counts up for ever brings ever new requests, so past this many they are all dropped. */
const MOST_ANSWERS = 1 << 14;

interface Answer extends Keyed<Answer> {
  readonly style: Shared<Style>;
}

/** Gathers what a look asks of its style, as integers, so that asking again finds it without allocating. */
export class Requests {
  readonly #words = new Int32Array(WORDS);
  readonly #answers = new WordMap<Answer>();
  readonly #styles: Styles;
  readonly #maps: Maps | undefined;
  readonly #supplies: Supplies;
  #picture: Shared<Slot> | undefined;
  /** Of the styles, when the answers were last dropped. */
  #version = 0;

  constructor(styles: Styles, maps: Maps | undefined, supplies: Supplies) {
    this.#styles = styles;
    this.#maps = maps;
    this.#supplies = supplies;
  }

  open(alphaMode: AlphaMode, features: number): this {
    const words = this.#words;
    for (let i = 0; i < WORDS; i++) words[i] = 0;
    words[FLAGS] = (features << 3) | ALPHA_MODES.indexOf(alphaMode);
    this.#picture = undefined;
    return this;
  }

  setModel(model: AssetHandle<'model'>, material: number): void {
    this.#words[MODEL] = model.id;
    this.#words[MATERIAL] = material;
  }

  /** Without its maps, it takes only the way in which they are read, for those of a custom material. */
  setImages(material: MaterialColumns, slot: number, withMaps: boolean): void {
    const words = this.#words;
    const { tiling, offset } = material;
    words[FRAME] = material.frame[slot]!;
    words[WRAP] = material.wrap[slot]!;
    words[IS_TILED] = Number(
      tiling.x[slot] !== 1 || tiling.y[slot] !== 1 || offset.x[slot] !== 0 || offset.y[slot] !== 0,
    );
    if (!withMaps) return;
    words[IMAGES] = material.map[slot]!;
    words[IMAGES + 1] = material.metallicRoughnessMap[slot]!;
    words[IMAGES + 2] = material.normalMap[slot]!;
    words[IMAGES + 3] = material.occlusionMap[slot]!;
    words[IMAGES + 4] = material.emissiveMap[slot]!;
  }

  setPicture(picture: Shared<Slot>, pool: Pool): void {
    this.#words[PICTURE] = pool.identityOf((this.#picture = picture));
  }

  setCustom(shader: AssetHandle, { params }: CustomMaterial, given: GivenParams): void {
    this.#words[SHADER] = shader.id;
    for (const param of params) {
      if (param.type !== 'image') continue;
      const image = givenValue(param, given) as AssetHandle | null | undefined;
      this.#words[IMAGES + FIRST_SPARE_UNIT + param.at] = image?.id ?? 0;
    }
  }

  style(): Shared<Style> {
    if (this.#version !== this.#styles.version || this.#answers.size > MOST_ANSWERS) this.clear();
    let answer = this.#answers.find(this.#words, WORDS);
    if (!answer) {
      answer = { key: this.#words.slice(), hash: 0, next: undefined, style: this.#answer() };
      this.#answers.add(answer);
    }
    return answer.style;
  }

  clear(): void {
    this.#answers.clear();
    this.#version = this.#styles.version;
  }

  #answer(): Shared<Style> {
    const words = this.#words;
    const alphaMode = ALPHA_MODES[words[FLAGS]! & 7] as AlphaMode;
    const shader = assetById(words[SHADER]!);
    const custom = shader ? this.#supplies.get<CustomMaterial>(shader) : undefined;
    const mapping = emptyMapping();
    if (USES_MAPS) this.#addMaps(mapping, alphaMode, custom);
    return this.#styles.get(alphaMode, words[FLAGS]! >> 3, mapping, custom);
  }

  #addMaps(mapping: Mapping, alphaMode: AlphaMode, custom: CustomMaterial | undefined): void {
    const words = this.#words;
    const maps = this.#maps!;
    const options = { frame: words[FRAME]!, wrap: WRAPS[words[WRAP]!], isTiled: words[IS_TILED] !== 0 };
    const roles = [
      alphaMode === 'opaque' ? 'baseColor' : 'translucent',
      'data',
      'data',
      'data',
      'emissive',
    ] as const;
    roles.forEach((role, unit) => {
      const picture = unit === 0 && this.#picture;
      mapping.maps[unit] = picture
        ? maps.ofPicture({ key: picture.key, shared: picture, slot: picture.value }, options)
        : maps.ofImage(words[IMAGES + unit]!, options, role);
    });

    for (const { name, type, at, srgb } of custom?.params ?? []) {
      if (type !== 'image' || !maps.hasSpare(at, 'A custom material', name)) continue;
      const unit = FIRST_SPARE_UNIT + at;
      mapping.maps[unit] = maps.ofImage(words[IMAGES + unit]!, options, srgb ? 'color' : 'data');
    }

    const handle = assetById(words[MODEL]!);
    if (handle) {
      const model = this.#supplies.get<LoadedModel>(handle)!;
      maps.addModel(mapping, handle.name, model, model.cooked.materials[words[MATERIAL]!]!);
    }
  }
}
