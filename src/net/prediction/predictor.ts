import type { World } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { ownerOf, Predicted } from '../../sim/authority/index.ts';
import type { ActionValues } from '../../sim/input/index.ts';
import { Despawned, type ClientSimulation } from '../../sim/online/index.ts';
import type { EmittedEvent } from '../../sim/simulation/index.ts';
import { Teleported } from '../../sim/transform/index.ts';
import type { Replica } from '../replication/index.ts';
import { EventLedger, type CancelledEvent, type ServerEvent } from './event-ledger.ts';
import { FADE_SECONDS, Fading, poseOf, type Pose } from './fading.ts';
import { HeldBodies } from './held-bodies.ts';
import { History } from './history.ts';
import { InterpolationBuffer } from './interpolation-buffer.ts';
import { behindCurtain } from './curtain.ts';
import { isAtRest, Judge } from './judge.ts';
import { partOf } from './rows.ts';

/** How far back a mismatch can be mended by a replay. */
const HISTORY_SECONDS = 2;
/** How long a body stays predicted once the server's past, in which others are shown, has caught up with its last touch. */
const HOLD_SECONDS = 0.5;
/** How late the server's removal of what the client took, such as a coin, may be. It can wait for the byte budget. */
const REMOVAL_GRACE_SECONDS = 0.2;

export interface PredictedTick {
  readonly tick: number;
  /** The predicted events that are new, and the server's that are due. */
  readonly events: readonly EmittedEvent[];
  readonly cancelled: readonly CancelledEvent[];
  /** How many ticks, with a fraction, others were shown behind this one. */
  readonly behind: number;
}

export interface PredictionStats {
  /** Times that the server had something that this client owns otherwise than predicted. */
  corrections: number;
  /** The same, for the bodies that it had touched. */
  bodyCorrections: number;
  /** What differed last, such as `Transform3.x`. */
  lastMismatch: string;
  /** How far the last correction, and the largest, moved something that it owns, in units. */
  lastError: number;
  largestError: number;
  replayedTicks: number;
  /** Times that it began again from the server's state, not counting the first. */
  resyncs: number;
  /** Entities that it simulates now. */
  predicted: number;
  /** How far others are shown behind the newest sample. */
  bufferTicks: number;
  /** Ticks for which no sample had come, so that others were extrapolated. */
  underruns: number;
}

/** A client's one world: what it owns and touches runs ahead of the server, and the rest is shown a little behind. */
export class Predictor {
  readonly stats: PredictionStats = {
    corrections: 0,
    bodyCorrections: 0,
    lastMismatch: '',
    lastError: 0,
    largestError: 0,
    replayedTicks: 0,
    resyncs: 0,
    predicted: 0,
    bufferTicks: 0,
    underruns: 0,
  };
  readonly #simulation: ClientSimulation;
  readonly #world: World;
  readonly #replica: Replica;
  readonly #player: number | null;
  readonly #history: History;
  readonly #judge: Judge;
  readonly #fading: Fading;
  readonly #events: EventLedger;
  readonly #buffer: InterpolationBuffer;
  readonly #held = new HeldBodies();
  /** Others' entities that a predicted tick despawned, with the server's tick by which it must have too. */
  readonly #taken = new Map<Entity, number>();
  /** Those that this step has moved by a teleport that no tick of its own made. */
  readonly #jumped = new Set<Entity>();
  /** The last tick that was stepped, while the history leads up to it. */
  #last: number | undefined;
  /** The newest of the server's ticks that has been compared. */
  #confirmed = -1;

