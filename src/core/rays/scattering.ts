import { clamp, PI, Vec3 } from '../math/index.ts';
import { MATERIAL } from './layout.ts';
import { about, fifthPower, Gloss, saturate, sheenAlbedo, sheenLobe } from './microfacets.ts';
import type { Surface } from './surface.ts';

const COAT_F0 = 0.04;
const LEAST_SHEEN_ROUGHNESS = 0.15;
/** Where a layer's three channels start in `#layers`. */
const DIFFUSE = 0;
const F0 = 3;
const F90 = 6;
const SHEEN = 9;
const CLEAR = 12;

export type Bounce = 'matte' | 'glossy' | 'through';

/** How a surface scatters light toward one eye: `layersOf` and `underLight` of shade.wesl, and their sampling. */
export class Scattering {
  /** What `evaluate` found: the share of a light's illuminance that reaches the eye as radiance. */
  readonly value: Vec3 = Vec3.create();
  /** The chance, for each steradian, that `pick` reflects that way. */
  density = 0.5;
  /** How much of `value` is matte, from 0 to 1. */
  matteShare = 0.5;

  readonly #surface: Surface;
  readonly #materials: Float32Array;
  readonly #toEye = Vec3.create();
  readonly #halfway = Vec3.create();
  readonly #base = new Gloss();
  readonly #coat = new Gloss();
  readonly #layers = new Float64Array(15);
  /** Of picking the matte, base, coat and clear lobes. */
  readonly #chances = new Float64Array(4);
  #coatWeight = 0.5;
  /** 0 for no sheen. */
  #sheenRoughness = 0.5;

  constructor(surface: Surface, materials: Float32Array) {
    this.#surface = surface;
    this.#materials = materials;
  }

