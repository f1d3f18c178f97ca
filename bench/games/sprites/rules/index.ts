import { rules, Sprite, Transform2 } from 'tickwright';
import { content } from '#content';
import { bounce, Drift } from './bounce.ts';
import { COUNT, FRAMES, motionOf } from './motion.ts';

export default rules({
  start(tick) {
    for (let serial = 0; serial < COUNT; serial++) {
      const { x, y, rotation, ...drift } = motionOf(serial);
      tick.spawn(
        Transform2({ x, y, rotation }),
        Drift(drift),
        Sprite({ image: content.bars, frame: serial % FRAMES }),
      );
    }
  },
  systems: [bounce],
});
