import { Mat4 } from '../math/index.ts';
import type { RayImage, RayInstance, RayLighting, RayMaterial, RaySceneDescription } from './description.ts';
import {
  ADDED,
  BLENDED,
  CASTS_SHADOWS,
  CUT_OUT,
  INSTANCE,
  INSTANCE_WORDS,
  NODE_WORDS,
  RECEIVES_SHADOWS,
  SEEN,
  TWO_SIDED,
  UNLIT,
  type RayScene,
} from './layout.ts';
import { lightTable } from './light-table.ts';
import { materialTable, texelsOf } from './material-table.ts';
import { meshTable, opacityTable, type CutOut } from './mesh-table.ts';
import { meshTreeOf, type MeshTree } from './mesh-tree.ts';
import { buildOpacity } from './opacity.ts';
import { evenSky } from './sky.ts';
import { buildTree, empty, enclose } from './tree.ts';
import { areSame, integersOf } from './words.ts';

const PLAIN: RayMaterial = {};
const DARK = /* @__PURE__ */ evenSky(0, 0, 0);
const ALPHA_FLAGS = { opaque: 0, mask: CUT_OUT, blend: BLENDED, add: ADDED };
/** Of an instance's size and distance from the origin: its box must hold what its rounded matrices give. */
const PADDING = 1e-6;

interface Placed<Instance> {
  readonly instance: Instance;
  readonly mesh: MeshTree;
  readonly material: RayMaterial;
  readonly toWorld: Mat4;
  readonly toMesh: Mat4;
  readonly cutOut: CutOut | undefined;
}

/** Makes scenes, each from what it can keep of the last. Moving instances costs only the top tree. */
export class RaySceneBuilder<Instance extends RayInstance = RayInstance> {
  /** Those that are in the last scene, in its order. */
  instances: readonly Instance[] = [];
  readonly #meshes = remembering(meshTable);
  readonly #opacity = remembering(opacityTable);
  readonly #materials = remembering(materialTable);
  readonly #texels = remembering(texelsOf);
  readonly #cutOuts = new WeakMap<MeshTree, WeakMap<RayImage | MeshTree, Map<string, CutOut>>>();
  #last: RayScene | undefined;

  /** It gives the last scene again if nothing differs. */
  build({ instances, ...lighting }: RaySceneDescription<Instance>): RayScene {
    const placed = instances.flatMap((instance) => this.#place(instance) ?? []);
    const { arrays, places } = this.#meshes(placed.map(({ mesh }) => mesh));
    const { opacity, starts } = this.#opacity(placed.flatMap(({ cutOut }) => cutOut ?? []));
    const materialIndices = new Map<RayMaterial, number>();
    const records = new Float32Array(placed.length * INSTANCE_WORDS);
    const words = integersOf(records);
    const boxes = new Float32Array(placed.length * 6);
    const bounds = empty(new Float32Array(6), 0);

    placed.forEach(({ instance, mesh, material, toWorld, toMesh, cutOut }, index) => {
      const at = index * INSTANCE_WORDS;
      const { root, firstTriangle } = places.get(mesh)!;
      if (!materialIndices.has(material)) materialIndices.set(material, materialIndices.size);
      putRows(records, at, toMesh);
      putRows(records, at + INSTANCE.toWorld, toWorld);
      words[at + INSTANCE.root] = root;
      words[at + INSTANCE.flags] = flagsOf(instance, material);
      words[at + INSTANCE.material] = materialIndices.get(material)!;
      words[at + INSTANCE.opacity] = cutOut ? starts.get(cutOut)! - firstTriangle : 0;
      words[at + INSTANCE.layers] = instance.layers ?? 1;
      words[at + INSTANCE.slot] = instance.slot ?? 0;
      words[at + INSTANCE.firstTriangle] = firstTriangle;
      words[at + INSTANCE.triangles] = mesh.order.length;
      putBox(boxes, index * 6, mesh.nodes, toWorld);
      enclose(bounds, 0, boxes, index * 6);
    });

    const last = this.#last;
    const { materials, maps, images } = this.#materials([...materialIndices.keys()]);
    this.instances = placed.map(({ instance }) => instance);
    return this.#light(lighting, {
      ...arrays,
      instances: kept(records, last?.instances),
      top: kept(topTree(boxes), last?.top),
      opacity,
      materials: kept(materials, last?.materials),
      maps: kept(maps, last?.maps),
      texels: this.#texels(images),
      bounds: last && areSame(bounds, last.bounds) ? last.bounds : [...bounds],
    });
  }

  /** The meshes of the last scene, under other lights. */
  relight(lighting: RayLighting): RayScene {
    return this.#last ? this.#light(lighting, this.#last) : this.build({ ...lighting, instances: [] });
  }

  #light(
    { lights = [], sky = DARK, backdrop = sky }: RayLighting,
    meshes: Omit<RayScene, keyof RayLighting>,
  ): RayScene {
    const last = this.#last;
    const scene = { ...meshes, lights: kept(lightTable(lights), last?.lights), sky, backdrop };
    return last && areSame(Object.values(scene), Object.values(last)) ? last : (this.#last = scene);
  }

  #place(instance: Instance): Placed<Instance> | undefined {
    const { geometry, matrix, material = PLAIN } = instance;
    const mesh = meshTreeOf(geometry);
    const toWorld = matrix ? Mat4.copy(matrix) : Mat4.create();
    const toMesh = Mat4.invert(toWorld);
    if (mesh.order.length === 0 || !toMesh || !fitsFloats(toMesh) || !fitsFloats(toWorld)) return undefined;
    const cutOut = material.alphaMode === 'mask' ? this.#cutOutOf(mesh, material) : undefined;
    return { instance, mesh, material, toWorld, toMesh, cutOut };
  }

  #cutOutOf(mesh: MeshTree, { maps, baseColor, alphaCutoff = 0.5 }: RayMaterial): CutOut {
    const map = maps?.baseColor;
    const threshold = alphaCutoff > 0 ? alphaCutoff / (baseColor?.[3] ?? 1) : 0;
    const key = `${threshold} ${map?.uvSet} ${map?.transform} ${map?.sampler.wrapU} ${map?.sampler.wrapV}`;
    if (!this.#cutOuts.has(mesh)) this.#cutOuts.set(mesh, new WeakMap());
    const byImage = this.#cutOuts.get(mesh)!;
    const alike = byImage.get(map?.image ?? mesh) ?? new Map<string, CutOut>();
    byImage.set(map?.image ?? mesh, alike);
    if (!alike.has(key)) {
      // A map that scrolls asks for another in every scene.
      if (alike.size >= 64) alike.delete(alike.keys().next().value!);
      alike.set(key, { words: buildOpacity(mesh, map, threshold), triangles: mesh.order.length });
    }
    return alike.get(key)!;
  }
}

