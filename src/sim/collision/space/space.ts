import { USES_COLLISION } from '#mode';
import {
  Parent,
  SlotSet,
  slotOf,
  Runs,
  type Columns,
  type World,
  type WorldReader,
  type Storage,
} from '../../../core/ecs/index.ts';
import { Mat2d, Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Transform2, worldMatrix2 } from '../../transform/index.ts';
import { Body2, Character2, Collider2 } from '../components.ts';
import { PADDING } from '../geometry/tolerance.ts';
import { layersOf, type Layers } from '../layers.ts';
import { checkDimension, checkMatrix } from '../outline.ts';
import { refuseBoth } from '../refusals.ts';
import { BoxTree } from './box-tree.ts';
import { Clearings } from './clearings.ts';
import { withRoom } from './lists.ts';
import { DRIVEN, DYNAMIC, FIXED, FRAME, Part, type TerrainSource } from './part.ts';
import { BOX } from './probe.ts';
import { Watch } from './watch.ts';

const POSE = 5;
/** The role of each of `BODY_TYPES`. */
export const ROLES: readonly number[] = [DYNAMIC, DRIVEN, FIXED];
/** Of `Transform2`'s columns, as observers are told of them. */
export const POSITION_COLUMNS = 0b011;
export const POSE_COLUMNS = 0b111;

/** One world's colliders, by slot and by place. It is a cache: no result depends on when it was made or refreshed. */
export class Space {
  readonly world: World;
  readonly layers: Layers;
  readonly parts: (Part | undefined)[] = [];
  /** By role. */
  readonly trees: readonly BoxTree[] = [new BoxTree(), new BoxTree(), new BoxTree()];
  frames: Float64Array = new Float64Array(0);
  /** The slots of the colliders that each slot is an ancestor of. */
  readonly below: Map<number, Set<number>> = new Map();
  readonly clearings: Clearings = new Clearings();
  readonly transforms: Watch;
  readonly bodies: Watch;
  /** Good until the world next changes. */
  at!: Columns<typeof Transform2, true>;

  readonly #tiles: TerrainSource | undefined;
  /** Those whose values make a collider. */
  readonly #shapes: readonly Watch[];
  /** Those whose presence decides where a collider is, and what it belongs to. */
  readonly #links: readonly Watch[];
  /** Each `Transform2` and each body's type as last seen. */
  #poses = new Float64Array(0);
  #types = new Uint8Array(0);
  /** 1 where a convex collider has no parent. */
  #plain = new Uint8Array(0);
  /** Slots to read again, and those that have only moved. They are emptied once all is well, so an error repeats. */
  readonly #unread = new SlotSet();
  readonly #moved = new SlotSet();
  #anyDue = false;

  constructor(world: World) {
    this.world = world;
    this.layers = layersOf(world);
    const tiles = world.findKind('TileCollider') as TerrainSource | undefined;
    this.#tiles = tiles?.source && tiles;
    const shapes = this.#tiles ? [Collider2, this.#tiles, this.#tiles.source] : [Collider2];
    this.#shapes = shapes.map((kind) => new Watch(world, kind));
    this.transforms = new Watch(world, Transform2, USES_COLLISION);
    this.bodies = new Watch(world, Body2);
    this.#links = [this.transforms, this.bodies, new Watch(world, Character2), new Watch(world, Parent)];
  }

