import { childOf, component, integer, rules, Sprite, system, Transform2, type Tick } from 'tickwright';
import { content } from '#content';
import { bounce, Drift } from '../../sprites/rules/bounce.ts';
import { expiryOf, FRAMES, MIXED, motionOf } from '../../sprites/rules/motion.ts';

const Life = component('Life', { serial: integer(), expiry: integer() });
const IMAGES = Object.values(content);

function spawnRoot(tick: Tick, serial: number): void {
  const { x, y, rotation, vx, vy, spin } = motionOf(serial);
  const sprite = Sprite({ image: IMAGES[serial % MIXED.textures], frame: serial % FRAMES, ySort: true });
  const life = Life({ serial, expiry: expiryOf(serial) });
  const root = tick.spawn(Transform2({ x, y, rotation }), Drift({ vx, vy, spin }), life, sprite);
  if (serial % MIXED.childEvery === 0)
    tick.spawn(Transform2({ x: MIXED.childOffset }), sprite, childOf(root));
}

const replace = system('replace', [Life], (tick, life, root) => {
  if (life.expiry !== tick.number) return;
  tick.despawn(root);
  spawnRoot(tick, life.serial + MIXED.roots);
});

export default rules({
  start(tick) {
    for (let serial = 0; serial < MIXED.roots; serial++) spawnRoot(tick, serial);
  },
  systems: [replace, bounce],
});
