import { loadScene, Random, Transform2, worldMatrix2 } from 'tickwright';
import { describe, expect, test } from 'vitest';
import { compareValues } from '../../../src/core/schema/index.ts';
import { sceneTemplate } from '../../../src/sim/scene/index.ts';
import { Content, originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { assetNameOf, edits, Preview, projectWith, WorldSource } from '../../../src/tools/authoring/index.ts';
import { placementAt } from '../../../src/tools/editor/page/hierarchy/dropping.ts';
import { flatThings, SOLID_THINGS } from '../../../src/tools/editor/page/hierarchy/ready-made.ts';
import { searchRows, TreeRows } from '../../../src/tools/editor/page/hierarchy/rows.ts';
import { scene, sourceOf, stage } from '../../sim/scene/staging.ts';
import { codeOf } from '../../support/errors.ts';
import { fileOf, pathsOf, PREFABS, previewOf, projectOf, SCENE } from './previewing.ts';

const LEVEL = [
  { id: 'door', name: 'Door', Transform2: { x: 3 }, Paint: { tint: '#123' } },
  { id: 'lever', parent: 'door', Transform2: { x: 1 }, Wire: { to: 'bob/hand', others: ['door'] } },
  { id: 'bob', prefab: 'guard', group: 'ambush', overrides: { 'torch/bulb': { Wire: { to: 'door' } } } },
  { id: 'ring', parent: 'bob/hand', Transform2: {} },
  { id: 'ann', prefab: 'captain', active: false, Paint: null },
];

/** What a source's world holds, read through the world's own hierarchy. */
function pictureOf(source, paths) {
  return paths.map((path) => {
    const { name, active, awake } = source.describe(path);
    const children = source.world.childrenOf(source.entityOf(path)).map((child) => source.pathOf(child));
    return { path, name, active, awake, children, components: source.componentsOf(path) };
  });
}

/** The engine's own load of the open files, with every group spawned at once. Undefined if it refuses them. */
function freshLoad(workspace) {
  const files = Object.fromEntries(
    [...workspace.documents.values()].map(({ path, kind, entities }) => [
      `${assetNameOf(path)}.${kind}`,
      entities,
    ]),
  );
  files['whole.scene'] = files['level.scene'].map(({ group: _group, ...entity }) => entity);
  const { tick } = stage(files);
  try {
    loadScene(tick, scene('whole'));
  } catch {
    return undefined;
  }
  return { source: new WorldSource(() => tick), nodes: sceneTemplate(tick, scene('level')).nodes };
}

function expectSame(actual, expected, note) {
  if (compareValues(actual, expected)) expect(actual, note).toEqual(expected);
}

function expectEqualsFreshLoad(preview, note) {
  const paths = pathsOf(preview);
  const picture = pictureOf(preview, paths);
  const fresh = freshLoad(preview.workspace);
  // What the engine refuses, a new preview stands in for.
  const other = fresh?.source ?? new Preview(preview.workspace, SCENE, preview.project);
  other.dispose?.();
  expectSame(paths, pathsOf(other), note);
  expectSame(picture, pictureOf(other, paths), note);
  expectSame(preview.world.entityCount, paths.length, note);
  expectSame(preview.problems().length > 0, !fresh, note);
  for (const path of paths)
    expectSame(preview.childrenOf(preview.parentOf(path))[preview.indexOf(path)], path, note);
  for (const { id, group } of fresh?.nodes ?? []) expectSame(preview.describe(id).group, group, note);
  return fresh !== undefined;
}

/** An instance's, or the whole document's, with places in the tree standing for ids. */
function shapeOf(preview, top = null) {
  const all = pathsOf(preview);
  const text = JSON.stringify(
    all
      .filter((path) => top === null || path.split('/')[0] === top)
      .map((path) => [
        all.indexOf(preview.parentOf(path)),
        preview.describe(path).active,
        preview.componentsOf(path),
      ]),
    (_, value) => (typeof value === 'string' && all.includes(value) ? `#${all.indexOf(value)}` : value),
  );
  return JSON.parse(text);
}

function posesOf(preview) {
  const posed = pathsOf(preview).filter((path) => preview.world.has(preview.entityOf(path), Transform2));
  return new Map(
    posed.map((path) => [path, Object.values(worldMatrix2(preview.world, preview.entityOf(path)))]),
  );
}

/** Makes one random change, and checks what that kind of edit promises to keep. */
function randomStep(random, { workspace, preview: ofScene }, previews) {
  const pick = (items) => items[Math.floor(random.next() * items.length)];
  const preview = random.chance(0.75) ? ofScene : pick(previews);
  const paths = pathsOf(preview);
  const file = preview.path;
  if (paths.length === 0) return workspace.apply(edits.instantiate(preview, 'guard'));
  const some = () => Array.from({ length: random.integer(1, 3) }, () => pick(paths));
  const place = () => {
    const parent = random.chance(0.3) ? null : pick(paths);
    return { parent, before: random.chance(0.6) ? pick(preview.childrenOf(parent)) : undefined };
  };
  const set = () => {
    const [path, value] = pick([
      [['Transform2'], { x: random.integer(-4, 4), rotation: random.integer(0, 3) / 2 }],
      [['Paint', 'coats'], random.integer(0, 9)],
      [['Paint', 'offset', 'y'], random.integer(0, 9)],
      [['Paint', 'tint'], pick(['#0f0', { g: 0.5 }])],
      [['Wire', 'to'], pick(paths)],
      [['Wire', 'others'], some()],
      [['Wire', 'weights'], [[pick(paths), 2]]],
      [['Wire', 'order'], { kind: 'follow', leader: pick(paths) }],
      [['Rusty'], {}],
      [[pick(['Paint', 'Wire', 'Rusty'])], pick([null, undefined])],
      [['name'], pick(['a', 'b', undefined])],
      [['active'], random.chance(0.6)],
    ]);
    return { op: 'set', file, id: pick(paths), path, ...(value !== undefined && { value }) };
  };
  const own = () => pick(preview.document.entities).id;
  const move = () => ({
    op: 'move',
    file,
    id: own(),
    parent: place().parent,
    ...pick([{}, { before: null }]),
  });
  const group = () => ({
    op: 'set',
    file,
    id: own(),
    path: ['group'],
    ...pick([{}, { value: 'a' }, { value: 'b' }]),
  });
  const raw = (...makers) => workspace.apply({ name: 'Raw', operations: makers.map((make) => make()) });
  const isSound = preview.faultCount === 0;
  const keeping = (read, edit) => {
    const before = read();
    workspace.apply(edit);
    if (isSound) expectSame(read(), before, edit.name);
  };
  const keepingPoses = (edit) => {
    const before = posesOf(preview);
    workspace.apply(edit);
    const after = posesOf(preview);
    for (const [path, pose] of before)
      expectSame(
        pose.every((value, at) => Math.abs(value - after.get(path)[at]) < 1e-6),
        true,
        edit.name,
      );
  };
  const instance = pick(paths).split('/')[0];
  const overrides = () => edits.overridesOf(preview, instance).filter(() => random.chance(0.7));
  const remove = () => workspace.apply(edits.remove(preview, some()));
  if (paths.length > (preview === ofScene ? 24 : 8)) return remove();
  pick([
    () => raw(set),
    () => raw(set, set, set),
    () => raw(move, set, move),
    () => raw(group),
    () => raw(() => ({ op: 'remove', file, id: own() })),
    () =>
      workspace.apply(edits.add(preview, { Transform2: { x: 1 }, Wire: { spare: pick(paths) } }, place())),
    () => workspace.apply(edits.instantiate(preview, pick(preview.prefabs.names()), place())),
    () => workspace.apply(edits.duplicate(preview, some())),
    () =>
      workspace.apply(edits.paste(preview, edits.copy(ofScene, [pick(pathsOf(ofScene)) ?? 'none']), place())),
    () => keepingPoses(edits.reparent(preview, some(), place())),
    () => keepingPoses(edits.wrap(preview, some())),
    () => workspace.apply(edits.reorder(preview, some(), random.sign())),
    () => keeping(() => shapeOf(preview), edits.unpack(preview, some())),
    () =>
      keeping(
        () => shapeOf(preview),
        edits.createPrefab(preview, [pick(paths)], `made${workspace.documents.size}`),
      ),
    () => keeping(() => shapeOf(preview, instance), edits.applyOverrides(preview, overrides())),
    () => workspace.apply(edits.revertOverrides(preview, overrides())),
    remove,
    () => workspace.undo(),
    () => [workspace.undo(), workspace.undo(), workspace.redo()],
    () => ofScene.restack(),
  ])();
}

/** What the edits and the workspace may say to a random request. */
const REFUSALS =
  /^(?:entity-inner|entity-unknown|prefab-root|prefab-cycle|(?:parent|hierarchy)-cycle|override-outside|field-unknown|value-invalid|operation-invalid)$/;

test('a preview equals a fresh load after each of thousands of random batches', () => {
  let loadable = 0;
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(seed);
    const bench = previewOf(LEVEL);
    const previews = ['lamp', 'guard', 'captain'].map(
      (name) => new Preview(bench.workspace, fileOf(name), bench.project),
    );
    for (let step = 0; step < 60; step++) {
      try {
        randomStep(random, bench, previews);
      } catch (thrown) {
        if (REFUSALS.test(thrown.code)) continue;
        thrown.message = `seed ${seed}, step ${step}: ${thrown.message}`;
        throw thrown;
      }
      if (expectEqualsFreshLoad(bench.preview, `seed ${seed}, step ${step}`)) loadable++;
      else if (random.chance(0.6))
        for (const one of [...previews, bench.preview]) bench.apply(edits.mend(one));
    }
  }
  expect(loadable).toBeGreaterThan(1600);
});

