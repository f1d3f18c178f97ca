import { describeEntity } from '../../../core/ecs/index.ts';
import { fail } from '../../../core/errors/index.ts';
import type { ModelData, ModelLimb } from '../../../core/formats/index.ts';
import { Mat4, Quat, Vec3 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { localPoses, overridden, rigAt, type NodePose, type Rig } from '../../animation/index.ts';
import { Model } from '../../appearance/index.ts';
import type { Tick } from '../../schedule/index.ts';
import { Transform3, worldMatrix3 } from '../../transform/index.ts';
import { joinPlacings, stretchOf, type Placing, type Pose } from '../placing.ts';

/** A model's limbs, with the nodes that lead to them. */
interface Skeleton {
  readonly limbs: readonly ModelLimb[];
  /** Parents first. `parent` is a place in this list, and `limb` one in that. Either is −1 for none. */
  readonly bones: readonly {
    readonly node: number;
    readonly name: string;
    readonly parent: number;
    readonly limb: number;
  }[];
  /** Each limb's place among the bones. */
  readonly places: readonly number[];
  readonly nodes: readonly number[];
}

/** A scale counts as even to within this share. */
const EVEN = 1e-4;

const skeletons = /* @__PURE__ */ new WeakMap<ModelData, Skeleton>();

/** One ragdoll as it stands now. It is good until its entity moves. */
export class Figure {
  readonly tick: Tick;
  readonly root: Entity;
  readonly skeleton: Skeleton;
  /** Of the root, in the world. */
  readonly placing: Placing;
  readonly scale: number;
  readonly #rig: Rig;
  #played: NodePose[] | undefined;

  constructor(tick: Tick, root: Entity) {
    this.tick = tick;
    this.root = root;
    if (!tick.find(root, Model)?.model)
      refuse(root, 'has no model', "Put the Ragdoll on a spawned model's root.");
    this.#rig = rigAt(tick, root);
    this.skeleton = skeletonOf(this.#rig);
    const [position, rotation, { x, y, z }] = decomposed(worldMatrix3(tick, root));
    if (!(x > 0 && Math.abs(x - y) + Math.abs(x - z) < EVEN * x))
      refuse(root, `has a scale of ${x}, ${y} and ${z} in the world`, 'Scale it evenly, and with no mirror.');
    // Turning the root changes the last bits of its scale, and each change would rebuild the limbs' shapes.
    this.scale = Math.fround(x);
    this.placing = { position, rotation, stretch: stretchOf(x, x, x) };
  }

  entityOf(node: number): Entity | null {
    return this.tick.get(this.root, Model).nodes[node] ?? null;
  }

  /** The limb of a bone, or else of the nearest bone above it, or else the first. */
  limbAt(name: string): number {
    const rig = this.#rig;
    for (let node = rig.node(name); node >= 0; node = rig.nodes.find(({ index }) => index === node)!.parent) {
      const limb = this.skeleton.limbs.findIndex((one) => one.node === node);
      if (limb >= 0) return limb;
    }
    return 0;
  }

  /** Each bone's local pose, by the clips. */
  get played(): readonly NodePose[] {
    return (this.#played ??= localPoses(this.tick, this.root, this.skeleton.nodes, 0));
  }

  /** The same, a tick ago. */
  get playedBefore(): readonly NodePose[] {
    return localPoses(this.tick, this.root, this.skeleton.nodes, 1);
  }

  /** A bone's local pose, by its override too. */
  shownAt(place: number): NodePose {
    return overridden(this.tick, this.entityOf(this.skeleton.nodes[place]!), this.played[place]!);
  }

  get shown(): readonly NodePose[] {
    return this.played.map((_, place) => this.shownAt(place));
  }

  /** Where those poses put each limb, in the world. */
  limbsAt(locals: readonly NodePose[]): Pose[] {
    const { bones, places } = this.skeleton;
    const placings: Placing[] = [];
    bones.forEach(({ parent }, nth) =>
      placings.push(joinPlacings(placings[parent] ?? this.placing, placingOf(locals[nth]!))),
    );
    return places.map((place) => placings[place]!);
  }

  /** Where the nodes' own transforms put each limb. */
  limbsAtRest(): Pose[] {
    return this.limbsAt(this.skeleton.nodes.map((node) => this.tick.get(this.entityOf(node)!, Transform3)));
  }
}

export function placingOf(pose: Readonly<NodePose>): Placing {
  const { x, y, z } = pose.scale;
  return { position: Vec3.copy(pose), rotation: Quat.normalize(pose.rotation), stretch: stretchOf(x, y, z) };
}

export function decomposed(matrix: Mat4): [position: Vec3, rotation: Quat, scale: Vec3] {
  const parts: [Vec3, Quat, Vec3] = [Vec3.create(), Quat.create(), Vec3.create()];
  Mat4.decompose(matrix, ...parts);
  return parts;
}

export function refuse(root: Entity, problem: string, remedy: string): never {
  return fail('ragdoll-invalid', `The ragdoll of entity ${describeEntity(root)} ${problem}.`, remedy);
}

function skeletonOf({ name: model, data, nodes: all }: Rig): Skeleton {
  const { limbs } = data;
  if (!limbs)
    fail(
      'ragdoll-not-cooked',
      `The model "${model}" has no ragdoll.`,
      'Ask for one in its sidecar: { "ragdoll": {} }.',
    );
  if (skeletons.has(data)) return skeletons.get(data)!;
  const needed = new Set(limbs.map(({ node }) => node));
  for (let nth = all.length; nth-- > 0;) if (needed.has(all[nth]!.index)) needed.add(all[nth]!.parent);
  const line = all.filter(({ index }) => needed.has(index));
  const nodes = line.map(({ index }) => index);
  const bones = line.map(({ index: node, name = '', parent }) => {
    return { node, name, parent: nodes.indexOf(parent), limb: limbs.findIndex((limb) => limb.node === node) };
  });
  return skeletons
    .set(data, { limbs, bones, nodes, places: limbs.map(({ node }) => nodes.indexOf(node)) })
    .get(data)!;
}
