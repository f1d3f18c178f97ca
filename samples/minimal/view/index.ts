import { Hud, Sprite, Transform2 } from 'tickwright';
import { view } from 'tickwright/view';
import { content } from '#content';
import { GOAL, Round } from '../rules/index.ts';

export default view({
  screen: { width: 320, height: 180, scaling: 'integer' },
  start(frame) {
    frame.spawn(Transform2, Sprite({ image: content.night, layer: -1 }));
    const banner = frame.spawn(Hud, Transform2, Sprite({ image: content.banner }));
    const pips = Array.from({ length: GOAL }, (_, i) =>
      frame.spawn(
        Hud({ anchor: { x: 0, y: 1 } }),
        Transform2({ x: 10 + 11 * i, y: -10 }),
        Sprite({ image: content.spark }),
      ),
    );
    frame.subscribe(
      (game) => game.get(Round),
      ({ sparks, state }) => {
        pips.forEach((pip, i) => (frame.write(pip, Sprite).tint.a = i < sparks ? 1 : 0.1));
        frame.write(banner, Sprite).visible = state !== 'playing';
        frame.write(banner, Sprite).frame = state === 'won' ? 0 : 1;
      },
    );
  },
});
