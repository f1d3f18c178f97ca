import fs, {
  appendFileSync,
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openProject } from '../../../src/tools/authoring/disk/index.ts';
import { codeOf } from '../../support/errors.ts';
import { scratchFolder, writeFiles } from '../../support/projects.ts';
import { CAVE, COMMENTED, SCENES } from './hand-written.ts';
import { randomBatch, randomFrom, tryBatch } from './random-batches.ts';

const DEN = 'content/deep/den.scene.json';
const JOURNALS = '.tickwright/journal';
const WINDOWS = SCENES['from Windows'];
const named = (name, file = CAVE) => ({ op: 'set', file, id: 'door', path: ['name'], value: name });
const withName = (name, text = COMMENTED) => text.replace('"name": "door"', `"name": "${name}"`);
const edit = (master, ...operations) => master.apply({ name: 'Edit', operations });

/** Every file under a folder, with its text. */
function filesIn(root, folder = 'content') {
  const names = existsSync(join(root, folder)) ? readdirSync(join(root, folder), { recursive: true }) : [];
  const paths = names.map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => [path, readFileSync(join(root, path), 'utf8')]),
  );
}

function open(root = scratchFolder({ [CAVE]: COMMENTED, [DEN]: WINDOWS, 'content/deep/bat.png': 'pixels' })) {
  const problems = [];
  const master = openProject(root, { onProblem: (problem) => problems.push(problem) });
  onTestFinished(() => master.close());
  const change = (files) => [writeFiles(root, files), master.poll()];
  return { root, master, problems, change, disk: () => filesIn(root) };
}

/** Calls `instead` just before the rename that would put a file at `path`. */
function onRenameTo(path, instead) {
  const rename = fs.renameSync;
  const use = (replacement) => {
    fs.renameSync = replacement;
    syncBuiltinESMExports();
  };
  onTestFinished(() => use(rename));
  use((from, to) => {
    if (to.replaceAll('\\', '/').endsWith(path)) {
      use(rename);
      instead();
    }
    rename(from, to);
  });
}

