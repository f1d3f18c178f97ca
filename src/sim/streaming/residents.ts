import { Dormant, Inactive, includeInactive, Parent, slotOf, type World } from '../../core/ecs/index.ts';
import type { Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Transform2, Transform3 } from '../transform/index.ts';
import { Busy, Guest, Transient, Vacant, Viewer } from './components.ts';
import { cellAt, isOnGrid, origin, type Grid } from './grid.ts';
import type { Site } from './site.ts';

/** Where `Resident.home` is among its columns, and where `Resident.at` starts. */
const HOME = 1;
const AT = 3;

/** For `Resident.at.x`, an index that no cell has, so that the entity is placed afresh when it is next a root. */
export const UNSEEN: number = Number.MAX_SAFE_INTEGER;

/** The cell that a slot's own transform lies in, or undefined if it has none that is on the grid. */
export function cellUnder(world: World, grid: Grid, slot: number, out: Vec3 = origin()): Vec3 | undefined {
  const { storage } = world;
  const solid = storage.store(Transform3);
  const store = solid.has(slot) ? solid : storage.store(Transform2);
  if (!store.has(slot)) return undefined;
  const row = store.rowOf(slot);
  const { columns } = store;
  out.x = columns[0]!.data[row]!;
  out.y = columns[1]!.data[row]!;
  out.z = store === solid ? columns[2]!.data[row]! : 0;
  return isOnGrid(cellAt(grid, out, out)) ? out : undefined;
}

/** Wakes the sleepers that have gained a parent or a viewer, once their bundles are in. Returns whether there are any. */
export function wakeClaimed(site: Site): boolean {
  const { tick, kinds } = site;
  if (site.world.storage.store(Dormant).count === 0) return false;
  const claimed = [
    ...tick.all([Dormant, Parent, includeInactive]),
    ...tick.all([Viewer, includeInactive]).map((viewer) => site.rootOf(viewer)),
  ].filter((one) => tick.has(one, Dormant) && tick.has(one, kinds.Resident) && !tick.has(one, Vacant));
  for (const entity of claimed) {
    tick.add(entity, Guest);
    if (site.mayWake(entity)) site.wake(entity);
  }
  return claimed.length > 0;
}

/**
 * Has the bundle loaded for each resident that is active though its home is away, as is a child that the rules took from a
 * sleeper. Returns whether any is new. A resident that becomes active is always among `slots`.
 */
export function noteStrays(site: Site, slots: readonly number[]): boolean {
  const { tick, kinds } = site;
  const { storage } = site.world;
  const residents = storage.store(kinds.Resident);
  const inactive = storage.store(Inactive);
  const busy = storage.store(Busy);
  let isAnyNew = false;
  for (const slot of slots) {
    const home = residents.columns[HOME]!.data[residents.rowOf(slot)] as Entity;
    const isReady = !inactive.has(slotOf(home)) && !busy.has(slotOf(home));
    if (isReady || inactive.has(slot) || !storage.isAlive(home)) continue;
    // One that is only queued counts as away, since it may be sent back with nothing to stir its residents.
    if (['arriving', 'leaving'].includes(site.stageOf(home))) continue;
    const stray = storage.entityAt(slot);
    if (tick.has(stray, Guest)) continue;
    tick.add(stray, Guest);
    isAnyNew = true;
  }
  return isAnyNew;
}

/** Hands each root that has crossed a border, or is new, to the cell that it now stands in. Returns whether a sleeper is due to wake. */
export function followResidents(site: Site, grid: Grid, slots: readonly number[]): boolean {
  const { tick, world } = site;
  const { storage } = world;
  const residents = storage.store(site.kinds.Resident);
  const parents = storage.store(Parent);
  const under = origin();
  let isAnyDue = false;
  for (const slot of slots) {
    if (!residents.has(slot) || parents.has(slot) || !cellUnder(world, grid, slot, under)) continue;
    const row = residents.rowOf(slot);
    const { columns } = residents;
    const isWhereItWas =
      columns[AT]!.data[row] === under.x &&
      columns[AT + 1]!.data[row] === under.y &&
      columns[AT + 2]!.data[row] === under.z;
    if (isWhereItWas && columns[0]!.data[row] !== 0) continue;

    const root = storage.entityAt(slot);
    const cell = site.cellAt(under);
    moveTo(site, root, cell, under);
    const stage = site.stageOf(cell);
    if (tick.has(root, Dormant)) {
      isAnyDue ||= stage !== 'away';
      if (stage !== 'ready') continue;
      if (site.mayWake(root)) site.wake(root);
      else tick.write(root, site.kinds.Resident).at.x = UNSEEN;
    } else if (stage !== 'ready' && stage !== 'arriving' && !site.isPinned(root)) {
      if (tick.has(root, Transient)) site.takeBack(site.familyOf(root));
      else site.park(root);
    }
  }
  return isAnyDue;
}

function moveTo(site: Site, root: Entity, cell: Entity, at: Vec3): void {
  const { tick } = site;
  const resident = tick.write(root, site.kinds.Resident);
  // Opening their ledgers has either cell dropped, if it is away and left with nothing.
  for (const one of [resident.cell, cell])
    if (tick.isAlive(one) && site.stageOf(one) === 'away') site.ledgerOf(one);
  resident.cell = cell;
  resident.at = at;
  if (cell === resident.home) tick.remove(root, Guest);
  else tick.add(root, Guest);
}
