import type { EventKind } from '../../core/ecs/index.ts';
import type { ActionValues } from '../../sim/input/index.ts';
import type { ClientSimulation } from '../../sim/online/index.ts';
import type { EmittedEvent } from '../../sim/simulation/index.ts';
import type { Replica } from '../replication/index.ts';
import { EventLedger, type CancelledEvent, type ServerEvent } from './event-ledger.ts';
import { Fading } from './fading.ts';
import { InterpolationBuffer } from './interpolation-buffer.ts';
import { Reconciler } from './reconciler.ts';
import { createStats, type PredictionStats } from './stats.ts';

export interface PredictedTick {
  readonly tick: number;
  /** The predicted events that are new, and the server's that are due. */
  readonly events: readonly EmittedEvent[];
  readonly cancelled: readonly CancelledEvent[];
  /** How many ticks, with a fraction, others were shown behind this one. */
  readonly behind: number;
}

/** A client's one world: what it owns and touches runs ahead of the server, and the rest is shown a little behind. */
export class Predictor {
  readonly stats: PredictionStats = createStats();
  readonly #replica: Replica;
  readonly #player: number | null;
  readonly #replicated: readonly EventKind[];
  readonly #fading: Fading;
  readonly #events: EventLedger;
  readonly #buffer: InterpolationBuffer;
  readonly #reconciler: Reconciler;
  /** The last step's tick, the server's tick that it showed, and the newest that it had of what the client owns. */
  #last: number | undefined;
  #shown = 0;
  #ownedTick = -1;

  constructor(simulation: ClientSimulation, replica: Replica, player: number | null) {
    const { world, tickRate } = simulation;
    const online = simulation.rules.online!;
    const replicated = (this.#replicated = online.events.map(({ kind }) => kind));
    const fading = (this.#fading = new Fading(world, tickRate));
    const events = (this.#events = new EventLedger(replicated, tickRate));
    this.#replica = replica;
    this.#player = player;
    this.#buffer = new InterpolationBuffer(tickRate, online.sendRate);
    this.#reconciler = new Reconciler({ simulation, replica, player, fading, events, stats: this.stats });
  }

  /** Every event that has been heard, up to this tick of the server's, has been given out. */
  get toldThrough(): number {
    return this.#events.heldFrom - 1;
  }

  /** Takes in what the replica has read, and predicts a tick. One that doesn't follow the last starts afresh. */
  step(tick: number, actions: ActionValues | undefined): PredictedTick {
    const [replica, reconciler, buffer] = [this.#replica, this.#reconciler, this.#buffer];
    if (replica.ownedTick < 0) return { tick, events: [], cancelled: [], behind: 0 };
    const follows = this.#last === tick - 1;
    this.#last = tick;
    if (!follows) buffer.reset();
    const shown = buffer.advance(tick, replica.latestTick);

    this.#fading.withdraw();
    if (follows) {
      // A replay ends at the last tick, so it must meet others where they were then: a rider would otherwise trail its platform.
      if (replica.ownedTick !== this.#ownedTick) replica.show(this.#shown);
      reconciler.reconcile(tick - 1);
    }
    // Those of a kind that the game lists come from the server.
    const clipEvents = replica.show(shown).filter(({ kind }) => !this.#replicated.includes(kind));
    if (!follows) reconciler.restart(tick - 1);
    this.#shown = shown;
    this.#ownedTick = replica.ownedTick;
    reconciler.predict(tick, actions);
    // Showing the same time again places the bodies that are handed back, and undoes the tick's writes to others' entities.
    reconciler.handBack(buffer.behind, () => replica.show(shown));
    this.#fading.apply();

    const { behind, depth, underruns, reached } = buffer;
    this.stats.bufferTicks = depth;
    this.stats.underruns = underruns;
    // What this player did, or what happened to their own, shows as soon as their own state does.
    this.#events.release(
      replica.ownedTick,
      reached,
      (event, subjects) => this.#isOwn(event) || subjects.some((entity) => reconciler.owns(entity)),
    );
    const { events, cancelled } = this.#events.finish(tick, replica.ownedTick);
    return { tick, events: [...events, ...clipEvents], cancelled, behind };
  }

  /** Takes an event of the server's. A later step gives it out, unless it was predicted. */
  hear(event: ServerEvent): void {
    this.#events.hear(event, this.#isOwn(event));
  }

  /** Says that every event up to this tick of the server's has been heard, so that any other was wrongly predicted. */
  heardThrough(tick: number): void {
    this.#events.heardThrough(tick);
  }

  #isOwn({ player }: ServerEvent): boolean {
    return this.#player !== null && player === this.#player;
  }
}
