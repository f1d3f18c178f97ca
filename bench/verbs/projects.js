// Games that grow with `scale`, in every way at once.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';

/** At a scale of 1. The entities are the entry scene's, and each of the other scenes has 100. */
const COUNTS = { images: 100, prefabs: 20, scenes: 3, sources: 10, entities: 1000, waves: 200 };
const SIDE = 32;

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function write(root, path, data) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), data);
}

const writeJson = (root, path, value) => write(root, path, JSON.stringify({ version: 1, ...value }, null, 2));

export function imageOf(seed) {
  const pixels = Buffer.alloc(SIDE * SIDE * 4).map((_, at) => (at % 4 === 3 ? 255 : (at * (seed + 1)) >> 6));
  return sharp(pixels, { raw: { width: SIDE, height: SIDE, channels: 4 } })
    .png()
    .toBuffer();
}

const imageName = (i) => `art${Math.floor(i / 50)}/image${i}`;

/** A 2D game with a page and a terminal view. Returns how many it has of each thing. */
export async function writeGame(root, scale, { isOnline = false } = {}) {
  const counts = Object.fromEntries(Object.entries(COUNTS).map(([name, count]) => [name, count * scale]));
  const { images, prefabs, scenes, sources, entities, waves } = counts;
  const sprite = (i) => ({ image: imageName(i % images) });
  // One in four is an instance, and so expands to two.
  const entity = (i) => ({
    id: `e${i}`,
    name: `thing ${i}`,
    Transform2: { x: ((i * 37) % 2000) - 1000, y: ((i * 91) % 1200) - 600 },
    ...(i % 4 === 3 ? { prefab: `props/prop${(i >> 2) % prefabs}` } : { Sprite: sprite(i) }),
    [`Drift${i % sources}`]: { speed: 1 + (i % 7) },
  });

  writeJson(root, 'tickwright.json', { id: 'verbs', scene: 'levels/main' });
  for (let i = 0; i < images; i++) write(root, `content/${imageName(i)}.png`, await imageOf(i));
  for (let i = 0; i < prefabs; i++) {
    const part = (id, more) => ({ id, ...more, Transform2: {}, Sprite: sprite(i) });
    writeJson(root, `content/props/prop${i}.prefab.json`, {
      entities: [part('root'), part('lid', { parent: 'root' })],
    });
  }
  const hero = { id: 'hero', Hero: {}, Transform2: {}, Sprite: sprite(0) };
  writeJson(root, 'content/levels/main.scene.json', { entities: [...times(entities, entity), hero] });
  for (let i = 0; i < scenes; i++)
    writeJson(root, `content/levels/side${i}.scene.json`, { entities: times(100, (at) => entity(at + i)) });
  writeJson(root, 'content/waves.json', { waves: times(waves, (i) => ({ at: i * 60, count: i % 9 })) });

  for (let i = 0; i < sources; i++) write(root, `rules/drift${i}.ts`, driftSource(i));
  write(root, 'rules/index.ts', rulesSource(sources, isOnline));
  write(root, 'view/index.ts', VIEW);
  write(root, 'terminal/index.ts', TERMINAL_VIEW);
  return { ...counts, assets: images + prefabs + scenes + 2, alive: entities * 1.25 + 1 };
}

function driftSource(i) {
  return `import { component, number, Sprite, system, Transform2, write } from 'tickwright';
import { content } from '#content';

export const Drift${i} = component('Drift${i}', { speed: number(1), phase: number() });

export const drift${i} = system('drift${i}', [write(Drift${i}), write(Transform2)], (tick, drift, at, entity) => {
  drift.phase += drift.speed * tick.dt;
  at.x += Math.sin(drift.phase);
  if (at.x > 1100) tick.write(entity, Sprite).image = content.${imageName(i).replace('/', '.')};
});
`;
}

function rulesSource(sources, isOnline) {
  const seats = `
  join: (tick, player) => void tick.spawn(Hero, Transform2, engine.Owner({ player })),
  leave(tick, player) {
    for (const hero of engine.ownedBy(tick, player)) tick.despawn(hero);
  },
  online: engine.online({ seats: 16, replicate: [Hero] }),`;
  return `import { actions, axis2, rules, system, tag, Transform2, write } from 'tickwright';
${isOnline ? "import * as engine from 'tickwright';" : ''}
${times(sources, (i) => `import { drift${i} } from './drift${i}.ts';`).join('\n')}

const Controls = actions({ move: axis2({ keys: ['wasd'] }) });
const Hero = tag('Hero');

const steer = system('steer', [Hero, write(Transform2)], (tick, at) => {
  const { move } = tick.input(Controls);
  at.x += move.x;
  at.y += move.y;
});

export default rules({
  actions: Controls,
  systems: [steer, ${times(sources, (i) => `drift${i}`).join(', ')}],${isOnline ? seats : ''}
});
`;
}

const VIEW = `import { view } from 'tickwright/view';

export default view({ screen: { width: 2000, height: 1200 } });
`;

const TERMINAL_VIEW = `import { terminalView } from 'tickwright/terminal';

export default terminalView({
  update(frame) {
    frame.screen.paragraph(\`Tick \${frame.tick}\`);
    if (frame.screen.pressed('q')) frame.quit();
  },
});
`;

/** A 3D yard with 50 crates, 100 probes and 400 m² of floor for each unit of `scale`. */
export function writeYard(root, scale) {
  const length = 20 * scale;
  const box = (id, position, size) => ({ id, Mesh: {}, Transform3: { ...position, scale: size } });
  const crate = (i) =>
    box(
      `crate${i}`,
      { x: ((i * 7) % 18) - 9, y: 0.5, z: (i + 0.5) * 0.4 - length / 2 },
      { x: 1, y: 1, z: 1 },
    );
  writeJson(root, 'tickwright.json', { id: 'yard', scene: 'yard' });
  writeJson(root, 'content/yard.scene.json', {
    entities: [
      box('floor', { y: -0.5 }, { x: 20, y: 1, z: length }),
      ...times(50 * scale, crate),
      { id: 'sun', Transform3: {}, DirectionalLight: {} },
      {
        id: 'probes',
        Transform3: { y: 2 },
        IrradianceVolume: { size: { x: 16, y: 4, z: length }, spacing: 4, wall: 0.3 },
      },
    ],
  });
  writeJson(root, 'content/navigation/yard.navmesh.json', { scene: 'yard' });
  write(root, 'rules/index.ts', "import { rules } from 'tickwright';\n\nexport default rules({});\n");
}
