import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { asset, assetHandle, component, entity, number, rules, tuning } from 'tickwright';
import {
  canonicalText,
  Master,
  Replica,
  sameJson,
  schemasOf,
  Workspace,
} from '../../../src/tools/authoring/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { execute, REPOSITORY, scratchFolder } from '../../support/projects.ts';
import { CAVE, changedLines, COMMENTED, SCENES } from './hand-written.ts';
import { randomBatch, randomFrom, randomJsonBatch, tryBatch } from './random-batches.ts';

const DATA = 'content/map.tmj';
const BAT = 'content/bat.prefab.json';
const BAT_TEXT = canonicalText('prefab', { entities: [{ id: 'body' }, { id: 'wing', parent: 'body' }] });
const MAP = `{ "height":2,\n "layers":[\n        {\n         "data":[1, 2,\n            3, 4],\n         "id":1 // ground\n        }, \n        { "id":2, "objects":[] }],\n "width":2 /* tiles */\n}`;
const prefabs = { bat: ['wing', 'wing/tip'] };

const set = (id, path, value) => ({ op: 'set', file: CAVE, id, path, value });
const edit = (workspace, ...operations) => workspace.apply({ name: 'Edit', operations });
const opened = (text = COMMENTED, more = {}) => new Workspace({ [CAVE]: text, ...more });
const idsOf = (workspace) => workspace.entities(CAVE).entities.map(({ id }) => id);
const textsOf = (workspace) =>
  Object.fromEntries(Array.from(workspace.documents, ([path, { text }]) => [path, text]));

describe('text', () => {
  test("every sample's scenes and prefabs open, and are unchanged by an edit that is undone", () => {
    const paths = readdirSync(join(REPOSITORY, 'samples')).flatMap((sample) => {
      const folder = join(REPOSITORY, 'samples', sample);
      const hasContent = !sample.includes('.') && readdirSync(folder).includes('content');
      const names = hasContent ? readdirSync(join(folder, 'content'), { recursive: true }) : [];
      return names
        .filter((name) => /\.(?:scene|prefab)\.json$/.test(name))
        .map((name) => join(folder, 'content', name));
    });
    expect(paths.length).toBeGreaterThan(20);
    for (const path of paths) {
      const [file, text] = [path.endsWith('.scene.json') ? CAVE : BAT, readFileSync(path, 'utf8')];
      const workspace = new Workspace({ [file]: text });
      edit(workspace, { ...set(workspace.entities(file).entities[0].id, ['name'], 'another'), file });
      expect(workspace.get(file).text).not.toBe(text);
      workspace.undo();
      expect(workspace.get(file).text).toBe(text);
    }
  });

  test.each(['commented', 'from Windows'])('one value changes one line of a file that is %s', (name) => {
    const workspace = opened(SCENES[name]);
    edit(workspace, set('door', ['Transform2', 'x'], 4));
    expect(workspace.get(CAVE).text).toBe(SCENES[name].replace('3.0', '4'));
    edit(workspace, set('bat/wing', ['Transform2', 'y'], 2));
    expect(workspace.get(CAVE).text).toBe(
      SCENES[name].replace('3.0', '4').replace('"x": 1,', '"x": 1, "y": 2,'),
    );
  });

  test("what is new takes the file's own indents and line ends, and comments move with their entity", () => {
    const tabbed = opened(SCENES.tabbed.replaceAll('\n', '\r\n'));
    edit(tabbed, { op: 'insert', file: CAVE, entity: { Rusty: {}, id: 'a' } });
    expect(tabbed.get(CAVE).text).toContain(
      '[\r\n\t\t{\r\n\t\t\t"id": "a",\r\n\t\t\t"Rusty": {}\r\n\t\t},\r\n\t\t{',
    );
    const commented = opened();
    edit(commented, { op: 'move', file: CAVE, id: 'door', parent: null, before: null });
    expect(commented.get(CAVE).text).toMatch(
      /\},\n {4}\/\/ The way out\.\n {4}\{ "id": "door".* \/\/ stays shut\n/,
    );
  });

  test('a map keeps its rows, and a list its spacing', () => {
    const workspace = new Workspace({ [DATA]: MAP });
    edit(workspace, { op: 'setJson', file: DATA, path: ['layers', 0, 'data', 2], value: 9 });
    expect(workspace.get(DATA).text).toBe(MAP.replace('3, 4', '9, 4'));
    edit(workspace, {
      op: 'spliceJson',
      file: DATA,
      path: ['layers', 0, 'data'],
      index: 0,
      remove: 1,
      insert: [7, 8],
    });
    expect(JSON.stringify(parse(workspace.get(DATA).text).layers[0].data)).toBe('[7,8,2,9,4]');
    expect(workspace.get(DATA).text).toContain('"data":[7, 8,');
  });

  test.each([
    ['{ "version": 1, "entities": [', 'json-syntax'],
    ['{ "version": 2, "things": [] }', 'format-too-new'],
    ['{"version":1,"entities":[{"id":"a","id":"b"}]}', 'field-repeated'],
    ['{"version":1,"entities":[{"id":"a","parent":"b"},{"id":"b"}]}', 'parent-order'],
    ['{"version":1,"entities":[{"id":"a","A":{"x":1e999}}]}', 'value-invalid'],
    [`{"version":1,"entities":[{"id":"a","A":{"x":${'['.repeat(70)}${']'.repeat(70)}}}]}`, 'value-too-deep'],
  ])('%s opens as broken, and takes no edit', (text, code) => {
    const workspace = opened(text);
    expect(workspace.get(CAVE)).toMatchObject({ kind: 'broken', text, dirty: false, problems: [{ code }] });
    expect(workspace.get(CAVE).problems[0].problem).toContain(CAVE);
    expect(codeOf(() => edit(workspace, { op: 'setText', file: CAVE, text: SCENES.empty }))).toBe(code);
  });
});

