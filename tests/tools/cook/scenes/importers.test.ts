import { expect, test } from 'vitest';
import {
  assetHandle,
  copy,
  findEntity,
  loadScene,
  Random,
  spawnGroup,
  Sprite,
  TickwrightError,
  Transform2,
} from 'tickwright';
import { simulate } from 'tickwright/testing';
import { compile } from '../../../../src/core/formats/index.ts';
import { JsonDocument } from '../../../../src/runtime/config/index.ts';
import { readEntities, upgrade } from '../../../../src/tools/scene-files/index.ts';
import { codeOf } from '../../../support/errors.ts';
import { Balance, cooked, FIXTURES, linesOf, Opens } from './game.ts';

const documentOf = (value) => new JsonDocument('a.scene.json', Buffer.from(JSON.stringify(value)));
const holding = (...prefabs) => [
  { id: 'r' },
  ...prefabs.map((prefab, i) => ({ id: `${i}`, parent: 'r', prefab })),
];

test('files of format 1 open, and mean what they did', async () => {
  const { project, problems } = await cooked(FIXTURES);
  expect(problems).toEqual([]);
  const tick = (await simulate(project)).world;
  const cave = assetHandle('scene', 'cave');
  loadScene(tick, cave);
  const wing = tick.get(findEntity(tick, 'lever'), Opens).door;
  expect(copy(tick.get(wing, Transform2))).toMatchObject({ x: -1, y: 5 });
  expect(copy(tick.get(tick.parentOf(wing), Transform2))).toMatchObject({ x: 3, y: 2 });
  expect([tick.count([Sprite]), tick.count([Opens]), spawnGroup(tick, cave, 'ambush').length]).toEqual([
    0, 0, 2,
  ]);
  expect(Balance.read(tick).speed).toBe(7.5);
});

test('a file as Windows saves it cooks, and lists its components and what it needs', async () => {
  const entities =
    '{ "id": "a", "prefab": "bat", "Monster": { "drops": [{ "item": "gem" }], "home": "cave" }, },';
  const { project, problems } = await cooked({
    ...FIXTURES,
    'gem.prefab.json': holding(),
    'Forêt noire.SCENE.JSON': `\uFEFF// Dark\r\n{ "version": 1,\r\n"entities": [${entities}], }`,
  });
  expect(problems).toEqual([]);
  expect(project.manifest.assets['Forêt noire']).toMatchObject({
    needs: ['bat', 'gem'],
    components: ['Monster'],
  });
});

test("all of a file's mistakes of structure come at once", async () => {
  const { problems } = await cooked({
    'bat.prefab.json': [{ id: 'a' }, { id: 'b' }],
    'cave.scene.json': [
      { id: 'a', prefab: 'bta', parent: 'b' },
      { id: 'a', parnet: 'b' },
      { id: 'b', parent: 'nobody', active: 0, overrides: { x: { parent: 'a' } } },
      {},
      7,
    ],
  });
  expect(problems.map(({ code }) => code).sort()).toEqual([
    'entity-unknown',
    'field-missing',
    'field-unknown',
    'id-taken',
    'parent-order',
    'prefab-root',
    'prefab-unknown',
    'value-invalid',
    'value-invalid',
    'value-invalid',
    'value-invalid',
  ]);
  expect(linesOf(problems)).toContain(
    'content/cave.scene.json:6:7 entities[0].prefab: no prefab or model "bta". Did you mean "bat"?',
  );
});

test('a cycle is refused with its chain', async () => {
  const { problems } = await cooked({ 'a.prefab.json': holding('b'), 'b.prefab.json': holding('a') });
  expect(linesOf(problems)).toEqual([
    expect.stringContaining('a → b → a'),
    expect.stringContaining('b → a → b'),
  ]);
});

test.each([
  [12, 10, 'scene-too-large', 6],
  [34, 1, 'prefab-too-deep', 33],
])('%i levels of %i prefabs each are refused as %s', async (levels, width, code, firstRefused) => {
  const files = Array.from({ length: levels }, (_, level) => [
    `p${level}.prefab.json`,
    holding(...Array(level === 0 ? 0 : width).fill(`p${level - 1}`)),
  ]);
  const { problems, project } = await cooked(Object.fromEntries(files));
  expect(new Set(problems.map((problem) => problem.code))).toEqual(new Set([code]));
  expect(Object.keys(project.manifest.assets)).toHaveLength(firstRefused);
});

test('a file passes through each later migration, and one from the future is refused whole', async () => {
  const steps = [(file) => ({ ...file, log: `${file.log}1` }), (file) => ({ ...file, log: `${file.log}2` })];
  const logs = [1, 2, 3].map((version) => upgrade(documentOf({ version, log: '' }), steps).log);
  expect(logs).toEqual(['12', '2', '']);
  expect(codeOf(() => upgrade(documentOf({ version: 4 }), steps))).toBe('format-too-new');
  const { problems } = await cooked({ 'a.tuning.json': { version: 2, novelty: 1 } });
  expect(problems.map(({ code }) => code)).toEqual(['format-too-new']);
});

test('a mangled file is read or refused, and never crashes the reader', async () => {
  const { findKind } = (await cooked({})).project.rules;
  const random = new Random('scenes');
  const pick = (items) => items[Math.floor(random.next() * items.length)];
  const junk = [
    null,
    -1,
    1e99,
    '',
    'a',
    'a/b/',
    true,
    [],
    [[]],
    [[1, 2], null],
    {},
    { kind: 'shout' },
    { id: 'a' },
  ];
  const keys = [
    'id',
    'parent',
    'prefab',
    'overrides',
    'group',
    'constructor',
    '$copy',
    'Parent',
    'order',
    'grudges',
  ];
  const bat = compile(JSON.parse(FIXTURES['bat.prefab.json']).entities, { findKind, chain: [] });
  const outcomes = new Set();
  for (let round = 0; round < 600; round++) {
    const file = JSON.parse(FIXTURES['cave.scene.json']);
    file.entities.push({
      id: 'm',
      Monster: { drops: [{ count: 1 }], order: { kind: 'rest' }, genes: [1], plan: {} },
    });
    const objects = [file];
    for (const object of objects)
      objects.push(...Object.values(object).filter((item) => item instanceof Object));
    for (const object of [pick(objects), pick(objects)])
      object[pick([...Object.keys(object), pick(keys)])] = structuredClone(pick(junk));
    try {
      const document = documentOf(file);
      const entities = readEntities(document, 'scene');
      document.finish();
      outcomes.add(compile(entities, { findKind, chain: [], prefab: () => bat }).mistakes.length > 0);
    } catch (error) {
      if (!(error instanceof TickwrightError)) throw error;
      outcomes.add('refused');
    }
  }
  expect(outcomes.size).toBe(3);
});