describe('saving', () => {
  test('it writes what was edited, and undoing past it leads back to the same bytes', async () => {
    const { master, disk } = open();
    const before = disk();
    edit(master, named('gate', DEN), { op: 'remove', file: CAVE, id: 'door' });
    expect([disk(), master.unsaved]).toEqual([before, [DEN, CAVE]]);
    await master.save();
    expect([disk()[DEN], master.unsaved]).toEqual([withName('gate', WINDOWS), []]);
    master.undo();
    await master.save();
    expect(disk()).toEqual(before);
  });

  test('if the second file fails, the first is as it was, and the work is still there', async () => {
    const { master, disk } = open();
    const before = disk();
    edit(master, named('gate'), named('gate', DEN));
    onRenameTo(DEN, () => expect.fail('The disk is full'));
    await expect(master.save()).rejects.toMatchObject({ code: 'disk-failed' });
    expect([disk(), master.unsaved]).toEqual([before, [CAVE, DEN]]);
    await master.save();
    expect(disk()[CAVE]).toBe(withName('gate'));
  });

  test('a save that a crash cuts short between two files is finished at the next start', async () => {
    const { root, master, disk } = open();
    edit(master, named('gate'), named('gate', DEN));
    let wreck;
    onRenameTo(DEN, () => (wreck = { ...disk(), ...filesIn(root, JOURNALS) }));
    // A link keeps the very file that the plan expects to replace.
    fs.linkSync(join(root, DEN), join(root, 'den'));
    await master.save();
    const saved = disk();
    master.close();
    expect([wreck[CAVE], wreck[DEN]]).toEqual([saved[CAVE], WINDOWS]);
    writeFiles(root, wreck);
    fs.renameSync(join(root, 'den'), join(root, DEN));
    expect([open(root).master.unsaved, disk()]).toEqual([[], saved]);
  });

  test('a rename and the references that it mends reach the disk together, as does undoing them', () => {
    const { root, master, disk } = open();
    const before = disk();
    const rename = (file, to) => ({ op: 'renameFile', file, to });
    const moved = 'content/den.scene.json';
    edit(master, rename('content/deep/bat.png', 'content/owl.png'), rename(DEN, moved), named('owl', moved));
    expect(disk()).toEqual({
      [CAVE]: COMMENTED,
      [moved]: withName('owl', WINDOWS),
      'content/owl.png': 'pixels',
    });
    expect(existsSync(join(root, 'content/deep'))).toBe(false);
    master.undo();
    expect([disk(), master.unsaved]).toEqual([before, []]);
    expect(codeOf(() => edit(master, named('owl'), rename('content/deep/bat.png', DEN)))).toBe('file-taken');
    expect(codeOf(() => edit(master, rename('content/deep', 'content/high')))).toBe('file-unusable');
    expect([disk(), master.unsaved]).toEqual([before, []]);
  });

  test('what is created or deleted comes and goes with undo, and no file is created over another', () => {
    const { master, disk } = open();
    const before = disk();
    const create = (file) => ({ op: 'createFile', file, text: 'note' });
    edit(master, create('content/a/b.txt'), { op: 'deleteFile', file: 'content/deep/bat.png' });
    const after = disk();
    expect(Object.keys(after).sort()).toEqual(['content/a/b.txt', CAVE, DEN]);
    expect([master.undo(), disk(), [...master.documents.keys()]]).toEqual(['Edit', before, []]);
    expect(codeOf(() => edit(master, create('content/deep/bat.png')))).toBe('file-taken');
    expect([master.redo(), disk()]).toEqual(['Edit', after]);
  });

  test("a gesture's last batch can save it", () => {
    const { master, disk } = open();
    master.apply({ name: 'Paint', merge: 'stroke', operations: [named('gate')] });
    master.apply({ name: 'Paint', merge: 'stroke', operations: [], save: true });
    expect(disk()[CAVE]).toBe(withName('gate'));
    master.undo();
    expect(disk()[CAVE]).toBe(COMMENTED);
  });

  test.skipIf(process.platform === 'win32')(
    'it keeps permissions and inner links, and follows none outside',
    async () => {
      const { root, master, disk } = open();
      const outside = scratchFolder({ 'far.scene.json': COMMENTED });
      symlinkSync(outside, join(root, 'away'));
      symlinkSync(join(outside, 'new.txt'), join(root, 'dangling.txt'));
      symlinkSync(join(root, CAVE), join(root, 'twin.scene.json'));
      for (const operation of [
        named('gate', 'away/far.scene.json'),
        { op: 'deleteFile', file: 'away/far.scene.json' },
        { op: 'renameFile', file: CAVE, to: 'away/cave.scene.json' },
        { op: 'createFile', file: 'dangling.txt', text: '' },
      ])
        expect(codeOf(() => edit(master, operation))).toBe('path-outside');
      expect(readdirSync(outside)).toEqual(['far.scene.json']);

      edit(master, named('gate', 'twin.scene.json'));
      chmodSync(join(root, CAVE), 0o444);
      await expect(master.save()).rejects.toMatchObject({ code: 'file-read-only' });
      chmodSync(join(root, CAVE), 0o640);
      await master.save();
      expect([disk()[CAVE], statSync(join(root, CAVE)).mode & 0o777]).toEqual([withName('gate'), 0o640]);
    },
  );
});