describe('batches', () => {
  test('undoing a delete restores the order, the descendants and the references to them', () => {
    const workspace = opened();
    edit(workspace, { op: 'remove', file: CAVE, id: 'door' }, set('lever', ['Lever', 'opens'], null));
    expect(idsOf(workspace)).toEqual(['lever', 'bat']);
    workspace.undo();
    expect(idsOf(workspace)).toEqual(['door', 'hinge', 'lever', 'pin', 'bat']);
    expect(workspace.entities(CAVE).get('lever').Lever.opens).toBe('pin');
    expect(workspace.get(CAVE)).toMatchObject({ text: COMMENTED, dirty: false });
  });

  test('two branches that edit and add to one scene merge cleanly', async () => {
    const base = canonicalText('scene', {
      entities: [...'bdfhk'].map((id) => ({ id, Transform2: { x: 1 } })),
    });
    const edited = (text, id, added) => {
      const workspace = opened(text);
      edit(workspace, set(id, ['Transform2', 'x'], 2), { op: 'insert', file: CAVE, entity: { id: added } });
      return workspace.get(CAVE).text;
    };
    const cwd = scratchFolder({ base, ours: edited(base, 'd', 'c'), theirs: edited(base, 'f', 'j') });
    const merged = await execute('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], { cwd });
    expect(merged).toMatchObject({ code: 0, stdout: edited(edited(base, 'd', 'c'), 'f', 'j') });
  });

  test('reparenting under an earlier entity changes one line', () => {
    const workspace = opened(SCENES.canonical);
    edit(workspace, { op: 'move', file: CAVE, id: 'k', parent: 'b' });
    expect(changedLines(SCENES.canonical, workspace.get(CAVE).text)).toEqual([[], ['      "parent": "b",']]);
  });

  test('a drag is one step, and one that is cancelled leaves none', () => {
    const workspace = opened();
    const drag = (merge) => {
      for (let x = 0; x < 5; x++)
        workspace.apply({ name: 'Move door', merge, operations: [set('door', ['Transform2', 'x'], x)] });
    };
    drag('first');
    drag('second');
    workspace.cancel('first');
    expect(workspace.history.done).toEqual(['Move door', 'Move door']);
    workspace.cancel('second');
    expect(workspace.history).toEqual({ done: ['Move door'], undone: [] });
    expect([workspace.undo(), workspace.undo(), workspace.get(CAVE).text]).toEqual([
      'Move door',
      undefined,
      COMMENTED,
    ]);
  });

  test('taking away the last override takes the empty holders too', () => {
    const workspace = opened(SCENES.canonical);
    edit(workspace, set('k/wing', ['Transform2']));
    expect(workspace.entities(CAVE).get('k')).toEqual({ id: 'k', prefab: 'bat' });
  });

  test('listeners hear once of a batch, and of a rename where the document went', () => {
    const workspace = opened();
    const notices = [];
    workspace.listen((notice) => notices.push(notice));
    edit(workspace, set('pin', ['name'], 'peg'), set('door', ['name'], 'door'), {
      op: 'remove',
      file: CAVE,
      id: 'bat',
    });
    edit(workspace, { op: 'renameFile', file: CAVE, to: 'content/den.scene.json' });
    expect(notices).toMatchObject([
      {
        cause: 'apply',
        files: [
          {
            kind: 'edited',
            entities: [
              { id: 'bat', after: undefined },
              { id: 'pin', moved: false },
            ],
          },
        ],
      },
      { files: [{ file: CAVE, kind: 'closed', renamedTo: 'content/den.scene.json' }, { kind: 'opened' }] },
    ]);
  });

  test('a document shares nothing that its caller can change', () => {
    const workspace = opened();
    const value = { x: 1 };
    edit(workspace, set('door', ['Transform2'], value));
    value.x = 2;
    expect(workspace.entities(CAVE).get('door').Transform2).toEqual({ x: 1 });
    expect(() => (workspace.entities(CAVE).get('lever').Lever.opens = 'door')).toThrow(TypeError);
  });

  test('a value may be nested 25 deep, as the error for a deeper one says', () => {
    const workspace = opened(COMMENTED);
    const nested = (depth) => ({
      name: 'Edit',
      operations: [set('door', ['A', 'x'], JSON.parse(`${'['.repeat(depth)}1${']'.repeat(depth)}`))],
    });
    expect(codeOf(() => workspace.apply(nested(26)))).toBe('value-too-deep');
    expect(workspace.check(nested(26)).problem).toContain('more than 25 deep');
    workspace.apply(nested(25));
  });

  test.each([
    ['operation-invalid', { op: 'sett', file: CAVE }],
    ['operation-invalid', { op: 'set', file: CAVE, id: 'door', path: 'name' }],
    ['operation-invalid', { op: 'set', file: CAVE, id: 'door', path: ['name'], valeu: 'x' }],
    ['operation-invalid', set('door', ['id'], 'gate')],
    ['value-invalid', set('door', ['Transform2', 'x'], NaN)],
    ['value-invalid', set('door', ['active'], 'no')],
    ['value-invalid', set('door/inner', ['name'], 'x')],
    ['value-invalid', { op: 'insert', file: CAVE, entity: { id: 'a/b' } }],
    ['value-too-deep', set('door', ['A', 'x'], JSON.parse('['.repeat(70) + ']'.repeat(70)))],
    ['field-unknown', set('bat/wing', ['group'], 'x')],
    ['path-invalid', set('door', ['Transform2', 'x', 'y'], 1)],
    ['entity-unknown', set('dor', ['name'], 'x')],
    ['entity-inner', { op: 'remove', file: CAVE, id: 'bat/wing' }],
    ['id-taken', { op: 'insert', file: CAVE, entity: { id: 'door' } }],
    ['parent-cycle', { op: 'move', file: CAVE, id: 'door', parent: 'pin' }],
    ['parent-order', { op: 'insert', file: CAVE, entity: { id: 'a', parent: 'pin' }, after: 'door' }],
    ['sibling-unknown', { op: 'move', file: CAVE, id: 'door', parent: null, before: 'pin' }],
    ['prefab-root', { op: 'remove', file: BAT, id: 'body' }],
    ['prefab-root', { op: 'insert', file: BAT, entity: { id: 'a' } }],
    ['prefab-cycle', { op: 'insert', file: BAT, entity: { id: 'a', parent: 'body', prefab: 'bat' } }],
    ['document-kind', { op: 'setJson', file: CAVE, path: ['version'], value: 2 }],
    ['document-closed', { op: 'setJson', file: DATA, path: [], value: 2 }],
    ['file-taken', { op: 'createFile', file: BAT, text: BAT_TEXT }],
    ['json-syntax', { op: 'createFile', file: DATA, text: '{' }],
    ['value-invalid', { op: 'setJson', file: 'tickwright.json', path: ['tickRate'], value: 'fast' }],
    ...['../a.json', '/a.json', 'a//b', '.git/config', 'C:/a', 'a\\b', 'node_modules/a'].map((file) => [
      'path-refused',
      { op: 'deleteFile', file },
    ]),
  ])('%s refuses the whole of a batch with %j', (code, operation) => {
    const workspace = opened(COMMENTED, {
      [BAT]: BAT_TEXT,
      'tickwright.json': '{ "version": 1, "id": "a" }',
    });
    const batch = { name: 'Edit', operations: [set('pin', ['name'], 'peg'), operation] };
    expect([workspace.check(batch).code, codeOf(() => workspace.apply(batch))]).toEqual([code, code]);
    expect([workspace.get(CAVE).text, workspace.unsaved, workspace.undoName]).toEqual([
      COMMENTED,
      [],
      undefined,
    ]);
  });
});

describe('values', () => {
  const BALANCE = 'content/balance.tuning.json';
  component('Guard', { speed: number(1, { min: 0, max: 20 }), post: entity(), crest: asset('image') });
  tuning(assetHandle('tuning', 'balance'), { jump: number(1, { min: 0 }) });
  const schemas = schemasOf({ rules: rules({}), manifest: { assets: { lion: { kind: 'image' } } } });
  const checked = () =>
    Object.assign(opened(COMMENTED, { [BAT]: BAT_TEXT, [BALANCE]: '{ "version": 1 }' }), { schemas });

  test.each([
    [set('door', ['Guard', 'speed'], 21), /cave\.scene\.json "door" Guard\.speed: .*20/],
    [set('bat/wing', ['Guard', 'sped'], 2), /did you mean "speed"/],
    [set('door', ['Gaurd'], {}), /did you mean "Guard"/],
    [set('door', ['Guard', 'post'], 'bat/tail'), /no entity has the id "bat\/tail"/],
    [set('bat/tail', ['name'], 'tail'), /no entity has the id "bat\/tail"/],
    [set('door', ['Guard', 'crest'], 'loin'), /no image "loin"/],
    [
      { op: 'setJson', file: BALANCE, path: ['values', 'jump'], value: -1 },
      /balance\.tuning\.json values\.jump: /,
    ],
  ])('%j is refused with the reason', (operation, reason) => {
    expect(thrownBy(() => edit(checked(), operation)).message).toMatch(reason);
  });

  test('a reference may lead to what the same batch adds', () => {
    const workspace = checked();
    edit(workspace, set('door', ['Guard'], { post: 'tower', crest: 'lion' }), {
      op: 'insert',
      file: CAVE,
      entity: { id: 'tower' },
    });
    expect(workspace.entities(CAVE).get('door').Guard.post).toBe('tower');
  });

  test("saving while a component's code is missing keeps its values, and a copy has them too", async () => {
    const workspace = checked();
    edit(workspace, set('bat', ['Guard', 'speed'], 2));
    const entity = { ...workspace.entities(CAVE).get('bat'), id: 'twin' };
    workspace.apply({
      name: 'Duplicate',
      checkValues: false,
      operations: [{ op: 'insert', file: CAVE, entity }],
    });
    await workspace.save();
    expect(workspace.get(CAVE).text).toContain('"Gone": { "speed": 7.50 } // its code is on another branch');
    expect(opened(workspace.get(CAVE).text).entities(CAVE).get('twin').Gone).toEqual({ speed: 7.5 });
  });
});

/** Keeps its own list of entities from notices alone. */
function followNotices(workspace) {
  const read = () => new Map(workspace.entities(CAVE).entities.map((one) => [one.id, one]));
  let known = read();
  workspace.listen(({ files }) => {
    const change = files.find(({ file }) => file === CAVE);
    if (change && change.kind !== 'edited') known = read();
    for (const { id, before, after } of change?.entities ?? []) {
      if (!sameJson(before, known.get(id))) known.set(`wrongly told of ${id}`, {});
      if (after) known.set(id, after);
      else known.delete(id);
    }
  });
  return () => sameJson(Object.fromEntries(known), Object.fromEntries(read()));
}

describe('random batches', () => {
  /** Each text must read back as the value, and undoing and redoing must pass through the same texts. */
  function walk(file, source, seed, draw, inspect = () => {}) {
    const random = randomFrom(seed);
    const workspace = new Workspace({ [file]: source });
    const document = workspace.get(file);
    const isFollowed = file === CAVE ? followNotices(workspace) : () => true;
    const texts = [source];
    let taken = 0;
    for (let i = 0; i < 60; i++) {
      const wasTaken = tryBatch(workspace, draw(random, workspace));
      taken += wasTaken;
      if (wasTaken) texts[workspace.history.done.length] = document.text;
      else expect(document.text).toBe(texts.at(-1));
      const again = new Workspace({ [file]: document.text }).get(file);
      if (!sameJson(again.value, document.value)) expect.fail(`This doesn't read back:\n${document.text}`);
      if (!isFollowed() || document.dirty !== (document.text !== source))
        expect.fail(`Lost track at ${seed}, ${i}`);
      inspect(document, again);
    }
    expect(taken).toBeGreaterThan(20);
    const back = [document.text];
    while (workspace.undo()) back.unshift(document.text);
    expect([back, document.dirty, isFollowed()]).toEqual([texts, false, true]);
    const forth = [document.text];
    while (workspace.redo()) forth.push(document.text);
    expect(forth).toEqual(texts);
  }

  test.each(Object.keys(SCENES))('undoing all restores the bytes of a scene that is %s', (name) => {
    const treeOf = (document) =>
      document.entities.map(({ id }) => [document.indexOf(id), document.childrenOf(id)]).join(' ');
    for (let seed = 0; seed < 6; seed++)
      walk(
        CAVE,
        SCENES[name],
        `${name} ${seed}`,
        (random, workspace) => randomBatch(random, workspace, CAVE, { prefabs }),
        (document, again) => {
          if (treeOf(document) !== treeOf(again)) expect.fail(`The tree is not that of:\n${document.text}`);
          if (name === 'canonical')
            expect(document.text).toBe(canonicalText('scene', { entities: document.entities }));
          if (name === 'from Windows') expect(document.text).not.toMatch(/[^\r]\n/);
        },
      );
  });

  test('and of a prefab, and of other JSON', () => {
    for (let seed = 0; seed < 6; seed++) {
      walk(BAT, BAT_TEXT, seed, (random, workspace) => randomBatch(random, workspace, BAT));
      for (const source of [MAP, COMMENTED])
        walk(DATA, source, seed, (random, workspace) => randomJsonBatch(random, workspace, DATA));
    }
  });

  test('entities keep their order however often one place is filled', () => {
    const workspace = opened(SCENES.canonical);
    const ids = Array.from({ length: 400 }, (_, at) => `e${at}`);
    edit(workspace, ...ids.map((id) => ({ op: 'insert', file: CAVE, entity: { id }, before: 'k' })));
    edit(workspace, ...ids.map((id) => ({ op: 'insert', file: CAVE, entity: { id: `x${id}` }, after: 'd' })));
    expect(workspace.entities(CAVE).childrenOf(null)).toEqual(idsOf(workspace).filter((id) => id !== 'd'));
    const roots = [...workspace.entities(CAVE).childrenOf(null)];
    edit(workspace, ...ids.map((id) => ({ op: 'remove', file: CAVE, id })));
    expect(workspace.entities(CAVE).childrenOf(null)).toEqual(roots.filter((id) => !ids.includes(id)));
    workspace.undo();
    expect(workspace.entities(CAVE).childrenOf(null)).toEqual(roots);
  });
});

describe('replicas', () => {
  /** A master on a disk in memory, and replicas whose messages wait until they are delivered. */
  function network(count) {
    const files = new Map([
      [CAVE, COMMENTED],
      [DATA, MAP],
    ]);
    const commit = (actions) => {
      for (const { write, text, move, to } of actions) {
        files.set(write ?? to, write ? text : files.get(move));
        files.delete(move);
      }
    };
    const master = new Master({ read: (path) => files.get(path), commit, backUp: () => {} });
    const peers = Array.from({ length: count }, () => {
      const peer = { up: [], down: [], refusals: [] };
      peer.replica = new Replica((message) => peer.up.push(JSON.stringify(message)));
      peer.replica.onRefused = ({ code }) => peer.refusals.push(code);
      peer.sendOne = () => peer.up.length > 0 && peer.link.receive(JSON.parse(peer.up.shift()));
      peer.hearOne = () => peer.down.length > 0 && peer.replica.receive(JSON.parse(peer.down.shift()));
      peer.reconnect = () => {
        peer.link?.close();
        Object.assign(peer, {
          up: [],
          down: [],
          link: master.connect((message) => peer.down.push(JSON.stringify(message))),
        });
        void peer.replica.connect();
      };
      peer.reconnect();
      return peer;
    });
    const flush = () => {
      for (const peer of peers) while (peer.up.length > 0) peer.sendOne();
      for (const peer of peers) while (peer.down.length > 0) peer.hearOne();
    };
    for (const path of files.keys()) void master.open(path);
    flush();
    return { master, peers, files, flush };
  }

  test('an edit shows at once, and is taken back if an earlier one has removed its entity', async () => {
    const {
      master,
      peers: [{ replica, refusals }],
      flush,
    } = network(1);
    edit(replica, set('pin', ['name'], 'peg'));
    edit(replica, set('lever', ['name'], 'pull'));
    expect([replica.entities(CAVE).get('pin').name, replica.pending]).toEqual(['peg', 2]);
    const settled = replica.settled();
    edit(master, { op: 'remove', file: CAVE, id: 'hinge' });
    flush();
    await expect(settled).rejects.toMatchObject({ code: 'entity-unknown' });
    expect([refusals, replica.entities(CAVE).get('lever').name]).toEqual([['entity-unknown'], 'pull']);
    expect(textsOf(replica)).toEqual(textsOf(master));
  });

  test("an undo that another's edit overtakes does not undo that edit", () => {
    const {
      master,
      peers: [{ replica, refusals }],
      flush,
    } = network(1);
    edit(replica, set('pin', ['name'], 'peg'));
    flush();
    replica.undo();
    edit(master, set('door', ['name'], 'gate'));
    flush();
    expect([refusals, replica.history.done.length]).toEqual([['history-moved'], 2]);
  });

  test('an edit is made once, whether it or its answer is lost', () => {
    for (const arrives of [false, true]) {
      const {
        master,
        peers: [peer],
        flush,
      } = network(1);
      edit(peer.replica, {
        op: 'spliceJson',
        file: DATA,
        path: ['layers'],
        index: 0,
        remove: 0,
        insert: [0],
      });
      if (arrives) peer.sendOne();
      peer.reconnect();
      flush();
      expect([master, peer.replica].map((one) => one.data(DATA).value.layers.length)).toEqual([3, 3]);
    }
  });

  test('they converge, whatever crosses on the line, and through saves, reloads and dropped lines', () => {
    const refusals = new Set();
    for (let seed = 0; seed < 10; seed++) {
      const random = randomFrom(seed);
      const { master, peers, files, flush } = network(3);
      const followers = peers.map(({ replica }) => followNotices(replica));
      const ignore = (promise) => promise.catch(() => {});
      const often = [
        ({ replica }) => tryBatch(replica, randomBatch(random, replica, CAVE, { prefabs })),
        ({ replica }) => tryBatch(replica, randomJsonBatch(random, replica, DATA)),
        ({ replica }) => (random.chance(0.6) ? replica.undo() : replica.redo()),
        (peer) => [peer.sendOne(), peer.sendOne()],
        (peer) => Array.from({ length: 7 }, peer.hearOne),
      ];
      const seldom = [
        (peer) => peer.reconnect(),
        ({ replica }) => ignore(replica.save()),
        ({ replica }) => ignore(replica.revert(DATA)),
        ({ replica }) => ignore(replica.resolve(CAVE, random.pick(['mine', 'theirs']))),
        ({ replica }) =>
          tryBatch(replica, {
            name: 'New',
            operations: [
              { op: random.pick(['createFile', 'setText']), file: 'a.txt', text: `${random.next()}` },
            ],
          }),
        () => [files.set(CAVE, random.pick(Object.values(SCENES))), master.refresh(CAVE)],
      ];
      for (let i = 0; i < 300; i++) random.pick(random.chance(0.1) ? seldom : often)(random.pick(peers));
      flush();
      const stateOf = (one) => [textsOf(one), one.history, one.unsaved.sort(), one.get(CAVE).conflict];
      for (const { replica } of peers)
        expect([stateOf(replica), replica.pending]).toEqual([stateOf(master), 0]);
      expect(followers.map((isFollowed) => isFollowed())).toEqual([true, true, true]);
      while (peers[0].replica.undo());
      flush();
      expect([master.undoName, master.get(DATA).text]).toEqual([undefined, MAP]);
      for (const peer of peers) for (const code of peer.refusals) refusals.add(code);
    }
    expect([...refusals]).toEqual(expect.arrayContaining(['entity-unknown', 'history-moved']));
  });
});
