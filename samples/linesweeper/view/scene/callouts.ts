// Words over the well: the count, and what a sweep was worth. A screen reader is told them too.

import { Color, Text, Transform2, type Entity } from 'tickwright';
import { Counted, LevelledUp, Scored } from '../../rules/state.ts';
import { WIDTH } from '../../rules/well.ts';
import type { App } from '../app.ts';
import { FOAM, INK, LAMP, MINT } from '../palette.ts';
import { isBig } from './beam.ts';
import { LAYER } from './layers.ts';

interface Callout {
  readonly y: number;
  readonly size: number;
  readonly color: string;
  readonly seconds?: number;
}

export function openCallouts(app: App): void {
  const { frame, t, ui } = app;
  const showing = new Map<Entity, { age: number; seconds: number }>();

  function call(text: string, { y, size, color, seconds = 1.1 }: Callout): void {
    const look = { weight: 700, align: 'center', width: WIDTH, outline: INK, outlineWidth: 0.08 } as const;
    const words = Text({ ...look, text, size, color: Color.parse(color), layer: LAYER.words });
    showing.set(frame.spawn(Transform2({ x: WIDTH / 2, y }), words), { age: 0, seconds });
  }

  frame.subscribe(
    Counted,
    ({ left }) => left > 0 && call(`${left}`, { y: 11, size: 4, color: LAMP, seconds: 0.48 }),
  );
  frame.subscribe(LevelledUp, ({ level }) => {
    call(t('call.level', { level }), { y: 16, size: 1.2, color: MINT, seconds: 1.6 });
    ui.announce(t('call.level', { level }));
  });
  frame.subscribe(Scored, (sweep) => {
    const { rows, spin, combo, backToBack, cleanSweep, points } = sweep;
    const y = Math.min((rows.at(-1) ?? 4) + 3, 12);
    const feat = cleanSweep ? t('call.cleanSweep') : t(`call.${spin}`, { lines: rows.length });
    const extras = [backToBack && t('call.backToBack'), combo > 0 && t('call.combo', { combo })].filter(
      Boolean,
    );
    call(feat, { y, size: isBig(sweep) ? 1.15 : 0.85, color: isBig(sweep) ? LAMP : FOAM });
    call(t('call.points', { points }), { y: y - 1.15, size: 0.7, color: FOAM });
    if (extras.length > 0) call(extras.join(' · '), { y: y + 1.2, size: 0.62, color: MINT });
    ui.announce([feat, ...extras].join(', '));
  });

  frame.eachFrame(() => {
    for (const [entity, life] of showing) {
      life.age += frame.dt;
      if (life.age >= life.seconds || !app.wellShows) {
        frame.despawn(entity);
        showing.delete(entity);
        continue;
      }
      const text = frame.write(entity, Text);
      text.color.a = text.outline.a = Math.min(1, (life.seconds - life.age) / 0.2);
      if (app.calm) continue;
      const at = frame.write(entity, Transform2);
      at.scaleX = at.scaleY = 1 + 0.35 * Math.exp(-life.age * 18);
      at.y += 0.5 * frame.dt;
    }
  });
}