describe('Preview', () => {
  test('changes a value in place, and says which entities changed', () => {
    const { preview, run } = previewOf(LEVEL);
    const [door, heard] = [preview.entityOf('door'), []];
    const paint = preview.world.track(preview.findKind('Paint'));
    paint.clear();
    preview.subscribe((change) => heard.push(change));
    run({ op: 'set', file: SCENE, id: 'door', path: ['Transform2', 'x'], value: 9 });
    expect(preview.world.get(door, Transform2).x).toBe(9);
    expect(paint.any).toBe(false);
    expect(heard).toEqual([{ paths: new Set(['door']), structural: false }]);
  });

  test('restacking gives every entity the slot that a load gives it', () => {
    const { preview, apply, workspace } = previewOf(LEVEL);
    apply(edits.reparent(preview, ['ann'], { before: 'door' }));
    expect(preview.isStacked).toBe(false);
    preview.restack();
    const { source, nodes } = freshLoad(workspace);
    const slotsIn = (one) => nodes.map(({ id }) => one.entityOf(id) % 2 ** 22);
    expect(slotsIn(preview)).toEqual(slotsIn(source));
  });

  test('leaves out and lists what the code refuses, and keeps the rest', () => {
    const { preview } = previewOf([
      { id: 'a', Gone: { speed: 4 }, Paint: { coats: -1, decal: 'nowhere', offset: { x: 7 } } },
      { id: 'b', Wire: { to: 'nobody' }, Shape: { points: [{ x: 'one' }] }, Rusty: {} },
      { id: 'c', prefab: 'missing' },
      { id: 'd', parent: 'c/inside' },
    ]);
    expect(preview.componentsOf('a').Paint).toMatchObject({ coats: 1, decal: null, offset: { x: 7 } });
    expect(preview.undefinedComponentsOf('a')).toEqual({ Gone: { speed: 4 } });
    expect(preview.componentsOf('b')).toMatchObject({ Wire: { to: null }, Rusty: {} });
    expect(preview.parentOf('d')).toBe('c');
    expect(preview.problems().map(({ entity, at, code }) => `${entity} ${at.join('.')} ${code}`)).toEqual([
      'a Gone component-unknown',
      'a Paint.coats value-out-of-range',
      'a Paint.decal asset-unknown',
      'b Shape.points.0.x value-invalid',
      'b  entity-unknown',
      'c prefab asset-unknown',
      'd parent entity-unknown',
    ]);
  });

  test('follows new content in place, and new rules in a new world', () => {
    const level = [{ id: 'a', prefab: 'lamp', Paint: { decal: 'moss' } }];
    const { preview, project } = previewOf(level, { closed: ['lamp.prefab'] });
    const { world } = preview;
    const cooked = sourceOf({ 'lamp.prefab.2': [{ id: 'lamp', Rusty: {} }], 'moss.image': {} });
    preview.setProject({ ...project, ...cooked });
    expect(preview.world).toBe(world);
    expect(pathsOf(preview)).toEqual(['a']);
    expect(preview.componentsOf('a')).toMatchObject({ Rusty: {}, Paint: { decal: 'moss' } });
    expect(preview.problems()).toEqual([]);

    const findKind = (name) => (name === 'Paint' ? undefined : project.rules.findKind(name));
    const start = () => expect.unreachable();
    preview.setProject({ ...preview.project, rules: { ...project.rules, findKind, start } });
    expect(preview.describe('a').components).toEqual(['Rusty']);
    expect(preview.undefinedComponentsOf('a')).toEqual({ Paint: { decal: 'moss' } });
  });

  test("tells an instance's own values from its prefab's", () => {
    const { preview } = previewOf([
      { id: 'a', prefab: 'guard', overrides: { 'torch/bulb': { Paint: { tint: '#00f' } } } },
    ]);
    expect(preview.componentsOf('a/torch/bulb').Paint).toMatchObject({ coats: 5, tint: { r: 0, b: 1 } });
    expect(preview.inheritedOf('a/torch/bulb').Paint).toMatchObject({ coats: 5, tint: { r: 1, b: 0 } });
    expect(preview.inheritedOf('a/hand').Wire.to).toBe('a/torch/bulb');
    expect(preview.isOverridden('a/torch/bulb', ['Paint', 'tint', 'r'])).toBe(true);
    expect(preview.isOverridden('a/torch/bulb', ['Paint', 'coats'])).toBe(false);
    expect(preview.describe('a/torch')).toMatchObject({ inner: true, prefab: 'lamp' });
  });
});

