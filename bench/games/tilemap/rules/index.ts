import { Camera2, having, loadScene, rules, system, Transform2, write } from 'tickwright';
import { content } from '#content';
import { scrollAt, SIZE } from './workload.ts';

export default rules({
  start(tick) {
    loadScene(tick, content.field);
    const { x, y } = scrollAt(0);
    tick.spawn(Transform2({ x: x + SIZE / 2, y: -y - SIZE / 2 }), Camera2);
  },
  systems: [
    system('scroll', [write(Transform2), having(Camera2)], (tick, at) => {
      const { x, y } = scrollAt(tick.number);
      at.x = x + SIZE / 2;
      at.y = -y - SIZE / 2;
    }),
  ],
});
