import { slotOf, type SlotSet } from '../../core/ecs/index.ts';
import type { ModelData } from '../../core/formats/index.ts';
import { clamp } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { BoneOverride, restPoseOf, type Mix } from '../../sim/animation/index.ts';
import { MorphWeights } from '../../sim/appearance/index.ts';
import { grown } from '../render/index.ts';
import { AT_REST, normalizeTurn, POSE, ROTATION } from './affine.ts';
import { blender } from './blender.ts';
import type { Repertoire } from './repertoire.ts';
import { Footprint } from './slot-sets.ts';
import { areSame, finiteWeight, type Posing } from './source.ts';

/** A node that has a `BoneOverride`. */
interface Bend {
  readonly node: number;
  /** In the model's pose, or -1 if no clip moves it. */
  readonly at: number;
  /** As the model's file has it, since the node's `Transform3` now says something else. */
  readonly rest: Float64Array;
  readonly own: Float64Array;
  readonly pose: Float64Array;
  weight: number;
  adds: boolean;
}

/** One animated model. It tells `Locals` where its nodes' poses lie, and keeps them up to date there. */
export class Puppet {
  readonly root: Entity;
  readonly #posing: Posing;
  readonly #repertoire: Repertoire;
  readonly #data: ModelData;
  readonly #nodes: readonly (Entity | null)[];
  readonly #rest: Float64Array;
  readonly #pose: Float64Array;
  readonly #bends: Bend[] = [];
  /** By node: the array that `Locals` was given for it. */
  readonly #lent: (Float64Array | undefined)[];
  readonly #watched: Footprint;
  /** The nodes that are lent. Undefined when that has changed. */
  #moves: Footprint | undefined;
  /** The numbers and masks of the mix that it shows. */
  #shown: Float64Array = new Float64Array(0);
  readonly #shownMasks: (Uint8Array | null)[] = [];
  #shownCount = -1;

