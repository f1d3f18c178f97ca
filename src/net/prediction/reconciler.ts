import type { World } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { ownerOf } from '../../sim/authority/index.ts';
import type { ActionValues } from '../../sim/input/index.ts';
import { Despawned, type ClientSimulation } from '../../sim/online/index.ts';
import { Teleported } from '../../sim/transform/index.ts';
import type { Replica } from '../replication/index.ts';
import { behindCurtain } from './curtain.ts';
import type { EventLedger } from './event-ledger.ts';
import { FADE_SECONDS, posesOf, type Fading, type Pose } from './fading.ts';
import { HeldBodies } from './held-bodies.ts';
import { History } from './history.ts';
import { isAtRest, Judge } from './judge.ts';
import { partOf } from './rows.ts';
import type { PredictionStats } from './stats.ts';

/** How far back a mismatch can be mended by a replay. */
const HISTORY_SECONDS = 2;
/** How long a body stays predicted once the past in which others are shown has caught up with its last touch. */
const HOLD_SECONDS = 0.5;
/** How late the server's removal of what the client took, such as a coin, may be. It can wait for the byte budget. */
const REMOVAL_GRACE_SECONDS = 0.2;

export interface ReconcilerParts {
  readonly simulation: ClientSimulation;
  readonly replica: Replica;
  readonly player: number | null;
  readonly fading: Fading;
  readonly events: EventLedger;
  readonly stats: PredictionStats;
}

/** Runs the predicted ticks, and runs them again where the server turns out to differ. */
export class Reconciler {
  readonly #parts: ReconcilerParts;
  readonly #world: World;
  readonly #history: History;
  readonly #judge: Judge;
  readonly #held = new HeldBodies();
  /** Others' entities that a predicted tick despawned, with the server's tick by which it must have too. */
  readonly #taken = new Map<Entity, number>();
  /** Where the entities were that have stopped being predicted in this step. */
  readonly #leaving = new Map<Entity, Pose>();
  /** The newest of the server's ticks that has been compared. */
  #confirmed = -1;

  constructor(parts: ReconcilerParts) {
    const { simulation, replica } = parts;
    const isReplicated = replica.replicates.bind(replica);
    this.#parts = parts;
    this.#world = simulation.world;
    this.#history = new History(simulation, isReplicated);
    this.#judge = new Judge(simulation.rules.online!.state, isReplicated);
    replica.claim = (key) => this.#history.guesses.claim(key);
  }

