import { Camera2, Parent, Transform2, without, type WorldReader } from 'tickwright';
import { view } from 'tickwright/view';
import { SIZE } from '../rules/motion.ts';

function sumOfPoses(world: WorldReader): number {
  let sum = 0;
  for (const root of world.all([Transform2, without(Parent)])) {
    const { x, y, rotation } = world.get(root, Transform2);
    sum += x + y + rotation;
  }
  return sum;
}

export default view({
  screen: { width: SIZE, height: SIZE, scaling: 'fit' },
  background: '#000',
  start(frame) {
    frame.spawn(Transform2({ x: SIZE / 2, y: SIZE / 2 }), Camera2);
    Object.assign(globalThis, { sumOfPoses: () => sumOfPoses(frame.game) });
  },
});
