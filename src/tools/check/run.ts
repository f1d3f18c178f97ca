import type { Snapshot } from '../../core/ecs/index.ts';
import { contentOf, type Project } from '../../runtime/game/index.ts';
import { Simulation, type Content, type Origin, type TickInput } from '../../sim/simulation/index.ts';
import { faultOf, inspect, type Fault } from './faults.ts';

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
  try {
    const simulation = start(project, origin);
    let fault = inspect(simulation, simulation.startEvents);
    for (let input; !fault && (input = next(simulation));)
      fault = inspect(simulation, simulation.step(input).events);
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
