import { decodeWorld, type Snapshot } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import {
  Simulation,
  type Rules,
  type SimulationOptions,
  type TickInput,
  type TickResult,
} from '../simulation/index.ts';
import type { InputChange, Provenance, Replay } from './replay.ts';

const FIRST_KEYFRAME_INTERVAL = 60;
/** Past this, every other keyframe is dropped, so memory doesn't grow with a replay's length. */
const MAX_KEYFRAMES = 64;

/** Where a run first left its recording. */
export interface Divergence {
  /** The first tick whose hash differs. */
  readonly tick: number;
  /** The last tick known to agree, or null. It is the one before where every tick was hashed. */
  readonly lastAgreed: number | null;
  readonly expected: string;
  readonly actual: string;
}

/** Plays a recording, checks it against its hashes, and seeks in it. */
export class Playback {
  readonly replay: Replay;
  readonly simulation: Simulation;
  /** Whether the same code and content made the recording, so that its hashes must match. */
  readonly verifying: boolean;
  divergence: Divergence | undefined;
  /** Ticks played, from 0 to `replay.ticks`. */
  position = 0;
  readonly #firstTick: number;
  /** Every change, each with the actions in force from then on. */
  readonly #changes: InputChange[];
  /** The first change not yet played. */
  #next = 0;
  #checkedTo = -1;
  #keyframes: Snapshot[];
  #interval = FIRST_KEYFRAME_INTERVAL;

  constructor(rules: Rules, replay: Replay, game: Provenance, options: SimulationOptions = {}) {
    if (replay.project !== game.project) {
      const problem = `The replay is of the game "${replay.project}", and this is "${game.project}".`;
      fail('replay-foreign', problem, 'Play it with its own project.');
    }
    const { start, tickRate } = replay;
    let actions: TickInput['actions'];
    this.#changes = replay.inputs.map((change) => {
      actions =
        change.actions?.map((values) => values && rules.actions.convert(values, replay.actions)) ?? actions;
      return { ...change, actions };
    });
    this.replay = replay;
    this.verifying = replay.fingerprint === game.fingerprint;
    const from = 'state' in start ? decodeWorld(start.state, rules.findKind) : start;
    this.simulation = new Simulation(rules, from, { ...options, tickRate });
    this.#firstTick = this.simulation.tick;
    this.#keyframes = [this.simulation.snapshot()];
    this.#verify();
  }

  get done(): boolean {
    return this.position === this.replay.ticks;
  }

  step(): TickResult {
    if (this.done)
      fail('replay-ended', `The replay has only ${this.replay.ticks} ticks.`, 'Ask `done` first.');
    const due = this.#changes[this.#next]?.at === this.position + 1;
    const result = this.simulation.step(
      due ? this.#changes[this.#next] : { actions: this.#changes[this.#next - 1]?.actions },
    );
    if (due) this.#next++;
    this.position++;
    this.#verify();
    if (this.position === this.#keyframes.length * this.#interval) this.#keep();
    return result;
  }

  /**
   * Goes to the state after `position` ticks, by way of the nearest keyframe before it. It stops short
   * where `mayStep` says so. The last `runUp` ticks are all run, or as many as it takes from where it is; `retrace`
   * is called before them, and with the events of each.
   */
  seek(
    position: number,
    mayStep?: () => boolean,
    runUp = 0,
    retrace?: (events?: TickResult['events']) => void,
  ): void {
    if (!Number.isInteger(position) || position < 0 || position > this.replay.ticks) {
      fail(
        'seek-out-of-range',
        `The replay has no tick ${position}.`,
        `Give a whole number from 0 to ${this.replay.ticks}.`,
      );
    }
    const from = Math.max(position - runUp, 0);
    const index = Math.min(Math.floor(from / this.#interval), this.#keyframes.length - 1);
    const keyed = index * this.#interval;
    // The simulation is a tick ahead where the last step threw.
    if (
      position < this.position ||
      keyed > this.position ||
      this.simulation.tick !== this.#firstTick + this.position
    ) {
      this.simulation.restore(this.#keyframes[index]!);
      this.position = keyed;
      const next = this.#changes.findIndex(({ at }) => at > keyed);
      this.#next = next < 0 ? this.#changes.length : next;
    }
    while (this.position < from && mayStep?.() !== false) this.step();
    retrace?.();
    while (this.position < position && mayStep?.() !== false) {
      const { events } = this.step();
      retrace?.(events);
    }
  }

  #keep(): void {
    this.#keyframes.push(this.simulation.snapshot());
    if (this.#keyframes.length <= MAX_KEYFRAMES) return;
    this.#keyframes = this.#keyframes.filter((_, index) => index % 2 === 0);
    this.#interval *= 2;
  }

  #verify(): void {
    if (!this.verifying || this.divergence || this.position <= this.#checkedTo) return;
    const { hashes, hashEvery, hash } = this.replay;
    const recorded = [hashes[this.position / hashEvery], this.done ? hash : null].filter(
      (value) => typeof value === 'string',
    );
    if (recorded.length === 0) return;
    const actual = this.simulation.hash();
    const expected = recorded.find((value) => value !== actual);
    if (expected !== undefined) {
      const lastAgreed = this.#checkedTo < 0 ? null : this.#firstTick + this.#checkedTo;
      this.divergence = { tick: this.simulation.tick, lastAgreed, expected, actual };
    }
    this.#checkedTo = this.position;
  }
}
