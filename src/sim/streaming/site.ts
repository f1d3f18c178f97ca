import { Dormant, includeInactive, SwitchedOff, type Kind, type World } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Persistent } from '../scene/index.ts';
import type { Tick } from '../schedule/index.ts';
import type { Blueprint, CellSource, Plan } from './blueprint.ts';
import { Guest, Held, Issued, Viewer, type CellStage, type Kinds } from './components.ts';
import { Fingerprints } from './fingerprints.ts';
import type { Point } from './grid.ts';
import type { CellIndex } from './tracker.ts';

/** One entity that a cell has spawned. `hash` is of the entity as its source has it. */
export interface Entry {
  readonly entity: Entity;
  readonly hash: number;
}

/** By key, in the order of spawning. */
export type Ledger = Map<number, Entry>;

/** In place of a hash, for an entity that comes back even if it was despawned. */
export const ALWAYS_RETURNS = -1;

/** What stays the same for one streaming. */
export interface Streamer {
  readonly kinds: Kinds;
  readonly source: CellSource;
  readonly ignored: readonly Kind[];
}

/** One streaming's work in one tick. What it opens is written back by `close`. */
export class Site {
  readonly tick: Tick;
  readonly world: World;
  readonly kinds: Kinds;
  readonly plan: Plan | undefined;
  readonly index: CellIndex;
  readonly prints: Fingerprints;
  readonly #source: CellSource;
  readonly #ledgers = new Map<Entity, Ledger>();
  #pinned: Set<Entity> | undefined;

  constructor(tick: Tick, { kinds, source, ignored }: Streamer, plan: Plan | undefined, index: CellIndex) {
    this.tick = tick;
    this.world = tick as object as World;
    this.kinds = kinds;
    this.plan = plan;
    this.index = index;
    this.prints = new Fingerprints([kinds.Resident, ...ignored]);
    this.#source = source;
  }

  /** A cell's entity, which is made if it has none. That of a cell which is away is inactive. */
  cellAt({ x, y, z }: Point): Entity {
    let cell = this.index.find({ x, y, z });
    if (cell === undefined) {
      cell = this.tick.spawn(this.kinds.Cell({ x, y, z }), Issued);
      this.tick.setActive(cell, false);
    }
    return cell;
  }

  stageOf(cell: Entity | null | undefined): CellStage {
    return this.tick.find(cell ?? null, this.kinds.Cell)?.stage ?? 'away';
  }

  setStage(cell: Entity, stage: CellStage): void {
    this.tick.write(cell, this.kinds.Cell).stage = stage;
  }

  /** Whether the rules can read what the cell holds. */
  hasContent(cell: Entity): boolean {
    const { scene } = this.tick.get(cell, Issued);
    return !scene || this.tick.isLoaded(scene.name);
  }

  /** Whether the bundles of the cells that a family came from are in, as they must be before it wakes. */
  mayWake(root: Entity): boolean {
    const { tick, kinds, plan } = this;
    return this.familyOf(root).every((member) => {
      // Only a guest's bundle is asked for, so waiting for another's could last for ever.
      if (!tick.has(member, Guest)) return true;
      const home = tick.find(tick.find(member, kinds.Resident)?.home ?? null, kinds.Cell);
      const scene = home && plan?.sceneAt?.(home);
      return !scene || tick.isLoaded(scene.name);
    });
  }

  blueprintOf(cell: Entity): Blueprint {
    const { tick } = this;
    return this.#source.blueprintOf(tick, tick.get(cell, this.kinds.Cell), tick.get(cell, Issued).scene);
  }

  ledgerOf(cell: Entity): Ledger {
    let ledger = this.#ledgers.get(cell);
    if (!ledger) {
      this.#ledgers.set(cell, (ledger = new Map()));
      const { keys, entities, hashes } = this.tick.get(cell, Issued);
      for (let i = 0; i < keys.length; i++)
        ledger.set(keys[i]!, { entity: entities[i] as Entity, hash: hashes[i]! });
    }
    return ledger;
  }

  /** Writes the ledgers back, and drops each cell that is away and has nothing to remember. */
  close(): void {
    const { tick } = this;
    for (const [cell, ledger] of this.#ledgers) {
      if (ledger.size === 0 && this.stageOf(cell) === 'away' && this.guestsOf(cell).length === 0) {
        tick.despawn(cell);
        continue;
      }
      const issued = tick.write(cell, Issued);
      const entries = [...ledger.values()];
      issued.keys = new Float64Array(ledger.keys());
      issued.entities = new Float64Array(entries.map(({ entity }) => entity));
      issued.hashes = new Float64Array(entries.map(({ hash }) => hash));
    }
    this.#ledgers.clear();
  }

  /** Those that go with a cell, and may have come from outside it. */
  guestsOf(cell: Entity): Entity[] {
    const { Resident } = this.kinds;
    const { storage } = this.world;
    const store = storage.store(Resident);
    const cells = store.columns[0]!.data;
    const guests: Entity[] = [];
    this.tick.runs([Resident, Guest, includeInactive]).forEachSlot((slot) => {
      if (cells[store.rowOf(slot)] === cell) guests.push(storage.entityAt(slot));
    });
    return guests;
  }

  rootOf(entity: Entity): Entity {
    let root = entity;
    for (let above; (above = this.tick.parentOf(root)) !== null;) root = above;
    return root;
  }

  familyOf(root: Entity): Entity[] {
    const family = [root];
    for (const member of family) for (const child of this.tick.childrenOf(member)) family.push(child);
    return family;
  }

  /** Whether a family holds a viewer or something persistent, and so never leaves. */
  isPinned(root: Entity): boolean {
    this.#pinned ??= new Set(
      [Viewer, Persistent].flatMap((kind) =>
        this.tick.all([kind, includeInactive]).map((entity) => this.rootOf(entity)),
      ),
    );
    return this.#pinned.has(root);
  }

  /** Makes a family inactive until its cell is back. */
  park(root: Entity): void {
    this.tick.add(root, Dormant);
    this.#spreadActivity(root);
  }

  wake(root: Entity): void {
    for (const mark of [Dormant, Held]) this.tick.remove(root, mark);
    this.#spreadActivity(root);
  }

  #spreadActivity(root: Entity): void {
    this.tick.setActive(root, !this.tick.has(root, SwitchedOff));
  }

  /** Despawns a family so that its source will give it again. */
  takeBack(family: readonly Entity[]): void {
    for (const member of family) {
      const resident = this.tick.find(member, this.kinds.Resident);
      if (resident && this.tick.isAlive(resident.home)) this.ledgerOf(resident.home).delete(resident.key);
    }
    this.tick.despawn(family[0]!);
  }
}
