import { Body2, collide, Collider2, Gravity2, rules, Transform2 } from 'tickwright';
import { startHeadless } from 'tickwright/headless';
import { main, SIDE } from './workload.js';

const WALLS = [
  [0, 0],
  [SIDE, 0],
  [SIDE, SIDE],
  [0, SIDE],
].map(([x, y]) => ({ x, y }));

const subject = (quiet) => async (shapes) => {
  let bodies;
  const game = rules({
    start(tick) {
      tick.write(Gravity2).y = 0;
      tick.spawn(Transform2, Collider2({ shape: 'chain', points: WALLS, closed: true }));
      bodies = shapes.map(({ x, y, size, vx, vy, round }) => {
        const shape = { shape: round ? 'circle' : 'box', width: size, height: size, radius: size / 2 };
        return tick.spawn(
          Transform2({ x, y }),
          Collider2({ ...shape, bounce: 1, friction: 0, quiet }),
          Body2({ velocity: { x: vx, y: vy } }),
        );
      });
    },
    systems: [collide],
  });
  const running = await startHeadless({
    id: 'shapes',
    tickRate: 60,
    rules: game,
    manifest: { assets: {} },
    files: {},
  });
  return {
    step: () => running.step(),
    centers: () => bodies.map((body) => running.world.get(body, Transform2)).map(({ x, y }) => ({ x, y })),
  };
};

await main({ reporting: subject(false), quiet: subject(true) });
