import { describe, expect, test } from 'vitest';
import * as tw from 'tickwright';
import { Game, playbackOf } from '../../../src/runtime/game/index.ts';
import { AssetLibrary, BundleKeeper } from '../../../src/runtime/loading/index.ts';
import { Bundles, Simulation } from '../../../src/sim/simulation/index.ts';
import { projectWith } from '../../../src/tools/authoring/preview/index.ts';
import { inScene } from '../../../src/tools/bake/scene-solids.ts';
import { checkScenes } from '../../../src/tools/cook/scenes/index.ts';
import { splitScene } from '../../../src/tools/scene-files/index.ts';
import { simulateOnline } from '../../../src/tools/testing/index.ts';
import { codeOf } from '../../support/errors.ts';
import { cooked, linesOf } from '../../tools/cook/scenes/game.ts';
import { scene, sourceOf } from '../scene/staging.ts';
import { Link, meadow, Thing } from './meadow.ts';

const { Transform3, Viewer } = tw;
const town = scene('town');
const thing = (id, x, more) => ({ id, Thing: { name: id, gold: 5 }, Transform3: { x, z: 5 }, ...more });
const TOWN = [
  thing('well', 5, { Link: { to: 'mill', many: ['sun'] } }),
  thing('bucket', 0, { parent: 'well' }),
  thing('sun', 5, { Unstreamed: {} }),
  thing('inn', 15),
  thing('mill', 205),
  ...Array.from({ length: 12 }, (_, i) => thing(`post${i}`, 45 + 10 * i)),
];

/** What the cooker would make of a town. */
function sourceFor(entities, size = 10) {
  const { scene: whole, cells } = splitScene('town', entities, { size }, () => []);
  const source = sourceOf({
    'town.scene': whole,
    ...Object.fromEntries([...cells].map(([name, data]) => [`${name}.scene`, data])),
  });
  for (const name of cells.keys()) source.manifest.assets[name].bundle = name;
  return source;
}

const open = (entities = TOWN, { size, ...more } = {}) =>
  meadow({ scene: town, distance: 8, ahead: 1 }, { source: sourceFor(entities, size), ...more });
const namesOf = ({ world }) =>
  world
    .all([Thing])
    .map((one) => world.get(one, Thing).name)
    .sort();
const projectOf = ({ rules, content }) => ({
  id: 'town',
  tickRate: 60,
  fingerprint: 'f',
  files: {},
  rules,
  ...content.source,
});

test('the cooker gives each cell a bundle with what it needs, and tools still see the whole', async () => {
  const { root, problems, project } = await cooked({
    'town.scene.json': [
      { id: 'far', prefab: 'lamp', Transform3: { x: -1, z: 64 }, Opens: { dor: null } },
      { id: 'hero', prefab: 'hero', Transform3: {}, Opens: { door: 'home/bulb' } },
      { id: 'home', prefab: 'lamp', Transform3: { x: 500 } },
      { id: 'rules' },
      { id: 'ground', prefab: 'hill', Transform3: {} },
      { id: 'trap', group: 'ambush', Transform3: {} },
      { id: 'near', Transform3: { y: 900 }, Opens: { door: 'far/bulb' } },
    ],
    'town.scene.json.json': '{ "cells": {} }',
    'hill.terrain.r16': 'aabbccdd',
    'hill.terrain.r16.json': '{ "collider": false }',
    'hero.prefab.json': [{ id: 'body' }, { id: 'eye', parent: 'body', Viewer: {} }],
    'lamp.prefab.json': [{ id: 'post' }, { id: 'bulb', parent: 'post' }],
    'flat.scene.json': [
      { id: 'a', Transform2: { x: 1, y: -1 } },
      { id: 'b', parent: 'a', Transform2: { x: 99 } },
    ],
    'flat.scene.json.json': '{ "cells": { "size": 16 } }',
    'bad.scene.json': [],
    'bad.scene.json.json': '{ "cells": { "size": 0 } }',
  });
  const { assets } = project.manifest;
  const idsOf = (name) => JSON.parse(project.data[assets[name].data]).entities.map(({ id }) => id);
  expect(linesOf(problems)).toEqual([
    expect.stringContaining("bad.scene.json.json:1:14 cells.size: a cell can't be 0 wide."),
  ]);
  expect(['town', 'town//-1,0,1', 'town//0,0,0', 'flat//0,-1,0'].map(idsOf)).toEqual([
    ['hero', 'home', 'rules', 'ground', 'trap'],
    ['far'],
    ['near', 'far/bulb'],
    ['a', 'b'],
  ]);
  expect(assets['town//-1,0,1']).toMatchObject({ bundle: 'town//-1,0,1', needs: ['lamp'] });
  expect(linesOf(checkScenes(root, project))).toEqual([
    expect.stringMatching(/^content\/town.scene.json:12:9 entities\[0\].Opens: no field "dor"/),
  ]);
  inScene({ ...project, root }, 'flat', (tick) => expect(tick.count([tw.Transform2])).toBe(2));
});

