import {
  copyParticipants,
  decodeWorld,
  describeEntity,
  encodeWorld,
  World,
  type Snapshot,
} from '../../core/ecs/index.ts';
import { TickwrightError } from '../../core/errors/index.ts';
import { compareValues, describeValue, formatPath, type Bag, type Entity } from '../../core/schema/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import type { Origin, Simulation, TickInput, TickResult } from '../../sim/simulation/index.ts';
import { faultOf, inspect, type Fault } from './faults.ts';
import type { Loader } from './fuzz.ts';
import { loadLater } from './later.ts';
import { RandomPlay } from './random-play.ts';
import { blame, start } from './run.ts';
import { ENDLESS, repeatWatched } from './watchdog.ts';

const ROUNDS = 8;
const DEFAULT_TICKS = 600;
const MIN_TICKS = 16;
/** Entities times ticks in one round, so that a large world is checked in seconds too. */
const WORK = 200_000;
/** A rigid body or a joint takes about as long to step, to snapshot and to restore as this many plain entities. */
const RIGID_WEIGHT = 40;
/** For so many ticks, states are compared after each system. That costs several times as much as after each tick. */
const CLOSE_TICKS = 16;
/** Entities times systems in all of a round's close ticks. Each such comparison hashes the whole world four times. */
const CLOSE_WORK = 100_000;
/** Every so many ticks, the rewound game plays some that never happen. */
const DETOUR = { every: 10, ticks: 3 };

const TRIALS = {
  fresh: 'in a freshly loaded copy of the rules',
  rewound: 'after going back to a snapshot',
  resumed: 'after loading the state into a fresh copy of the rules',
} as const;

/** The first place at which the same state and input gave two results. */
export interface Disagreement {
  readonly trial: keyof typeof TRIALS;
  readonly tick: number;
  readonly system?: string;
  readonly entity?: Entity;
  readonly field?: string;
  readonly error: TickwrightError;
}

export interface PlayOptions {
  /** The length of each game. By default it is 600, or less in a large world. */
  readonly ticks?: number | undefined;
  /** @internal The most that the default can be. */
  readonly mostTicks?: number;
  readonly onPlayed?: (done: number, total: number) => void;
}

/** Is shown each state that is played. */
type Observer = (world: World, project: Project) => void;

export interface Findings {
  readonly ticks: number;
  /** The first of each system. */
  readonly disagreements: readonly Disagreement[];
  readonly faults: readonly Fault[];
}

/**
 * Plays one game at random, and has copies in other instances of its modules follow it: one that
 * is new, one that keeps rewinding, and one that takes over from an encoded state.
 */
export async function findOutsideState(
  load: Loader,
  options: PlayOptions = {},
  observe?: Observer,
): Promise<Findings> {
  // The leader's modules serve every round, and so collect whatever one game leaves behind for the next.
  const project = await load();
  const disagreements = new Map<string | undefined, Disagreement>();
  const faults = new Map<string, Fault>();
  let ticks = 0;
  for (let number = 0; number < ROUNDS; number++) {
    // What `start` keeps in a variable shows best when a copy takes over at once.
    const handover = number % 2 === 0 ? 0 : number / ROUNDS;
    const play = (isAllClose: boolean): Promise<Round> =>
      new Round(project, `check-${number}`, options, isAllClose).play(load, handover, observe);
    const round = await play(false);
    const { fault, inputs, origin } = round;
    let { disagreement } = round;
    if (disagreement && disagreement.tick > round.closeTicks && disagreement.system === undefined)
      disagreement = (await play(true)).disagreement ?? disagreement;
    ticks += inputs.length;
    if (disagreement && !disagreements.has(disagreement.system))
      disagreements.set(disagreement.system, disagreement);
    if (fault && !faults.has(fault.signature))
      faults.set(fault.signature, blame(project, { origin, inputs }, fault));
    options.onPlayed?.(number + 1, ROUNDS);
    if ((round.isHeavy && number > 0) || fault?.error.code === ENDLESS) break;
  }
  return { ticks, disagreements: [...disagreements.values()], faults: [...faults.values()] };
}

interface Follower {
  readonly trial: Disagreement['trial'];
  readonly simulation: Simulation;
}

