import { Container, Sprite } from 'pixi.js';
import { FRAMES, MIXED } from '../../games/sprites/rules/motion.ts';
import { sumOfPoses, Swarm } from '../swarm.js';
import { startPixi } from './stage.js';

const images = import.meta.glob('../../games/mixed/content/*.png', {
  eager: true,
  import: 'default',
});

void startPixi(Object.values(images)).then(({ app, sheets }) => {
  const { stage } = app;
  const swarm = new Swarm(MIXED.roots);
  const textureOf = (i) => sheets[swarm.serials[i] % MIXED.textures][swarm.serials[i] % FRAMES];
  const spriteOf = (i, x = 0) => new Sprite({ texture: textureOf(i), anchor: 0.5, x });
  // Only a container may have children.
  const roots = Array.from({ length: MIXED.roots }, (_, i) =>
    stage.addChild(
      i % MIXED.childEvery
        ? spriteOf(i)
        : new Container({ children: [spriteOf(i), spriteOf(i, MIXED.childOffset)] }),
    ),
  );
  stage.sortableChildren = true;

  // As its documentation advises, a replaced sprite is reused rather than destroyed.
  function replace(i) {
    const root = stage.removeChild(roots[i]);
    for (const sprite of root instanceof Sprite ? [root] : root.children) sprite.texture = textureOf(i);
    stage.addChild(root);
  }

  app.ticker.add(() => {
    swarm.step(replace);
    const { x, y, rotation } = swarm;
    for (let i = 0; i < MIXED.roots; i++) {
      const root = roots[i];
      root.position.set(x[i], y[i]);
      root.rotation = rotation[i];
      root.zIndex = y[i];
    }
  });
  Object.assign(globalThis, { swarm, sumOfPoses: () => sumOfPoses(roots) });
});