test('projectWith plays what has not been saved, and a running world shows it by the same paths', () => {
  const { preview, workspace, apply } = previewOf(LEVEL);
  apply(edits.rename(preview, 'door', 'Gate'));
  const project = projectWith(projectOf({ ...PREFABS, 'level.scene': [] }), workspace, SCENE);
  const { world } = new Simulation(project.rules, originOf(project.rules), { content: new Content(project) });
  const source = new WorldSource(() => world);
  const heard = [];
  source.subscribe(({ structural }) => heard.push(structural));
  expect(source.childrenOf(null).map((path) => source.labelOf(path))).toEqual(['Gate', 'Guard']);
  expect(source.componentsOf('lever').Wire).toMatchObject({ to: null, others: ['door'] });
  source.refresh();
  source.refresh();
  const spawned = world.spawn(Transform2, preview.findKind('Rusty'));
  source.refresh();
  expect(heard).toEqual([true, false, true]);
  expect(source.entityOf(source.childrenOf(null).at(-1))).toBe(spawned);
  expect(source.labelOf(source.pathOf(spawned))).toMatch(/^Rusty /);
});

describe('edits', () => {
  const labels = (preview, parent = null) => preview.childrenOf(parent).map((path) => preview.labelOf(path));

  test('add puts an entity at a place in the world, under a name of its own', () => {
    const { preview, apply } = previewOf([{ id: 'p', Transform3: { x: 2, scale: { x: 2, y: 2, z: 2 } } }]);
    const box = { name: 'Box', Transform3: { y: 1 } };
    const [id] = apply(edits.add(preview, box, { parent: 'p', position: { x: 6, y: 1, z: 0 } }));
    apply(edits.add(preview, box, { parent: 'p' }));
    expect(preview.document.get(id).Transform3).toEqual({ x: 2, y: 1 });
    expect(labels(preview, 'p')).toEqual(['Box', 'Box 2']);
  });

  test('every ready-made thing is one that the schemas accept', () => {
    const { preview, apply } = previewOf([]);
    const things = [...flatThings(16), ...SOLID_THINGS];
    for (const { components } of things) apply(edits.add(preview, components, { position: { x: 1, y: 2 } }));
    expect(preview.problems()).toEqual([]);
    expect(preview.world.entityCount).toBe(things.length);
  });

  test('addAssets makes an entity of each asset that can be one', () => {
    const { preview } = previewOf([]);
    const assets = ['image art/moss', 'tuning balance', 'prefab lamp'].map((text) => text.split(' '));
    const edit = edits.addAssets(
      preview,
      assets.map(([kind, name]) => ({ kind, name })),
      { position: { x: 1, y: 0 } },
    );
    expect(edit.operations.map(({ entity }) => entity)).toMatchObject([
      { name: 'moss', Sprite: { image: 'art/moss' }, Transform2: { x: 1 } },
      { name: 'lamp', prefab: 'lamp', Transform2: { x: 1, y: 0 } },
    ]);
  });

  test('reparent keeps the world pose in 3D, and writes only what changes', () => {
    const half = Math.SQRT1_2;
    const { preview, apply } = previewOf([
      { id: 'shifted', Transform3: { x: 0.1 } },
      { id: 'turned', Transform3: { rotation: { y: half, w: half }, scale: { x: 2, y: 2, z: 2 } } },
      { id: 'a', Transform3: { x: 0.3, scale: { y: -1 } } },
      { id: 'b', Transform3: { x: 4 } },
    ]);
    apply(edits.reparent(preview, ['a'], { parent: 'shifted' }));
    apply(edits.reparent(preview, ['b'], { parent: 'turned' }));
    expect(preview.document.get('a').Transform3).toEqual({ x: 0.2, scale: { y: -1 } });
    expect(preview.document.get('b').Transform3).toEqual({
      x: 0,
      z: 2,
      rotation: { x: 0, y: expect.closeTo(-half), z: 0, w: expect.closeTo(half) },
      scale: { x: 0.5, y: 0.5, z: 0.5 },
    });
    expect(edits.reparent(preview, ['b'], { parent: 'turned' }).operations).toEqual([]);
  });

  test('reorder moves each run past one sibling, and stops at the end', () => {
    const { preview, apply } = previewOf([...'abcde'].map((id) => ({ id })));
    apply(edits.reorder(preview, ['b', 'c', 'e'], -1));
    expect(labels(preview).join('')).toBe('bcaed');
    apply(edits.reorder(preview, ['b', 'd'], 1));
    expect(labels(preview).join('')).toBe('cbaed');
  });

  test('duplicate turns references among the originals into references among the copies', () => {
    const { preview, apply } = previewOf(LEVEL);
    const [door, bob] = apply(edits.duplicate(preview, ['bob', 'lever', 'door']));
    expect(preview.childrenOf(null)).toEqual(['door', door, 'bob', bob, 'ann']);
    expect(preview.componentsOf(preview.childrenOf(door)[0]).Wire).toMatchObject({
      to: `${bob}/hand`,
      others: [door],
    });
    expect(preview.componentsOf(`${bob}/torch/bulb`).Wire.to).toBe(door);
    expect(preview.childrenOf(`${bob}/hand`)).toHaveLength(2);
    const [lever] = apply(edits.duplicate(preview, ['lever']));
    expect(preview.componentsOf(lever).Wire.to).toBe('bob/hand');
  });

  test('paste into another document clears what that lacks, and keeps undefined components', () => {
    const { preview, workspace, project, apply } = previewOf([
      { ...LEVEL[0], group: 'a', Gone: { x: 1 } },
      ...LEVEL.slice(1),
    ]);
    const lamp = new Preview(workspace, fileOf('lamp'), project);
    const [door] = apply(edits.paste(lamp, edits.copy(preview, ['door'])));
    expect(lamp.document.get(door)).toMatchObject({ parent: 'lamp', Gone: { x: 1 } });
    expect(lamp.componentsOf(lamp.childrenOf(door)[0]).Wire).toMatchObject({ to: null, others: [door] });
    expect(codeOf(() => edits.paste(lamp, edits.copy(preview, ['ann'])))).toBe('prefab-cycle');
    for (const text of ['', 'hello', '[]', '{"version":1,"entities":[{"id":"a","parent":"b"}]}'])
      expect(codeOf(() => edits.paste(preview, text))).toBe('paste-invalid');
  });

  test('undoing a delete restores the order, and the references to descendants', () => {
    const { preview, workspace, apply } = previewOf(LEVEL);
    const [text, shape] = [preview.document.text, shapeOf(preview)];
    apply(edits.remove(preview, ['bob']));
    expect(preview.document.get('lever').Wire.to).toBe(null);
    expect(preview.problems()).toEqual([]);
    workspace.undo();
    expect(preview.document.text).toBe(text);
    expect(shapeOf(preview)).toEqual(shape);
  });

  test("a prefab's inner entities are overridden, and never moved or removed", () => {
    const { preview, apply } = previewOf(LEVEL);
    expect(codeOf(() => edits.remove(preview, ['bob/hand']))).toBe('entity-inner');
    expect(codeOf(() => edits.reparent(preview, ['bob'], { parent: 'ring' }))).toBe('hierarchy-cycle');
    apply(edits.setActive(preview, ['ann/captain/hat'], false));
    expect(preview.document.get('ann').overrides).toEqual({ 'captain/hat': { active: false } });
    apply(edits.setActive(preview, ['ann/captain/hat'], true));
    expect(preview.document.get('ann').overrides).toBeUndefined();
  });

  test('createPrefab gathers several entities, and mends references both ways', () => {
    const { preview, workspace, apply } = previewOf([
      { id: 'a', Transform2: { x: 2 }, Wire: { others: ['b', 'outside'] } },
      { id: 'b', Transform2: { x: 6 } },
      { id: 'outside', Wire: { to: 'b' } },
    ]);
    const [id] = apply(edits.createPrefab(preview, ['b', 'a'], 'props/pair'));
    expect(preview.document.get(id)).toMatchObject({ prefab: 'props/pair', Transform2: { x: 4 } });
    expect(workspace.entities(fileOf('props/pair')).get('a')).toMatchObject({
      Transform2: { x: -2 },
      Wire: { others: ['b', null] },
    });
    expect(preview.componentsOf(`${id}/a`).Wire.others).toEqual([`${id}/b`, 'outside']);
    expect(preview.componentsOf('outside').Wire.to).toBe(`${id}/b`);
    for (const name of ['Lamp', 'props/pair', '../up', 'a//b', ''])
      expect(codeOf(() => edits.createPrefab(preview, ['outside'], name))).toBe('name-invalid');
  });

  test('overrides are listed, applied and reverted, one or all', () => {
    const overrides = { hand: { Wire: { to: 'a/hat', spare: 'b' } }, 'torch/bulb': { Paint: null } };
    const { preview, workspace, apply } = previewOf([
      { id: 'a', prefab: 'guard', Transform2: { x: 5 }, Paint: { coats: 9, offset: { y: 7 } }, overrides },
      { id: 'b', prefab: 'guard' },
    ]);
    const listed = () => edits.overridesOf(preview, 'a');
    const places = () => listed().map(({ entity, at }) => `${entity} ${at.join('.')}`);
    expect(listed()[0]).toEqual({ entity: 'a', at: ['Paint', 'coats'], value: 9, inherited: 3 });
    apply(edits.revertOverrides(preview, listed().slice(0, 1)));
    apply(edits.applyOverrides(preview, listed()));
    expect(places()).toEqual(['a/hand Wire.spare']);
    expect(workspace.entities(fileOf('guard')).get('guard').Paint).toEqual({
      coats: 3,
      offset: { x: 1, y: 7 },
    });
    expect(preview.componentsOf('b/hand').Wire.to).toBe('b/hat');
    expect(preview.describe('b/torch/bulb').components).toEqual(['Transform2']);
    expect(codeOf(() => edits.applyOverrides(preview, listed()))).toBe('override-outside');
    apply(edits.revertOverrides(preview, listed()));
    expect(preview.document.get('a')).toEqual({ id: 'a', prefab: 'guard', Transform2: { x: 5 } });
  });

  test('unpack leaves nested instances, and mend clears what a prefab has lost', () => {
    const { preview, workspace, project, apply } = previewOf(LEVEL);
    apply(edits.unpack(preview, ['bob']));
    expect(labels(preview, 'bob')).toEqual(['hand', 'hat']);
    expect(preview.document.get(preview.childrenOf(preview.parentOf('ring'))[0]).prefab).toBe('lamp');
    workspace.undo();
    apply(edits.remove(new Preview(workspace, fileOf('guard'), project), ['hand']));
    expect(preview.faultCount).toBe(3);
    apply(edits.mend(preview));
    expect(preview.problems()).toEqual([]);
    expect(preview.document.get('ring').parent).toBe('bob');
  });
});

