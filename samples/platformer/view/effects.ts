// Squash and stretch, dust, sparks and shakes. Any of it can go without a change to play.

import {
  Character2,
  having,
  Jumped,
  Landed,
  number,
  resource,
  timer,
  Transform2,
  tween,
  type ColorInit,
} from 'tickwright';
import { burst, shakeCamera, type Frame } from 'tickwright/view';
import { content } from '#content';
import { Berry } from '../rules/props.ts';
import { Fox, Happened } from '../rules/state.ts';
import type { Happening } from '../rules/tell.ts';

const { dust, sparks, rubble, confetti } = content.effects;
/** Over the fox and the ground. */
const LAYER = 4;

interface Answer {
  readonly effect?: typeof dust;
  readonly tint?: ColorInit;
  readonly shake?: number;
  readonly stretch?: number;
}

const ANSWERS: Partial<Record<Happening, Answer>> = {
  berry: { effect: sparks, tint: '#ffa3a8' },
  stomp: { effect: sparks, shake: 0.012, stretch: 1.3 },
  spring: { effect: dust, stretch: 1.55 },
  hurt: { effect: sparks, tint: '#ffab4f', shake: 0.03, stretch: 0.75 },
  return: { effect: sparks, tint: '#9ff0ff', stretch: 1.5 },
  lantern: { effect: sparks, tint: '#ffe27a' },
  bell: { effect: confetti },
  slam: { effect: rubble, shake: 0.012 },
  crumble: { effect: rubble },
};

/** The fox's height, as a multiple. It gets as much thinner as it gets taller. */
const Stretch = resource('Stretch', { tall: number(1) });

const Footfall = timer('Footfall', {
  seconds: 0.21,
  loop: true,
  run(frame: Frame) {
    const { grounded, velocity } = frame.game.get(frame.game.one([Fox]), Character2);
    if (grounded && Math.abs(velocity.x) > 80 && !frame.paused) raiseDust(frame, 0.35);
  },
});

function raiseDust(frame: Frame, amount: number): void {
  const { x, y } = frame.game.get(frame.game.one([Fox]), Transform2);
  burst(frame, dust, { x, y: y + 1, amount });
}

function stretch(frame: Frame, tall: number): void {
  tween(frame, Stretch, { from: { tall }, to: { tall: 1 }, seconds: 0.28, easing: 'outBack' });
}

export function openEffects(frame: Frame): void {
  frame.spawn(Footfall);
  frame.subscribe(Jumped, () => {
    stretch(frame, 1.35);
    raiseDust(frame, 0.7);
  });
  frame.subscribe(Landed, ({ entity, speed }) => {
    if (!frame.game.has(entity, Fox) || speed < 60) return;
    stretch(frame, Math.max(0.62, 1 - speed / 850));
    raiseDust(frame, speed / 220);
  });
  frame.subscribe(Happened, ({ what, x, y }) => {
    const { effect, tint = '#fff', shake, stretch: tall } = ANSWERS[what] ?? {};
    const isNear = Math.abs(x - frame.game.get(frame.game.one([Fox]), Transform2).x) < 140;
    if (effect) burst(frame, effect, { x, y, tint, layer: LAYER });
    if (shake && isNear) shakeCamera(frame, { strength: shake, seconds: 0.25 });
    if (tall) stretch(frame, tall);
  });
  frame.eachFrame(() => {
    // Neighbours bob a little apart, so a row of them ripples.
    frame.game.each([having(Berry), Transform2], ({ x }, berry) =>
      frame.override(berry, { offset: { y: 1.5 * Math.sin(5 * frame.time - x / 20) } }),
    );
    const { tall } = frame.get(Stretch);
    frame.override(frame.game.one([Fox]), { scale: { x: 1 / tall, y: tall } });
  });
}
