import { USES_ONLINE } from '#mode';
import { encodeWorld, rebuildParticipants } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { compareValues } from '../../core/schema/index.ts';
import type { Origin, Simulation, TickInput, TickResult } from '../simulation/index.ts';
import { REPLAY_FORMAT, REPLAY_VERSION, type InputChange, type Provenance, type Replay } from './replay.ts';

/** How closely a game's `record` checks the run. More hashes cost time and make a larger file. */
export interface RecordOptions {
  /** Ticks between hashes. With the default of 1, a replay can name the very tick that differs. */
  readonly hashEvery?: number;
}

/** Steps a simulation and writes down what went in. */
export class Recorder {
  readonly #simulation: Simulation;
  readonly #provenance: Provenance;
  readonly #hashEvery: number;
  #start: Replay['start'];
  #firstTick: number;
  #inputs: InputChange[] = [];
  #hashes: string[];
  #ticks = 0;
  #actions: TickInput['actions'] = [];
  #threw = false;

  /** `origin` is how the simulation started, if nothing has happened to it since; else its state is stored. */
  constructor(
    simulation: Simulation,
    provenance: Provenance,
    origin?: Origin,
    { hashEvery = 1 }: RecordOptions = {},
  ) {
    if (!Number.isInteger(hashEvery) || hashEvery < 1) {
      fail('option-invalid', `hashEvery is ${hashEvery}.`, 'Give a whole number of ticks, at least 1.');
    }
    this.#simulation = simulation;
    this.#provenance = provenance;
    this.#hashEvery = hashEvery;
    this.#start = origin ?? this.#encodeStart();
    this.#firstTick = simulation.tick;
    this.#hashes = [simulation.hash()];
  }

  /** A tick that throws is recorded too, so that the replay shows the fault. */
  step(input: TickInput = {}): TickResult {
    if (!this.#threw) this.#note(input);
    this.#threw = true;
    const result = this.#simulation.step(input);
    this.#threw = false;
    if (this.#ticks % this.#hashEvery === 0) this.#hashes.push(this.#simulation.hash());
    return result;
  }

  /**
   * Call after a restore. A return to a recorded state drops what followed it; any other state, which
   * the recording can't explain, starts it afresh.
   */
  follow(): void {
    const ticks = this.#simulation.tick - this.#firstTick;
    this.#threw = false;
    if (this.#hashes[ticks / this.#hashEvery] === this.#simulation.hash()) {
      this.#ticks = ticks;
      this.#hashes.length = ticks / this.#hashEvery + 1;
      this.#inputs = this.#inputs.filter(({ at }) => at <= ticks);
    } else {
      this.#ticks = 0;
      this.#start = this.#encodeStart();
      this.#hashes = [this.#simulation.hash()];
      this.#inputs = [];
      this.#firstTick = this.#simulation.tick;
    }
    this.#actions = this.#inputs.reduce<TickInput['actions']>((held, { actions }) => actions ?? held, []);
  }

  /** The recording so far. It can go on afterwards. */
  replay(): Replay {
    const { project, fingerprint } = this.#provenance;
    return {
      format: REPLAY_FORMAT,
      version: REPLAY_VERSION,
      project,
      fingerprint,
      tickRate: this.#simulation.tickRate,
      start: this.#start,
      actions: this.#simulation.rules.actions.layout,
      ticks: this.#ticks,
      hash: this.#threw ? null : this.#simulation.hash(),
      inputs: [...this.#inputs],
      hashEvery: this.#hashEvery,
      hashes: [...this.#hashes],
    };
  }

  /** For a caller that has written a `replay` out: the next holds only later inputs. It can't `follow` afterwards. */
  forgetInputs(): void {
    this.#inputs = [];
  }

  /** A replay rebuilds rigid bodies from this state, so the game that it records must do the same. */
  #encodeStart(): Replay['start'] {
    const { world } = this.#simulation;
    rebuildParticipants(world);
    return { state: encodeWorld(world) };
  }

  #note(input: TickInput): void {
    const change = changeOf(input, this.#actions, ++this.#ticks);
    if (!change) return;
    this.#actions = change.actions ?? this.#actions;
    this.#inputs.push(change);
  }
}

/** A copy of what is new in a tick's input, given the actions that are `held`. */
export function changeOf(input: TickInput, held: TickInput['actions'], at: number): InputChange | undefined {
  const { actions: given = [], viewDelays, leaves, joins, commands } = input;
  // As in most ticks.
  if (!(leaves ?? joins ?? commands ?? viewDelays ?? compareValues(given, held))) return undefined;
  const actions = Array.from(given, (values) => (values ? [...values] : null));
  const change = {
    ...(compareValues(actions, held) && { actions }),
    ...(USES_ONLINE &&
      viewDelays?.some(Boolean) && { viewDelays: Array.from(viewDelays, (delay) => delay || 0) }),
    ...(leaves?.length && { leaves: [...leaves] }),
    ...(joins?.length && { joins: [...joins] }),
    ...(commands?.length && { commands: [...commands] }),
  };
  return Object.keys(change).length > 0 ? { at, ...change } : undefined;
}
