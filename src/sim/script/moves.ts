// The steps that move fields.
import type { Component, Kind, Resource } from '../../core/ecs/index.ts';
import { checkOptions, fail } from '../../core/errors/index.ts';
import { clamp, Vec3 } from '../../core/math/index.ts';
import type { Bag, Entity, Fields } from '../../core/schema/index.ts';
import {
  anchored,
  checkSeconds,
  motionOf,
  showMotion,
  type Change,
  type EasingName,
} from '../timers/index.ts';
import { Transform2, Transform3 } from '../transform/index.ts';
import type { Run } from './run.ts';
import type { Behaviour, Given } from './step.ts';
import { endAfter } from './waits.ts';

/** What a sequence's `tween` changes, and over how long. */
export interface TweenStep<F extends Fields = Fields> extends Change<F> {
  readonly seconds: number;
  /** By default, the entity that has the sequence. */
  readonly target?: Entity | null;
}

/** A sequence's move. Give `to` or `by`, and `seconds` or `speed`. */
export interface MoveStep {
  /** In its parent's space. An axis that is left out stays as it is. */
  readonly to?: Readonly<Partial<Vec3>>;
  readonly by?: Readonly<Partial<Vec3>>;
  readonly seconds?: number;
  /** Units in a second, on average. */
  readonly speed?: number;
  readonly easing?: EasingName;
  /** By default, the entity that has the sequence. */
  readonly target?: Entity | null;
}

const TWEEN_OPTIONS = ['to', 'from', 'by', 'seconds', 'easing', 'shortest', 'target'];
const MOVE_OPTIONS = ['to', 'by', 'seconds', 'speed', 'easing', 'target'];

/** `plan` says what to change, once the step is reached. With no kind, the target has gone and the step is passed over. */
function moving(kind: string, given: unknown, plan: (run: Run) => [Kind | undefined, TweenStep]): Behaviour {
  return {
    kind,
    given,
    begin(run, node) {
      const { tick } = run;
      const [moved, change] = plan(run);
      if (!moved) return;
      const { seconds, target = run.entity } = change;
      const fields: Bag =
        moved.role === 'resource' ? tick.get(moved as Resource) : tick.get(target!, moved as Component);
      const motion = anchored(motionOf(moved, change), moved, fields);
      run.update(node, { value: checkSeconds(`A ${kind}`, seconds), target, motion });
    },
    advance(run, node, isNew) {
      const { since, value: seconds, target, motion } = run.placeOf(node)!;
      const ended = endAfter(run, node, seconds);
      const share = ended === undefined ? clamp((run.now - since) / seconds, 0, 1) : 1;
      const before = isNew ? 0 : clamp((run.before - since) / seconds, 0, 1);
      return motion && showMotion(run.tick, target, motion, share, before) ? ended : run.startOf(node);
    },
  };
}

export function tween(kind: Kind, given: Given<never, TweenStep>): Behaviour {
  // A mistake in a plain change shows when the rules load, and not when play gets this far.
  if (typeof given !== 'function') motionOf(kind, checkTween(given));
  return moving(`tween of ${kind?.name}`, given, (run) => {
    const change = checkTween(run.resolve(given));
    const { target = run.entity } = change;
    return [kind.role === 'resource' || run.tick.isAlive(target) ? kind : undefined, change];
  });
}

export function move(given: Given<never, MoveStep>): Behaviour {
  if (typeof given !== 'function') checkMove(given);
  return moving('move', given, (run) => {
    const { tick } = run;
    const { to, by, seconds, speed, easing, target = run.entity } = checkMove(run.resolve(given));
    if (!tick.isAlive(target)) return [undefined, { seconds: 0 }];
    const kind = (tick.has(target, Transform3) ? Transform3 : Transform2) as Kind as Component;
    const at = tick.get(target, kind) as Partial<Vec3>;
    const goal: Partial<Vec3> = {};
    const way = Vec3.create();
    for (const axis of ['x', 'y', 'z'] as const) {
      const value = (to ?? by)![axis];
      // A point in space serves on the plane too.
      if (value === undefined || at[axis] === undefined) continue;
      goal[axis] = value;
      way[axis] = to ? value - at[axis] : value;
    }
    return [
      kind,
      { [to ? 'to' : 'by']: goal, seconds: seconds ?? Vec3.length(way) / speed!, easing, target },
    ];
  });
}

function checkTween(step: TweenStep): TweenStep {
  checkOptions('sequence-invalid', 'A tween step', step, TWEEN_OPTIONS);
  return step;
}

function checkMove(step: MoveStep): MoveStep {
  checkOptions('sequence-invalid', 'A move', step, MOVE_OPTIONS);
  const { to, by, seconds, speed } = step ?? {};
  if (!to === !by) fail('sequence-invalid', 'A move needs one goal.', 'Give `to` or `by`.');
  if ((seconds === undefined) === (speed === undefined) || (speed !== undefined && !(speed > 0)))
    fail('sequence-invalid', 'A move needs one pace.', 'Give `seconds`, or a `speed` above 0.');
  return step;
}
