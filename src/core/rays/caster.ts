import type { Vec3 } from '../math/index.ts';
import {
  ADDED,
  BLENDED,
  CASTS_SHADOWS,
  CUT_OUT,
  INSTANCE,
  INSTANCE_WORDS,
  MATERIAL,
  MATERIAL_WORDS,
  SEEN,
  SOLID,
  TRIANGLE_WORDS,
  TWO_SIDED,
  UNKNOWN,
  type RayScene,
} from './layout.ts';
import { normalToWorld } from './instances.ts';
import { MapReader } from './maps.ts';
import { opacityAt } from './opacity.ts';
import { Walk } from './walk.ts';
import { fractionOf, integersOf, stir } from './words.ts';

/** In a ray's mask: it passes through the backs of one-sided meshes, as a camera's does. */
export const FRONTS_ONLY = 256;

/** Casts rays at one scene, and allocates nothing. Distances are in lengths of the ray's direction. */
export class RayCaster {
  /** These describe the last hit. */
  distance = Infinity;
  instance = 0;
  triangle = 0;
  /** The weights of the triangle's second and third corners. */
  u = 0.5;
  v = 0.5;
  /** Whether the triangle was met from behind. */
  isBack = false;

  /** Rays meet the instances that share one of these. */
  layers = -1;
  /** And for which this gives true. */
  filter: ((instance: number) => boolean) | undefined;
  /** Decides which blended surfaces stop a ray. With 0, any that isn't wholly clear does. */
  luck = 0;
  /** How many hits on cut-outs there have been, and how many of those had to read a texture. */
  cutOutHits = 0;
  textureReads = 0;

  readonly scene: RayScene;
  /** It has the ray in the world, and the other has it in the mesh in hand. */
  readonly #top: Walk;
  readonly #mesh: Walk;
  readonly #instances: Int32Array;
  readonly #maps: MapReader;

  constructor(scene: RayScene) {
    this.scene = scene;
    this.#top = new Walk(scene.top);
    this.#mesh = new Walk(scene.nodes, scene.triangles);
    this.#instances = integersOf(scene.instances);
    this.#maps = new MapReader(scene);
  }

  /** Finds the first hit short of `far`. */
  nearest(
    x: number,
    y: number,
    z: number,
    dx: number,
    dy: number,
    dz: number,
    far = Infinity,
    mask = SEEN,
  ): boolean {
    this.#top.aim(x, y, z, dx, dy, dz, far);
    return this.#cast(mask, false);
  }

  /** Says whether there is any hit short of `far`, which is quicker. */
  blocked(
    x: number,
    y: number,
    z: number,
    dx: number,
    dy: number,
    dz: number,
    far = Infinity,
    mask = CASTS_SHADOWS,
  ): boolean {
    this.#top.aim(x, y, z, dx, dy, dz, far);
    return this.#cast(mask, true);
  }

  /** Where the last hit is, in the world. */
  point(out: Vec3): Vec3 {
    const { x, y, z, dx, dy, dz } = this.#top;
    out.x = x + this.distance * dx;
    out.y = y + this.distance * dy;
    out.z = z + this.distance * dz;
    return out;
  }

  /** The unit normal of the front of the triangle that was last hit, in the world. */
  faceNormal(out: Vec3): Vec3 {
    const { triangles: t, instances } = this.scene;
    const at = this.triangle * TRIANGLE_WORDS;
    const bx = t[at + 4]! - t[at]!;
    const by = t[at + 5]! - t[at + 1]!;
    const bz = t[at + 6]! - t[at + 2]!;
    const cx = t[at + 8]! - t[at]!;
    const cy = t[at + 9]! - t[at + 1]!;
    const cz = t[at + 10]! - t[at + 2]!;
    out.x = by * cz - bz * cy;
    out.y = bz * cx - bx * cz;
    out.z = bx * cy - by * cx;
    return normalToWorld(instances, this.instance, out);
  }

  #cast(mask: number, takesAny: boolean): boolean {
    const top = this.#top;
    const mesh = this.#mesh;
    const words = this.#instances;
    let isHit = false;
    if (words.length === 0) return false;
    top.start(0);
    for (let instance = this.#next(true); instance >= 0; instance = this.#next(false)) {
      const at = instance * INSTANCE_WORDS;
      const flags = words[at + INSTANCE.flags]!;
      if (!(flags & mask && words[at + INSTANCE.layers]! & this.layers) || (takesAny && flags & ADDED))
        continue;
      if (this.filter && !this.filter(instance)) continue;
      const culls = flags & TWO_SIDED ? 0 : mask & FRONTS_ONLY;
      const hasHoles = flags & (CUT_OUT | BLENDED);
      const pauses = takesAny || (culls | hasHoles) !== 0;
      mesh.follow(top, this.scene.instances, at);
      mesh.start(words[at + INSTANCE.root]!);
      do {
        const triangle = mesh.run(pauses);
        if (triangle < 0) break;
        if ((culls && mesh.facing < 0) || (hasHoles && !this.#stops(instance, triangle))) continue;
        this.distance = top.far = mesh.far = mesh.distance;
        this.instance = instance;
        this.triangle = triangle;
        this.u = mesh.u;
        this.v = mesh.v;
        this.isBack = mesh.facing < 0;
        if (takesAny) return true;
        isHit = true;
      } while (pauses);
    }
    return isHit;
  }

  /** A lone instance needs no tree. */
  #next(isFirst: boolean): number {
    if (this.#instances.length === INSTANCE_WORDS) return isFirst ? 0 : -1;
    return this.#top.run(true);
  }

  #stops(instance: number, triangle: number): boolean {
    const { u, v } = this.#mesh;
    const { opacity, materials } = this.scene;
    const at = instance * INSTANCE_WORDS;
    const material = this.#instances[at + INSTANCE.material]!;
    const isCutOut = this.#instances[at + INSTANCE.flags]! & CUT_OUT;
    if (isCutOut) {
      const state = opacityAt(opacity, opacity[this.#instances[at + INSTANCE.opacity]! + triangle]!, u, v);
      this.cutOutHits++;
      if (state !== UNKNOWN) return state === SOLID;
      this.textureReads++;
    }
    this.#maps.moveTo(triangle, u, v);
    const alpha = this.#maps.alphaOf(material);
    if (isCutOut) return alpha >= materials[material * MATERIAL_WORDS + MATERIAL.cutoff]!;
    return alpha > (this.luck && fractionOf(stir(stir(this.luck + instance) + triangle)));
  }
}
