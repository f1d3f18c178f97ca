import { USES_ONLINE } from '#mode';
import { kindsSoFar, type KindFinder } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { StructSchema, type Fields, type Frozen, type Values } from '../../core/schema/index.ts';
import type { OnlineRules } from '../authority/index.ts';
import { actions, type Actions, type ActionSpec, type Command } from '../input/index.ts';
import { DEFAULT_STAGES, schedule, type System, type Systems, type Tick } from '../schedule/index.ts';
import type { Invariant } from './invariant.ts';

/** All of a game's rules. Every part is optional. */
export interface RulesDefinition<Spec extends ActionSpec, Setup extends Fields> {
  /** From `actions(…)`: what `tick.input` can read. */
  readonly actions?: Actions<Spec>;
  /** What a host may choose when it starts the game, such as a level or a difficulty. */
  readonly setup?: Setup;
  /** Runs once, before any player joins. */
  start?(tick: Tick, setup: Frozen<Values<Setup>>): void;
  /** Runs for each starting player after `start`, and for a later one at the start of a tick. */
  join?(tick: Tick, player: number): void;
  /** Runs at the start of a tick, before its joins. */
  leave?(tick: Tick, player: number): void;
  /** Those that players may send. They run before the tick's systems. */
  readonly commands?: readonly Command[];
  /** The order of stages. The default is early, update, late. */
  readonly stages?: readonly string[];
  /** They run by stage, and within a stage in this order. */
  readonly systems?: Systems;
  /** The names of the layers that colliders can be on, besides `default`. */
  readonly layers?: readonly string[];
  /** From `online(…)`: what clients are told. */
  readonly online?: OnlineRules;
  /** What `check` and `fuzz` test after every tick. */
  readonly invariants?: readonly Invariant[];
}

/** What `rules` declares, and `rules/index.ts` exports by default. */
export interface Rules<Spec extends ActionSpec = ActionSpec, Setup extends Fields = Fields> {
  readonly start?: (tick: Tick, setup: never) => void;
  readonly join?: (tick: Tick, player: number) => void;
  readonly leave?: (tick: Tick, player: number) => void;
  readonly actions: Actions<Spec>;
  readonly setup: StructSchema<Setup, unknown>;
  readonly commands: ReadonlyMap<string, Command>;
  /** In the order that they run. */
  readonly systems: readonly System[];
  readonly groups: readonly string[];
  readonly layers?: readonly string[];
  readonly online?: OnlineRules;
  /** For tools. In a shipped game, its items are undefined. */
  readonly invariants?: readonly Invariant[];
  readonly findKind: KindFinder;
}

function completed(online: OnlineRules, systems: readonly System[]): OnlineRules {
  if (online.completed) return online.completed(systems);
  return fail('online-invalid', "The rules' `online` is a plain object.", 'Write online: online({ … }).');
}

/**
 * Declares a game's rules, the default export of `rules/index.ts`. Each tick runs leaves, joins, commands and then
 * systems.
 */
export function rules<Spec extends ActionSpec = {}, Setup extends Fields = {}>(
  definition: RulesDefinition<Spec, Setup>,
): Rules<Spec, Setup> {
  const commands = new Map<string, Command>();
  for (const command of definition.commands ?? []) {
    if (commands.has(command.name))
      fail('name-taken', `Two commands are named "${command.name}".`, 'Rename one.');
    commands.set(command.name, command);
  }
  const systems = schedule(definition.systems ?? [], definition.stages ?? DEFAULT_STAGES);
  return {
    ...definition,
    actions: definition.actions ?? actions({} as Spec),
    setup: new StructSchema(definition.setup ?? ({} as Setup)),
    ...(USES_ONLINE && definition.online && { online: completed(definition.online, systems) }),
    commands,
    systems,
    groups: [...new Set(systems.flatMap((system) => system.groups))],
    findKind: kindsSoFar(
      systems.flatMap(({ terms = [] }) =>
        terms.map((term) => (term && 'access' in term ? term.component : term)),
      ),
    ),
  };
}