  /** Takes the surface as it now is. Returns false if it scatters nothing. */
  face(toEye: Readonly<Vec3>, leastRoughness: number): boolean {
    const { material: at, normal, color, roughness, transmission } = this.#surface;
    const materials = this.#materials;
    const layers = this.#layers;
    const chances = this.#chances;
    const base = this.#base;
    const facing = Vec3.dot(normal, Vec3.copy(toEye, this.#toEye));
    base.set(Math.max(roughness, leastRoughness), facing);

    chances[0] = chances[1] = chances[2] = chances[3] = 0;
    this.#coatWeight = saturate(materials[at + MATERIAL.clearcoat]!);
    if (this.#coatWeight > 0) {
      this.#coat.set(Math.max(materials[at + MATERIAL.clearcoatRoughness]!, leastRoughness), facing);
      chances[2] = this.#coatWeight * (this.#coat.ofF0 * COAT_F0 + this.#coat.ofF90);
    }
    let left = 1 - chances[2];
    Vec3.scale(this.#surface.emitted, left, this.#surface.emitted);
    let sheen = 0;
    let reflected = 0;
    const strength = saturate(materials[at + MATERIAL.specular]!);
    const contrast = (materials[at + MATERIAL.ior]! - 1) / (materials[at + MATERIAL.ior]! + 1);
    for (let channel = 0; channel < 3; channel++) {
      const own = saturate(materials[at + MATERIAL.sheenColor + channel]!);
      layers[SHEEN + channel] = own * left;
      sheen = Math.max(sheen, own);
      const f0 = saturate(contrast * contrast * materials[at + MATERIAL.specularColor + channel]!) * strength;
      const gain = base.gain(f0, strength);
      layers[F0 + channel] = f0 * gain;
      layers[F90 + channel] = strength * gain;
      reflected = Math.max(reflected, (f0 * base.ofF0 + strength * base.ofF90) * gain);
    }
    this.#sheenRoughness =
      sheen > 0 ? clamp(materials[at + MATERIAL.sheenRoughness]!, LEAST_SHEEN_ROUGHNESS, 1) : 0;
    if (sheen > 0) {
      const taken = left * sheen * sheenAlbedo(this.#sheenRoughness, base.toEye);
      chances[0] = taken;
      left -= taken;
    }

    const metal = left * saturate(this.#surface.metallic);
    const dielectric = left - metal;
    for (let channel = 0; channel < 3; channel++) {
      const paint = channel === 0 ? color.x : channel === 1 ? color.y : color.z;
      const metalGain = base.gain(paint, 1) * metal;
      const entering = paint * dielectric * (1 - reflected);
      layers[CLEAR + channel] = entering * saturate(transmission);
      layers[DIFFUSE + channel] = entering - layers[CLEAR + channel]!;
      layers[F0 + channel] = layers[F0 + channel]! * dielectric + paint * metalGain;
      layers[F90 + channel] = layers[F90 + channel]! * dielectric + metalGain;
      chances[0] += layers[DIFFUSE + channel]! / 3;
      chances[1] += (layers[F0 + channel]! * base.ofF0 + layers[F90 + channel]! * base.ofF90) / 3;
      chances[3] += layers[CLEAR + channel]! / 3;
    }
    const total = chances[0] + chances[1] + chances[2] + chances[3];
    for (let lobe = 0; lobe < 4; lobe++) chances[lobe]! /= total;
    return total > 0;
  }

  /** For light that is reflected. It fills `value`, which has the light's cosine in it, and gives it. */
  evaluate(toLight: Readonly<Vec3>): Vec3 {
    const { normal } = this.#surface;
    const { value } = this;
    const layers = this.#layers;
    const chances = this.#chances;
    const cosine = Vec3.dot(normal, toLight);
    this.density = 0;
    if (!(cosine > 0)) return Vec3.set(value, 0, 0, 0);
    const halfway = Vec3.normalize(Vec3.add(toLight, this.#toEye, this.#halfway), this.#halfway);
    const toHalf = saturate(Vec3.dot(normal, halfway));
    const fresnel = fifthPower(1 - saturate(Vec3.dot(halfway, this.#toEye)));
    const lobe = this.#base.lobe(cosine, toHalf) * cosine;
    const sheen = this.#sheenRoughness && sheenLobe(this.#sheenRoughness, cosine, this.#base.toEye, toHalf);
    let density = chances[0]! * cosine + chances[1]! * this.#base.density(toHalf);
    let coat = 0;
    if (this.#coatWeight > 0) {
      coat =
        this.#coatWeight * (COAT_F0 + (1 - COAT_F0) * fresnel) * this.#coat.lobe(cosine, toHalf) * cosine;
      density += chances[2]! * this.#coat.density(toHalf);
    }
    let allMatte = 0;
    for (let channel = 0; channel < 3; channel++) {
      const matte = layers[DIFFUSE + channel]! * cosine + layers[SHEEN + channel]! * sheen;
      const gloss = (layers[F0 + channel]! * (1 - fresnel) + layers[F90 + channel]! * fresnel) * lobe;
      const sum = (matte + gloss + coat) / PI;
      allMatte += matte / PI;
      if (channel === 0) value.x = sum;
      else if (channel === 1) value.y = sum;
      else value.z = sum;
    }
    this.density = density / PI;
    this.matteShare = allMatte / (value.x + value.y + value.z + 1e-30);
    return value;
  }

  /**
   * Picks where light comes from, by three numbers in [0, 1). It leaves in `value` what to multiply that light by,
   * and a `density` of 0 for light that comes through.
   */
  pick(which: number, first: number, second: number, out: Vec3): Bounce {
    const { normal } = this.#surface;
    const { value } = this;
    const chances = this.#chances;
    const isMatte = which < chances[0]!;
    if (isMatte) about(normal, Math.sqrt(1 - first), second, out);
    else {
      const isCoat = which < chances[0]! + chances[2]!;
      const facet = (isCoat ? this.#coat : this.#base).pickFacet(
        normal,
        this.#toEye,
        first,
        second,
        this.#halfway,
      );
      const cosine = Vec3.dot(facet, this.#toEye);
      Vec3.subtract(Vec3.scale(facet, 2 * cosine, out), this.#toEye, out);
      if (which >= 1 - chances[3]!) return this.#passThrough(facet, cosine, out);
    }
    this.evaluate(out);
    Vec3.scale(value, this.density > 0 ? 1 / this.density : 0, value);
    return isMatte ? 'matte' : 'glossy';
  }

  /** `out` comes as the reflection off the facet. A thin wall mirrors that to its far side, and a volume refracts. */
  #passThrough(facet: Readonly<Vec3>, cosine: number, out: Vec3): Bounce {
    const { normal, material, isBack } = this.#surface;
    const layers = this.#layers;
    const chance = this.#chances[3]!;
    Vec3.set(this.value, layers[CLEAR]! / chance, layers[CLEAR + 1]! / chance, layers[CLEAR + 2]! / chance);
    this.density = 0;
    if (this.#materials[material + MATERIAL.isVolume]) {
      const ior = Math.max(this.#materials[material + MATERIAL.ior]!, 1);
      const ratio = isBack ? ior : 1 / ior;
      const squared = 1 - ratio * ratio * (1 - cosine * cosine);
      // Otherwise it is all reflected, back into the volume.
      if (squared > 0)
        Vec3.addScaled(Vec3.scale(this.#toEye, -ratio, out), facet, ratio * cosine - Math.sqrt(squared), out);
    } else Vec3.addScaled(out, normal, -2 * Math.max(Vec3.dot(out, normal), 0), out);
    return 'through';
  }
}
