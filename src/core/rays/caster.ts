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
import { fractionOf, integersOf, stir } from './words.ts';

/** In a ray's mask: it passes through the backs of one-sided meshes, as a camera's does. */
export const FRONTS_ONLY = 256;

/** Triangles are this much wider than they are, so that rounding opens no crack between two. */
const EDGE = 1e-9;
/** Keeps a direction's inverse finite. */
const TINY = 1e-100;
const INDEX = 0x1ffffffc;
/** One less than a power of two that holds twice `MOST_DEPTH`. */
const STACK = 127;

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
  /** Decides which blended surfaces stop a ray. With 0, any that isn't wholly clear does. */
  luck = 0;
  /** How many hits on cut-outs there have been, and how many of those had to read a texture. */
  cutOutHits = 0;
  textureReads = 0;

  readonly scene: RayScene;
  readonly #topChildren: Int32Array;
  readonly #children: Int32Array;
  readonly #instances: Int32Array;
  readonly #maps: MapReader;
  /** An origin and a direction in the world, and then in the mesh in hand. */
  readonly #ray = new Float64Array(12);
  readonly #stack = new Int32Array(STACK + 1);
  /** How many nodes of the top tree are on the stack. */
  #waiting = 0;
  #mask = 0;
  #takesAny = false;

  constructor(scene: RayScene) {
    this.scene = scene;
    this.#topChildren = integersOf(scene.top);
    this.#children = integersOf(scene.nodes);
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
    this.#aim(x, y, z, dx, dy, dz, far);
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
    this.#aim(x, y, z, dx, dy, dz, far);
    return this.#cast(mask, true);
  }

  /** Where the last hit is, in the world. */
  point(out: Vec3): Vec3 {
    const ray = this.#ray;
    out.x = ray[0]! + this.distance * ray[3]!;
    out.y = ray[1]! + this.distance * ray[4]!;
    out.z = ray[2]! + this.distance * ray[5]!;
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

  #aim(x: number, y: number, z: number, dx: number, dy: number, dz: number, far: number): void {
    const ray = this.#ray;
    ray[0] = x;
    ray[1] = y;
    ray[2] = z;
    ray[3] = dx;
    ray[4] = dy;
    ray[5] = dz;
    this.distance = far;
  }

  #cast(mask: number, takesAny: boolean): boolean {
    const { top, nodes, instances: m } = this.scene;
    const words = this.#instances;
    const ray = this.#ray;
    let isHit = false;
    this.#mask = mask;
    this.#takesAny = takesAny;
    // The root of the top tree waits from the start.
    this.#stack[0] = 0;
    this.#waiting = top.length > 0 ? 1 : 0;
    while (this.#waiting > 0) {
      const instance = this.#walk(top, this.#topChildren, -1);
      if (instance < 0) break;
      const at = instance * INSTANCE_WORDS;
      const flags = words[at + INSTANCE.flags]!;
      if (!(flags & mask && words[at + INSTANCE.layers]! & this.layers) || (takesAny && flags & ADDED))
        continue;
      const x = ray[0]!;
      const y = ray[1]!;
      const z = ray[2]!;
      const dx = ray[3]!;
      const dy = ray[4]!;
      const dz = ray[5]!;
      for (let axis = 0, row = at; axis < 3; axis++, row += 4) {
        ray[6 + axis] = m[row]! * x + m[row + 1]! * y + m[row + 2]! * z + m[row + 3]!;
        ray[9 + axis] = m[row]! * dx + m[row + 1]! * dy + m[row + 2]! * dz;
      }
      this.#stack[this.#waiting] = words[at + INSTANCE.root]!;
      if (this.#walk(nodes, this.#children, instance) < 0) continue;
      if (takesAny) return true;
      isHit = true;
    }
    return isHit;
  }

  /**
   * With an `instance` of −1, goes on through the top tree and gives the next instance. Otherwise it goes through
   * that one's mesh, whose root is just above the stack, and gives the triangle that it hit. Both give −1 for none.
   * It is one function because a call would put the ray's numbers out of registers, and its indices are masked so
   * that they need no check for overflow.
   */
  #walk(nodes: Float32Array, children: Int32Array, instance: number): number {
    const { triangles } = this.scene;
    const ray = this.#ray;
    const stack = this.#stack;
    const from = instance < 0 ? 0 : 6;
    const x = ray[from]!;
    const y = ray[from + 1]!;
    const z = ray[from + 2]!;
    const dx = ray[from + 3]!;
    const dy = ray[from + 4]!;
    const dz = ray[from + 5]!;
    const ix = 1 / (dx + TINY);
    const iy = 1 / (dy + TINY);
    const iz = 1 / (dz + TINY);
    // Where a box has the sides that the ray enters by.
    const nx = +(ix < 0) << 2;
    const ny = (+(iy < 0) << 2) | 1;
    const nz = (+(iz < 0) << 2) | 2;
    const bottom = instance < 0 ? 0 : this.#waiting & STACK;
    let size = (instance < 0 ? this.#waiting - 1 : bottom) & STACK;
    let node = stack[size]! | 0;
    let far = this.distance;
    let found = -1;
    for (;;) {
      while (node >= 0) {
        const at = (node << 4) & INDEX;
        const first = children[at | 3]!;
        const second = children[at | 7]!;
        const near0 = Math.max(
          Math.max((nodes[at | nx]! - x) * ix, (nodes[at | ny]! - y) * iy),
          Math.max((nodes[at | nz]! - z) * iz, 0),
        );
        const far0 = Math.min(
          Math.min((nodes[(at | nx) ^ 4]! - x) * ix, (nodes[(at | ny) ^ 4]! - y) * iy),
          Math.min((nodes[(at | nz) ^ 4]! - z) * iz, far),
        );
        const near1 = Math.max(
          Math.max((nodes[at | nx | 8]! - x) * ix, (nodes[at | ny | 8]! - y) * iy),
          Math.max((nodes[at | nz | 8]! - z) * iz, 0),
        );
        const far1 = Math.min(
          Math.min((nodes[(at | nx) ^ 12]! - x) * ix, (nodes[(at | ny) ^ 12]! - y) * iy),
          Math.min((nodes[(at | nz) ^ 12]! - z) * iz, far),
        );
        if (near0 <= far0) {
          node = first;
          if (!(near1 <= far1)) continue;
          if (near1 < near0) node = second;
          stack[size] = first ^ second ^ node;
          size = (size + 1) & STACK;
        } else if (near1 <= far1) node = second;
        else if (size === bottom) return found;
        else node = stack[(size = (size - 1) & STACK)]! | 0;
      }
      if (instance < 0) {
        this.#waiting = size;
        return ~node;
      }

      // Möller and Trumbore's test.
      for (let triangle = ~node >> 3, left = ~node & 7; left >= 0; triangle++, left--) {
        const at = Math.imul(triangle, 12) & INDEX;
        const ax = triangles[at]!;
        const ay = triangles[at + 1]!;
        const az = triangles[at + 2]!;
        const bx = triangles[at + 4]! - ax;
        const by = triangles[at + 5]! - ay;
        const bz = triangles[at + 6]! - az;
        const cx = triangles[at + 8]! - ax;
        const cy = triangles[at + 9]! - ay;
        const cz = triangles[at + 10]! - az;
        const px = dy * cz - dz * cy;
        const py = dz * cx - dx * cz;
        const pz = dx * cy - dy * cx;
        const scale = 1 / (bx * px + by * py + bz * pz);
        const sx = x - ax;
        const sy = y - ay;
        const sz = z - az;
        const qx = sy * bz - sz * by;
        const qy = sz * bx - sx * bz;
        const qz = sx * by - sy * bx;
        const u = (sx * px + sy * py + sz * pz) * scale;
        const v = (dx * qx + dy * qy + dz * qz) * scale;
        if (!(Math.min(u, v, 1 - u - v) >= -EDGE)) continue;
        const distance = (cx * qx + cy * qy + cz * qz) * scale;
        if (!(distance > 0 && distance < far)) continue;
        const flags = this.#instances[instance * INSTANCE_WORDS + INSTANCE.flags]!;
        if (scale < 0 && this.#mask & FRONTS_ONLY && !(flags & TWO_SIDED)) continue;
        if (flags & (CUT_OUT | BLENDED) && !this.#stops(instance, triangle, u, v)) continue;
        this.distance = far = distance;
        this.instance = instance;
        this.triangle = found = triangle;
        this.u = u;
        this.v = v;
        this.isBack = scale < 0;
        if (this.#takesAny) return found;
      }
      if (size === bottom) return found;
      node = stack[(size = (size - 1) & STACK)]! | 0;
    }
  }

  #stops(instance: number, triangle: number, u: number, v: number): boolean {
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
