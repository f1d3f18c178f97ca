import { includeInactive, type World, type WorldReader, type Storage } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';
import { arrive, claimEntries } from './arrival.ts';
import type { CellSource, Plan } from './blueprint.ts';
import { Busy, kindsFor, Vacant, type Kinds } from './components.ts';
import { depart } from './departure.ts';
import { GeneratedCells } from './generated-cells.ts';
import type { AnyOptions } from './options.ts';
import { followResidents, noteStrays, UNSEEN, wakeClaimed } from './residents.ts';
import { sceneCells } from './scene-cells.ts';
import { Site, type Streamer } from './site.ts';
import { followViewers, requestBundles, sendAway, slackOf, survey, type Range } from './survey.ts';
import { CellIndex, Stirrings } from './tracker.ts';

/** Runs one streaming, in any number of worlds. */
export class Conductor implements Streamer {
  readonly kinds: Kinds;
  readonly source: CellSource;
  readonly generated: GeneratedCells | undefined;
  readonly ignored: Streamer['ignored'];
  readonly #options: AnyOptions;
  readonly #range: Range;
  readonly #indices = new WeakMap<Storage, CellIndex>();
  readonly #stirrings = new WeakMap<Tick, Stirrings>();

  constructor(name: string, options: AnyOptions) {
    const { scene, distance, margin, ahead = 4, ignore = [] } = options;
    this.kinds = kindsFor(name);
    this.generated = scene ? undefined : new GeneratedCells(name, options, this.kinds);
    this.source = this.generated ?? sceneCells(scene!);
    this.ignored = ignore;
    this.#options = options;
    this.#range = { name, distance, margin, ahead };
  }

  indexOf(world: WorldReader): CellIndex {
    const { storage } = world as World;
    if (!this.#indices.has(storage)) this.#indices.set(storage, new CellIndex(world as World, this.kinds));
    return this.#indices.get(storage)!;
  }

  /** One tick's work, in which about `budget` entities may come or go. */
  step(tick: Tick, budget: number = this.#options.perTick ?? 256): void {
    const { Cell, State } = this.kinds;
    const site = this.#open(tick);
    const { plan } = site;
    let isStale = tick.get(State).stale;
    if (plan) {
      if (this.#adopt(site, plan)) isStale = true;
      if (wakeClaimed(site)) isStale = true;
      if (followViewers(site, plan, this.#range)) isStale = true;
      if (isStale) survey(site, plan, this.#range);
      if (!this.#stirrings.has(tick)) this.#stirrings.set(tick, new Stirrings(site.world, this.kinds));
      const stirred = this.#stirrings.get(tick)!.take();
      if (plan.sceneAt && noteStrays(site, stirred)) isStale = true;
      if (followResidents(site, plan, stirred)) isStale = true;
      if (tick.get(State).stale) tick.write(State).stale = false;
      this.#work(site, plan, budget);
    } else if ((isStale = tick.get(State).anchors.length > 0 || tick.count([Cell]) > 0)) {
      this.#clear(site, true);
      tick.write(State).anchors = [];
    }
    if (isStale) requestBundles(site, this.#range);
    site.close();
  }

  /** Despawns all that it has streamed or adopted, but for what is pinned, and forgets every change. */
  reset(tick: Tick): void {
    const { Cell, Resident, State } = this.kinds;
    const site = this.#open(tick);
    for (const entity of tick.all([Resident, includeInactive])) {
      if (!tick.isAlive(entity)) continue;
      const root = site.rootOf(entity);
      if (tick.has(root, Resident) && !site.isPinned(root)) tick.despawn(root);
      else tick.add(entity, Resident);
    }
    tick.despawnAll([Cell, includeInactive]);
    tick.write(State).stale = true;
  }

  #open(tick: Tick): Site {
    const plan = this.#options.when?.(tick) === false ? undefined : this.source.planOf(tick);
    return new Site(tick, this, plan, this.indexOf(tick));
  }

  /** Takes up a plan that isn't the one that the state was made with, as after an update. Returns whether it wasn't. */
  #adopt(site: Site, { axes, size, version }: Plan): boolean {
    const { tick } = site;
    const { Resident, State } = this.kinds;
    const known = tick.get(State);
    const isSameGrid = known.axes === axes && known.size === size;
    if (isSameGrid && known.version === version) return false;
    const updated = known.size > 0;
    this.#clear(site, false);
    for (const entity of isSameGrid ? [] : tick.all([Resident, includeInactive]))
      if (!tick.has(entity, Vacant)) tick.write(entity, Resident).at.x = UNSEEN;
    Object.assign(tick.write(State), { axes, size, version, updated });
    return true;
  }

  #clear(site: Site, compares: boolean): void {
    for (const cell of site.tick.all([this.kinds.Cell])) {
      sendAway(site, cell);
      if (site.stageOf(cell) === 'leaving') depart(site, cell, Infinity, compares && site.hasContent(cell));
    }
  }

  #work(site: Site, plan: Plan, budget: number): void {
    const { tick } = site;
    const { cellCost = 16 } = this.#options;
    const busy: { cell: Entity; distance: number }[] = [];
    tick.each([Busy, this.kinds.Cell], ({ distance }, _cell, cell) => busy.push({ cell, distance }));
    if (busy.length === 0) return this.generated?.rest(tick);
    busy.sort((a, b) => a.distance - b.distance);

    // Departures have up to half, so that steady travel can't put them off for ever.
    let spent = 0;
    for (const { cell } of busy) {
      if (spent >= budget / 2 || site.stageOf(cell) !== 'leaving') continue;
      spent += cellCost + depart(site, cell, budget / 2 - spent, site.hasContent(cell));
    }
    let left = Math.max(budget - spent, budget / 2);
    const underfoot = 2 * slackOf(plan, this.#range);
    const coming = busy.filter(({ cell }) => !['away', 'leaving'].includes(site.stageOf(cell)));
    // A cell that is half in is finished first, so that its blueprint is made once.
    const begun = coming.filter(({ cell }) => site.stageOf(cell) === 'arriving');
    for (const { cell, distance } of new Set([...begun, ...coming])) {
      const allowed = distance <= underfoot ? Infinity : left;
      if (allowed <= 0 || !site.hasContent(cell)) continue;
      if (site.stageOf(cell) !== 'arriving') {
        if (allowed < Infinity && !this.#isPrepared(site, cell, distance)) continue;
        for (const request of tick.childrenOf(cell)) tick.despawn(request);
        if (plan.sceneAt && tick.get(this.kinds.State).updated) claimEntries(site, cell);
        site.setStage(cell, 'arriving');
        left -= cellCost;
      }
      left -= arrive(site, cell, allowed < Infinity ? Math.max(1, left) : allowed);
    }
  }

  /** Starts a cell's job if it needs one and there is room, and tells whether its result has come. */
  #isPrepared(site: Site, cell: Entity, distance: number): boolean {
    const { tick } = site;
    const { job, jobsAtOnce = 8 } = this.#options;
    if (!job) return true;
    if (site.stageOf(cell) === 'preparing') return tick.childrenOf(cell).length === 0;
    if (tick.count([job.request]) < jobsAtOnce) {
      this.generated!.prepare(tick, tick.get(cell, this.kinds.Cell), cell, distance);
      site.setStage(cell, 'preparing');
    }
    return false;
  }
}
