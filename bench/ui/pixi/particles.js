import { Application, Particle, ParticleContainer, Texture } from 'pixi.js';
import { COUNT, Fountain, LAYER, SIZE } from '../fountain.js';

const app = new Application();
// A top-level await would hold up the chunks that PixiJS loads for itself.
void app.init({ width: SIZE, height: SIZE, preference: 'webgl', antialias: false }).then(() => {
  document.body.append(app.canvas);
  const layer = app.stage.addChild(
    new ParticleContainer({ dynamicProperties: { position: true, rotation: true } }),
  );
  const look = {
    texture: Texture.WHITE,
    tint: LAYER.color,
    anchorX: 0.5,
    anchorY: 0.5,
    scaleX: LAYER.size,
    scaleY: LAYER.size,
  };
  const particles = Array.from({ length: COUNT }, () => layer.addParticle(new Particle(look)));
  const fountain = new Fountain();
  app.ticker.add(() => {
    fountain.step();
    const { x, y, rotation } = fountain;
    for (let i = 0; i < COUNT; i++) {
      const particle = particles[i];
      particle.x = x[i];
      particle.y = y[i];
      particle.rotation = rotation[i];
    }
  });
  Object.assign(globalThis, { swarm: fountain, countParticles: () => layer.particleChildren.length });
});
