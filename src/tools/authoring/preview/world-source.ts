import { baseNameOf } from '../../../core/assets/index.ts';
import {
  describeEntity,
  includeInactive,
  Parent,
  slotOf,
  without,
  type World,
} from '../../../core/ecs/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { Authored, Inner } from '../../../sim/scene/index.ts';
import { componentsIn, kindsOn, stateOf } from './reading.ts';
import type { Components, EntityInfo, EntitySource, SourceChange } from './source.ts';

const ROOTS = [without(Parent), includeInactive] as const;
const AUTHORED = [Authored, includeInactive] as const;
/** Starts the path of an entity that no file gave. Its handle follows. */
const SPAWNED = '#';

/** A running game's entities. Those from a scene have their paths in it, so a selection carries over into play. */
export class WorldSource implements EntitySource {
  readonly #world: () => World;
  readonly #listeners = new Set<(change: SourceChange) => void>();
  /** What is known of the tree as it stands. Each part is worked out when it is first asked for. */
  #tree: Tree | undefined;
  #announced: Tree | undefined;
  #paths: Paths | undefined;

  constructor(world: () => World) {
    this.#world = world;
  }

  get world(): World {
    return this.#world();
  }

  /** Tells subscribers that the world has moved on, or back. */
  refresh(): void {
    const structural = this.#announced !== this.#current;
    this.#announced = this.#current;
    for (const listener of this.#listeners) listener({ paths: undefined, structural });
  }

  subscribe(listener: (change: SourceChange) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  childrenOf(path: string | null): readonly string[] {
    const { world, children, places } = this.#current;
    if (!children.has(path)) {
      const parent = path === null ? null : this.entityOf(path);
      const entities = path === null ? world.all(ROOTS) : parent === null ? [] : world.childrenOf(parent);
      const paths = this.#currentPaths;
      entities.forEach((entity, at) => (places[slotOf(entity)] = at));
      children.set(
        path,
        entities.map((entity) => paths.of(entity)),
      );
    }
    return children.get(path)!;
  }

  parentOf(path: string): string | null {
    const entity = this.entityOf(path);
    const parent = entity === null ? null : this.world.parentOf(entity);
    return parent === null ? null : this.pathOf(parent)!;
  }

  indexOf(path: string): number {
    const entity = this.entityOf(path);
    if (entity === null) return -1;
    const siblings = this.childrenOf(this.parentOf(path));
    const place = this.#current.places[slotOf(entity)]!;
    return siblings[place] === path ? place : -1;
  }

  labelOf(path: string): string {
    const { world } = this;
    const entity = this.entityOf(path);
    if (entity === null) return '';
    const { id, name } = markOf(world, entity);
    // A map's objects have only numbers for ids.
    if (name || /\D/.test(baseNameOf(id))) return name || baseNameOf(id);
    return `${roleOf(world, entity)} ${baseNameOf(id) || describeEntity(entity)}`;
  }

  describe(path: string): EntityInfo | undefined {
    const { world } = this;
    const entity = this.entityOf(path);
    if (entity === null) return undefined;
    const { id, name } = markOf(world, entity);
    const label = this.labelOf(path);
    const inner = id.includes('/') || world.has(entity, Inner);
    return { path, name, label, group: '', prefab: undefined, inner, ...stateOf(world, entity) };
  }

  componentsOf(path: string): Components {
    return componentsIn(this.world, this.entityOf(path), (entity) => this.pathOf(entity));
  }

  entityOf(path: string): Entity | null {
    const spawned = path.startsWith(SPAWNED) ? (Number(path.slice(SPAWNED.length)) as Entity) : null;
    return this.#currentPaths.authored.get(path) ?? (spawned && this.world.isAlive(spawned) ? spawned : null);
  }

  pathOf(entity: Entity): string | undefined {
    return this.world.isAlive(entity) ? this.#currentPaths.of(entity) : undefined;
  }

  get #current(): Tree {
    const { world } = this;
    const { structure } = world.storage;
    if (this.#tree?.world !== world || this.#tree.structure !== structure)
      this.#tree = { world, structure, children: new Map(), places: [] };
    return this.#tree;
  }

  get #currentPaths(): Paths {
    const { world } = this;
    if (!this.#paths?.holdIn(world)) this.#paths = new Paths(world);
    return this.#paths;
  }
}

/** They outlast the tree, since in most games something is spawned in every tick, but seldom from a file. */
class Paths {
  /** By id. Two scenes that are loaded together may share one, and then the first has it. */
  readonly authored = new Map<string, Entity>();
  readonly #world: World;
  readonly #structure: number;
  /** By slot: the entity that was last asked about, and its path. */
  readonly #entities: Entity[] = [];
  readonly #paths: string[] = [];

  constructor(world: World) {
    this.#world = world;
    this.#structure = world.storage.store(Authored).structure;
    world.each(AUTHORED, ({ id }, entity) => void (this.authored.has(id) || this.authored.set(id, entity)));
  }

  holdIn(world: World): boolean {
    return world === this.#world && world.storage.store(Authored).structure === this.#structure;
  }

  of(entity: Entity): string {
    const slot = slotOf(entity);
    if (this.#entities[slot] !== entity) {
      const id = this.#world.find(entity, Authored)?.id;
      this.#entities[slot] = entity;
      this.#paths[slot] = id !== undefined && this.authored.get(id) === entity ? id : SPAWNED + entity;
    }
    return this.#paths[slot]!;
  }
}

interface Tree {
  readonly world: World;
  readonly structure: number;
  readonly children: Map<string | null, readonly string[]>;
  /** By slot, for those in `children`. */
  readonly places: number[];
}

function markOf(world: World, entity: Entity): { readonly id: string; readonly name: string } {
  return world.find(entity, Authored) ?? world.find(entity, Inner) ?? { id: '', name: '' };
}

/** The component that was declared last is the game's own, if it has one, and so says most about it. */
function roleOf(world: World, entity: Entity): string {
  return kindsOn(world, entity).sort((one, other) => other.id - one.id)[0]?.name ?? 'Entity';
}
