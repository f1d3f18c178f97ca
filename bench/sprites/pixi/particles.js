import { Particle, ParticleContainer } from 'pixi.js';
import bars from '../../games/sprites/content/bars.png';
import { COUNT, FRAMES } from '../../games/sprites/rules/motion.ts';
import { sumOfPoses, Swarm } from '../swarm.js';
import { startPixi } from './stage.js';

// A top-level await would hold up the chunks that PixiJS loads for itself.
void startPixi([bars]).then(({ app, sheets: [frames] }) => {
  const layer = app.stage.addChild(
    new ParticleContainer({ dynamicProperties: { position: true, rotation: true } }),
  );
  const swarm = new Swarm(COUNT);
  const particles = Array.from({ length: COUNT }, (_, i) =>
    layer.addParticle(new Particle({ texture: frames[i % FRAMES], anchorX: 0.5, anchorY: 0.5 })),
  );
  app.ticker.add(() => {
    swarm.step();
    const { x, y, rotation } = swarm;
    for (let i = 0; i < COUNT; i++) {
      const particle = particles[i];
      particle.x = x[i];
      particle.y = y[i];
      particle.rotation = rotation[i];
    }
  });
  Object.assign(globalThis, { swarm, sumOfPoses: () => sumOfPoses(particles) });
});
