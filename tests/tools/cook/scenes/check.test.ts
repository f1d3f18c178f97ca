import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { CACHE_FOLDER } from '../../../../src/tools/cook/index.ts';
import { checkScenes, writeJsonSchemas } from '../../../../src/tools/cook/scenes/index.ts';
import { cooked, FIXTURES, linesOf } from './game.ts';

test('every mistake of every file comes at once, with its line', async () => {
  const { root, project } = await cooked({
    'balance.tuning.json': '{ "version": 1, "values": { "sped": 1 } }',
    'bat.prefab.json': [
      { id: 'body', Monster: { speed: 21 } },
      { id: 'wing', parent: 'body' },
    ],
    'cave.scene.json': `{ "version": 1, "entities": [
      { "id": "a", "Sprite": { "tnit": "#fff", "image": "bat" }, "Opnes": {} },
      { "id": "b", "prefab": "bat", "overrides": { "wign": {} }, "Opens": { "door": "b/wnig" } },
      { "id": "c", "Monster": { "drops": [{ "item": "bta", "cuont": 1 }, { "count": 0.5 }] } }
    ] }`,
  });
  expect(linesOf(checkScenes(root, project))).toEqual([
    'content/balance.tuning.json:1:29 values: no field "sped"; did you mean "speed"?',
    'content/bat.prefab.json:7:9 entities[0].Monster.speed: 21 is too large. Give at most 20.',
    'content/cave.scene.json:2:32 entities[0].Sprite: no field "tnit"; did you mean "tint"?',
    'content/cave.scene.json:2:48 entities[0].Sprite.image: expected an asset of kind image, found the prefab "bat". Add the image to content/.',
    'content/cave.scene.json:2:66 entities[0]: no component "Opnes"; did you mean "Opens"?',
    'content/cave.scene.json:3:52 entities[1].overrides: no entity "wign"; did you mean "wing"?',
    'content/cave.scene.json:3:77 entities[1].Opens.door: no entity has the id "b/wnig". Did you mean "b/wing"?',
    'content/cave.scene.json:4:45 entities[2].Monster.drops[0].item: no prefab "bta". Did you mean "bat"?',
    'content/cave.scene.json:4:60 entities[2].Monster.drops[0]: no field "cuont"; did you mean "count"?',
    expect.stringContaining('4:76 entities[2].Monster.drops[1].count: 0.5 is not a 32-bit integer.'),
  ]);
});

test("sound files have no problems, and a map's levels are checked too", async () => {
  const { root, project } = await cooked(FIXTURES);
  expect(checkScenes(root, project)).toEqual([]);
  const levels = [{ name: 'one', entities: [{ id: '1', prefab: 'bat', Opens: { dor: null } }] }];
  writeFileSync(join(root, CACHE_FOLDER, 'world.json'), JSON.stringify({ levels }));
  project.manifest.assets.world = { kind: 'map', data: 'world.json' };
  expect(linesOf(checkScenes(root, project))).toEqual([
    'content/world levels[0].entities[0].Opens: no field "dor"; did you mean "door"?',
  ]);
});

test('the generated JSON Schemas pass sound files and fail faulty ones', async () => {
  const { root, project } = await cooked(FIXTURES);
  const schemas = writeJsonSchemas(root, project).map((path) =>
    JSON.parse(readFileSync(join(root, path), 'utf8')),
  );
  const ajv = new Ajv2020({ allowUnionTypes: true });
  const [scene, , tuning] = schemas.map((schema) => ajv.compile(schema));
  expect(scene(JSON.parse(FIXTURES['cave.scene.json']))).toBe(true);
  expect(tuning(JSON.parse(FIXTURES['balance.tuning.json']))).toBe(true);
  expect(tuning({ version: 1, values: { speed: -1 } })).toBe(false);

  const passes = (entity) => scene({ version: 1, entities: [{ id: 'a', ...entity }] });
  const sound = {
    mood: 'angry',
    drops: [{ item: 'bat' }, { item: null }],
    order: { kind: 'shout', words: 'Hi' },
    plan: { next: [{ next: [] }] },
    grudges: [['you', 2]],
    genes: [1],
  };
  expect(passes({ Monster: sound, Sprite: { tint: '#f80' } })).toBe(true);
  const faults = [
    { speed: 21 },
    { mood: 'sad' },
    { drops: [{ item: 'cave' }] },
    { drops: [{}, {}, {}, {}] },
    { order: { kind: 'rest', words: '' } },
    { plan: { next: [{ nxet: [] }] } },
    { grudges: [['you', 0.5]] },
  ];
  const entities = [
    ...faults.map((Monster) => ({ Monster })),
    { Mnoster: {} },
    { prefab: 'rat' },
    { id: 'a/b' },
  ];
  expect(entities.filter(passes)).toEqual([]);
  expect(Object.values(schemas[0].$defs).find(({ properties }) => properties?.mood).properties.speed).toEqual(
    {
      description: 'How fast it runs. Unit: m/s.',
      type: 'number',
      minimum: 0,
      maximum: 20,
      default: 6,
    },
  );
});
