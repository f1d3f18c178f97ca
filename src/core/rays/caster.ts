import {
  ADDED,
  BLENDED,
  CASTS_SHADOWS,
  CUT_OUT,
  INSTANCE,
  INSTANCE_WORDS,
  MATERIAL,
  MATERIAL_WORDS,
  MOST_DEPTH,
  SEEN,
  SOLID,
  TWO_SIDED,
  UNKNOWN,
  type RayScene,
} from './layout.ts';
import { MapReader } from './maps.ts';
import { opacityAt } from './opacity.ts';
import { fractionOf, integersOf, stir } from './words.ts';

/** In a ray's mask: it passes through the backs of one-sided meshes, as a camera's does. */
export const FRONTS_ONLY = 256;

const EDGE = 1e-9;
const SLACK = 1 + 1e-9;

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
  readonly #stack = new Int32Array(2 * MOST_DEPTH);
  readonly #entries = new Float64Array(2 * MOST_DEPTH);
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
    this.#mask = mask;
    this.#takesAny = takesAny;
    return this.#topChildren.length > 0 && this.#walk(this.scene.top, this.#topChildren, 0, -1);
  }

  #enter(instance: number): boolean {
    const words = this.#instances;
    const at = instance * INSTANCE_WORDS;
    const flags = words[at + INSTANCE.flags]!;
    if (!(flags & this.#mask && words[at + INSTANCE.layers]! & this.layers)) return false;
    if (flags & ADDED && this.#takesAny) return false;
    const m = this.scene.instances;
    const ray = this.#ray;
    for (let axis = 0, row = at; axis < 3; axis++, row += 4) {
      ray[6 + axis] = m[row]! * ray[0]! + m[row + 1]! * ray[1]! + m[row + 2]! * ray[2]! + m[row + 3]!;
      ray[9 + axis] = m[row]! * ray[3]! + m[row + 1]! * ray[4]! + m[row + 2]! * ray[5]!;
    }
    return this.#walk(this.scene.nodes, this.#children, words[at + INSTANCE.root]!, instance);
  }

  /** Through the top tree if `instance` is −1, and otherwise through its mesh's. */
  #walk(nodes: Float32Array, children: Int32Array, root: number, instance: number): boolean {
    const ray = this.#ray;
    const stack = this.#stack;
    const entries = this.#entries;
    const from = instance < 0 ? 0 : 6;
    const x = ray[from]!;
    const y = ray[from + 1]!;
    const z = ray[from + 2]!;
    const ix = 1 / (ray[from + 3]! || 1e-100);
    const iy = 1 / (ray[from + 4]! || 1e-100);
    const iz = 1 / (ray[from + 5]! || 1e-100);
    const nx = ix < 0 ? 4 : 0;
    const ny = iy < 0 ? 5 : 1;
    const nz = iz < 0 ? 6 : 2;
    const bottom = instance < 0 ? 0 : MOST_DEPTH;
    let size = bottom;
    let node = root;
    let far = this.distance;
    let isHit = false;
    for (;;) {
      if (node >= 0) {
        const at = node << 4;
        const near0 = Math.max(
          (nodes[at + nx]! - x) * ix,
          (nodes[at + ny]! - y) * iy,
          (nodes[at + nz]! - z) * iz,
          0,
        );
        const far0 = Math.min(
          (nodes[at + (nx ^ 4)]! - x) * ix,
          (nodes[at + (ny ^ 4)]! - y) * iy,
          (nodes[at + (nz ^ 4)]! - z) * iz,
          far,
        );
        const near1 = Math.max(
          (nodes[at + 8 + nx]! - x) * ix,
          (nodes[at + 8 + ny]! - y) * iy,
          (nodes[at + 8 + nz]! - z) * iz,
          0,
        );
        const far1 = Math.min(
          (nodes[at + 8 + (nx ^ 4)]! - x) * ix,
          (nodes[at + 8 + (ny ^ 4)]! - y) * iy,
          (nodes[at + 8 + (nz ^ 4)]! - z) * iz,
          far,
        );
        if (near0 <= far0 * SLACK) {
          node = children[at + 3]!;
          if (near1 <= far1 * SLACK) {
            if (near1 < near0) {
              entries[size] = near0;
              stack[size++] = node;
              node = children[at + 7]!;
            } else {
              entries[size] = near1;
              stack[size++] = children[at + 7]!;
            }
          }
          continue;
        }
        if (near1 <= far1 * SLACK) {
          node = children[at + 7]!;
          continue;
        }
      } else if (instance < 0 ? this.#enter(~node) : this.#meet(~node, instance)) {
        if (this.#takesAny) return true;
        isHit = true;
        far = this.distance;
      }
      do if (size === bottom) return isHit;
      while (entries[--size]! > far);
      node = stack[size]!;
    }
  }

  /** The triangles of a leaf, by Möller and Trumbore's test. */
  #meet(leaf: number, instance: number): boolean {
    const { triangles } = this.scene;
    const ray = this.#ray;
    const dx = ray[9]!;
    const dy = ray[10]!;
    const dz = ray[11]!;
    let isHit = false;
    for (let triangle = leaf >> 3, last = triangle + (leaf & 7); triangle <= last; triangle++) {
      const at = triangle * 12;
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
      const sx = ray[6]! - ax;
      const sy = ray[7]! - ay;
      const sz = ray[8]! - az;
      const u = (sx * px + sy * py + sz * pz) * scale;
      if (!(u >= -EDGE && u <= 1 + EDGE)) continue;
      const qx = sy * bz - sz * by;
      const qy = sz * bx - sx * bz;
      const qz = sx * by - sy * bx;
      const v = (dx * qx + dy * qy + dz * qz) * scale;
      if (!(v >= -EDGE && u + v <= 1 + EDGE)) continue;
      const distance = (cx * qx + cy * qy + cz * qz) * scale;
      if (!(distance > 0 && distance < this.distance)) continue;
      const flags = this.#instances[instance * INSTANCE_WORDS + INSTANCE.flags]!;
      if (scale < 0 && this.#mask & FRONTS_ONLY && !(flags & TWO_SIDED)) continue;
      if (flags & (CUT_OUT | BLENDED) && !this.#stops(instance, triangle, u, v)) continue;
      this.distance = distance;
      this.instance = instance;
      this.triangle = triangle;
      this.u = u;
      this.v = v;
      this.isBack = scale < 0;
      isHit = true;
    }
    return isHit;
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
