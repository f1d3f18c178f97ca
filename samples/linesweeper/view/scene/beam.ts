// The beam that sweeps full rows, and all else that gives off sparks.

import { Shape, Transform2, type AssetHandle, type Reading } from 'tickwright';
import { burst, type BurstOptions } from 'tickwright/view';
import { content } from '#content';
import { cellsOf } from '../../rules/pieces.ts';
import { SWEEP_TICKS } from '../../rules/round.ts';
import { Dropped, Ended, LevelledUp, Round, Scored, Well } from '../../rules/state.ts';
import { fullRows, HEIGHT, kindOf, WIDTH } from '../../rules/well.ts';
import type { App } from '../app.ts';
import { GLASS } from '../../shared/palette.ts';
import { LAYER } from './layers.ts';

/** How many columns the beam has passed. It leaves the well a little before the rows settle. */
export function beamFront({ phase, wait }: Reading<typeof Round>): number {
  return phase === 'sweeping' ? Math.min(WIDTH, (1 - wait / SWEEP_TICKS) * WIDTH * 1.4 - 1) : 0;
}

/** Four lines, a T-spin that sweeps, or an empty well. */
export const isBig = (sweep: { rows: readonly number[]; spin: string; cleanSweep: boolean }): boolean =>
  sweep.rows.length === 4 || sweep.cleanSweep || (sweep.spin === 'full' && sweep.rows.length > 0);

export function openBeam(app: App): void {
  const { frame } = app;
  const { effects } = content;
  const spark = (effect: AssetHandle<'emitter'>, options: BurstOptions): void => {
    if (!app.calm) burst(frame, effect, { layer: LAYER.sparks, ...options });
  };
  const flood = (effect: AssetHandle<'emitter'>, y: number): void =>
    spark(effect, { x: WIDTH / 2, y, layer: LAYER.blaze });
  const rays = Array.from({ length: 4 }, () =>
    frame.spawn(
      Transform2,
      Shape({
        height: 0.7,
        cornerRadius: 0.35,
        pivot: { x: 0, y: 0.5 },
        fill: '#ffdf9e',
        blend: 'add',
        layer: LAYER.sparks,
      }),
    ),
  );
  let shattered = 0;

  frame.subscribe(Dropped, ({ piece, rows }) => {
    if (rows === 0) return;
    for (const [x, y] of cellsOf(piece)) spark(effects.splash, { x: x + 0.5, y, tint: GLASS[piece.kind] });
  });
  frame.subscribe(Scored, (sweep) => {
    shattered = 0;
    if (isBig(sweep)) flood(effects.blaze, sweep.rows[0]! + sweep.rows.length / 2);
  });
  frame.subscribe(LevelledUp, () => flood(effects.rise, 0));
  frame.subscribe(Ended, ({ won }) => won && flood(effects.blaze, HEIGHT / 2));

  frame.eachFrame(() => {
    const round = frame.game.get(Round);
    const { grid } = frame.game.get(Well);
    const front = beamFront(round);
    const rows = front > 0 && app.wellShows ? fullRows(grid) : [];
    rays.forEach((ray, i) => {
      const shape = frame.write(ray, Shape);
      shape.visible = i < rows.length;
      if (!shape.visible) return;
      shape.width = front;
      shape.fill.a = 0.7 * (round.wait / SWEEP_TICKS) ** 1.5;
      frame.write(ray, Transform2).y = rows[i]! + 0.5;
    });
    for (; rows.length > 0 && shattered < front; shattered++) {
      for (const y of rows) {
        const tint = GLASS[kindOf(grid[y * WIDTH + shattered]!)];
        spark(effects.shatter, { x: shattered + 0.5, y: y + 0.5, tint });
      }
    }
  });
}
