import { decodeWorld } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import {
  Simulation,
  type Rules,
  type SimulationOptions,
  type TickInput,
  type TickResult,
} from '../simulation/index.ts';
import { Keyframes } from './keyframes.ts';
import type { InputChange, Provenance, Replay } from './replay.ts';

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
  replay: Replay;
  readonly simulation: Simulation;
  /** Whether the same code and content made the recording, so that its hashes must match. */
  verifying: boolean;
  divergence: Divergence | undefined;
  /** Ticks played, from 0 to `length`. */
  position = 0;
  length: number;
  /** The simulation's tick at position 0. */
  firstTick: number;
  /** Every change, each with the actions in force from then on. */
  readonly changes: InputChange[];
  protected readonly keyframes: Keyframes;
  #checkedTo = -1;

  constructor(
    rules: Rules,
    replay: Replay,
    game: Provenance,
    options: SimulationOptions = {},
    keyframes: Keyframes = new Keyframes(),
  ) {
    if (replay.project !== game.project) {
      const problem = `The replay is of the game "${replay.project}", and this is "${game.project}".`;
      fail('replay-foreign', problem, 'Play it with its own project.');
    }
    const { start, tickRate } = replay;
    let actions: TickInput['actions'];
    this.changes = replay.inputs.map((change) => {
      actions =
        change.actions?.map((values) => values && rules.actions.convert(values, replay.actions)) ?? actions;
      return { ...change, actions };
    });
    this.replay = replay;
    this.length = replay.ticks;
    this.verifying = replay.fingerprint === game.fingerprint;
    const from = 'state' in start ? decodeWorld(start.state, rules.findKind) : start;
    this.simulation = new Simulation(rules, from, { ...options, tickRate });
    this.firstTick = this.simulation.tick;
    this.keyframes = keyframes;
    keyframes.offer(0, this.simulation);
    this.#verify();
  }

  get done(): boolean {
    return this.position === this.length;
  }

  /** What goes into the tick that leads to a position. */
  inputAt(position: number): TickInput {
    const latest = this.changes[this.changesUpTo(position) - 1];
    return latest?.at === position ? latest : { actions: latest?.actions };
  }

  step(): TickResult {
    if (this.done) fail('replay-ended', `The replay has only ${this.length} ticks.`, 'Ask `done` first.');
    const result = this.simulation.step(this.inputAt(this.position + 1));
    this.position++;
    this.#verify();
    this.keyframes.offer(this.position, this.simulation);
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
    if (!Number.isInteger(position) || position < 0 || position > this.length) {
      fail(
        'seek-out-of-range',
        `The replay has no tick ${position}.`,
        `Give a whole number from 0 to ${this.length}.`,
      );
    }
    const from = Math.max(position - runUp, 0);
    const [keyed, snapshot] = this.keyframes.nearest(from);
    // The simulation is a tick ahead where the last step threw.
    if (
      position < this.position ||
      keyed > this.position ||
      this.simulation.tick !== this.firstTick + this.position
    ) {
      this.simulation.restore(snapshot);
      this.position = keyed;
    }
    while (this.position < from && mayStep?.() !== false) this.step();
    retrace?.();
    while (this.position < position && mayStep?.() !== false) {
      const { events } = this.step();
      retrace?.(events);
    }
  }

  protected changesUpTo(position: number): number {
    let [low, high] = [0, this.changes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.changes[middle]!.at <= position) low = middle + 1;
      else high = middle;
    }
    return low;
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
      const lastAgreed = this.#checkedTo < 0 ? null : this.firstTick + this.#checkedTo;
      this.divergence = { tick: this.simulation.tick, lastAgreed, expected, actual };
    }
    this.#checkedTo = this.position;
  }
}
