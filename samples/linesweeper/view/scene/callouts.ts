// Words over the well: the count, and what a sweep was worth. A screen reader is told them too.

import { clamp, Color, Text, Transform2 } from 'tickwright';
import { Counted, LevelledUp, Scored, Well } from '../../rules/state.ts';
import { stackHeight, WIDTH } from '../../rules/well.ts';
import type { App } from '../app.ts';
import { FOAM, INK, LAMP, MINT } from '../../shared/palette.ts';
import { isBig } from './beam.ts';
import { LAYER } from './layers.ts';

const FADE_SECONDS = 0.2;
const LOOK = { weight: 700, align: 'center', width: WIDTH, outline: INK, outlineWidth: 0.08 } as const;

export function openCallouts(app: App): void {
  const { frame, t, ui } = app;
  const count = callout(app, 0.5);
  const newLevel = callout(app, 1.6);
  const [above, feat, below] = [callout(app, 1.2), callout(app, 1.2), callout(app, 1.2)];

  frame.subscribe(Counted, ({ left }) => count(left > 0 ? `${left}` : '', 12.5, 4, LAMP));
  frame.subscribe(LevelledUp, ({ level }) => {
    newLevel(t('call.level', { level }), 16, 1.2, MINT);
    ui.announce(t('call.level', { level }));
  });
  frame.subscribe(Scored, (sweep) => {
    const { rows, spin, combo, backToBack, cleanSweep, points } = sweep;
    const name = cleanSweep ? t('call.cleanSweep') : t(`call.${spin}`, { lines: rows.length });
    const runs = [backToBack && t('call.backToBack'), combo > 0 && t('call.combo', { combo })].filter(
      Boolean,
    );
    // Clear of the stack, where there is room.
    const y = clamp(stackHeight(frame.game.get(Well).grid) + 2.5, 6, 13);
    above(runs.join(' · '), y + 1.2, 0.62, MINT);
    feat(name, y, isBig(sweep) ? 1.1 : 0.85, isBig(sweep) ? LAMP : FOAM);
    below(t('call.points', { points }), y - 1.15, 0.7, FOAM);
    ui.announce([name, ...runs].join(', '));
  });
}

/** One line that pops up, drifts and fades. Calling it again takes the last words' place. */
function callout(
  app: App,
  seconds: number,
): (text: string, y: number, size: number, color: `#${string}`) => void {
  const { frame } = app;
  const entity = frame.spawn(Transform2({ x: WIDTH / 2 }), Text({ ...LOOK, layer: LAYER.words }));
  let age = Infinity;

  frame.eachFrame(() => {
    if (age === Infinity) return;
    age += frame.dt;
    const text = frame.write(entity, Text);
    text.visible = age < seconds && app.wellShows;
    if (!text.visible) return void (age = Infinity);
    text.color.a = text.outline.a = Math.min(1, (seconds - age) / FADE_SECONDS);
    const at = frame.write(entity, Transform2);
    at.scaleX = at.scaleY = app.calm ? 1 : 1 + 0.35 * Math.exp(-age * 18);
    if (!app.calm) at.y += 0.5 * frame.dt;
  });

  return (text, y, size, color) => {
    Object.assign(frame.write(entity, Text), { text, size, color: Color.parse(color) });
    frame.write(entity, Transform2).y = y;
    age = 0;
  };
}
