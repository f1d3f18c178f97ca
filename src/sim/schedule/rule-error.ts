import { culpritOf, describeEntity } from '../../core/ecs/index.ts';
import { messageOf, TickwrightError } from '../../core/errors/index.ts';
import type { Entity } from '../../core/schema/index.ts';

/** An exception from a game's rules, with where it happened. An engine error keeps its code. */
export class RuleError extends TickwrightError {
  /** The system, command or hook that was running. */
  readonly system: string;
  readonly tick: number;
  /** The entity that a query was visiting. */
  readonly entity: Entity | undefined;

  /** `origin` starts the message, as in `System "steer"`. */
  constructor(origin: string, system: string, tick: number, cause: unknown) {
    const entity = culpritOf(cause);
    const where = `${origin} failed at tick ${tick}${entity === undefined ? '' : ` on entity ${describeEntity(entity)}`}`;
    const { code, problem, remedy } =
      cause instanceof TickwrightError
        ? cause
        : {
            code: 'rule-threw',
            problem: `${messageOf(cause).replace(/\.$/, '')}.`,
            remedy: remedyFor(cause),
          };
    super(code, `${where}: ${problem}`, remedy, { cause });
    this.system = system;
    this.tick = tick;
    this.entity = entity;
  }
}

/** Engines word it differently when a frozen value is changed. */
function remedyFor(cause: unknown): string {
  return cause instanceof TypeError &&
    /read.?only|not extensible|non-configurable|delete property/i.test(cause.message)
    ? 'A nested value can be changed only through write(…), and in the same system. Change a copy(…) of any other.'
    : 'Mend the code that threw.';
}