class Round {
  readonly origin: Origin;
  readonly inputs: TickInput[] = [];
  disagreement: Disagreement | undefined;
  fault: Fault | undefined;
  /** Whether even the fewest ticks were over the allowance of work. Two such rounds are enough. */
  isHeavy = false;
  /** Up to this tick, states are compared after each system. It is fewer than usual in a large world. */
  closeTicks: number;
  readonly #project: Project;
  readonly #options: PlayOptions;
  readonly #players: RandomPlay;
  /** What packages took from the outside as they loaded. */
  readonly #taken = new Set<string>();
  /** The leader's state after each system of this tick. */
  readonly #marks: { readonly hash: string; readonly snapshot: Snapshot }[] = [];
  /** What to do when any of the simulations ends a system. */
  #afterEach: ((system: string) => void) | undefined;

  constructor(project: Project, seed: string, options: PlayOptions, isAllClose: boolean) {
    this.#project = project;
    this.closeTicks = isAllClose ? Infinity : CLOSE_TICKS;
    this.#options = options;
    this.#players = new RandomPlay(project, seed);
    this.origin = this.#players.origin;
  }

  /** `handover` is how far through the round a copy takes over, from 0 to 1. */
  async play(load: Loader, handover: number, observe?: Observer): Promise<this> {
    const copy = (): Promise<Project> => loadLater(load, this.#taken);
    const copies = { fresh: await copy(), rewound: await copy(), resumed: await copy() };
    const steps = this.#steps(copies, handover, observe);
    try {
      repeatWatched(() => !steps.next().done);
    } catch (thrown) {
      this.fault = faultOf(thrown);
    }
    return this;
  }

  /** It yields after each copy's start and tick, since the limit on time is for one of those. */
  *#steps(copies: Record<Follower['trial'], Project>, handover: number, observe?: Observer): Generator<void> {
    const { ticks: length, mostTicks = DEFAULT_TICKS } = this.#options;
    const strangers = new RandomPlay(this.#project, `${this.origin.seed}-detour`);
    const followers: Follower[] = [];
    const leader = this.#start(this.#project, this.origin);
    for (const trial of ['fresh', 'rewound'] as const) {
      yield;
      followers.push({ trial, simulation: this.#start(copies[trial], this.origin) });
      this.#compare('fresh', leader.world, followers.at(-1)!.simulation, 'start');
    }
    this.fault = inspect(leader, leader.startEvents);
    observe?.(leader.world, this.#project);
    const closeWork = leader.world.entityCount * leader.rules.systems.length;
    if (this.closeTicks !== Infinity)
      this.closeTicks = Math.min(CLOSE_TICKS, Math.floor(CLOSE_WORK / closeWork));

    for (let done = 0; done < 1 && !this.fault && !this.disagreement;) {
      yield;
      if (done >= handover && followers.length === 2) {
        const state = decodeWorld(encodeWorld(leader.world), copies.resumed.rules.findKind);
        followers.push({ trial: 'resumed', simulation: this.#start(copies.resumed, state) });
        // Rigid bodies that were rebuilt would go their own way, through no fault of the game's.
        copyParticipants(leader.world, followers.at(-1)!.simulation.world);
        yield;
      }
      yield* this.#playTick(leader, followers, strangers);
      observe?.(leader.world, this.#project);
      const share = Math.max(1 / mostTicks, weightOf(leader.world) / WORK);
      done = length ? this.inputs.length / length : done + Math.min(1 / MIN_TICKS, share);
    }
  }

  *#playTick(leader: Simulation, followers: readonly Follower[], strangers: RandomPlay): Generator<void> {
    const input = this.#players.next(leader);
    this.inputs.push(input);
    const result = this.#lead(leader, input);
    const hash = leader.hash();
    for (const follower of followers) {
      yield;
      if (follower.trial === 'rewound') yield* detour(follower.simulation, input, strangers);
      this.#follow(follower, input, leader, { ...result, hash });
    }
    this.fault = inspect(leader, result.events);
    this.isHeavy = leader.world.entityCount * MIN_TICKS > WORK;
  }

  #start(project: Project, from: Origin | Snapshot): Simulation {
    return start(project, from, (system) => this.#afterEach?.(system));
  }

  #step(
    simulation: Simulation,
    input: TickInput,
    afterEach: (system: string, at: number) => void,
  ): TickResult {
    let count = 0;
    if (this.inputs.length <= this.closeTicks) this.#afterEach = (system) => afterEach(system, count++);
    try {
      return simulation.step(input);
    } finally {
      this.#afterEach = undefined;
    }
  }

  #lead(leader: Simulation, input: TickInput): TickResult {
    return this.#step(leader, input, (_, at) => {
      this.#marks[at] = { hash: leader.hash(), snapshot: leader.snapshot(this.#marks[at]?.snapshot) };
    });
  }

  #follow(
    { trial, simulation }: Follower,
    input: TickInput,
    leader: Simulation,
    expected: TickResult & { hash: string },
  ): void {
    if (this.disagreement) return;
    try {
      const result = this.#step(simulation, input, (system, at) => {
        const mark = this.#marks[at];
        if (this.disagreement || !mark || mark.hash === simulation.hash()) return;
        const world = new World();
        world.restore(mark.snapshot);
        this.#compare(trial, world, simulation, system);
      });
      // Random streams are stored only as a tick ends, and what leaves the simulation isn't stored at all.
      if (simulation.hash() !== expected.hash) this.#compare(trial, leader.world, simulation);
      const output = compareValues(outputOf(expected), outputOf(result));
      if (output)
        this.#differ(trial, result.tick, undefined, {
          ...output,
          entity: null,
          field: formatPath('tick', output.path),
        });
    } catch (thrown) {
      const { tick, system, entity, error } = faultOf(thrown);
      if (this.disagreement && (this.disagreement as Disagreement).system !== system) return;
      const problem = `${error.problem} It did so only ${TRIALS[trial]}.`;
      this.disagreement = { trial, tick, system, entity, error: outsideState(problem, this.#taken, error) };
    }
  }

  #compare(trial: Follower['trial'], expected: World, { world, tick }: Simulation, system?: string): void {
    const difference = expected.hash() === world.hash() ? undefined : expected.diff(world);
    if (difference) this.#differ(trial, tick, system, difference);
  }

  #differ(
    trial: Follower['trial'],
    tick: number,
    system: string | undefined,
    { entity, field, left, right }: { entity: Entity | null; field: string; left: unknown; right: unknown },
  ): void {
    const owner = entity === null ? '' : ` of entity ${describeEntity(entity)}`;
    const what = field.startsWith('$Streams')
      ? 'the random numbers drawn differ'
      : `${field}${owner} is ${shown(right)}, not ${shown(left)}`;
    const who = system === undefined ? `Tick ${tick} gave` : `At tick ${tick}, "${system}" gave`;
    const error = outsideState(`${who} another result ${TRIALS[trial]}: ${what}.`, this.#taken);
    this.disagreement ??= { trial, tick, system, entity: entity ?? undefined, field, error };
  }
}

