import { component, write, type Component } from '../../core/ecs/index.ts';
import { checkOptions } from '../../core/errors/index.ts';
import { boolean, number, type Entity } from '../../core/schema/index.ts';
import { SLACK } from '../animation/index.ts';
import { checkImmediate, checkLaps, checkSeconds } from './checks.ts';
import type { Tick } from '../schedule/index.ts';
import { counted } from './run-timers.ts';
import { dtOf, type Timed } from './time-scale.ts';

/** How long a `timer` lasts, and what it does then. It runs out in the first tick that reaches its end. */
export interface TimerDefinition<In extends Timed = Tick> {
  /** The default of the component's `seconds`. */
  readonly seconds: number;
  /** The default of its `loop`. Unset, it runs out once and removes itself. */
  readonly loop?: boolean;
  /** Runs each time that it runs out. For a timer of the view's, declare the first argument as a `Frame`. */
  run?(world: In, entity: Entity): void;
}

const timerFields = (seconds: number, loop: boolean) => ({
  seconds: number(seconds, { min: 0, unit: 's' }),
  time: number(0, { unit: 's', about: 'How much of it has passed.' }),
  loop: boolean(loop),
});

/** What `timer` declares: a component that counts its entity's time. */
export type Timer = Component<ReturnType<typeof timerFields>>;

/** Declares a component that counts time on the entity that has it. Add it to start, and remove it to cancel. */
export function timer<In extends Timed = Tick>(name: string, definition: TimerDefinition<In>): Timer {
  const subject = `The timer "${name}"`;
  checkOptions('time-invalid', subject, definition, ['seconds', 'loop', 'run']);
  checkImmediate(subject, definition?.run);
  const kind = component(
    name,
    timerFields(checkSeconds(subject, definition?.seconds), definition.loop ?? false),
  );
  const terms = [write(kind)] as const;

  return counted(kind, (world) =>
    world.each(terms, (own, entity) => {
      const step = dtOf(world, entity);
      if (step === 0) return;
      own.time += step;
      if (own.loop) checkLaps(subject, own.time / checkSeconds(subject, own.seconds));
      // `run` may remove the timer, or start it afresh.
      while (own.time > 0 && own.time >= checkSeconds(subject, own.seconds) - SLACK) {
        // What is left over is kept, so that a loop doesn't drift.
        if (own.loop) own.time = Math.max(own.time - own.seconds, 0);
        else world.remove(entity, kind);
        definition.run?.(world as In, entity);
        if (!world.has(entity, kind)) return;
      }
    }),
  );
}
