import { Vec3 } from '../math/index.ts';
import { toWorld } from './instances.ts';
import {
  ADDED,
  BLENDED,
  CUT_OUT,
  INSTANCE,
  INSTANCE_WORDS,
  MATERIAL,
  MATERIAL_WORDS,
  SEEN,
  TRIANGLE_WORDS,
  type RayScene,
} from './layout.ts';
import { firstAbove } from './sky.ts';
import { read, Surface } from './surface.ts';
import { integersOf } from './words.ts';

/** Picks points on the triangles that glow, by how much light each gives. */
export class Emitters {
  /** The point that was picked, seen from its front. */
  readonly surface: Surface;
  readonly #scene: RayScene;
  /** Pairs of an instance and a triangle. */
  readonly triangles: Int32Array;
  /** Of their powers, up to each. */
  readonly sums: Float64Array;
  readonly #point = { instance: 0, triangle: 0, u: 0.5, v: 0.5, isBack: false };

  constructor(scene: RayScene) {
    const words = integersOf(scene.instances);
    const triangles: number[] = [];
    const sums: number[] = [];
    let total = 0;
    this.#scene = scene;
    this.surface = new Surface(scene);
    for (let at = 0; at < words.length; at += INSTANCE_WORDS) {
      const glow = this.#glowOf(words[at + INSTANCE.flags]!, words[at + INSTANCE.material]! * MATERIAL_WORDS);
      const first = words[at + INSTANCE.firstTriangle]!;
      for (let triangle = first; glow > 0 && triangle < first + words[at + INSTANCE.triangles]!; triangle++) {
        const power = glow * areaOf(scene, at / INSTANCE_WORDS, triangle);
        if (!(power > 0)) continue;
        triangles.push(at / INSTANCE_WORDS, triangle);
        sums.push((total += power));
      }
    }
    this.triangles = Int32Array.from(triangles);
    this.sums = Float64Array.from(sums);
  }

  get any(): boolean {
    return this.sums.length > 0;
  }

  /** From two numbers in [0, 1). */
  pick(first: number, second: number): Surface {
    const sums = this.sums;
    const point = this.#point;
    const wanted = first * sums[sums.length - 1]!;
    const index = firstAbove(sums, wanted);
    const before = index > 0 ? sums[index - 1]! : 0;
    const root = Math.sqrt((wanted - before) / (sums[index]! - before));
    point.instance = this.triangles[index * 2]!;
    point.triangle = this.triangles[index * 2 + 1]!;
    point.u = root * second;
    point.v = root - point.u;
    this.surface.moveTo(point);
    return this.surface;
  }

  /** The chance, for each square metre, that `pick` gives a point of a surface. */
  densityOf({ flags, material }: Surface): number {
    return this.any ? this.#glowOf(flags, material) / this.sums[this.sums.length - 1]! : 0;
  }

  /** What has holes or a coat is left to the rays that happen to hit it. */
  #glowOf(flags: number, material: number): number {
    const { materials } = this.#scene;
    if (!(flags & SEEN) || flags & (CUT_OUT | BLENDED | ADDED) || materials[material + MATERIAL.clearcoat])
      return 0;
    const at = material + MATERIAL.emissive;
    return materials[at]! + materials[at + 1]! + materials[at + 2]!;
  }
}

function areaOf({ triangles, instances }: RayScene, instance: number, triangle: number): number {
  const corner = (nth: number): Vec3 => read(triangles, triangle * TRIANGLE_WORDS + nth * 4, Vec3.create());
  const edge = (nth: number): Vec3 => toWorld(instances, instance, Vec3.subtract(corner(nth), corner(0)), 0);
  return Vec3.length(Vec3.cross(edge(1), edge(2))) / 2;
}