  /** Takes up all that has changed in the world. */
  refresh(): this {
    this.at = this.world.columnsOf(Transform2) as Space['at'];
    for (const watch of this.#shapes) {
      if (!watch.pending) continue;
      this.#unread.addRuns(watch.replaced());
      this.#unread.addRuns(watch.altered());
      this.#anyDue = true;
      watch.clear();
    }
    if (this.transforms.pending) this.#notePoses(this.transforms.altered());
    if (this.bodies.pending) this.#noteTypes(this.bodies.altered());
    for (const watch of this.#links) {
      if (!watch.pending) continue;
      watch.replaced().forEachSlot((slot) => this.#markFrom(slot, this.#unread));
      watch.clear();
    }
    if (!this.#anyDue) return this;
    this.#unread.runs(due).forEachSlot((slot) => this.#read(slot));
    this.#moved.runs(due).forEachSlot((slot) => this.#place(this.parts[slot]));
    this.#unread.clear();
    this.#moved.clear();
    this.#anyDue = false;
    return this;
  }

  /** Whether an entity is one convex collider, with none above or below it. */
  isLone(slot: number): boolean {
    return this.#plain[slot] === 1 && (this.below.size === 0 || !this.below.has(slot));
  }

  /** Takes up the new position of a lone collider that has this role. */
  shift(slot: number, role: number): void {
    this.frames[slot * FRAME] = (this.#poses[slot * POSE] = this.at.x[slot]!) + 0;
    this.frames[slot * FRAME + 1] = (this.#poses[slot * POSE + 1] = this.at.y[slot]!) + 0;
    this.#bound(slot, this.trees[role]!);
  }

  /** Takes up any change that the collision system has made to a `Transform2`. */
  follow(slot: number): void {
    this.#keepPose(slot);
    this.#place(this.parts[slot]);
    const below = this.below.get(slot);
    if (below) for (const descendant of below) this.#place(this.parts[descendant]);
  }

  #notePoses({ bounds, length }: Runs): void {
    const { x, y, rotation, scaleX, scaleY } = this.at;
    const poses = this.#poses;
    const anyNested = this.below.size > 0;
    for (let run = 0; run < length; run += 2) {
      for (let slot = bounds[run]!, end = Math.min(bounds[run + 1]!, this.parts.length); slot < end; slot++) {
        if (this.parts[slot] === undefined && !anyNested) continue;
        const at = slot * POSE;
        const same =
          poses[at] === x[slot] &&
          poses[at + 1] === y[slot] &&
          poses[at + 2] === rotation[slot] &&
          poses[at + 3] === scaleX[slot] &&
          poses[at + 4] === scaleY[slot];
        if (same) continue;
        this.#keepPose(slot);
        this.#markFrom(slot, this.#moved);
      }
    }
  }

  #keepPose(slot: number): void {
    const { x, y, rotation, scaleX, scaleY } = this.at;
    if (slot >= this.parts.length || slot >= x.length) return;
    const poses = this.#poses;
    const at = slot * POSE;
    poses[at] = x[slot]!;
    poses[at + 1] = y[slot]!;
    poses[at + 2] = rotation[slot]!;
    poses[at + 3] = scaleX[slot]!;
    poses[at + 4] = scaleY[slot]!;
  }

  #noteTypes({ bounds, length }: Runs): void {
    const { type } = this.world.columnsOf(Body2);
    const types = this.#types;
    for (let run = 0; run < length; run += 2) {
      for (let slot = bounds[run]!, end = Math.min(bounds[run + 1]!, this.parts.length); slot < end; slot++) {
        if (types[slot] !== type[slot]) this.#markFrom(slot, this.#unread);
      }
    }
  }

  /** Marks the colliders at and below a slot. */
  #markFrom(slot: number, marks: SlotSet): void {
    const below = this.below.size > 0 ? this.below.get(slot) : undefined;
    if (!below && !this.parts[slot]) return;
    this.#anyDue = true;
    marks.add(slot);
    if (below) for (const descendant of below) marks.add(descendant);
  }

