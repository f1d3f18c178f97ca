import { encodeWorld, rebuildParticipants } from '../../../core/ecs/index.ts';
import type { Profiler } from '../../../core/profiler/index.ts';
import { contentOf, type Project } from '../../../runtime/game/index.ts';
import { changeOf, Playback, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from '../../../sim/replay/index.ts';
import {
  originOf,
  Simulation,
  type SimulationOptions,
  type StartOptions,
  type TickInput,
  type TickResult,
} from '../../../sim/simulation/index.ts';
import { EventLanes } from './event-lanes.ts';
import { WeighedKeyframes } from './weighed-keyframes.ts';

const DEFAULT_BUDGET = 256 << 20;

export interface TimelineOptions extends StartOptions, Pick<SimulationOptions, 'content'> {
  readonly profiler?: Profiler;
  /** Its start and its input, in place of a fresh game's. */
  readonly replay?: Replay;
  /** The most that snapshots may take, in bytes. */
  readonly budget?: number;
}

/** A run that can be wound back to any tick, and played on from there with other input. */
export class Timeline extends Playback {
  declare readonly keyframes: WeighedKeyframes;
  readonly project: Project;
  readonly profiler: Profiler | undefined;
  readonly events = new EventLanes();
  /** The positions after which the run has been replaced, oldest first. What was worked out beyond one no longer holds. */
  readonly forks: number[] = [];
  /** The tick that ran last, which is the one that a panel asks about after a seek. */
  #latest: { readonly position: number; readonly events: TickResult['events'] } | undefined;

  constructor(project: Project, options: TimelineOptions = {}) {
    const { replay, budget = DEFAULT_BUDGET, content = contentOf(project), profiler } = options;
    const provenance = { project: project.id, fingerprint: project.fingerprint };
    const from = replay ?? inputsAlone(project, originOf(project.rules, options));
    super(project.rules, from, provenance, { content, profiler }, new WeighedKeyframes(budget));
    this.project = project;
    this.profiler = profiler;
    this.verifying &&= from.hashes.length > 0;
  }

  /** Runs a tick with new input, in place of all that followed. One that throws is kept, so that it can be run again. */
  record(input: TickInput): TickResult {
    const { position, changes } = this;
    if (position < this.length) this.#dropAfter(position);
    this.verifying = false;
    const actions = changes.at(-1)?.actions ?? [];
    const change = changeOf(input, actions, (this.length = position + 1));
    if (change) changes.push({ actions, ...change });
    return this.step();
  }

  /** Starts from the present state, which no input explains, as after the game has loaded a save. */
  beginAnew(): void {
    const { simulation } = this;
    this.#dropAfter(-1);
    rebuildParticipants(simulation.world);
    this.replay = inputsAlone(this.project, { state: encodeWorld(simulation.world) });
    this.verifying = false;
    this.firstTick = simulation.tick;
    this.position = this.length = 0;
    this.keyframes.offer(0, simulation);
  }

  /** Runs the next tick as it was recorded. */
  override step(): TickResult {
    const result = super.step();
    this.events.note(this.position, result.events);
    this.#latest = { position: this.position, events: result.events };
    return result;
  }

  /** Another simulation of this run at a position, for looking into it without moving the game. */
  copyAt(position: number, profiler?: SimulationOptions['profiler']): Simulation {
    const { rules, tickRate, content } = this.simulation;
    const [keyed, snapshot] = this.keyframes.nearest(position);
    const copy = new Simulation(rules, snapshot, { tickRate, content, profiler });
    for (let at = keyed + 1; at <= position; at++) copy.step(this.inputAt(at));
    return copy;
  }

  /** What the tick that leads to a position emitted. */
  eventsAt(position: number): TickResult['events'] {
    if (position === 0) return this.simulation.startEvents;
    if (position === this.#latest?.position) return this.#latest.events;
    return this.copyAt(position - 1).step(this.inputAt(position)).events;
  }

  /** The same start and input under other code or content, not yet run. Commands that have gone are left out. */
  under(project: Project, options: Omit<TimelineOptions, 'replay'> = {}): Timeline {
    const inputs = this.changes.map((change) => ({
      ...change,
      commands: change.commands?.filter(({ name }) => project.rules.commands.has(name)),
    }));
    const { layout } = this.project.rules.actions;
    const replay = {
      ...inputsAlone(project, this.replay.start),
      actions: layout,
      inputs,
      ticks: this.length,
    };
    return new Timeline(project, { ...options, replay });
  }

  #dropAfter(position: number): void {
    this.forks.push(position);
    this.#latest = undefined;
    this.changes.length = this.changesUpTo(position);
    this.keyframes.dropAfter(position);
    this.events.dropAfter(position);
  }
}

/** A recording with no hashes to be held to. */
function inputsAlone({ id, tickRate, rules }: Project, start: Replay['start']): Replay {
  return {
    format: REPLAY_FORMAT,
    version: REPLAY_VERSION,
    project: id,
    fingerprint: '',
    tickRate,
    start,
    actions: rules.actions.layout,
    ticks: 0,
    inputs: [],
    hashEvery: 1,
    hashes: [],
    hash: null,
  };
}