  owns(entity: Entity): boolean {
    const { player } = this.#parts;
    return player !== null && ownerOf(this.#world, entity) === player;
  }

  /** Compares the server's newest tick with the prediction of it, and replays up to `last` if they differ. */
  reconcile(last: number): void {
    const { replica, stats } = this.#parts;
    const history = this.#history;
    const base = replica.ownedTick;
    const isNews = base !== this.#confirmed;
    const rows = history.rowsAt(base);
    if (!rows) return isNews ? this.restart(last) : void this.#mark();
    if (isNews) this.#settle(base);
    const hasLost = [...history.entities].some(
      (entity) => !this.#world.isAlive(entity) && rows.get(entity)?.despawned === false,
    );
    const adopted = this.#mark();
    const { wrong, teleported } = isNews ? this.#compare(base) : { wrong: [], teleported: [] };
    if (!hasLost && adopted.length + wrong.length === 0) return;
    const isCorrection = wrong.some((entity) => this.owns(entity));
    const poses = posesOf(this.#world, history.entities);
    const error = this.#replay(base, last, [...adopted, ...wrong], poses, teleported);
    if (isCorrection) {
      stats.corrections++;
      stats.lastError = error;
      stats.largestError = Math.max(stats.largestError, error);
    } else if (wrong.length > 0) stats.bodyCorrections++;
  }

  /** Drops all that was predicted, and brings the server's newest state up to `last`, if that is within reach. */
  restart(last: number): void {
    const { simulation, replica, fading, stats } = this.#parts;
    const { ownedTick } = replica;
    const base = ownedTick <= last && last - ownedTick < this.#ticksIn(HISTORY_SECONDS) ? ownedTick : last;
    if (this.#confirmed >= 0) stats.resyncs++;
    this.#confirmed = ownedTick;
    this.#history.restart(base, last + 1);
    for (const entity of this.#taken.keys()) simulation.revive(entity);
    this.#taken.clear();
    this.#held.touchedAt.clear();
    this.#mark();
    const entities = [...this.#history.entities];
    this.#replay(base, last, entities, posesOf(this.#world, entities), entities);
    this.#leaving.clear();
    fading.clear();
  }

  predict(tick: number, actions: ActionValues | undefined): void {
    const history = this.#history;
    const poses = posesOf(this.#world, history.entities);
    let prediction = history.run(actions);
    // A body was an obstacle in the tick that first touched it, and lay in the server's past. So that tick is run again.
    if (this.#held.note(tick, prediction.touches) && history.rowsAt(this.#confirmed)) {
      const adopted = this.#mark();
      this.#replay(this.#confirmed, tick - 1, adopted, posesOf(this.#world, adopted, poses));
      prediction = history.run(actions);
      this.#held.note(tick, prediction.touches);
    }
    this.#parts.events.predicted(tick, prediction.events);
    history.forgetBefore(tick - this.#ticksIn(HISTORY_SECONDS));
  }

  /** Stops predicting the bodies that have been left alone. `show` puts them where they were `behind` ticks ago. */
  handBack(behind: number, show: () => void): void {
    const { simulation, fading, stats } = this.#parts;
    if (this.#held.release(this.#world, simulation.tick - behind - this.#ticksIn(HOLD_SECONDS)))
      this.#unmark();
    show();
    // One that is still moving has to fall back in time. This slows it by half at most, and never turns it round.
    const seconds = Math.max(FADE_SECONDS, (2 * behind) / simulation.tickRate);
    for (const [body, pose] of this.#leaving) fading.absorb(body, pose, seconds);
    this.#leaving.clear();
    stats.predicted = this.#history.entities.size;
  }

  /** Lets go of the ticks before one that the server has told of, and of the spawns and despawns that it didn't share. */
  #settle(base: number): void {
    const { simulation, replica } = this.#parts;
    const history = this.#history;
    history.guesses.settle(base);
    for (const entity of history.despawnedBetween(this.#confirmed, base))
      if (!this.owns(entity)) this.#taken.set(entity, base + this.#ticksIn(REMOVAL_GRACE_SECONDS));
    for (const [entity, deadline] of this.#taken) {
      if (base < deadline) continue;
      this.#taken.delete(entity);
      if (!replica.isLeaving(entity)) simulation.revive(entity);
    }
    history.forgetBefore(base);
    this.#confirmed = base;
  }

  /** The entities that were predicted wrongly for a tick, and those that the server has teleported since the last comparison. */
  #compare(base: number): { wrong: Entity[]; teleported: Entity[] } {
    const { replica, stats } = this.#parts;
    const [wrong, jumps] = [[] as Entity[], new Map<Entity, number>()];
    for (const [entity, row] of this.#history.rowsAt(base)!) {
      const truth = this.#history.entities.has(entity) && replica.truthOf(entity, base);
      if (!truth || (row.despawned && !truth.exact)) continue;
      jumps.set(entity, truth.jumps);
      // A moving body's update may be waiting for the budget, and then its last one says nothing of this tick.
      if (!truth.exact && truth.tick < base && !isAtRest(truth)) continue;
      const difference = this.#judge.firstDifference(row, truth);
      if (difference === undefined) continue;
      stats.lastMismatch = difference;
      wrong.push(entity);
    }
    return { wrong, teleported: this.#judge.takeJumps(jumps) };
  }

  /**
   * Goes back to `base`, gives the `corrected` the server's state, and runs the ticks up to `last` again.
   * `poses` are what was on show. It returns how far from them anything that the client owns has ended, but for teleports.
   */
  #replay(
    base: number,
    last: number,
    corrected: readonly Entity[],
    poses: ReadonlyMap<Entity, Pose>,
    jumped: readonly Entity[] = [],
  ): number {
    const { simulation, replica, fading, events, stats } = this.#parts;
    const [world, history] = [this.#world, this.#history];
    const teleported = new Set(jumped);
    const noteTeleports = (): void => {
      for (let tick = base + 1; tick <= last; tick++)
        for (const [entity, row] of history.rowsAt(tick) ?? [])
          if (partOf(row, Teleported)) teleported.add(entity);
    };
    const correct = (): void => {
      for (const entity of corrected) {
        if (!world.isAlive(entity)) continue;
        if (world.has(entity, Despawned) && this.owns(entity)) simulation.revive(entity);
        replica.restore(entity, this.#confirmed);
      }
    };
    const run = (): void => {
      history.rewind(base, correct);
      for (let tick = base + 1; tick <= last; tick++) {
        const prediction = history.run(history.actionsAt(tick));
        events.predicted(tick, prediction.events);
        this.#held.note(tick, prediction.touches);
      }
    };
    noteTeleports();
    events.replaying(base, () => behindCurtain(world, history.entities, run));
    noteTeleports();
    stats.replayedTicks += last - base;

    let error = 0;
    for (const [entity, pose] of poses) {
      const distance = fading.absorb(entity, pose, FADE_SECONDS);
      if (distance > 0 && teleported.has(entity)) fading.snap(entity);
      else if (this.owns(entity)) error = Math.max(error, distance);
    }
    return error;
  }

  /** Predicts just what is wanted. It returns those that weren't predicted yet. */
  #mark(): Entity[] {
    const adopted = this.#history.mark(this.#unmark());
    for (const entity of adopted) this.#leaving.delete(entity);
    return adopted;
  }

  /** Stops predicting all but what the client owns, has guessed or holds, and their descendants. It returns those. */
  #unmark(): Set<Entity> {
    const world = this.#world;
    const roots = [
      ...this.#parts.replica.owned,
      ...this.#history.guesses.pending.keys(),
      ...this.#held.touchedAt.keys(),
    ];
    const wanted = new Set<Entity>(roots.filter((root) => world.isAlive(root)));
    for (const entity of wanted) for (const child of world.childrenOf(entity)) wanted.add(child);
    posesOf(world, this.#history.unmark(wanted), this.#leaving);
    return wanted;
  }

  #ticksIn(seconds: number): number {
    return Math.ceil(seconds * this.#parts.simulation.tickRate);
  }
}