describe('a split scene', () => {
  test('streams while it is loaded, with its references and ids', () => {
    const game = open().settle();
    const { world, find } = game;
    expect(namesOf(game)).toEqual(['bucket', 'inn', 'sun', 'well']);
    expect(tw.findEntity(world, 'inn', town)).toBe(find('inn'));
    const { to, many } = tw.copy(world.get(find('well'), Link));
    world.write(find('well'), Thing).gold = 0;
    expect([game.go(205).find('mill'), many]).toEqual([to, [find('sun')]]);
    world.transact(() => tw.unloadScene(world, town));
    expect([namesOf(game.step()), world.get(Bundles).from.size]).toEqual([[], 0]);
    world.transact(() => tw.loadScene(world, town));
    expect(game.go(5).thing('well').gold).toBe(0);
  });

  test('is fetched ahead of a viewer by its speed, and keeps the bundle of what is carried off', () => {
    const game = open().settle();
    const fetched = () =>
      game.simulation
        .bundlesAt(Infinity)
        .map((name) => Number(/\d+/.exec(name)[0]))
        .sort((a, b) => a - b);
    expect(fetched()).toEqual([0, 1]);
    game.world.add(game.find('inn'), tw.childOf(game.world.first([Viewer])));
    for (let x = 6; x <= 55; x++) game.jump(x).step();
    expect(fetched()).toEqual([1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]);
    expect(game.simulation.bundlesAt(game.simulation.tick + 1).length).toBe(4);
  });

  test('wakes what is handed to a player while its cell is away, with its bundle', () => {
    const game = open().settle();
    const holder = game.world.spawn(Link({ to: game.find('inn') }));
    const { to } = game.go(905).world.get(holder, Link);
    game.world.add(to, tw.childOf(game.world.first([Viewer])));
    expect(namesOf(game.step(2))).toEqual(['inn', 'sun']);
    expect(game.world.get(Bundles).from.has('town//1,0,0')).toBe(true);
  });

  test.each([
    ['that is in', 0],
    ['that is about to come', 100],
  ])('wakes what is moved into a cell %s, but not before its bundle', (_, further) => {
    const game = open().settle();
    const holder = game.world.spawn(Link({ to: game.find('inn') }));
    const { to } = game.go(905).world.get(holder, Link);
    game.world.write(to, Transform3).x = 905 + further;
    if (further > 0) game.step().jump(905 + further);
    const seen = Array.from({ length: 3 }, () => {
      const loaded = game.simulation.bundlesAt(game.simulation.tick + 1).includes('town//1,0,0');
      return [loaded, game.step().world.isActive(to)];
    });
    expect(seen).toEqual([
      [false, false],
      [true, true],
      [true, true],
    ]);
  });

  test.each([
    ["with its parent's", [905]],
    ["after its parent's", [25, 905]],
    ["before its parent's", [-5, 905]],
  ])('brings back a child whose own cell left %s', (_, stops) => {
    const game = open().settle();
    const [well, inn] = [game.find('well'), game.find('inn')];
    game.world.add(inn, tw.childOf(well));
    for (const x of stops) game.go(x);
    game.jump(-5).step(6);
    expect([game.land.stats(game.world).busy, game.world.isActive(well), game.world.isActive(inn)]).toEqual([
      0,
      true,
      true,
    ]);
    expect(game.simulation.bundlesAt(game.simulation.tick)).toEqual(
      expect.arrayContaining(['town//0,0,0', 'town//1,0,0']),
    );
  });

  test('brings a cell back though a sleeping child was handed to one of its sleepers', () => {
    const game = open().settle();
    const [bucket, inn] = [game.find('bucket'), game.find('inn')];
    for (const one of [bucket, inn]) game.world.write(one, Thing).gold = 0;
    game.go(905).world.add(bucket, tw.childOf(inn));
    game.jump(25).step(6);
    expect([game.land.stats(game.world).busy, game.world.isActive(bucket)]).toEqual([0, true]);
    expect(game.simulation.bundlesAt(game.simulation.tick)).toContain('town//0,0,0');
  });

  test.each([
    ['handed to a player', (world, one) => world.add(one, tw.childOf(world.first([Viewer])))],
    [
      'set down beside one',
      (world, one) => {
        world.remove(one, tw.Parent);
        world.write(one, Transform3).x = 905;
      },
    ],
  ])("loads the bundle of a sleeper's child that is %s, alike in a restored world", (_, take) => {
    const game = open().settle();
    const bucket = game.find('bucket');
    game.world.write(bucket, Thing).gold = 0;
    take(game.go(905).world, bucket);
    const restored = new Simulation(game.rules, game.world.snapshot(), { content: game.content });
    for (let ticks = 0; ticks < 2; ticks++) for (const one of [game.simulation, restored]) one.step();
    expect([game.world.isActive(bucket), restored.hash()]).toEqual([true, game.simulation.hash()]);
    expect(game.simulation.bundlesAt(game.simulation.tick)).toContain('town//0,0,0');
  });

  test('wakes what becomes a viewer while its cell is away, and brings the cells round it', () => {
    const game = open().settle();
    const holder = game.world.spawn(Link({ to: game.find('inn') }));
    game.go(905).world.add(game.world.get(holder, Link).to, Viewer);
    expect(namesOf(game.step(4))).toEqual(['bucket', 'inn', 'sun', 'well']);
  });

  test.each([10, 7])('takes an update from a save, even where cells are now %i wide', (size) => {
    const first = open().settle();
    first.world.write(first.find('well'), Thing).gold = 0;
    first.world.despawn(first.find('inn'));
    const crate = first.world.spawn(
      Thing({ name: 'crate' }),
      Transform3({ x: 8, z: 5 }),
      first.land.Resident,
    );
    first.go(45).world.write(first.find('post0'), Thing).gold = 1;
    const updated = [
      thing('well', 305, { Thing: { name: 'well', gold: 6, size: 2 } }),
      thing('inn', 308),
      thing('post0', 45),
      thing('new', 46),
    ];
    const later = open(updated, { size, name: first.name }).load(first.save());
    expect([
      later.adjustments,
      later.simulation.bundlesAt(Infinity).every((name) => later.content.bundles.has(name)),
    ]).toEqual([[], true]);
    expect([namesOf(later.settle()), later.thing('post0').gold]).toEqual([['new', 'post0', 'sun'], 1]);
    expect([namesOf(later.go(305)), later.thing('well')]).toEqual([
      ['sun', 'well'],
      { name: 'well', gold: 0, size: 2 },
    ]);
    expect([namesOf(later.go(5)), later.find('crate')]).toEqual([['crate', 'sun'], crate]);
  });

  test('gives the same replay however slowly it loads, and seldom waits', async () => {
    const fly = tw.system('fly', [tw.write(Transform3), Viewer], (_tick, at) => void (at.x += 1));
    const { data, ...project } = projectOf(open(TOWN, { systems: [fly] }));
    const heldAt = async (delay) => {
      const game = new Game({ ...project, data: { 'town.scene': data['town.scene'] } });
      const recorder = game.record();
      let [frame, held] = [0, 0];
      const arrivals = [];
      const read = ({ entry }) =>
        new Promise((resolve) => arrivals.push([frame + delay, () => resolve(data[entry.data])]));
      const keeper = new BundleKeeper(
        game.simulation,
        new AssetLibrary(game.simulation.content, {}, { read }),
      );
      game.mayStep = () => !keeper.missingAt(game.tick + 1);
      for (; game.tick < 130; frame++) {
        for (const [at, land] of arrivals) if (at === frame) land();
        await Promise.resolve();
        if (game.step() > 0 && game.tick > 1) held++;
      }
      const playback = playbackOf({ ...project, data }, recorder.replay());
      playback.seek(130);
      expect(playback.simulation.hash()).toBe(game.simulation.hash());
      return held;
    };
    expect([await heldAt(20), (await heldAt(200)) > 0]).toEqual([0, true]);
  });

  test("is split afresh for a run of the editor's unsaved document", () => {
    const project = projectOf(open());
    project.manifest.assets.town.cells = { size: 10, axes: null };
    const document = { kind: 'scene', path: 'content/town.scene.json', entities: [thing('shed', -5)] };
    const game = new Game(
      projectWith(project, { documents: new Map([['', document]]), unsaved: [document] }),
    );
    game.step(3);
    expect(namesOf(game)).toEqual(['shed']);
  });

  test("keeps a terrain out of the cells in the editor's run too", () => {
    const project = projectOf(open());
    project.manifest.assets.town.cells = { size: 10, axes: null };
    project.manifest.assets.hill = { kind: 'model', components: ['Mesh', 'Terrain'] };
    const entities = [{ id: 'ground', prefab: 'hill', Transform3: {} }];
    const document = { kind: 'scene', path: 'content/town.scene.json', entities };
    const run = projectWith(project, { documents: new Map([['', document]]), unsaved: [document] });
    expect(JSON.parse(run.data[run.manifest.assets.town.data]).entities).toEqual(entities);
  });

  test('that has no cells is refused', () => {
    expect(codeOf(() => meadow({ scene: town, distance: 1 }, { files: { 'town.scene': [] } }).step())).toBe(
      'scene-not-split',
    );
  });

  test('reaches clients while its cells are in, with what changed', async () => {
    const online = tw.online({ replicate: [Transform3, Thing] });
    const match = await simulateOnline(projectOf(open(TOWN, { online })), { clients: 1, latency: 50 });
    const [client, { world }] = [match.clients[0], match.server];
    const seenFrom = (x) => {
      world.write(world.first([Viewer]), Transform3).x = x;
      match.step(5);
      match.settle();
      const all = client.world.all([Thing, tw.includeInactive]).map((one) => client.world.get(one, Thing));
      return all.map(({ name, gold }) => name + gold).sort();
    };
    expect(seenFrom(5)).toEqual(['bucket5', 'inn5', 'sun5', 'well5']);
    world.write(tw.findEntity(world, 'bucket'), Thing).gold = 0;
    expect(seenFrom(205)).toEqual(['mill5', 'sun5']);
    expect(seenFrom(5)).toEqual(['bucket0', 'inn5', 'sun5', 'well5']);
  });
});