  constructor(simulation: ClientSimulation, replica: Replica, player: number | null) {
    const { world, tickRate } = simulation;
    const { state, events, sendRate } = simulation.rules.online!;
    const isReplicated = replica.replicates.bind(replica);
    this.#simulation = simulation;
    this.#world = world;
    this.#replica = replica;
    this.#player = player;
    this.#history = new History(simulation, isReplicated);
    this.#judge = new Judge(state, isReplicated);
    this.#fading = new Fading(world, tickRate);
    this.#events = new EventLedger(
      events.map(({ kind }) => kind),
      tickRate,
    );
    this.#buffer = new InterpolationBuffer(tickRate, sendRate);
    replica.claim = (key) => this.#history.guesses.claim(key);
  }

  /** Takes in what the replica has read, and predicts a tick. One that doesn't follow the last starts afresh. */
  step(tick: number, actions: ActionValues | undefined): PredictedTick {
    const replica = this.#replica;
    if (replica.ownedTick < 0) {
      this.resync();
      return { tick, events: [], cancelled: [], behind: 0 };
    }
    this.#fading.withdraw();
    const follows = this.#last === tick - 1;
    if (!follows) this.#buffer.reset();
    const shown = this.#buffer.advance(tick, replica.latestTick);
    const clipEvents = replica.show(shown);
    if (follows) this.#reconcile(tick - 1);
    else this.#restart(tick - 1);
    this.#predict(tick, actions);
    this.#handBack(shown);
    this.#last = tick;

    for (const entity of this.#jumped) if (this.#world.isAlive(entity)) this.#world.add(entity, Teleported);
    this.#jumped.clear();
    this.#fading.apply();
    this.#history.forgetBefore(tick - this.#ticksIn(HISTORY_SECONDS));
    const { behind, depth, underruns } = this.#buffer;
    Object.assign(this.stats, { predicted: this.#history.entities.size, bufferTicks: depth, underruns });
    this.#events.release((event, subjects) => (this.#isOwn(event, subjects) ? this.#confirmed : shown));
    const { events, cancelled } = this.#events.finish(tick, this.#confirmed);
    return { tick, events: [...events, ...clipEvents], cancelled, behind };
  }

  /** Takes an event of the server's. A later step gives it out, unless it was predicted. */
  hear(event: ServerEvent): void {
    this.#events.hear(event, this.#player !== null && event.player === this.#player);
  }

  /** Says that every event up to this tick of the server's has been heard, so that any other was wrongly predicted. */
  heardThrough(tick: number): void {
    this.#events.heardThrough(tick);
  }

  /** Has the next step drop all that was predicted, and begin from the server's state. */
  resync(): void {
    this.#last = undefined;
  }

  #predict(tick: number, actions: ActionValues | undefined): void {
    const history = this.#history;
    const poses = this.#poses();
    let prediction = history.run(actions);
    // A body was an obstacle in the tick that first touched it, and lay in the server's past. So that tick is run again.
    if (this.#held.note(tick, prediction.touches) && history.rowsAt(this.#confirmed)) {
      const adopted = this.#mark();
      this.#replay(this.#confirmed, tick - 1, adopted, this.#poses(adopted, poses));
      prediction = history.run(actions);
      this.#held.note(tick, prediction.touches);
    }
    this.#events.predicted(tick, prediction.events);
  }

  /** Compares the server's newest tick with the prediction of it, and replays up to `last` if they differ. */
  #reconcile(last: number): void {
    const history = this.#history;
    const base = this.#replica.ownedTick;
    const isNews = base !== this.#confirmed;
    if (!history.rowsAt(base)) return isNews ? this.#restart(last) : undefined;
    if (isNews) this.#settle(base);
    const vanished = [...history.entities].some(
      (entity) => !this.#world.isAlive(entity) && history.rowsAt(base)!.get(entity)?.despawned === false,
    );
    const adopted = this.#mark();
    const wrong = isNews ? this.#findWrong(base) : [];
    const isCorrection = wrong.some((entity) => this.#owns(entity));
    if (isCorrection) this.stats.corrections++;
    else if (wrong.length > 0) this.stats.bodyCorrections++;
    if (!vanished && adopted.length + wrong.length === 0) return;
    const error = this.#replay(base, last, [...adopted, ...wrong], this.#poses());
    if (!isCorrection) return;
    this.stats.lastError = error;
    this.stats.largestError = Math.max(this.stats.largestError, error);
  }

  /** Lets go of the ticks before one that the server has told of, and of the spawns and despawns that it didn't share. */
  #settle(base: number): void {
    const history = this.#history;
    history.guesses.settle(base);
    for (const entity of history.despawnedBetween(this.#confirmed, base))
      if (!this.#owns(entity)) this.#taken.set(entity, base + this.#ticksIn(REMOVAL_GRACE_SECONDS));
    for (const [entity, deadline] of this.#taken) {
      if (base < deadline) continue;
      this.#taken.delete(entity);
      if (this.#world.isAlive(entity) && !this.#replica.isLeaving(entity)) this.#simulation.revive(entity);
    }
    history.forgetBefore(base);
    this.#confirmed = base;
  }

  #findWrong(base: number): Entity[] {
    const wrong: Entity[] = [];
    for (const [entity, row] of this.#history.rowsAt(base)!) {
      const truth = this.#history.entities.has(entity) && this.#replica.truthOf(entity, base);
      if (!truth || (row.despawned && !truth.exact)) continue;
      // A moving body's update may be waiting for the budget, and then its last one says nothing of this tick.
      if (!truth.exact && truth.tick < base && !isAtRest(truth)) continue;
      const difference = row.despawned ? 'despawn' : this.#judge.firstDifference(row, truth);
      if (difference === undefined) continue;
      this.stats.lastMismatch = difference;
      wrong.push(entity);
    }
    return wrong;
  }

  #restart(last: number): void {
    const { ownedTick } = this.#replica;
    const base = ownedTick <= last && last - ownedTick < this.#ticksIn(HISTORY_SECONDS) ? ownedTick : last;
    if (this.#confirmed >= 0) this.stats.resyncs++;
    this.#confirmed = ownedTick;
    this.#history.restart(base, last + 1);
    for (const entity of this.#taken.keys()) this.#simulation.revive(entity);
    this.#taken.clear();
    this.#held.touchedAt.clear();
    this.#fading.clear();
    this.#mark();
    const entities = [...this.#history.entities];
    this.#replay(base, last, entities, new Map());
    for (const entity of entities) if (poseOf(this.#world, entity)) this.#jumped.add(entity);
  }

  /**
   * Goes back to `base`, gives the `corrected` the server's state, and runs the ticks up to `last` again.
   * `poses` are what was on show. It returns how far from them anything that the client owns has ended.
   */
  #replay(
    base: number,
    last: number,
    corrected: readonly Entity[],
    poses: ReadonlyMap<Entity, Pose>,
  ): number {
    const [world, history] = [this.#world, this.#history];
    const teleported = new Set<Entity>();
    const noteTeleports = (tick: number): void => {
      for (const [entity, row] of history.rowsAt(tick) ?? [])
        if (partOf(row, Teleported)) teleported.add(entity);
    };
    for (let tick = base; tick <= last; tick++) noteTeleports(tick);
    const run = (): void => {
      history.rewind(base, () => {
        for (const entity of corrected) {
          if (!world.isAlive(entity)) continue;
          if (world.has(entity, Despawned) && this.#owns(entity)) this.#simulation.revive(entity);
          this.#replica.restore(entity, this.#confirmed);
        }
      });
      noteTeleports(base);
      for (let tick = base + 1; tick <= last; tick++) {
        const { events, touches } = history.run(history.actionsAt(tick));
        this.#events.predicted(tick, events);
        this.#held.note(tick, touches);
        noteTeleports(tick);
      }
    };
    this.#events.replaying(base, () => behindCurtain(world, history.entities, run));
    this.stats.replayedTicks += last - base;

    let error = 0;
    for (const [entity, pose] of poses) {
      const distance = this.#fading.absorb(entity, pose, FADE_SECONDS);
      if (distance > 0 && teleported.has(entity)) this.#jumped.add(entity);
      else if (this.#owns(entity)) error = Math.max(error, distance);
    }
    return error;
  }

  /** Returns to the server's past the bodies that have been left alone. */
  #handBack(shown: number): void {
    const released = this.#held.release(this.#world, shown - this.#ticksIn(HOLD_SECONDS));
    const poses = this.#poses(released, new Map());
    for (const body of released) if (!this.#owns(body)) this.#simulation.setPredicted(body, false);
    // It also undoes what the tick wrote to others' entities.
    this.#replica.show(shown);
    // One that is still moving has to fall back in time. This slows it by half at most, and never turns it round.
    const seconds = Math.max(FADE_SECONDS, (2 * this.#buffer.behind) / this.#simulation.tickRate);
    for (const [body, pose] of poses) this.#fading.absorb(body, pose, seconds);
  }

  /** Marks just what the client owns, has guessed or holds, with their descendants. It returns those that weren't yet. */
  #mark(): Entity[] {
    const world = this.#world;
    const { entities, guesses } = this.#history;
    const roots = [...this.#replica.owned, ...guesses.pending.keys(), ...this.#held.touchedAt.keys()];
    const wanted = new Set(roots.filter((root) => world.isAlive(root)));
    for (const entity of wanted) for (const child of world.childrenOf(entity)) wanted.add(child);
    for (const entity of entities) {
      if (wanted.has(entity)) continue;
      entities.delete(entity);
      if (world.isAlive(entity)) this.#simulation.setPredicted(entity, false);
    }
    const adopted = [...wanted].filter((entity) => !entities.has(entity));
    for (const entity of wanted) {
      entities.add(entity);
      if (!world.has(entity, Predicted)) this.#simulation.setPredicted(entity, true);
    }
    return adopted;
  }

  #poses(
    entities: Iterable<Entity> = this.#history.entities,
    poses = new Map<Entity, Pose>(),
  ): Map<Entity, Pose> {
    for (const entity of entities) {
      const pose = poseOf(this.#world, entity);
      if (pose) poses.set(entity, pose);
    }
    return poses;
  }

  #owns(entity: Entity): boolean {
    return this.#player !== null && ownerOf(this.#world, entity) === this.#player;
  }

  /** What this player did, or what happened to their own, shows as soon as their own state does. */
  #isOwn({ player }: ServerEvent, subjects: readonly Entity[]): boolean {
    return (
      (this.#player !== null && player === this.#player) || subjects.some((entity) => this.#owns(entity))
    );
  }

  #ticksIn(seconds: number): number {
    return Math.ceil(seconds * this.#simulation.tickRate);
  }
}