/** Calls `make` with the distinct items, unless they are those of the last call. */
function remembering<Item, Made>(make: (items: readonly Item[]) => Made): (items: readonly Item[]) => Made {
  let last: { readonly items: readonly Item[]; readonly made: Made } | undefined;
  return (given) => {
    const items = [...new Set(given)];
    if (!last || !areSame(items, last.items)) last = { items, made: make(items) };
    return last.made;
  };
}

function kept(words: Float32Array, last: Float32Array | undefined): Float32Array {
  return last && areSame(integersOf(words), integersOf(last)) ? last : words;
}

function fitsFloats(matrix: Mat4): boolean {
  return matrix.every((value) => Number.isFinite(Math.fround(value)));
}

function flagsOf(
  { flags = SEEN | CASTS_SHADOWS | RECEIVES_SHADOWS }: RayInstance,
  material: RayMaterial,
): number {
  const { alphaMode = 'opaque', doubleSided, unlit } = material;
  return flags | ALPHA_FLAGS[alphaMode] | (doubleSided ? TWO_SIDED : 0) | (unlit ? UNLIT : 0);
}

function putRows(records: Float32Array, at: number, matrix: Mat4): void {
  for (let word = 0; word < 12; word++) records[at + word] = matrix[(word & 3) * 4 + (word >> 2)]!;
}

/** Round the two boxes of a mesh's root, which fit a turned mesh better than one would. */
function putBox(boxes: Float32Array, at: number, nodes: Float32Array, matrix: Mat4): void {
  empty(boxes, at);
  for (let child = 0; child < NODE_WORDS; child += 8) {
    for (let axis = 0; axis < 3; axis++) {
      let least = matrix[12 + axis]!;
      let most = least;
      for (let from = 0; from < 3; from++) {
        const a = matrix[from * 4 + axis]! * nodes[child + from]!;
        const b = matrix[from * 4 + axis]! * nodes[child + 4 + from]!;
        least += Math.min(a, b);
        most += Math.max(a, b);
      }
      const padding = PADDING * (Math.abs(least) + Math.abs(most) + Math.abs(matrix[12 + axis]!));
      boxes[at + axis] = Math.min(boxes[at + axis]!, least - padding);
      boxes[at + 3 + axis] = Math.max(boxes[at + 3 + axis]!, most + padding);
    }
  }
}

function topTree(boxes: Float32Array): Float32Array {
  const { nodes, order } = buildTree(boxes, 1);
  const children = integersOf(nodes);
  for (let node = 0; node < children.length; node += NODE_WORDS)
    for (let at = node + 3; at < node + 8; at += 4)
      if (children[at]! < 0) children[at] = ~order[~children[at]! >> 3]!;
  return nodes;
}
