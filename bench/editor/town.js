// The game that the editor's rows work on.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { canonicalText } from '../../dist/tools/scene-files/canonical.js';

const GUARD = [
  { id: 'body', Transform2: {}, Sprite: { image: 'block' }, Guard: { health: 5 } },
  { id: 'lamp', parent: 'body', Transform2: { y: 1 }, Sprite: { image: 'block', tint: '#ffcc88' } },
];

/** Guards walk at `pace`. A spark is replaced in each tick, since in most games something comes or goes in each. */
export const rulesText = (pace) => `import {
  component, entity, integer, rules, system, Transform2, write,
} from 'tickwright';
export const Guard = component('Guard', { health: integer(3), watches: entity() });
const Spark = component('Spark', { age: integer(0) });
export default rules({
  systems: [
    system('walk', [write(Transform2), Guard], (tick, at) => { at.x += ${pace} * tick.dt; }),
    system('sparkle', (tick) => {
      for (const spark of tick.all([Spark])) tick.despawn(spark);
      tick.spawn(Spark);
    }),
  ],
});
`;

export const sceneText = (entities) => canonicalText('scene', { entities });

/** Each five entities are three props and a guard of two, who watches the first. */
export function townOf(size) {
  const side = Math.ceil(Math.sqrt(size / 5));
  return Array.from({ length: size / 5 }, (_, i) => {
    const at = (step) => ({ x: (i % side) * 8 + step * 2, y: Math.floor(i / side) * 8 });
    return [
      ...[0, 1, 2].map((n) => ({
        id: `p${i}-${n}`,
        name: `prop ${i}-${n}`,
        Transform2: at(n),
        Sprite: { image: 'block' },
      })),
      { id: `g${i}`, prefab: 'guard', Transform2: at(3), Guard: { watches: `p${i}-0` } },
    ];
  }).flat();
}

export function blockImage(background = '#c86432') {
  return sharp({ create: { width: 16, height: 16, channels: 3, background } })
    .png()
    .toBuffer();
}

/** It starts in a scene of five entities, so that none of `more` has been read by then. */
export async function writeGame(root, more) {
  const files = {
    'tickwright.json': JSON.stringify({ version: 1, id: 'town', scene: 'hall' }),
    'rules/index.ts': rulesText(1),
    'content/block.png': await blockImage(),
    'content/guard.prefab.json': canonicalText('prefab', { entities: GUARD }),
    'content/hall.scene.json': sceneText(townOf(5)),
    ...more,
  };
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), data);
  }
}
