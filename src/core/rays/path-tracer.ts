import { exp, Vec3 } from '../math/index.ts';
import { FRONTS_ONLY, RayCaster } from './caster.ts';
import { Emitters } from './emitters.ts';
import { Lamps } from './lamps.ts';
import {
  ADDED,
  CASTS_SHADOWS,
  MATERIAL,
  RECEIVES_SHADOWS,
  SEEN,
  TWO_SIDED,
  UNLIT,
  type RayScene,
} from './layout.ts';
import { Sampler } from './sampler.ts';
import { Scattering } from './scattering.ts';
import { SkyReader } from './sky.ts';
import { Surface } from './surface.ts';

/** Who looks along a path: a camera, a matte surface, or a glossy one. It decides how the sky shows. */
export type PathKind = 'camera' | 'matte' | 'glossy';

export interface PathOptions {
  /** How many surfaces light may bounce off before the one that is seen. With 0, only direct light counts. */
  readonly bounces?: number | undefined;
}

const DEFAULT_BOUNCES = 16;
/** Surfaces that a path may go through, besides its bounces. */
const MOST_CROSSINGS = 32;
/** Behind a matte bounce nothing is smoother, so caustics are blurred and leave no specks. */
const ROUGHNESS_BEHIND_MATTE = 0.35;
/** About how many of the lights that reach a point get a shadow ray. */
const SHADOW_RAYS = 3;
/** Paths that carry less than this may end by chance, after so many bounces. */
const FAINT = 0.5;
const SURE_BOUNCES = 2;

/** Follows light backwards through a scene, with the surfaces, lights and units of the mesh shader. */
export class PathTracer {
  /** What the last path brought: linear radiance, where 1 is a white surface under an even light of 1. */
  red = 0.5;
  green = 0.5;
  blue = 0.5;
  /** To its first hit, or Infinity. */
  distance = 0.5;
  /** Whether that hit was the back of a one-sided surface, as seen from inside a solid. */
  isBack = false;

  readonly caster: RayCaster;
  readonly sampler: Sampler = new Sampler();
  readonly #bounces: number;
  readonly #materials: Float32Array;
  readonly #surface: Surface;
  readonly #scattering: Scattering;
  readonly #lamps: Lamps;
  readonly #emitters: Emitters;
  readonly #sky: SkyReader;
  readonly #backdrop: SkyReader;
  readonly #worths: Float64Array;
  readonly #origin = Vec3.create();
  readonly #direction = Vec3.create();
  readonly #toEye = Vec3.create();
  readonly #shadowOrigin = Vec3.create();
  readonly #toLight = Vec3.create();
  /** How much of the light at the path's end reaches its start. */
  readonly #carried = Vec3.create();
  #isMatte = false;

  constructor(scene: RayScene, { bounces = DEFAULT_BOUNCES }: PathOptions = {}) {
    this.caster = new RayCaster(scene);
    this.#bounces = bounces;
    this.#materials = scene.materials;
    this.#surface = new Surface(scene);
    this.#scattering = new Scattering(this.#surface, scene.materials);
    this.#lamps = new Lamps(scene.lights);
    this.#emitters = new Emitters(scene);
    this.#sky = new SkyReader(scene.sky, true);
    this.#backdrop = new SkyReader(scene.backdrop, false);
    this.#worths = new Float64Array(this.#lamps.count);
  }

  /** The same two whole numbers give the same path. A stream's samples, counted from 0, are spread evenly. */
  seed(stream: number, sample: number): void {
    this.sampler.start(stream, sample);
  }

