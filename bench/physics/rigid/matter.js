import Matter from 'matter-js';
import { measure, pileOf } from './workload.js';

/** Matter is tuned for pixels. */
const PIXELS = 30;
const engine = Matter.Engine.create({ gravity: { x: 0, y: -1, scale: (9.81 * PIXELS) / 1e6 } });

function add({ at: [x, y], size: [width, height] }, isStatic) {
  const body = Matter.Bodies.rectangle(x * PIXELS, y * PIXELS, width * PIXELS, height * PIXELS, { isStatic });
  Matter.Composite.add(engine.world, body);
  return body;
}

const { walls, boxes } = pileOf(2);
for (const wall of walls) add(wall, true);
const bodies = boxes.map((box) => add(box, false));
measure({
  step: () => Matter.Engine.update(engine, 1000 / 60),
  heights: () => bodies.map(({ position }) => position.y / PIXELS),
});
