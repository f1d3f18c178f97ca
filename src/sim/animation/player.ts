import { clamp } from '../../core/math/index.ts';
import {
  boolean,
  entity,
  list,
  number,
  optional,
  string,
  struct,
  type Frozen,
  type Values,
} from '../../core/schema/index.ts';
import { playheadFields, progressFields, wrapped } from './playhead.ts';

const blendField = () => list(struct({ clip: string(), x: number(), y: number() }));

/** What an `Animator` and an `AnimationLayer` share. Lists change only when a fade or a layer begins or ends. */
export const playerFields = () => ({
  clip: string('', { about: "One of the model's clips. Changing it starts a cross-fade." }),
  /** Plays while `clip` is empty: clips at points on a line or a plane, mixed by where `x` and `y` lie. */
  blend: blendField(),
  x: number(),
  y: number(),
  ...playheadFields(),
  loop: boolean(true),
  fade: number(0.2, { min: 0, unit: 's', about: 'How long a change of clip takes.' }),
  weight: number(1, { min: 0, max: 1 }),
  /** The engine's record of the latest tick. */
  last: struct({
    ...progressFields(),
    /** -1 until one has run. */
    tick: number(-1),
    /** Null until it begins. */
    clip: optional(string()),
    loop: boolean(),
    time: number(),
    x: number(),
    y: number(),
    weight: number(),
    /** How far each of those four moved, which lets the view draw between ticks. */
    timeStep: number(),
    xStep: number(),
    yStep: number(),
    weightStep: number(),
    /** How fast `time` goes, in a second. */
    rate: number(),
    /** Seconds in the cross-fade, or 0 for none, and those that have passed. */
    fade: number(),
    faded: number(),
    /** How many of those the latest tick added. */
    fadeStep: number(),
    /** What is fading out, as it was when the fade began. `share` is the weight that it then had. */
    fading: list(
      struct({
        clip: string(),
        blend: blendField(),
        x: number(),
        y: number(),
        time: number(),
        rate: number(),
        loop: boolean(),
        share: number(),
      }),
    ),
    /** Of an `Animator`: its layers from the bottom up, among which some may have gone. */
    layers: list(entity()),
  }),
});

export type Player = Values<ReturnType<typeof playerFields>>;
export type Outgoing = Frozen<Player['last']['fading'][number]>;

/** How much is left of what fades out, from 1 to 0. */
export function remaining(fade: number, faded: number): number {
  return fade > 0 ? clamp(1 - faded / fade, 0, 1) : 0;
}

/** A time within the cycle, from one that has run on. */
export function settle(time: number, cycle: number, loop: boolean): number {
  return loop ? wrapped(time, cycle) : clamp(time, 0, cycle);
}
