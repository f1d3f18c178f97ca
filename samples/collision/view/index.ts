import { castRay2, Hud, Shape, Text, Transform2, Vec2 } from 'tickwright';
import { view } from 'tickwright/view';
import { Heist } from '../rules/index.ts';
import { Thief } from '../rules/room.ts';

export default view({
  screen: { width: 960, height: 540 },
  pixelsPerUnit: 1.55,
  background: '#0e121c',
  start(frame) {
    const caption = frame.spawn(
      Hud({ anchor: { x: 0.5, y: 1 } }),
      Transform2({ y: -26 }),
      Text({ size: 18 }),
    );
    frame.subscribe(
      (game) => game.get(Heist).gems,
      (gems) => (frame.write(caption, Text).text = `Weigh the plate down, and take the gem. Taken: ${gems}`),
    );

    // The view asks the rules' world where a ball would strike.
    const mark = frame.spawn(
      Transform2,
      Shape({ kind: 'ellipse', width: 5, height: 5, fill: '#ff6f91', layer: 1 }),
    );
    frame.subscribe(
      (game) => {
        const thief = game.get(game.one([Thief]), Transform2);
        return castRay2(game, thief, game.get(Heist).aim, { mask: ['wall', 'crate', 'fence'] })?.point;
      },
      (point) => point && Vec2.copy(point, frame.write(mark, Transform2)),
    );
  },
});
