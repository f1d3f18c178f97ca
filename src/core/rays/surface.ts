import { Vec3 } from '../math/index.ts';
import type { RayCaster } from './caster.ts';
import { normalToWorld, toWorld } from './instances.ts';
import {
  INSTANCE,
  INSTANCE_WORDS,
  MAP_WORDS,
  MATERIAL,
  MATERIAL_WORDS,
  TRIANGLE_WORDS,
  TWO_SIDED,
  UNLIT,
  type RayScene,
} from './layout.ts';
import { MapReader } from './maps.ts';
import { integersOf } from './words.ts';

/** A shading normal is leant until it faces the eye by this much. */
const LEAST_FACING = 0.01;
/** Corners whose normals are within about 25° of their face's are taken for those of a curved surface. */
const ROUND_ENOUGH = 0.9;

/** What a ray has hit. Vectors are in the world, and normals face the side that the ray came from. */
export class Surface {
  readonly position: Vec3 = Vec3.create();
  /** The triangle's own. */
  readonly faceNormal: Vec3 = Vec3.create();
  /** As the vertices and the normal map have it. */
  readonly normal: Vec3 = Vec3.create();
  readonly color: Vec3 = Vec3.create();
  readonly emitted: Vec3 = Vec3.create();
  alpha = 0.5;
  metallic = 0.5;
  roughness = 0.5;
  transmission = 0.5;
  flags = 0;
  /** Where its record starts in `materials`. */
  material = 0;
  isBack = false;

  readonly #scene: RayScene;
  readonly #instances: Int32Array;
  readonly #tangents: Int8Array;
  readonly #maps: MapReader;
  #instance = 0;
  #triangle = 0;
  readonly #weights = new Float64Array(3);
  /** In the mesh's space. */
  readonly #edges = [Vec3.create(), Vec3.create()] as const;
  readonly #face = Vec3.create();
  readonly #right = Vec3.create();
  readonly #up = Vec3.create();

  constructor(scene: RayScene) {
    const { vertices } = scene;
    this.#scene = scene;
    this.#instances = integersOf(scene.instances);
    this.#tangents = new Int8Array(vertices.buffer, vertices.byteOffset, vertices.byteLength);
    this.#maps = new MapReader(scene);
  }

