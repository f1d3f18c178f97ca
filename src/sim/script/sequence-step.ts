import { Intake, struct } from '../../core/schema/index.ts';
import type { Entity, Fields, Frozen, Inits, Values } from '../../core/schema/index.ts';
import { SLACK } from '../animation/index.ts';
import type { Tick } from '../schedule/index.ts';
import type { Run } from './run.ts';
import { checkHooks } from './scripted.ts';
import type { Behaviour, Given, Step } from './step.ts';

/** `args` is what the step was given. What it has to remember belongs in a component. */
export interface StepHooks<Args> {
  start?(tick: Tick, args: Args, entity: Entity): void;
  /**
   * Runs in each tick until it returns true. `dt` is the seconds that it has in this tick, and `time` is all that it
   * has had. Without it, the step takes no time.
   */
  update?(tick: Tick, args: Args, entity: Entity, dt: number, time: number): boolean;
  /** Runs when it is done, or has lost a `race`. */
  end?(tick: Tick, args: Args, entity: Entity): void;
}

/** Declares a step of the game's own, for any sequence. Arguments given as a function are worked out for each hook. */
export function sequenceStep<F extends Fields>(
  name: string,
  fields: F,
  hooks: StepHooks<Frozen<Values<NoInfer<F>>>>,
): <Self = unknown>(args?: Given<Self, Inits<F>>) => Step<Self> {
  checkHooks(name, hooks, ['start', 'update', 'end']);
  const schema = struct(fields);
  const accept = (args: unknown) => schema.accept(args, new Intake(name)) as Frozen<Values<F>>;

  return (given = {} as Inits<F>): Behaviour => {
    const fixed = typeof given === 'function' ? undefined : accept(given);
    const argsOf = (run: Run) => fixed ?? accept(run.resolve(given));
    return {
      kind: `step ${name}`,
      given: fixed && schema.encode(fixed as Values<F>),
      begin: (run) => hooks.start?.(run.tick, argsOf(run), run.entity),
      advance(run, node) {
        const start = run.startOf(node);
        if (!hooks.update) return start;
        const { tick, entity, now } = run;
        if (now - start < SLACK) return undefined;
        return hooks.update(tick, argsOf(run), entity, now - start, now - run.placeOf(node)!.since)
          ? now
          : undefined;
      },
      end: (run) => hooks.end?.(run.tick, argsOf(run), run.entity),
    };
  };
}
