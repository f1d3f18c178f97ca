import { describeEntity } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import { Intake, type Entity } from '../../core/schema/index.ts';
import type { Command, Outcome, SentCommand } from '../input/index.ts';
import type { Tick } from '../schedule/index.ts';
import type { Rules } from './rules.ts';

class ArgumentIntake extends Intake {
  readonly entities: Entity[] = [];

  override entity(handle: number): number {
    this.entities.push(handle as Entity);
    return handle;
  }
}

export function commandNamed({ commands }: Rules, name: string): Command {
  const remedy = commands.size > 0 ? suggest(name, [...commands.keys()]) : '';
  const hint = remedy.startsWith('Did') ? remedy : 'List it in rules({ commands }).';
  return commands.get(name) ?? fail('command-unknown', `The rules have no command "${name}".`, hint);
}

export function runCommand(rules: Rules, tick: Tick, { name, player, args }: SentCommand): Outcome {
  const command = commandNamed(rules, name);
  const intake = new ArgumentIntake(name, { strict: true, encoded: true, outdated: true });
  const values = command.schema.accept(args, intake);
  const refuse = (reason: string, why: string): Outcome => {
    return {
      ok: false,
      reason,
      message: `"${name}" from player ${player} was refused at tick ${tick.number}: ${why}.`,
    };
  };
  if (!tick.players.includes(player)) return refuse('player-absent', 'that player has not joined');
  // A target can die between the click and the tick, which is no fault of the sender or the rules.
  const stale = intake.entities.find((entity) => !tick.isAlive(entity));
  if (stale !== undefined)
    return refuse('entity-stale', `entity ${describeEntity(stale)} is no longer alive`);
  const reason = command.handle(tick, values, player);
  if (typeof reason === 'string') return refuse(reason, reason);
  command.onAccepted?.(tick, values, player);
  return { ok: true };
}
