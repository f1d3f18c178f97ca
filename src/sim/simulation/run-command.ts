import { describeEntity } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import { Intake, type Entity, type Fields, type Inits } from '../../core/schema/index.ts';
import { refuse, type Command, type Outcome, type Refusal, type SentCommand } from '../input/index.ts';
import type { Outlook, Tick } from '../schedule/index.ts';
import type { Rules } from './rules.ts';

class ArgumentIntake extends Intake {
  readonly entities: Entity[] = [];

  override entity(handle: number): number {
    this.entities.push(handle as Entity);
    return handle;
  }
}

export function commandNamed({ commands }: Rules, name: string): Command {
  const command = commands.get(name);
  if (command) return command;
  const remedy = suggest(name, [...commands.keys()]);
  const hint = remedy.startsWith('Did') ? remedy : 'List it in rules({ commands }).';
  return fail('command-unknown', `The rules have no command "${name}".`, hint);
}

type Unfit = Refusal<'player-absent' | 'entity-stale', undefined>;

function unfitness(world: Outlook, { entities }: ArgumentIntake, player: number): Unfit | undefined {
  if (!world.players.includes(player)) return refuse('player-absent', 'That player has not joined.');
  // A target can die between the click and the tick, which is no fault of the sender or the rules.
  const stale = entities.find((entity) => !world.isAlive(entity));
  if (stale === undefined) return undefined;
  return refuse('entity-stale', `Entity ${describeEntity(stale)} is no longer alive.`);
}

/**
 * Why a command would be refused in the world as it stands, or undefined if it wouldn't. It runs the command's own
 * `check`, and changes nothing. Bad arguments throw, as they do when it is sent.
 */
export function whyRefused<F extends Fields, Foreseen extends Refusal>(
  world: Outlook,
  command: Command<F, string, Foreseen>,
  args?: Inits<F>,
  player = 0,
): Foreseen | Unfit | undefined {
  const intake = new ArgumentIntake(command.name, { strict: true });
  const values = command.schema.accept(args ?? {}, intake);
  return unfitness(world, intake, player) ?? (command.check?.(world, values as never, player) || undefined);
}

export function runCommand(rules: Rules, tick: Tick, { name, player, args }: SentCommand): Outcome {
  const command = commandNamed(rules, name);
  const intake = new ArgumentIntake(name, { strict: true, encoded: true, outdated: true });
  const values = command.schema.accept(args, intake);
  const refusal = unfitness(tick, intake, player) ?? command.check?.(tick, values, player);
  if (refusal) return { ok: false, reason: refusal.reason, message: refusal.message };
  const reason = command.handle(tick, values, player);
  if (typeof reason === 'string') {
    const message = `"${name}" from player ${player} was refused at tick ${tick.number}: ${reason}.`;
    return { ok: false, reason, message };
  }
  command.onAccepted?.(tick, values, player);
  return { ok: true };
}
