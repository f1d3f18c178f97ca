import { createRequire } from 'node:module';
import { DT, main, SIDE } from './workload.js';

const require = createRequire(import.meta.url);

/** The margin that check2d offers, so that few bodies are put into its tree again on each tick. */
const PADDING = 6;

await main({
  /** Arcade's world, with plain objects for sprites. A list against a group searches its tree; a group against itself tests every pair. */
  phaser(shapes) {
    const source = require.resolve('phaser/package.json').replace('package.json', 'src/physics/arcade/');
    const [World, Body] = [require(`${source}World.js`), require(`${source}Body.js`)];
    const world = new World({ sys: { scale: { width: SIDE, height: SIDE } } }, { fixedStep: false });
    const sprites = shapes.map(({ x, y, size, vx, vy, round }) => {
      const sprite = {
        x,
        y,
        angle: 0,
        scaleX: 1,
        scaleY: 1,
        displayOriginX: size / 2,
        displayOriginY: size / 2,
        body: null,
      };
      const body = (sprite.body = world.add(new Body(world, sprite)));
      body
        .setSize(size, size)
        .setVelocity(vx, vy)
        .setBounce(1, 1)
        .setCollideWorldBounds(true)
        .setAllowRotation(false);
      if (round) body.setCircle(size / 2);
      return sprite;
    });
    const group = {
      isParent: true,
      physicsType: 0,
      collisionCategory: 1,
      collisionMask: 1,
      getLength: () => sprites.length,
      contains: () => true,
    };
    world.addCollider(sprites, group, () => {});
    return {
      step() {
        world.update(0, DT * 1000);
        world.postUpdate();
      },
      centers: () => sprites.map(({ x, y }) => ({ x, y })),
    };
  },

  /** It only detects, so the moving, the walls and the bounces are written here. */
  check2d(shapes) {
    const system = new (require('check2d').System)();
    const bodies = shapes.map(({ x, y, size, vx, vy, round }) => {
      const options = { isCentered: true, padding: PADDING, userData: { vx, vy, half: size / 2 } };
      return round
        ? system.createCircle({ x, y }, size / 2, options)
        : system.createBox({ x, y }, size, size, options);
    });
    const bounce = ({ a, b, overlapN, overlapV }) => {
      const [ours, theirs] = [a.userData, b.userData];
      const closing = Math.max(0, (ours.vx - theirs.vx) * overlapN.x + (ours.vy - theirs.vy) * overlapN.y);
      ours.vx -= closing * overlapN.x;
      ours.vy -= closing * overlapN.y;
      theirs.vx += closing * overlapN.x;
      theirs.vy += closing * overlapN.y;
      a.setPosition(a.x - overlapV.x / 2, a.y - overlapV.y / 2, false);
      b.setPosition(b.x + overlapV.x / 2, b.y + overlapV.y / 2, false);
    };
    return {
      step() {
        for (const body of bodies) {
          const { x, y, userData: own } = body;
          if (own.vx < 0 ? x < own.half : x > SIDE - own.half) own.vx *= -1;
          if (own.vy < 0 ? y < own.half : y > SIDE - own.half) own.vy *= -1;
          body.setPosition(x + own.vx * DT, y + own.vy * DT);
        }
        system.checkAll(bounce);
      },
      centers: () => bodies.map(({ x, y }) => ({ x, y })),
    };
  },
});
