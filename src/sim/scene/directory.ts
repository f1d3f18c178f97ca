import { slotOf, type Changes, type Storage, type World, type WorldReader } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Authored } from './components.ts';

/** The living entities of one scene's file. Those that share a key are in slot order. */
export interface Listing {
  readonly byId: Map<string, Entity[]>;
  readonly byName: Map<string, Entity[]>;
}

interface Entry {
  readonly entity: Entity;
  readonly scene: string;
  readonly id: string;
  readonly name: string;
}

/** Once more than this share of the entries have gone, as after a restore, starting afresh is quicker. */
const MOST_REMOVED = 1 / 16;

class Directory {
  readonly listings = new Map<string, Listing>();
  /** By slot. */
  readonly #entries = new Map<number, Entry>();
  readonly #changes: Changes;

  constructor(world: World) {
    this.#changes = world.track(Authored);
  }

  refresh(world: World): void {
    const store = world.storage.store(Authored);
    if (!this.#changes.any) return;
    const { removed, written } = this.#changes;
    const gone = removed.runs();
    if (gone.size > this.#entries.size * MOST_REMOVED) {
      this.listings.clear();
      this.#entries.clear();
      written.addRuns(store.slots());
    }
    written.addRuns(gone);
    written.runs().forEachSlot((slot) => {
      this.#drop(slot);
      // One that is only inactive is reported as removed too.
      if (store.has(slot)) this.#add(world, slot);
    });
    this.#changes.clear();
  }

  #add(world: World, slot: number): void {
    const entity = world.storage.entityAt(slot);
    const { scene, id, name } = world.get(entity, Authored);
    this.#entries.set(slot, { entity, scene, id, name });
    if (!this.listings.has(scene)) this.listings.set(scene, { byId: new Map(), byName: new Map() });
    const { byId, byName } = this.listings.get(scene)!;
    enter(byId, id, entity);
    if (name !== '') enter(byName, name, entity);
  }

  #drop(slot: number): void {
    const entry = this.#entries.get(slot);
    if (!entry) return;
    const { entity, scene, id, name } = entry;
    const { byId, byName } = this.listings.get(scene)!;
    this.#entries.delete(slot);
    strike(byId, id, entity);
    if (name !== '') strike(byName, name, entity);
    if (byId.size === 0) this.listings.delete(scene);
  }
}

function enter(index: Map<string, Entity[]>, key: string, entity: Entity): void {
  const alike = index.get(key);
  if (!alike) return void index.set(key, [entity]);
  let at = alike.length;
  while (at > 0 && slotOf(alike[at - 1]!) > slotOf(entity)) at--;
  alike.splice(at, 0, entity);
}

function strike(index: Map<string, Entity[]>, key: string, entity: Entity): void {
  const alike = index.get(key)!;
  if (alike.length === 1) index.delete(key);
  else alike.splice(alike.indexOf(entity), 1);
}

const directories = /* @__PURE__ */ new WeakMap<Storage, Directory>();

/** Listings by scene key, good until the next call. They follow from the state, and are no part of it. */
export function directoryOf(reader: WorldReader): ReadonlyMap<string, Listing> {
  const world = reader as World;
  let directory = directories.get(world.storage);
  if (!directory) directories.set(world.storage, (directory = new Directory(world)));
  directory.refresh(world);
  return directory.listings;
}
