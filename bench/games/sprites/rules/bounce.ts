import { component, number, system, Transform2, write } from 'tickwright';
import { SIZE } from './motion.ts';

export const Drift = component('Drift', { vx: number(), vy: number(), spin: number() });

export const bounce = system('bounce', [write(Transform2), write(Drift)], (_, at, drift) => {
  at.x += drift.vx;
  at.y += drift.vy;
  at.rotation += drift.spin;
  if (at.x < 0 || at.x > SIZE) drift.vx = -drift.vx;
  if (at.y < 0 || at.y > SIZE) drift.vy = -drift.vy;
});
