import {
  childOf,
  Dormant,
  includeInactive,
  slotOf,
  type Addition,
  type Holdable,
} from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Blueprint } from './blueprint.ts';
import { Base, Busy, Guest, Issued, Transient, Vacant } from './components.ts';
import { CellLinker } from './links.ts';
import { cellUnder, UNSEEN } from './residents.ts';
import { ALWAYS_RETURNS, type Ledger, type Site } from './site.ts';

/**
 * Brings in a cell's families until about `budget` entities have come, and returns how many did. What is left to do
 * follows from the ledger, so it can go on after a restore, or turn back a departure.
 */
export function arrive(site: Site, cell: Entity, budget: number): number {
  const { tick } = site;
  const arrival = new Arrival(site, cell);
  let spent = 0;
  for (const family of arrival.blueprint.families) {
    if (!family.some(arrival.isOwed)) continue;
    if (spent >= budget) return spent;
    spent += arrival.bring(family);
  }
  arrival.dropOrphans();
  const own = Array.from(arrival.ledger.values(), ({ entity }) => entity);
  for (const entity of [...own, ...site.guestsOf(cell)]) {
    if (!arrival.sleepsHere(entity)) continue;
    if (spent >= budget || !site.mayWake(entity)) return spent;
    site.wake(entity);
    spent += site.familyOf(entity).length;
  }
  site.setStage(cell, 'ready');
  tick.remove(cell, Busy);
  return spent;
}

/** After an update of the content, takes over what other cells remember of the entities that are now this one's. */
export function claimEntries(site: Site, cell: Entity): void {
  const { tick } = site;
  const { Cell, Resident } = site.kinds;
  const { indices } = site.blueprintOf(cell);
  const ledger = site.ledgerOf(cell);
  for (const other of tick.all([Cell, includeInactive])) {
    if (other === cell) continue;
    const keys = Array.from(tick.get(other, Issued).keys.filter((key) => indices.has(key)));
    for (const key of keys) {
      const entry = site.ledgerOf(other).get(key);
      if (!entry || ledger.has(key)) continue;
      site.ledgerOf(other).delete(key);
      ledger.set(key, entry);
      if (!tick.has(entry.entity, Resident)) continue;
      // Its children come too, so that one which the content has lost is dropped here.
      for (const child of tick.childrenOf(entry.entity))
        if (tick.find(child, Resident)?.home === other) keys.push(tick.get(child, Resident).key);
      const resident = tick.write(entry.entity, Resident);
      resident.home = cell;
      // Should a position of the player's outlast the merge, it is handed back in the next tick.
      if (resident.cell === other && !tick.has(entry.entity, Guest)) resident.cell = cell;
      resident.at.x = UNSEEN;
    }
  }
}

class Arrival {
  readonly blueprint: Blueprint;
  readonly ledger: Ledger;
  readonly #site: Site;
  readonly #cell: Entity;
  readonly #linker: CellLinker;
  /** Those that the rules changed through a reference, before they came. */
  readonly #changedEarly = new Set<Entity>();

  constructor(site: Site, cell: Entity) {
    this.#site = site;
    this.#cell = cell;
    this.blueprint = site.blueprintOf(cell);
    this.ledger = site.ledgerOf(cell);
    this.#linker = new CellLinker(site, cell, this.blueprint, true);
  }

  readonly isOwed = (index: number): boolean => {
    const entity = this.#entityOf(index);
    const { tick } = this.#site;
    return entity === null || tick.has(entity, Base) || tick.has(entity, Vacant) || this.sleepsHere(entity);
  };

  sleepsHere(entity: Entity): boolean {
    const { tick, kinds } = this.#site;
    if (!tick.has(entity, Dormant) || tick.has(entity, Vacant)) return false;
    return tick.find(entity, kinds.Resident)?.cell === this.#cell;
  }