/** Plays ahead and comes back, as a rollback does. */
function* detour(simulation: Simulation, input: TickInput, strangers: RandomPlay): Generator<void> {
  const snapshot = simulation.snapshot();
  const more = (simulation.tick + 1) % DETOUR.every === 0 ? DETOUR.ticks : 0;
  try {
    simulation.step(input);
    for (let tick = 0; tick < more; tick++) {
      yield;
      simulation.step(strangers.next(simulation));
    }
  } catch (thrown) {
    faultOf(thrown);
  }
  simulation.restore(snapshot);
  yield;
}

function outputOf({ events, outcomes }: TickResult): object {
  return {
    outcomes,
    events: events.map(({ kind, data }) => ({ [kind.name]: kind.schema.encode(data as Bag) })),
  };
}

function shown(value: unknown): string {
  if (value === undefined) return 'absent';
  return typeof value === 'object' && value !== null ? 'present' : describeValue(value);
}

function outsideState(problem: string, taken: ReadonlySet<string>, cause?: unknown): TickwrightError {
  const remedy =
    'Some state is kept outside the world, as in a variable of a module: move it to a resource or a component.';
  const suspects =
    taken.size > 0 ? ` Or a package keeps what it took as it loaded: ${[...taken].join(' ')}` : '';
  return new TickwrightError('state-outside-world', problem, remedy + suspects, { cause });
}

/** The world's entities, counting what Rapier steps for more. */
function weightOf({ entityCount, storage }: World): number {
  const rigid = storage.stores.filter(({ kind }) =>
    (kind as { needs?: string }).needs?.startsWith('physics'),
  );
  return rigid.reduce((sum, { count }) => sum + RIGID_WEIGHT * count, entityCount);
}
