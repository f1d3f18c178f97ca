import type { Component, EventKind, Resource } from '../../core/ecs/index.ts';
import type { Entity, Fields, Frozen, Values } from '../../core/schema/index.ts';
import type { Command } from '../input/index.ts';
import type { Tick } from '../schedule/index.ts';
import { branch, race, repeat, together } from './flow.ts';
import { move, tween, type MoveStep, type TweenStep } from './moves.ts';
import type { Callback, Given, Step, StepList } from './step.ts';
import { call, command, label, on, onAny, until, wait } from './waits.ts';

/** It returns false to go on waiting. */
type Handler<E extends Fields, Self, More extends unknown[] = []> = (
  tick: Tick,
  data: Frozen<Values<E>>,
  self: Self,
  entity: Entity,
  ...more: More
) => boolean | void;

/**
 * The engine's steps, for a sequence whose fields include `Self`. What they make is a plain `Step`, since its callbacks
 * have been checked. So a helper that asks for fewer fields serves any sequence that has them.
 */
export interface Steps<Self = unknown> {
  readonly wait: (seconds: Given<Self, number>) => Step;
  /** Asks on arrival, and then in each tick. */
  readonly until: (test: Callback<Self, boolean>) => Step;
  /** Runs code, and takes no time. */
  readonly call: (work: Callback<Self, unknown>) => Step;
  /** Moves a `Transform2` or a `Transform3`. */
  readonly move: (move: Given<Self, MoveStep>) => Step;
  readonly tween: <F extends Fields>(
    kind: Component<F> | Resource<F>,
    change: Given<Self, TweenStep<NoInfer<F>>>,
  ) => Step;
  /** Takes one of two lists by a test, or one of several by its name. */
  readonly branch: {
    (test: Callback<Self, boolean>, steps: StepList<Self>, otherwise?: StepList<Self>): Step;
    <Name extends string>(
      choose: Callback<Self, Name>,
      cases: { readonly [Case in NoInfer<Name>]: StepList<Self> },
    ): Step;
  };
  /** Runs its arguments side by side, until all have ended. */
  readonly together: (...lanes: StepList<Self>[]) => Step;
  /** Runs its arguments side by side, until one has ended. */
  readonly race: (...lanes: StepList<Self>[]) => Step;
  /** For ever, a number of times, or while a test holds. A function is asked before each pass. */
  readonly repeat: {
    (steps: StepList<Self>): Step;
    (limit: number | Callback<Self, boolean | number>, steps: StepList<Self>): Step;
  };
  /** Waits for a player's command that its own handler doesn't refuse. */
  readonly command: <E extends Fields>(
    command: Command<E>,
    handler?: Handler<E, Self, [player: number]>,
  ) => Step;
  /** Waits for an event that names the entity in a field. One with no such fields is heard by all. */
  readonly on: <E extends Fields>(event: EventKind<E>, handler?: Handler<E, Self>) => Step;
  /** Waits for an event, whoever it names. */
  readonly onAny: <E extends Fields>(event: EventKind<E>, handler?: Handler<E, Self>) => Step;
  /** Sets the sequence's `label`, and holds a position to its part of the list through any edit. */
  readonly label: (name: string) => Step;
}

export const STEPS: Readonly<Record<keyof Steps, unknown>> = {
  wait,
  until,
  call,
  move,
  tween,
  branch,
  together,
  race,
  repeat,
  command,
  on,
  onAny,
  label,
};