  /** Traces one path, in a direction of unit length. It can't hit a light, only what lights shine on. */
  radiance(
    x: number,
    y: number,
    z: number,
    dx: number,
    dy: number,
    dz: number,
    kind: PathKind = 'camera',
  ): void {
    Vec3.set(this.#origin, x, y, z);
    Vec3.set(this.#direction, dx, dy, dz);
    this.#follow(kind);
  }

  #follow(kind: PathKind): void {
    const { caster, sampler } = this;
    const surface = this.#surface;
    const scattering = this.#scattering;
    const origin = this.#origin;
    const direction = this.#direction;
    const toEye = this.#toEye;
    const carried = Vec3.set(this.#carried, 1, 1, 1);
    let isDirect = kind === 'camera';
    let mask = isDirect ? SEEN | FRONTS_ONLY : SEEN;
    // Of the last bounce's direction, and how far the path has come since. It is 0 where no light was sought.
    let density = 0;
    let travelled = 0;
    this.red = this.green = this.blue = 0;
    this.distance = Infinity;
    this.isBack = false;
    this.#isMatte = kind === 'matte';

    for (let bounces = 0, step = 0; step - bounces < MOST_CROSSINGS; step++) {
      caster.luck = sampler.luck();
      if (
        !caster.nearest(origin.x, origin.y, origin.z, direction.x, direction.y, direction.z, Infinity, mask)
      ) {
        const light = (isDirect ? this.#backdrop : this.#sky).read(direction, this.#isMatte);
        return this.#add(light, density > 0 ? shareOf(density, this.#sky.density) : 1);
      }
      surface.moveTo(caster);
      travelled += caster.distance;
      Vec3.negate(direction, toEye);
      const isVolume = this.#materials[surface.material + MATERIAL.isVolume] !== 0;
      if (step === 0) {
        this.distance = travelled;
        this.isBack = caster.isBack && !(surface.flags & TWO_SIDED);
      }
      if (surface.flags & ADDED) {
        this.#add(surface.emitted, surface.alpha);
        this.#leave(direction, origin);
        continue;
      }
      if (isVolume && caster.isBack) this.#absorb(caster.distance);

      const isLit = !(surface.flags & UNLIT);
      if (isLit) surface.finish(toEye);
      const scatters = isLit && scattering.face(toEye, this.#isMatte ? ROUGHNESS_BEHIND_MATTE : 0);
      const sought = density > 0 && !caster.isBack ? this.#emitters.densityOf(surface) : 0;
      const spread = (travelled * travelled) / Math.abs(Vec3.dot(surface.faceNormal, toEye));
      this.#add(surface.emitted, sought > 0 ? shareOf(density, sought * spread) : 1);
      if (!scatters || bounces > this.#bounces) return;

      this.#gatherLamps();
      this.#gatherGlow();
      sampler.next();
      const { first: which, second: fate } = sampler;
      sampler.next();
      const bounce = scattering.pick(which, sampler.first, sampler.second, direction);
      Vec3.multiply(carried, scattering.value, carried);
      density = scattering.density;
      travelled = 0;
      if (bounce !== 'through') {
        // A bent normal can send light into the surface. It comes out again, as it would off the next facet.
        const sunk = Math.min(Vec3.dot(direction, surface.faceNormal), 0);
        if (sunk < 0) density = 0;
        Vec3.addScaled(direction, surface.faceNormal, -2 * sunk, direction);
        this.#isMatte ||= bounce === 'matte';
        isDirect = false;
        bounces++;
      }
      if (!isDirect || isVolume) mask = SEEN;
      this.#leave(direction, origin);

      const most = Math.max(carried.x, carried.y, carried.z);
      const chance = bounces > SURE_BOUNCES ? Math.min(most / FAINT, 1) : Math.sign(most);
      if (!(fate < chance)) return;
      Vec3.scale(carried, 1 / chance, carried);
    }
  }

  /** Each light gets a shadow ray with a chance that follows what it could give. */
  #gatherLamps(): void {
    const { sampler } = this;
    const lamps = this.#lamps;
    const worths = this.#worths;
    const { position, normal, flags } = this.#surface;
    const { direction, illuminance } = lamps;
    if (lamps.count === 0) return;
    sampler.next();
    const { first, second } = sampler;
    let total = 0;
    let reaching = 0;
    for (let light = 0; light < lamps.count; light++) {
      const facing = lamps.reach(light, position, first, second) ? Vec3.dot(normal, direction) : 0;
      total += worths[light] = facing > 0 ? facing * (illuminance.x + illuminance.y + illuminance.z) : 0;
      reaching += +(worths[light]! > 0);
    }
    if (reaching === 0) return;
    if (reaching > SHADOW_RAYS) sampler.next();
    const origin = this.#leave(this.#surface.faceNormal, this.#shadowOrigin);
    Vec3.add(origin, this.#surface.bulge(this.#toLight), origin);
    for (let light = 0, owed = sampler.first; light < lamps.count; light++) {
      if (!(worths[light]! > 0)) continue;
      const chance = reaching > SHADOW_RAYS ? Math.min((SHADOW_RAYS * worths[light]!) / total, 1) : 1;
      if ((owed += chance) < 1) continue;
      owed--;
      lamps.reach(light, position, first, second);
      if (
        lamps.castsShadows &&
        flags & RECEIVES_SHADOWS &&
        this.#isHidden(direction, lamps.distance, CASTS_SHADOWS)
      )
        continue;
      this.#add(Vec3.multiply(illuminance, this.#scattering.evaluate(direction), illuminance), 1 / chance);
    }
  }

  /** From meshes that glow and from a sky with bright spots, which a bounce would seldom find. */
  #gatherGlow(): void {
    const { sampler } = this;
    const sky = this.#sky;
    const origin = this.#leave(this.#surface.faceNormal, this.#shadowOrigin);
    if (this.#emitters.any) {
      sampler.next();
      const emitter = this.#emitters.pick(sampler.first, sampler.second);
      const toLight = Vec3.subtract(emitter.position, origin, this.#toLight);
      const distance = Vec3.length(toLight);
      const facing = -Vec3.dot(emitter.faceNormal, Vec3.scale(toLight, 1 / distance, toLight));
      const density = (this.#emitters.densityOf(emitter) * distance * distance) / facing;
      if (facing > 0 && this.#sees(toLight, distance)) this.#addSought(emitter.emitted, density);
    }
    if (!sky.isUneven) return;
    sampler.next();
    const toSky = sky.pick(sampler.first, sampler.second);
    if (!this.#sees(toSky, Infinity)) return;
    this.#addSought(sky.read(toSky, this.#isMatte || this.#scattering.matteShare > 0.5), sky.density);
  }

  /** Leaves the scattering evaluated for that direction. */
  #sees(toLight: Readonly<Vec3>, distance: number): boolean {
    this.#scattering.evaluate(toLight);
    const isAbove = this.#scattering.density > 0 && Vec3.dot(toLight, this.#surface.faceNormal) > 0;
    return isAbove && !this.#isHidden(toLight, distance, SEEN);
  }

  #addSought(light: Vec3, density: number): void {
    const { value, density: other } = this.#scattering;
    if (density > 0) this.#add(Vec3.multiply(light, value, light), shareOf(density, other) / density);
  }

  #isHidden({ x, y, z }: Readonly<Vec3>, distance: number, mask: number): boolean {
    const origin = this.#shadowOrigin;
    this.caster.luck = this.sampler.luck();
    return this.caster.blocked(
      origin.x,
      origin.y,
      origin.z,
      x,
      y,
      z,
      distance * 0.9999 - gapAt(origin),
      mask,
    );
  }

  /** A point just off the surface, on the side that a direction leaves by. */
  #leave(direction: Readonly<Vec3>, out: Vec3): Vec3 {
    const { position, faceNormal } = this.#surface;
    const gap = Vec3.dot(direction, faceNormal) < 0 ? -gapAt(position) : gapAt(position);
    return Vec3.addScaled(position, faceNormal, gap, out);
  }

  #absorb(distance: number): void {
    const at = this.#surface.material + MATERIAL.absorption;
    this.#carried.x *= exp(-distance * this.#materials[at]!);
    this.#carried.y *= exp(-distance * this.#materials[at + 1]!);
    this.#carried.z *= exp(-distance * this.#materials[at + 2]!);
  }

  #add(light: Readonly<Vec3>, weight: number): void {
    this.red += this.#carried.x * light.x * weight;
    this.green += this.#carried.y * light.y * weight;
    this.blue += this.#carried.z * light.z * weight;
  }
}

/** Veach's power heuristic: how much of a light counts, where it can be found in two ways. */
function shareOf(density: number, other: number): number {
  const ratio = other / density;
  return 1 / (1 + ratio * ratio);
}

/** Wider than the rounding of 32-bit floats there. */
function gapAt({ x, y, z }: Readonly<Vec3>): number {
  return 1e-5 + 1e-6 * (Math.abs(x) + Math.abs(y) + Math.abs(z));
}