describe.skipIf(process.platform === 'win32')('moving files', () => {
  const TRASH = '.tickwright/trash';

  test('addFile brings in what lies in the trash, undoably, and nothing from elsewhere', () => {
    const outside = scratchFolder({ 'far.png': 'far' });
    const { root, master, disk } = open();
    writeFiles(root, { [`${TRASH}/new/owl.png`]: 'owl', '.git/config': 'hidden' });
    const links = { [`${TRASH}/away`]: outside, [`${TRASH}/git`]: join(root, '.git'), away: outside };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
    const before = disk();
    const add = (from, file = 'content/owl.png') => edit(master, { op: 'addFile', from, file });
    for (const [code, ...paths] of [
      ['path-refused', '../../content/deep/bat.png'],
      ['path-refused', 'git/config'],
      ['path-outside', 'away/far.png'],
      ['path-outside', 'new/owl.png', 'away/owl.png'],
      ['file-taken', 'new/owl.png', 'content/deep/bat.png'],
      ['file-missing', 'new/elk.png'],
    ])
      expect([paths, codeOf(() => add(...paths))]).toEqual([paths, code]);
    expect([disk(), readdirSync(outside)]).toEqual([before, ['far.png']]);

    add('new/owl.png');
    master.undo();
    expect(disk()).toEqual(before);
    master.redo();
    expect(disk()).toEqual({ ...before, 'content/owl.png': 'owl' });
  });

  test('a relative link stays in its folder, and deleting an absolute one can be undone', () => {
    const { root, master, disk } = open();
    symlinkSync('deep/bat.png', join(root, 'content/near.png'));
    symlinkSync(join(root, 'content/deep/bat.png'), join(root, 'content/whole.png'));
    const before = disk();
    const file = 'content/near.png';
    for (const operation of [
      { op: 'deleteFile', file },
      { op: 'renameFile', file, to: 'content/deep/near.png' },
    ])
      expect(codeOf(() => edit(master, operation))).toBe('file-is-link');
    edit(
      master,
      { op: 'renameFile', file, to: 'content/twin.png' },
      { op: 'deleteFile', file: 'content/whole.png' },
    );
    expect(disk()['content/twin.png']).toBe('pixels');
    master.undo();
    expect(disk()).toEqual(before);
  });
});

describe('a file that changes on disk', () => {
  test('is reloaded without being asked, and that can be undone if it had a history', async () => {
    const { root, master, change } = open();
    await master.open(CAVE);
    writeFiles(root, { [CAVE]: withName('hatch') });
    await vi.waitFor(() => expect(master.get(CAVE).text).toBe(withName('hatch')), { timeout: 20_000 });
    expect(master.undoName).toBeUndefined();
    edit(master, named('gate'));
    await master.save();
    change({ [CAVE]: SCENES.empty });
    expect([master.get(CAVE).text, master.unsaved, master.undo()]).toEqual([
      SCENES.empty,
      [],
      `Reload ${CAVE}`,
    ]);
    expect([master.get(CAVE).text, master.unsaved]).toEqual([withName('gate'), [CAVE]]);
  });

  test.each([
    ['mine', 'gate', 'hatch'],
    ['theirs', 'hatch', 'gate'],
  ])('and here too waits for a choice; with %s, the other side is kept', async (choice, winner, loser) => {
    const { root, master, disk } = open();
    edit(master, named('gate'), named('gate', DEN));
    writeFiles(root, { [CAVE]: withName('hatch') });
    await expect(master.save()).rejects.toMatchObject({ code: 'file-conflict' });
    expect(codeOf(() => master.apply({ name: 'Edit', operations: [named('arch')], save: true }))).toBe(
      'file-conflict',
    );
    expect([master.get(CAVE).conflict.disk, disk()[DEN]]).toEqual(['changed', WINDOWS]);
    await master.resolve(CAVE, choice);
    expect(master.get(CAVE)).toMatchObject({ text: withName(winner), dirty: false, conflict: undefined });
    expect(disk()[CAVE]).toBe(withName(winner));
    expect(Object.values(filesIn(root, '.tickwright/backups'))).toEqual([withName(loser)]);
  });

  test.each([['<<<<<<< HEAD\n'], ['{ "version": 99 }'], [Buffer.from([0xff, 0xfe, 0x7b, 0])]])(
    'to %j is never overwritten',
    async (text) => {
      const { master, change, disk } = open();
      edit(master, named('gate'));
      change({ [CAVE]: text });
      expect(master.get(CAVE).conflict.disk).toBe('broken');
      for (const attempt of [master.save(), master.resolve(CAVE, 'mine'), master.revert(CAVE)])
        await expect(attempt).rejects.toThrow(CAVE);
      expect(disk()[CAVE]).toBe(text.toString());
      change({ [CAVE]: COMMENTED });
      await master.save();
      expect(disk()[CAVE]).toBe(withName('gate'));
    },
  );

  test('opens once it is mended, and closes when it is deleted, unless work would be lost', async () => {
    const { master, change, disk } = open();
    change({ [DEN]: '{' });
    expect((await master.open(DEN)).kind).toBe('broken');
    change({ [DEN]: COMMENTED });
    expect(master.get(DEN).kind).toBe('scene');
    edit(master, named('gate'));
    change({ [DEN]: null, [CAVE]: null });
    expect([master.get(DEN), master.get(CAVE).conflict.disk]).toEqual([undefined, 'deleted']);
    await master.resolve(CAVE, 'theirs');
    expect(master.get(CAVE)).toBeUndefined();
    master.undo();
    expect([disk()[CAVE], master.get(CAVE).conflict]).toEqual([withName('gate'), undefined]);
  });
});

