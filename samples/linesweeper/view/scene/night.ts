// The camera, and the night behind the well, which wears on with the levels.

import { Camera2, childOf, Color, damp, Sprite, SpriteShader, Transform2 } from 'tickwright';
import { content } from '#content';
import { Dropped, LAST_LEVEL, Round, Score, Scored } from '../../rules/state.ts';
import type { App } from '../app.ts';
import { HORIZONS } from '../../shared/palette.ts';
import { isBig } from './beam.ts';
import { LAYER } from './layers.ts';

export function openNight(app: App): void {
  const { frame } = app;
  const camera = frame.spawn(Transform2, Camera2);
  const night = frame.spawn(
    childOf(camera),
    Transform2,
    Sprite({ image: content.blank, layer: LAYER.night }),
    SpriteShader({ shader: content.shaders.night }),
  );
  /** From 0 at dusk to 1 at sunrise. */
  let hour = 0;
  let flare = 0;
  /** How far a blow has pushed the well down, in cells. The camera rises by that, and takes the night along. */
  let jolt = 0;
  let seconds = 0;

  frame.subscribe(Dropped, ({ rows }) => (jolt = Math.max(jolt, 0.05 + rows * 0.008)));
  frame.subscribe(Scored, (sweep) => {
    flare = isBig(sweep) ? 1 : 0.3;
    if (isBig(sweep)) jolt = 0.45;
  });

  frame.eachFrame(() => {
    const { game, screen, dt } = frame;
    const { cell, origin } = app.layout;
    const levels = game.get(Round).phase === 'won' ? LAST_LEVEL : game.get(Score).level - 1;
    hour = damp(hour, app.wellShows ? levels / LAST_LEVEL : 0, 1.2, dt);
    flare = app.calm ? 0 : damp(flare, 0, 2.5, dt);
    jolt = app.calm ? 0 : damp(jolt, 0, 14, dt);
    if (!app.calm) seconds += dt;

    frame.write(camera, Camera2).zoom = cell;
    frame.write(camera, Transform2).x = (screen.width / 2 - origin.x) / cell;
    frame.write(camera, Transform2).y = (origin.y - screen.height / 2) / cell + jolt;
    Object.assign(frame.write(night, Transform2), {
      scaleX: screen.width / cell,
      scaleY: screen.height / cell,
    });
    frame.write(night, Sprite).tint = horizonAt(hour);
    frame.write(night, SpriteShader).params = { x: screen.width, y: screen.height, z: seconds, w: flare };
  });
}

function horizonAt(hour: number): Color {
  const place = hour * (HORIZONS.length - 1);
  const before = Math.min(Math.floor(place), HORIZONS.length - 2);
  return Color.lerp(HORIZONS[before]!, HORIZONS[before + 1]!, place - before);
}