  #read(slot: number): void {
    const { world } = this;
    const entity = world.storage.entities.has(slot) ? world.storage.entityAt(slot) : null;
    const tiles = this.#tiles;
    const tiled = tiles !== undefined && world.has(entity, tiles);
    const shaped = world.has(entity, Collider2);
    let part = this.parts[slot];
    if (part) this.#unlink(part);
    if (entity === null || !(shaped || tiled) || !world.isActive(entity)) {
      if (!part) return;
      this.trees[part.role]!.delete(slot);
      this.parts[slot] = undefined;
      return;
    }
    if (shaped && tiled) refuseBoth('collider-invalid', entity, 'Collider2', 'TileCollider');
    checkDimension(world, entity, 2);
    this.#makeRoom(slot);
    part = this.parts[slot] ??= new Part(slot);
    part.entity = entity;
    this.#link(part);
    if (tiled) part.readTerrain(world, tiles, this.layers);
    else part.readCollider(world, this.layers);
    this.#place(part);
    this.#plain[slot] = Number(part.ancestors.length === 0 && !part.terrain);
  }

  /** Finds what is above a collider, and which of that moves it. */
  #link(part: Part): void {
    const { world } = this;
    let role: number | undefined;
    part.body = part.entity;
    for (let holder: Entity | null = part.entity; holder !== null; holder = world.parentOf(holder)) {
      const slot = slotOf(holder);
      this.#makeRoom(slot);
      this.#keepPose(slot);
      if (holder !== part.entity) {
        part.ancestors.push(slot);
        (this.below.get(slot) ?? this.below.set(slot, new Set()).get(slot)!).add(part.slot);
      }
      const isBody = world.has(holder, Body2);
      const isCharacter = world.has(holder, Character2);
      if (isBody && isCharacter) refuseBoth('body-invalid', holder, 'Body2', 'Character2');
      if (isBody) this.#types[slot] = world.columnsOf(Body2).type[slot]!;
      if (role !== undefined || !(isBody || isCharacter)) continue;
      role = isBody ? ROLES[this.#types[slot]!] : DRIVEN;
      part.body = holder;
    }
    if ((role ??= FIXED) !== part.role) this.trees[part.role]!.delete(part.slot);
    part.role = role;
    this.trees[role]!.reserve(part.slot);
  }

  #unlink({ slot, ancestors }: Part): void {
    this.#plain[slot] = 0;
    while (ancestors.length > 0) {
      const ancestor = ancestors.pop()!;
      const below = this.below.get(ancestor)!;
      if (below.delete(slot) && below.size === 0) this.below.delete(ancestor);
    }
  }

  #makeRoom(slot: number): void {
    if (slot < this.parts.length) return;
    while (this.parts.length <= slot) this.parts.push(undefined);
    this.frames = withRoom(this.frames, (slot + 1) * FRAME);
    this.#plain = withRoom(this.#plain, slot + 1);
    this.#poses = withRoom(this.#poses, (slot + 1) * POSE);
    this.#types = withRoom(this.#types, slot + 1);
  }

  #place(part: Part | undefined): void {
    if (!part) return;
    const { slot, entity, convex } = part;
    if (part.ancestors.length > 0 || !this.transforms.store.has(slot)) {
      worldMatrix2(this.world, entity, matrix);
    } else {
      const { x, y, rotation, scaleX, scaleY } = this.at;
      Vec2.set(position, x[slot]!, y[slot]!);
      Mat2d.compose(position, rotation[slot]!, Vec2.set(scale, scaleX[slot]!, scaleY[slot]!), matrix);
    }
    checkMatrix(matrix, entity);
    part.deform(matrix);
    const { frames } = this;
    const at = slot * FRAME;
    frames[at] = matrix.tx + 0;
    frames[at + 1] = matrix.ty + 0;
    frames[at + 2] = convex.minX - convex.radius;
    frames[at + 3] = convex.minY - convex.radius;
    frames[at + 4] = convex.maxX + convex.radius;
    frames[at + 5] = convex.maxY + convex.radius;
    this.#bound(slot, this.trees[part.role]!);
  }

  #bound(slot: number, tree: BoxTree): void {
    const { frames } = this;
    const { boxes } = tree;
    const at = slot * FRAME;
    boxes[slot * BOX] = frames[at]! + frames[at + 2]! - PADDING;
    boxes[slot * BOX + 1] = frames[at + 1]! + frames[at + 3]! - PADDING;
    boxes[slot * BOX + 2] = frames[at]! + frames[at + 4]! + PADDING;
    boxes[slot * BOX + 3] = frames[at + 1]! + frames[at + 5]! + PADDING;
    tree.moved(slot);
  }
}

const due = /* @__PURE__ */ new Runs();
const matrix = /* @__PURE__ */ Mat2d.create();
const position: Vec2 = { x: 0, y: 0 };
const scale: Vec2 = { x: 1, y: 1 };

const spaces = /* @__PURE__ */ new WeakMap<Storage, Space>();

/** A world's colliders as they are now. */
export function spaceOf(reader: WorldReader): Space {
  const { storage, original } = reader as World;
  let space = spaces.get(storage);
  // A page's stand-in for the world passes on to another when the rules are replaced.
  if (!space)
    spaces.set(storage, (space = new Space(original.storage === storage ? original : (reader as World))));
  return space.refresh();
}