describe("the hierarchy's rows", () => {
  const listed = (rows) => Array.from({ length: rows.count }, (_, at) => rows.at(at));

  test('are the entities whose ancestors are all expanded, in order', () => {
    const { preview } = previewOf([...LEVEL, { id: 'last' }]);
    const random = new Random(1);
    const paths = pathsOf(preview);
    for (let round = 0; round < 100; round++) {
      const expanded = [...paths, 'gone'].filter(() => random.chance(0.7));
      const below = (parent, depth) =>
        preview
          .childrenOf(parent)
          .flatMap((path) => [[path, depth], ...(expanded.includes(path) ? below(path, depth + 1) : [])]);
      const expected = below(null, 0);
      const rows = new TreeRows(preview, expanded.toReversed());
      expect(listed(rows).map(({ path, depth }) => [path, depth])).toEqual(expected);
      expect(paths.map((path) => rows.indexOf(path))).toEqual(
        paths.map((path) => expected.findIndex(([one]) => one === path)),
      );
    }
  });

  test('in a search are the matches, below their ancestors', () => {
    const { preview } = previewOf(LEVEL);
    const found = (query) =>
      listed(searchRows(preview, query)).map(({ path, passing }) => (passing ? `(${path})` : path));
    expect(found('RIN')).toEqual(['(bob)', '(bob/hand)', 'ring']);
    expect(found('has:rust h')).toEqual(['(bob)', 'bob/hat', '(ann)', 'ann/captain/hat']);
    expect(found('nothing')).toEqual([]);
  });

  test("take a drop among a prefab's own entities as one just after them", () => {
    const { preview, apply } = previewOf(LEVEL);
    apply(
      edits.reparent(preview, ['lever'], placementAt(preview, { path: 'bob/hand', expanded: true }, 'after')),
    );
    expect(preview.childrenOf('bob/hand')).toEqual(['bob/torch', 'lever', 'ring']);
  });
});