describe('the journal', () => {
  test('it brings back unsaved work and its history after each crash, and goes when all is saved', async () => {
    const random = randomFrom(1);
    let { root, master } = open();
    await master.open(CAVE);
    for (let crash = 0; crash < 4; crash++) {
      for (let i = 0; i < 30; i++) {
        if (i === 10) await master.save();
        if (i % 7 === 3) master.undo();
        else tryBatch(master, randomBatch(random, master, CAVE));
      }
      const [{ text }, { history }] = [master.get(CAVE), master];
      appendFileSync(join(root, Object.keys(filesIn(root, JOURNALS))[0]), '{"type":"app');
      ({ master } = open(root));
      expect([master.recovered, master.get(CAVE).text, master.history]).toEqual([[CAVE], text, history]);
    }
    while (master.undo());
    await master.save();
    master.close();
    expect([filesIn(root)[CAVE], filesIn(root, JOURNALS)]).toEqual([COMMENTED, {}]);
  });

  test('work on a file that changed while nothing was running is a conflict', () => {
    const { root, master } = open();
    edit(master, named('gate'));
    master.close();
    writeFiles(root, { [CAVE]: withName('hatch') });
    expect(open(root).master.get(CAVE)).toMatchObject({
      text: withName('gate'),
      conflict: { disk: 'changed' },
    });
  });

  test('it is written again if its folder is deleted', () => {
    const { root, master, change } = open();
    edit(master, named('gate'));
    change({ '.tickwright': null });
    edit(master, named('arch', DEN));
    expect(open(root).master.recovered).toEqual([CAVE, DEN]);
  });

  test('version 1 is read as it was first written, up to any damage; a later one is left alone', () => {
    const first = [
      '{"version":1,"snapshot":{"files":[{"path":"a.json","contents":{"text":"[1]","value":[2]},"saved":{"text":"[1]"}}],"done":[{"id":"c.1","name":"First","operations":[{"op":"setJson","file":"a.json","path":[0],"value":1}],"save":false}],"undone":[],"taken":[{"client":"c","count":1}]}}',
      '{"type":"apply","batch":{"name":"Second","operations":[{"op":"setJson","file":"a.json","path":[1],"value":3}]},"client":"c","count":2}',
      '\0\0\0\n',
    ].join('\n');
    const { master, problems } = open(scratchFolder({ 'a.json': '[1]', [`${JOURNALS}/0-a.jsonl`]: first }));
    expect([master.get('a.json').text, master.history.done]).toEqual(['[2, 3]', ['First', 'Second']]);
    expect(problems).toMatchObject([{ code: 'journal-damaged' }]);
    const future = { [`${JOURNALS}/0-a.jsonl`]: '{"version":2}\n' };
    const later = open(scratchFolder(future));
    expect([later.problems[0].code, filesIn(later.root, JOURNALS)]).toEqual(['format-too-new', future]);
  });
});