  /** Takes the place, the normals before any map, and the colours of a hit. */
  moveTo(hit: Pick<RayCaster, 'instance' | 'triangle' | 'u' | 'v' | 'isBack'>): void {
    const { triangles, instances, materials } = this.#scene;
    const { instance, triangle, u, v, isBack } = hit;
    const { position, faceNormal, normal, color, emitted } = this;
    const maps = this.#maps;
    const first = this.#edges[0];
    const second = this.#edges[1];
    const index = this.#instances[instance * INSTANCE_WORDS + INSTANCE.material]!;
    const at = (this.material = index * MATERIAL_WORDS);
    this.flags = this.#instances[instance * INSTANCE_WORDS + INSTANCE.flags]!;
    this.isBack = isBack;
    this.#instance = instance;
    this.#triangle = triangle;
    this.#weights[0] = 1 - u - v;
    this.#weights[1] = u;
    this.#weights[2] = v;
    maps.moveTo(triangle, u, v);

    read(triangles, triangle * TRIANGLE_WORDS, position);
    Vec3.subtract(read(triangles, triangle * TRIANGLE_WORDS + 4, first), position, first);
    Vec3.subtract(read(triangles, triangle * TRIANGLE_WORDS + 8, second), position, second);
    Vec3.addScaled(Vec3.addScaled(position, first, u, position), second, v, position);
    this.#toWorld(position, 1);
    normalToWorld(instances, instance, Vec3.copy(Vec3.cross(first, second, this.#face), faceNormal));
    const { vertex } = maps;
    normalToWorld(instances, instance, Vec3.set(normal, vertex[0]!, vertex[1]!, vertex[2]!));
    if (!(Vec3.dot(normal, faceNormal) > 0)) Vec3.copy(faceNormal, normal);

    let texel = maps.read(maps.mapOf(index, MATERIAL.colorMap));
    color.x = materials[at]! * vertex[8]! * texel[0]!;
    color.y = materials[at + 1]! * vertex[9]! * texel[1]!;
    color.z = materials[at + 2]! * vertex[10]! * texel[2]!;
    this.alpha = materials[at + 3]! * vertex[11]! * texel[3]!;
    texel = maps.read(maps.mapOf(index, MATERIAL.emissiveMap));
    emitted.x = materials[at + MATERIAL.emissive]! * texel[0]!;
    emitted.y = materials[at + MATERIAL.emissive + 1]! * texel[1]!;
    emitted.z = materials[at + MATERIAL.emissive + 2]! * texel[2]!;
    if (this.flags & UNLIT) Vec3.add(emitted, color, emitted);
    if (!isBack) return;
    if (!(this.flags & TWO_SIDED)) Vec3.set(emitted, 0, 0, 0);
    Vec3.negate(faceNormal, faceNormal);
    Vec3.negate(normal, normal);
  }

  /** Reads the rest, which only a surface that scatters light needs. */
  finish(toEye: Readonly<Vec3>): void {
    const { materials } = this.#scene;
    const { material, normal } = this;
    const maps = this.#maps;
    const index = material / MATERIAL_WORDS;
    const finish = maps.read(maps.mapOf(index, MATERIAL.metallicRoughnessMap));
    this.metallic = materials[material + MATERIAL.metallic]! * finish[2]!;
    this.roughness = materials[material + MATERIAL.roughness]! * finish[1]!;
    this.transmission = materials[material + MATERIAL.transmission]!;
    if (this.transmission > 0)
      this.transmission *= maps.read(maps.mapOf(index, MATERIAL.transmissionMap))[0]!;
    const normalMap = maps.mapOf(index, MATERIAL.normalMap);
    if (normalMap >= 0) this.#bend(normalMap);
    const facing = Vec3.dot(normal, toEye);
    if (facing < LEAST_FACING)
      Vec3.normalize(Vec3.addScaled(normal, toEye, LEAST_FACING - facing, normal), normal);
  }

  /**
   * How far the smooth surface that the normals stand for lies above the triangle. Shadow rays that start there
   * don't show the facets (Hanika, 2021).
   */
  bulge(out: Vec3): Vec3 {
    const { vertices } = this.#scene;
    const weights = this.#weights;
    const corner = this.#right;
    const least = ROUND_ENOUGH * Vec3.length(this.#face);
    Vec3.set(out, 0, 0, 0);
    for (let nth = 0; nth < 3; nth++) {
      read(vertices, this.#maps.cornerOf(this.#triangle, nth), corner);
      if (Vec3.dot(corner, this.#face) < least) return Vec3.set(out, 0, 0, 0);
      const alongFirst = (weights[1]! - +(nth === 1)) * Vec3.dot(this.#edges[0], corner);
      const alongSecond = (weights[2]! - +(nth === 2)) * Vec3.dot(this.#edges[1], corner);
      const height = alongFirst + alongSecond;
      if (height < 0 !== this.isBack) Vec3.addScaled(out, corner, -height * weights[nth]!, out);
    }
    return this.#toWorld(out, 0);
  }

  /** By a normal map. Without tangents, right and up are where the map's u grows and its v falls. */
  #bend(map: number): void {
    const { materials, maps: records } = this.#scene;
    const { normal } = this;
    const right = Vec3.set(this.#right, 0, 0, 0);
    const up = this.#up;
    const maps = this.#maps;
    let handedness = 0;
    for (let nth = 0; nth < 3; nth++) {
      const at = 4 * (maps.cornerOf(this.#triangle, nth) + 3);
      Vec3.addScaled(right, read(this.#tangents, at, up), this.#weights[nth]!, right);
      handedness = Math.sign(this.#tangents[at + 3]!);
    }
    if (handedness === 0) this.#followUvs(maps.uvOf(map));
    else Vec3.scale(Vec3.cross(read(maps.vertex, 0, up), right, up), handedness, up);
    Vec3.normalize(this.#toWorld(right, 0), right);
    Vec3.normalize(this.#toWorld(up, 0), up);

    const texel = maps.read(map);
    const scale = materials[this.material + MATERIAL.normalScale]! * (this.isBack ? -1 : 1);
    // A transform that turns or mirrors the map does the same to its slopes.
    const a = records[map * MAP_WORDS + 4]!;
    const b = records[map * MAP_WORDS + 5]!;
    const c = records[map * MAP_WORDS + 6]!;
    const d = records[map * MAP_WORDS + 7]!;
    const x = ((texel[0]! * 2 - 1) * scale) / Math.sqrt(a * a + c * c + 1e-30);
    const y = ((texel[1]! * 2 - 1) * scale) / Math.sqrt(b * b + d * d + 1e-30);
    Vec3.scale(normal, texel[2]! * 2 - 1 + 1e-6, normal);
    Vec3.addScaled(Vec3.addScaled(normal, right, a * x - b * y, normal), up, d * y - c * x, normal);
    Vec3.normalize(normal, normal);
  }

  #followUvs(uv: number): void {
    const { vertices } = this.#scene;
    const first = this.#edges[0];
    const second = this.#edges[1];
    const a = this.#maps.cornerOf(this.#triangle, 0) + uv;
    const b = this.#maps.cornerOf(this.#triangle, 1) + uv;
    const c = this.#maps.cornerOf(this.#triangle, 2) + uv;
    const u1 = vertices[b]! - vertices[a]!;
    const v1 = vertices[b + 1]! - vertices[a + 1]!;
    const u2 = vertices[c]! - vertices[a]!;
    const v2 = vertices[c + 1]! - vertices[a + 1]!;
    const sign = Math.sign(u1 * v2 - u2 * v1);
    Vec3.addScaled(Vec3.scale(first, v2 * sign, this.#right), second, -v1 * sign, this.#right);
    Vec3.addScaled(Vec3.scale(first, u2 * sign, this.#up), second, -u1 * sign, this.#up);
  }

  #toWorld(vector: Vec3, w: number): Vec3 {
    return toWorld(this.#scene.instances, this.#instance, vector, w);
  }
}

export function read(words: Float32Array | Float64Array | Int8Array, at: number, out: Vec3): Vec3 {
  out.x = words[at]!;
  out.y = words[at + 1]!;
  out.z = words[at + 2]!;
  return out;
}
