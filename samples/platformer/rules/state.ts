// What the rules share, and what they tell the view.

import {
  blob,
  boolean,
  component,
  entity,
  event,
  integer,
  number,
  oneOf,
  resource,
  tag,
  vec2,
} from 'tickwright';

export const Run = resource('Run', {
  level: integer(),
  /** The clock waits for the first press. */
  phase: oneOf(['ready', 'running', 'finished']),
  ticks: integer(),
  berries: integer(),
  allBerries: integer(),
  falls: integer(),
});

/** Its origin is between its feet. */
export const Fox = component('Fox', { checkpoint: vec2() });

/** It hurts the fox, unless the fox comes down on it and it has no spines. */
export const Foe = component('Foe', { spiny: boolean() });

/** The fox can't be steered or hurt. */
export const Helpless = tag('Helpless');

/** A step every few ticks, for the first three minutes: x, y, and the sprite's frame, whose bits are inverted to face left. */
export const TRAIL = { every: 3, stride: 3, steps: 3600 };
export const Trail = resource('Trail', { steps: blob(Int16Array, TRAIL.steps * TRAIL.stride) });

export const Began = event('Began', {});
export const Finished = event('Finished', {});
/** It is meant for the gate that it names. */
export const Opened = event('Opened', { gate: entity() });

/** Something that the view may answer with a sound, sparks or a shake. */
export const Happened = event('Happened', {
  what: oneOf([
    'berry',
    'stomp',
    'spring',
    'hurt',
    'return',
    'lantern',
    'bell',
    'button',
    'tick',
    'slam',
    'crumble',
  ]),
  x: number(),
  y: number(),
});