  constructor(
    posing: Posing,
    root: Entity,
    nodes: readonly (Entity | null)[],
    repertoire: Repertoire,
    data: ModelData,
  ) {
    this.root = root;
    this.#posing = posing;
    this.#repertoire = repertoire;
    this.#data = data;
    this.#nodes = [...nodes];
    this.#rest = repertoire.createPose();
    this.#pose = repertoire.createPose();
    this.#lent = nodes.map(() => undefined);
    this.#watched = new Footprint(nodes.filter((node) => node !== null).map(slotOf));
    nodes.forEach((_, node) => this.#readNode(node));
  }

  matches(nodes: readonly (Entity | null)[], repertoire: Repertoire, data: ModelData): boolean {
    return repertoire === this.#repertoire && data === this.#data && areSame(nodes, this.#nodes);
  }

  /** Reads again those of its nodes that have changed. Says whether it needs posing. */
  follow(changed: SlotSet): boolean {
    if (this.#watched.overlaps(changed)) {
      const nodes = this.#nodes;
      for (let i = 0; i < nodes.length; i++)
        if (nodes[i] !== null && changed.has(slotOf(nodes[i]!))) this.#readNode(i);
      this.#shownCount = -1;
    }
    return this.#shownCount < 0;
  }

  /** Takes the mix's pose, unless it has it already. */
  show(mix: Mix): void {
    if (!this.#isNew(mix)) return;
    const pose = this.#pose;
    const bends = this.#bends;
    this.#repertoire.pose(mix, this.#rest, pose);
    for (let nth = 0; nth < bends.length; nth++) {
      const bend = bends[nth]!;
      for (let i = 0; i < POSE; i++) bend.pose[i] = bend.at < 0 ? bend.rest[i]! : pose[bend.at + i]!;
      blender.weight = bend.weight;
      if (bend.adds) blender.addPoses(bend.pose, bend.own, AT_REST, 0, POSE);
      else blender.mixPoses(bend.pose, bend.own, 0, POSE);
    }
    this.#posing.motion.noteAllChanged(this.#moves ?? this.#findMoves());
  }

  /** Gives its nodes back to their own components. */
  release(): void {
    this.#nodes.forEach((_, node) => this.#lend(node, undefined));
  }

  #findMoves(): Footprint {
    const lent = this.#nodes.filter((_, node) => this.#lent[node]) as Entity[];
    return (this.#moves = new Footprint(lent.map(slotOf)));
  }

  #isNew(mix: Mix): boolean {
    const { count } = mix;
    const shown = (this.#shown = grown(this.#shown, count * 5));
    let isNew = count !== this.#shownCount;
    this.#shownCount = count;
    for (let i = 0, at = 0; i < count; i++, at += 5) {
      const { weight, additive, mask } = mix.layerAt(mix.layers[i]!);
      const layer = mix.layers[i]! * 2 + (additive ? 1 : 0);
      isNew ||=
        shown[at] !== mix.times[i] || shown[at + 1] !== mix.weights[i] || shown[at + 2] !== mix.clips[i];
      isNew ||= shown[at + 3] !== layer || shown[at + 4] !== weight || this.#shownMasks[i] !== mask;
      shown[at] = mix.times[i]!;
      shown[at + 1] = mix.weights[i]!;
      shown[at + 2] = mix.clips[i]!;
      shown[at + 3] = layer;
      shown[at + 4] = weight;
      this.#shownMasks[i] = mask;
    }
    return isNew;
  }

  #readNode(node: number): void {
    const { world, locals } = this.#posing;
    const entity = this.#nodes[node]!;
    const place = this.#repertoire.places.get(node);
    const override = world.find(entity, BoneOverride);
    const rest = this.#rest;
    const bend = this.#bendOf(node, override !== undefined);
    if (!world.isAlive(entity) || !(bend || place)) return this.#lend(node, undefined);

    const own = bend ? bend.own : rest;
    const at = bend ? 0 : place!.at;
    locals.readOwn(slotOf(entity), own, at);
    normalizeTurn(own, at + ROTATION);
    if (bend) {
      bend.weight = clamp(override!.weight || 0, 0, 1);
      bend.adds = override!.mode === 'add';
      if (place) rest.set(bend.rest, place.at);
    }
    if (place && place.weightsAt < place.weightsEnd) {
      const weights = world.find(entity, MorphWeights)?.weights;
      for (let i = place.weightsAt; i < place.weightsEnd; i++)
        rest[i] = finiteWeight(weights?.[i - place.weightsAt]);
    }
    this.#lend(node, bend ? bend.pose : this.#pose, at);
  }

  #bendOf(node: number, isWanted: boolean): Bend | undefined {
    const bends = this.#bends;
    for (let i = 0; i < bends.length; i++) {
      if (bends[i]!.node !== node) continue;
      if (isWanted) return bends[i];
      bends.splice(i, 1);
    }
    if (!isWanted) return undefined;
    const inFile = restPoseOf(this.#data, node);
    const rest = AT_REST.slice();
    if (inFile) {
      const { x, y, z, rotation: q, scale: s } = inFile;
      rest.set([x, y, z, q.x, q.y, q.z, q.w, s.x, s.y, s.z]);
      normalizeTurn(rest, ROTATION);
    }
    const at = this.#repertoire.places.get(node)?.at ?? -1;
    bends.push({ node, at, rest, own: rest.slice(), pose: rest.slice(), weight: 0, adds: false });
    return bends.at(-1);
  }

  #lend(node: number, poses: Float64Array | undefined, at = 0): void {
    const { locals, animatedWeights } = this.#posing;
    const lent = this.#lent[node];
    if (poses === lent) return;
    const slot = slotOf(this.#nodes[node]!);
    this.#lent[node] = poses;
    this.#moves = undefined;
    // The slot of a node that has gone may be another model's by now.
    if (!poses && locals.animatedIn(slot) !== lent) return;
    locals.animate(slot, poses, at);
    const { weightsAt = 0, weightsEnd = 0 } = (poses && this.#repertoire.places.get(node)) ?? {};
    if (weightsAt < weightsEnd) animatedWeights.set(slot, this.#pose.subarray(weightsAt, weightsEnd));
    else animatedWeights.delete(slot);
  }
}