  /** Returns how many entities it spawned or woke. All have their handles before any is filled in. */
  bring(family: readonly number[]): number {
    const fresh = family.filter((index) => this.#place(index));
    for (const index of fresh) this.#fill(index);
    if (fresh.length === family.length) return fresh.length;
    let count = fresh.length;
    for (const index of family) {
      const entity = this.#entityOf(index);
      if (this.#site.tick.has(entity, Base)) this.#update(index, entity!);
      if (entity === null || !this.sleepsHere(entity)) continue;
      this.#site.wake(entity);
      count = family.length;
    }
    return count;
  }

  /** What the source no longer has goes, unless it was changed. */
  dropOrphans(): void {
    const site = this.#site;
    const { tick, world, prints } = site;
    const isAsGiven = (member: Entity): boolean => {
      const resident = tick.find(member, site.kinds.Resident);
      const entry = resident?.home === this.#cell ? this.ledger.get(resident.key) : undefined;
      return entry !== undefined && entry.hash === prints.of(world, member);
    };
    for (const [key, { entity }] of this.ledger) {
      if (this.blueprint.indices.has(key) || !tick.isAlive(entity) || tick.has(entity, Vacant)) continue;
      const family = site.familyOf(entity);
      if (family.every(isAsGiven)) site.takeBack(family);
    }
  }

  #entityOf(index: number): Entity | null {
    return this.ledger.get(this.blueprint.nodes[index]!.key)?.entity ?? null;
  }

  /** Gives a node an empty entity, unless it has had one or its parent has gone. */
  #place(index: number): boolean {
    const { tick, world, prints } = this.#site;
    const { key, parent, marks } = this.blueprint.nodes[index]!;
    const reserved = this.#entityOf(index);
    if (reserved !== null && !tick.has(reserved, Vacant)) return false;
    const above = parent < 0 ? null : this.#entityOf(parent);
    if (parent >= 0 && !tick.isAlive(above)) {
      if (reserved !== null) tick.despawn(reserved);
      return false;
    }
    const entity = reserved ?? tick.spawn();
    if (reserved !== null) {
      if (!prints.isBlank(world, entity)) this.#changedEarly.add(entity);
      tick.remove(entity, Vacant);
      this.#site.wake(entity);
    }
    tick.add(entity, ...marks);
    if (above !== null) tick.add(entity, childOf(above));
    this.ledger.set(key, { entity, hash: 0 });
    return true;
  }

  #fill(index: number): void {
    const { tick, world, kinds, plan, prints } = this.#site;
    const { key, active, parent } = this.blueprint.nodes[index]!;
    const entity = this.#entityOf(index)!;
    const isChanged = this.#changedEarly.has(entity);
    const parts = this.#linker.partsOf(index);
    const isLacking = ({ component }: Addition): boolean => !tick.has(entity, component as Holdable);
    tick.add(entity, ...(isChanged ? parts.filter(isLacking) : parts));
    const at = parent < 0 ? cellUnder(world, plan!, slotOf(entity)) : { x: UNSEEN, y: 0, z: 0 };
    tick.add(entity, kinds.Resident({ cell: this.#cell, home: this.#cell, key, at }));
    if (!active) tick.setActive(entity, false);
    const returns = tick.has(this.#site.rootOf(entity), Transient);
    const hash = isChanged ? prints.ofOriginal(this.#linker.originalOf(index)) : prints.of(world, entity);
    this.ledger.set(key, { entity, hash: returns ? ALWAYS_RETURNS : hash });
  }

  #update(index: number, entity: Entity): void {
    const { tick, world, prints } = this.#site;
    const original = this.#linker.originalOf(index);
    const { key } = this.blueprint.nodes[index]!;
    const hash = prints.ofOriginal(original);
    prints.merge(world, entity, tick.get(entity, Base).fields, original);
    tick.remove(entity, Base);
    if (this.ledger.get(key)!.hash !== ALWAYS_RETURNS) this.ledger.set(key, { entity, hash });
  }
}
