import { DEVELOPMENT, USES_ONLINE } from '#mode';
import { Snapshot, type World, type WorldOptions } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Profiler } from '../../core/profiler/index.ts';
import { Intake, type Fields, type Inits, type Json } from '../../core/schema/index.ts';
import { eachDriver } from '../animation/index.ts';
import type { Outcome } from '../input/index.ts';
import { refuseUnstepped, RuleError, type Outlook, type System } from '../schedule/index.ts';
import { Teleported } from '../transform/index.ts';
import { Content } from './content.ts';
import { running } from './in-tick.ts';
import type { Rules } from './rules.ts';
import { runCommand } from './run-command.ts';
import { checkPlayer, type TickInput } from './tick-input.ts';
import { Clock, Streams, TickWorld, type EmittedEvent } from './tick-world.ts';

export const DEFAULT_TICK_RATE = 60;

/** What a game starts from. The same options and input give the same game. */
export interface StartOptions<Setup extends Fields = Fields> {
  /** A number and its text give the same game. The default is 0. */
  readonly seed?: number | string;
  /** Values for the rules' `setup`. Those that are left out take their defaults. */
  readonly setup?: Inits<Setup>;
  /** Who is there from the start. The default is player 0. */
  readonly players?: readonly number[];
}

/** What a fresh run depends on, as JSON. */
export interface Origin {
  readonly seed: string;
  readonly setup: Json;
  readonly players: readonly number[];
}

/** What a simulation needs beside its rules. */
export interface SimulationOptions extends WorldOptions {
  readonly tickRate?: number;
  readonly profiler?: Pick<Profiler, 'begin' | 'end'>;
  /** Without it, there are no assets to read. */
  readonly content?: Content;
}

/** What came of one tick: its commands' outcomes, and its events. */
export interface TickResult {
  readonly tick: number;
  /** One for each of the input's commands. */
  readonly outcomes: readonly Outcome[];
  readonly events: readonly EmittedEvent[];
}

/** Checks a host's choices against the rules. */
export function originOf<Setup extends Fields>(
  rules: Pick<Rules<never, Setup>, 'setup'>,
  { seed = 0, setup = {}, players = [0] }: StartOptions<Setup> = {},
): Origin {
  const values = rules.setup.accept(setup, new Intake('setup', { strict: true }));
  return { seed: String(seed), setup: rules.setup.encode(values), players: players.map(checkPlayer) };
}

/** Rules, and a world that they advance a tick at a time. It has no clock and does no I/O. */
export class Simulation {
  readonly rules: Rules;
  readonly tickRate: number;
  readonly content: Content;
  /** What starting emitted; empty for a simulation that began from a snapshot. */
  readonly startEvents: readonly EmittedEvent[] = [];
  readonly #world: TickWorld;
  readonly #profiler: SimulationOptions['profiler'];
  /** A tick that threw has left the world half changed. */
  #failure: RuleError | undefined;

  constructor(rules: Rules, from: Origin | Snapshot, options: SimulationOptions = {}) {
    this.rules = rules;
    this.tickRate = options.tickRate ?? DEFAULT_TICK_RATE;
    this.#profiler = options.profiler;
    this.content = options.content ?? new Content();
    const Ticking = ((USES_ONLINE && rules.online?.World) || TickWorld) as typeof TickWorld;
    this.#world = new Ticking(rules, this.tickRate, this.content, options);
    if (from instanceof Snapshot) this.restore(from);
    else this.startEvents = this.#start(from);
  }

  get world(): World & Outlook {
    return this.#world;
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.#world.number;
  }

  get players(): readonly number[] {
    return this.#world.players;
  }

  /** The bundles that the rules have loaded at a tick, as things stand. At `Infinity`, all that they have asked for. */
  bundlesAt(tick: number): string[] {
    return this.#world.bundlesAt(tick);
  }

  step(input: TickInput = {}): TickResult {
    const { leaves = [], joins = [], commands = [] } = input;
    if (this.#failure) {
      const problem = `The simulation stopped at tick ${this.#failure.tick}, in "${this.#failure.system}".`;
      fail('simulation-stopped', problem, 'Restore a snapshot, or start again.', { cause: this.#failure });
    }
    const world = this.#world;
    world.begin(++world.write(Clock).tick, input);
    for (const entity of world.all(JUST_TELEPORTED)) world.remove(entity, Teleported);
    for (const player of leaves) this.#setPresent(player, false);
    for (const player of joins) this.#setPresent(player, true);
    const outcomes = commands.map((sent) =>
      this.#run('Command', sent.name, () => runCommand(this.rules, world, sent), sent.player),
    );
    for (const system of this.rules.systems) {
      if (!system.groups.some((group) => world.isPaused(group)))
        this.#run('System', system.name, () => world.visit(system));
    }
    this.#drive(this.rules.systems);
    if (DEVELOPMENT) refuseUnstepped(world, this.rules.systems);
    world.finish();
    return { tick: world.number, outcomes, events: world.emitted };
  }

  /** Passing an earlier snapshot overwrites it, which spares the allocation. */
  snapshot(reuse?: Snapshot): Snapshot {
    return this.#world.snapshot(reuse);
  }

  restore(snapshot: Snapshot): void {
    this.#world.restore(snapshot);
    this.#world.begin(this.#world.get(Clock).tick, {});
    this.#failure = undefined;
  }

  /** An independent simulation in the same state, to run ahead and throw away. */
  fork(): Simulation {
    return new Simulation(this.rules, this.snapshot(), { tickRate: this.tickRate, content: this.content });
  }

  hash(): string {
    return this.#world.hash();
  }

  #start({ seed, setup, players }: Origin): EmittedEvent[] {
    const world = this.#world;
    const values = this.rules.setup.accept(
      setup,
      new Intake('setup', { strict: true, encoded: true, outdated: true }),
    );
    world.write(Streams).seed = seed;
    this.#run('Hook', 'entry scene', () => this.content.source.enter?.(world));
    this.#run('Hook', 'start', () => this.rules.start?.(world, values as never));
    for (const player of players) this.#setPresent(player, true);
    this.#drive([]);
    world.finish();
    return world.emitted;
  }

  /** Timers and animation run by themselves, unless they are among the `listed` systems, where they can be ordered and paused. */
  #drive(listed: readonly System[]): void {
    eachDriver(this.#world, (driver) => {
      if (!listed.some(({ run }) => run === driver.run))
        this.#run('System', driver.name, () => this.#world.visit(driver));
    });
  }

  #setPresent(player: number, present: boolean): void {
    const world = this.#world;
    const { players } = world;
    if (players.includes(player) === present) return;
    const hook = present ? 'join' : 'leave';
    const change = (): void => {
      const others = players.filter((other) => other !== player);
      world.write(Clock).players = present ? [...others, checkPlayer(player)].sort((a, b) => a - b) : others;
      world.forgetInputs();
      this.rules[hook]?.(world, player);
    };
    this.#run('Hook', hook, change, player);
  }

  #run<Result>(sort: string, name: string, work: () => Result, player?: number): Result {
    if (DEVELOPMENT) {
      this.#profiler?.begin(name);
      running.count++;
      running.system = name;
      running.tick = this.#world.number;
    }
    try {
      return this.#world.transact(work);
    } catch (thrown) {
      const origin = `${sort} "${name}"${player === undefined ? '' : ` of player ${player}`}`;
      throw (this.#failure = new RuleError(origin, name, this.#world.number, thrown));
    } finally {
      if (DEVELOPMENT) running.count--;
      if (DEVELOPMENT) this.#profiler?.end();
    }
  }
}

const JUST_TELEPORTED = [Teleported];
