// The best run, drawn beside this one. It is in the view's world, so it can't affect play.

import { lerp, Sprite, Transform2 } from 'tickwright';
import { content } from '#content';
import { Run, TRAIL } from '../rules/state.ts';
import type { App } from './app.ts';

/** A step longer than this, in pixels, is a return to a lantern. */
const LONGEST_STRIDE = 40;

export function openGhost({ frame, records }: App): void {
  const ghost = frame.spawn(
    Transform2,
    Sprite({ image: content.fox, pivot: { x: 0.5, y: 0 }, tint: '#b8f6ff98', visible: false }),
  );
  frame.eachFrame(() => {
    const { phase, ticks } = frame.game.get(Run);
    const trail = records.rival?.trail ?? [];
    // The fox is drawn between the last two ticks, and the first of them was noted as tick 0.
    const time = Math.max(0, ticks - 2 + frame.alpha) / TRAIL.every;
    const from = Math.floor(time) * TRAIL.stride;
    const sprite = frame.write(ghost, Sprite);
    sprite.visible = phase === 'running' && from + 2 * TRAIL.stride <= trail.length;
    if (!sprite.visible) return;

    const [x = 0, y = 0, pose = 0, nextX = 0, nextY = 0] = trail.slice(from, from + 2 * TRAIL.stride);
    const share = Math.hypot(nextX - x, nextY - y) > LONGEST_STRIDE ? 0 : time % 1;
    Object.assign(frame.write(ghost, Transform2), { x: lerp(x, nextX, share), y: lerp(y, nextY, share) });
    sprite.flipX = pose < 0;
    sprite.frame = pose < 0 ? ~pose : pose;
  });
}
