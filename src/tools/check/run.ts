import type { Snapshot } from '../../core/ecs/index.ts';
import { contentOf, type Project } from '../../runtime/game/index.ts';
import {
  Simulation,
  type Content,
  type Origin,
  type TickInput,
  type TickResult,
} from '../../sim/simulation/index.ts';
import { faultOf, inspect, type Fault } from './faults.ts';
import { repeatWatched } from './watchdog.ts';

/** All that went into a game, with an input for each tick. */
export interface Run {
  readonly origin: Origin;
  readonly inputs: readonly TickInput[];
}

const contents = new WeakMap<Project, Content>();

/** `afterEach` hears the name of each system, command and hook as it ends. */
export function start(
  project: Project,
  from: Origin | Snapshot,
  afterEach?: (name: string) => void,
): Simulation {
  if (!contents.has(project)) contents.set(project, contentOf(project));
  let current = '';
  const profiler = afterEach && {
    begin: (name: string) => void (current = name),
    end: () => afterEach(current),
  };
  return new Simulation(project.rules, from, {
    tickRate: project.tickRate,
    content: contents.get(project),
    profiler,
  });
}

/** Plays until the first fault, or until `next` has no more input. */
export function play(
  project: Project,
  origin: Origin,
  next: (simulation: Simulation) => TickInput | undefined,
): Fault | undefined {
  return firstFault(
    () => ({ simulation: start(project, origin) }),
    ({ simulation }) => {
      const input = next(simulation);
      return input && simulation.step(input);
    },
  );
}

/** Begins a game and steps it, until something is wrong or `step` gives nothing. */
export function firstFault<Game extends { readonly simulation: Simulation }>(
  begin: () => Game,
  step: (game: Game) => TickResult | undefined,
): Fault | undefined {
  let game: Game | undefined;
  let fault: Fault | undefined;
  try {
    repeatWatched(() => {
      const events = game ? step(game)?.events : (game = begin()).simulation.startEvents;
      fault = events && inspect(game.simulation, events);
      return events !== undefined && !fault;
    });
    return fault;
  } catch (thrown) {
    return faultOf(thrown);
  }
}

/** The same fault, with the system after which it arose and stayed. `run` ends with the tick that shows it. */
export function blame(project: Project, { origin, inputs }: Run, fault: Fault): Fault {
  if (fault.system !== undefined) return fault;
  let simulation: Simulation | undefined;
  let blamed: Fault | undefined;
  try {
    simulation = start(project, origin, (system) => {
      if (simulation?.tick !== fault.tick) return;
      const now = inspect(simulation, [], system);
      blamed = now?.signature === fault.signature ? (blamed ?? now) : undefined;
    });
    for (const input of inputs) simulation.step(input);
  } catch (thrown) {
    // Rules with state of their own may go another way this time.
    faultOf(thrown);
  }
  return blamed ?? fault;
}
