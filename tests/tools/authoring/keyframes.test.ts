import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { copy, findEntity, KeyframePlayer, loadScene, Sprite, Transform2 } from 'tickwright';
import { expect, test } from 'vitest';
import { Content, originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import {
  canonicalText,
  keyframes,
  Preview,
  projectWith,
  Workspace,
} from '../../../src/tools/authoring/index.ts';
import { checkScenes, writeJsonSchemas } from '../../../src/tools/cook/index.ts';
import { scene } from '../../sim/scene/staging.ts';
import { plain, REPOSITORY } from '../../support/projects.ts';
import { cooked, linesOf } from '../cook/scenes/game.ts';
import { pathsOf, SCENE } from './previewing.ts';

const FILE = 'content/bob.keyframes.json';
const TEXT = readFileSync(join(REPOSITORY, 'tests/fixtures/keyframes-1/bob.keyframes.json'), 'utf8');
const DATA = JSON.parse(TEXT);
const PNG = await plain(4, 4).png().toBuffer();
const ENTITIES = [
  { id: 'bat', Transform2: { y: 100 }, KeyframePlayer: { keyframes: 'bob' } },
  { id: 'glow', parent: 'bat', name: 'Glow', Sprite: {} },
];
const { EVENTS, KeyframePose } = keyframes;

async function studio() {
  const { project, problems, root } = await cooked({
    'bob.keyframes.json': TEXT,
    'spark.png': PNG,
    'level.scene.json': ENTITIES,
  });
  expect([...problems, ...checkScenes(root, project)]).toEqual([]);
  const workspace = new Workspace({ [FILE]: TEXT, [SCENE]: canonicalText('scene', { entities: ENTITIES }) });
  return { root, project, workspace, preview: new Preview(workspace, SCENE, project) };
}

function run(project, ticks) {
  const { rules } = project;
  const simulation = new Simulation(rules, originOf(rules), { content: new Content(project), tickRate: 4 });
  const { world } = simulation;
  loadScene(world, scene('level'));
  for (let tick = 0; tick < ticks; tick++) simulation.step();
  return {
    y: world.get(world.one([KeyframePlayer]), Transform2).y,
    sprite: copy(world.get(findEntity(world, 'Glow'), Sprite)),
  };
}

test('a file of version 1 cooks, fits its JSON Schema and plays, and so does an unsaved edit', async () => {
  const { root, project, workspace } = await studio();
  expect(project.manifest.assets.bob).toMatchObject({
    needs: ['spark'],
    components: ['Sprite', 'Transform2'],
  });
  expect(project.manifest.assets.level.needs).toEqual(['bob']);
  expect(run(project, 2)).toMatchObject({
    y: 104,
    sprite: { image: { name: 'spark' }, tint: { r: 1, b: 0 } },
  });
  const path = writeJsonSchemas(root, project).find((one) => one.includes('keyframes'));
  const fits = new Ajv2020({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(join(root, path), 'utf8')),
  );
  expect([fits(DATA), fits(JSON.parse(TEXT.replace('inQuad', 'in')))]).toEqual([true, false]);

  const edited = keyframes.withChanged(DATA, [{ lane: 0, index: 1 }], () => ({ value: 32 }));
  workspace.apply({ name: 'Change a key', operations: keyframes.operationsBetween(FILE, DATA, edited) });
  expect(workspace.get(FILE).text).toBe(TEXT.replace('16', '32'));
  expect(run(projectWith(project, workspace), 2).y).toBe(108);
});

test('every mistake is placed, and a file from the future is refused', async () => {
  const track = (component, field, value) => ({ component, field, keys: [{ time: 0, value }] });
  const tracks = [
    track('Sprit', 'x', 1),
    track('Sprite', 'tnit', 1),
    track('Sprite', 'image', 'gone'),
    track('Opens', 'door', 1),
    track('Monster', 'speed', 99),
  ];
  const { root, project, problems } = await cooked({
    'bad.keyframes.json': TEXT.replace('"loop"', '"lop"')
      .replace('inQuad', 'inQaud')
      .replace('"time": 0,', '"time": 2,')
      .replace('"duration": 1', '"duration": 0.5'),
    'new.keyframes.json': '{ "version": 2 }',
    'unfit.keyframes.json': JSON.stringify({ version: 1, tracks }, null, 1),
  });
  expect(linesOf([...problems, ...checkScenes(root, project)])).toMatchInlineSnapshot(`
    [
      "content/bad.keyframes.json:3:3 no field "lop"; did you mean "loop"?",
      "content/bad.keyframes.json:13:11 tracks[0].keys[1].time: it comes before the key at 2 s. Put the keys in order.",
      "content/bad.keyframes.json:13:35 tracks[0].keys[1].easing: there is no easing "inQaud". Did you mean "inQuad"?",
      "content/bad.keyframes.json:25:16 events[0].time: the keyframes end at 0.5 s. Move it, or raise "duration".",
      "content/new.keyframes.json:1:3 version: the file is in format 2, and this release reads up to 1. Update Tickwright.",
      "content/unfit.keyframes.json:4:3 tracks[0]: The rules have no component "Sprit" for a track. Did you mean "Sprite"?",
      "content/unfit.keyframes.json:14:3 tracks[1]: A track or tween names "tnit", which Sprite doesn't have. Did you mean "tint"?",
      "content/unfit.keyframes.json:24:3 tracks[2]: no image "gone". Add the image to content/.",
      "content/unfit.keyframes.json:34:3 tracks[3]: The key at 0 s for Opens.door: a file can't name an entity. Set that field from the rules.",
      "content/unfit.keyframes.json:44:3 tracks[4]: The key at 0 s for Monster.speed: 99 is too large. Give at most 20.",
    ]
  `);
});

test('keys move together, keep their order, stop at 0 and replace what they land on', () => {
  const timesOf = (data) =>
    keyframes.lanesOf(data).map((lane) => keyframes.itemsIn(data, lane).map(({ time }) => time));
  const spots = [
    { lane: 0, index: 0 },
    { lane: EVENTS, index: 0 },
  ];
  const later = keyframes.withMoved(DATA, spots, 1.2);
  expect([timesOf(later.data), later.data.duration]).toEqual([[[1, 1.2], [0, 0.5], [2.2]], 2.2]);
  expect(timesOf(keyframes.withMoved(later.data, later.spots, -9).data)).toEqual(timesOf(DATA));
  expect(keyframes.withMoved(DATA, [spots[0]], 1).data.tracks[0].keys).toEqual([{ time: 1, value: 0 }]);
  expect(keyframes.withItems(DATA, [[0, { time: 1, value: 3 }]]).data.tracks[0].keys[1]).toEqual({
    time: 1,
    value: 3,
    easing: 'inQuad',
  });
  expect(timesOf(keyframes.withoutItems(DATA, spots))).toEqual([[1], [0, 0.5], []]);
});

test('a pose shows what a run would, gives way to an edit, and leaves no trace', async () => {
  const { project, workspace, preview } = await studio();
  const shown = (source) => pathsOf(source).map((path) => source.componentsOf(path));
  const set = (path, value) =>
    workspace.apply({ name: 'Set', operations: [{ op: 'set', file: SCENE, id: 'bat', path, value }] });
  const pose = () => preview.setPose(new KeyframePose(preview, 'bat', DATA.tracks, 0.75));
  pose();
  pose();
  set(['Transform2', 'x'], 5);
  preview.restack();
  const { y, sprite } = run(project, 3);
  expect(shown(preview)).toMatchObject([
    { Transform2: { x: 5, y } },
    { Sprite: { image: sprite.image.name } },
  ]);
  expect(keyframes.withRelative(preview, 'bat', DATA.tracks[0], false).keys).toMatchObject([
    { value: 100 },
    { value: 116 },
  ]);
  set(['Transform2', 'y'], 50);
  expect(keyframes.presentValue(preview, 'bat', { component: 'Transform2', field: 'y' })).toBe(50);
  preview.setPose(undefined);
  expect(shown(preview)).toEqual(shown(new Preview(workspace, SCENE, project)));
  expect([workspace.history.done, workspace.unsaved]).toEqual([['Set', 'Set'], [SCENE]]);
  expect(keyframes.trackProblem(preview, 'glow', DATA.tracks[0])).toBe('Glow has no Transform2.');
  expect([keyframes.playerAbove(preview, 'glow'), keyframes.targetFor(preview, 'bat', 'glow')]).toEqual([
    'bat',
    'Glow',
  ]);
});
