import { log } from '../math/index.ts';
import { RAY_MAP_SLOTS, type RayImage, type RayMap, type RayMaterial } from './description.ts';
import { MAP_NEAREST, MAP_SECOND_UV, MAP_SRGB, MAP_WORDS, MATERIAL, MATERIAL_WORDS } from './layout.ts';
import { WRAPS } from './maps.ts';
import { integersOf } from './words.ts';

const WHITE = [1, 1, 1, 1];
const BLACK = [0, 0, 0];
const UNTRANSFORMED = [1, 0, 0, 1, 0, 0];

export interface MaterialTable {
  readonly materials: Float32Array;
  readonly maps: Float32Array;
  /** In the order in which the maps expect their texels. */
  readonly images: readonly RayImage[];
}

export function materialTable(list: readonly RayMaterial[]): MaterialTable {
  const materials = new Float32Array(list.length * MATERIAL_WORDS);
  const integers = integersOf(materials);
  const used: RayMap[] = [];
  list.forEach((material, index) => {
    const at = index * MATERIAL_WORDS;
    materials.set(numbersOf(material).map(usable), at);
    RAY_MAP_SLOTS.forEach((slot, nth) => {
      const map = material.maps?.[slot];
      integers[at + MATERIAL.transmissionMap + nth] = map ? used.push(map) - 1 : -1;
    });
  });

  const maps = new Float32Array(used.length * MAP_WORDS);
  const words = integersOf(maps);
  const starts = new Map<RayImage, number>();
  let texels = 0;
  used.forEach(({ image, srgb, uvSet, sampler, transform = UNTRANSFORMED }, index) => {
    if (!starts.has(image)) {
      starts.set(image, texels);
      texels += image.width * image.height;
    }
    const filter = sampler.magFilter === 'nearest' ? MAP_NEAREST : 0;
    const flags = (srgb ? MAP_SRGB : 0) | (uvSet ? MAP_SECOND_UV : 0) | filter;
    words.set([starts.get(image)!, image.width, image.height, flags], index * MAP_WORDS);
    maps.set(transform, index * MAP_WORDS + 4);
    words.set([WRAPS.indexOf(sampler.wrapU), WRAPS.indexOf(sampler.wrapV)], index * MAP_WORDS + 10);
  });
  return { materials, maps, images: [...starts.keys()] };
}

export function texelsOf(images: readonly RayImage[]): Uint32Array {
  const bytes = new Uint8Array(images.reduce((sum, { pixels }) => sum + pixels.length, 0));
  let at = 0;
  for (const { pixels } of images) {
    bytes.set(pixels, at);
    at += pixels.length;
  }
  return new Uint32Array(bytes.buffer);
}

/** One NaN would spread to all that sees it. */
const usable = (value: number): number => (value > 0 && Math.fround(value) < Infinity ? value : 0);

function numbersOf(material: RayMaterial): number[] {
  const { baseColor = WHITE, emissive = BLACK, emissiveStrength = 1, alphaMode = 'opaque' } = material;
  const { attenuationColor = WHITE, attenuationDistance = 0, thickness = 0 } = material;
  const absorbed = (part: number): number =>
    attenuationDistance > 0 ? -log(Math.max(part, 1e-6)) / attenuationDistance : 0;
  return [
    ...baseColor.slice(0, 3).map((part) => Math.min(part, 1)),
    alphaMode === 'opaque' ? 1 : (baseColor[3] ?? 1),
    ...emissive.map((part) => part * emissiveStrength),
    material.alphaCutoff ?? 0.5,
    material.metallic ?? 0,
    material.roughness ?? 0.5,
    material.ior ?? 1.5,
    material.transmission ?? 0,
    ...(material.specularColor ?? WHITE).slice(0, 3),
    material.specular ?? 1,
    material.clearcoat ?? 0,
    material.clearcoatRoughness ?? 0,
    material.normalScale ?? 1,
    thickness > 0 ? 1 : 0,
    ...(material.sheenColor ?? BLACK),
    material.sheenRoughness ?? 0.5,
    ...attenuationColor.slice(0, 3).map(absorbed),
  ];
}
