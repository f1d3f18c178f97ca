import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkProject } from '../../../src/tools/check/index.ts';
import { scratchProject } from '../../support/projects.ts';
import { wav } from '../cook/media/sounds.ts';

const RULES = `
import { rules, SoundSource, system, Transform3 } from 'tickwright';
import { content } from '#content';
export default rules({
  systems: [system('spawn', (tick) => {
    if (tick.number === 2) tick.spawn(Transform3, SoundSource({ sound: content.spawned, range: 9 }));
  })],
});`;

test('check points out stereo files that are used for 3D sound, and passes', async () => {
  const stereo = ['spawned', 'placed', 'cued', 'flat', 'everywhere'];
  const source = (id, range, transform = 'Transform3') => ({
    id,
    [transform]: {},
    SoundSource: { sound: id, range },
  });
  const root = scratchProject({
    'rules/index.ts': RULES,
    ...Object.fromEntries(
      stereo.map((name) => [`content/${name}.wav`, wav(Buffer.alloc(64), { channels: 2 })]),
    ),
    'content/mono.wav': wav(Buffer.alloc(64)),
    'content/eye.prefab.json': { version: 1, entities: [{ id: 'eye', Transform3: {}, Camera3: {} }] },
    'content/sfx.bank.json': {
      cues: { far: { variations: ['cued', 'mono'], range: 5 }, menu: { variations: ['flat'] } },
    },
    'content/hall.scene.json': {
      version: 1,
      entities: [
        source('placed', 5),
        source('mono', 5),
        source('everywhere', 0),
        source('flat', 5, 'Transform2'),
      ],
    },
  });
  const { problems, advice } = await checkProject(root, { ticks: 3 });
  expect(problems).toEqual([]);
  expect(advice).toMatchObject(
    ['placed', 'cued', 'spawned'].map((name) => ({ file: `content/${name}.wav`, code: 'sound-not-mono' })),
  );
  expect(advice[0].problem).toContain('"placed" in the scene "hall"');
  expect(readFileSync(join(root, '.tickwright/content.ts'), 'utf8')).toContain('BankHandle<"far" | "menu">');
});
