import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { memoryStorage } from '../../../src/platform/storage/memory.ts';
import { fileStorage, userDataFolder } from '../../../src/platform/storage/node.ts';
import { scratchFolder } from '../../support/projects.ts';
import { exercise, EXPECTED } from './contract.ts';

test('memory keeps order, and tells any two keys apart', async () => {
  expect(await exercise(memoryStorage())).toEqual(EXPECTED);
});

test('files do too, inside their folder and with names that any disk takes', async () => {
  const parent = scratchFolder();
  expect(await exercise(fileStorage(join(parent, 'a/b')))).toEqual(EXPECTED);
  expect([readdirSync(parent), readdirSync(join(parent, 'a'))]).toEqual([['a'], ['b']]);
  for (const name of readdirSync(join(parent, 'a/b'))) expect(name).toMatch(/^[a-z\d_]*-[\da-f]{24}$/);
});

test('a write that fails leaves nothing behind, and what a crash left is swept up later', async () => {
  const root = scratchFolder();
  const storage = fileStorage(root);
  const good = await storage.append('slot', Uint8Array.of(1));
  const folder = join(root, readdirSync(root)[0]);
  for (const name of ['old.tmp', 'busy.tmp']) writeFileSync(join(folder, name), '');
  utimesSync(join(folder, 'old.tmp'), 1, 1);
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(fs, 'rename').mockRejectedValueOnce(new Error('ENOSPC'));
  await expect(storage.append('slot', Uint8Array.of(2))).rejects.toThrow('ENOSPC');
  expect(readdirSync(folder).sort()).toEqual([good, 'busy.tmp', 'key.json', 'key.spare.json']);
  expect(await storage.revisions('slot')).toEqual([good]);
});

test("each project has a folder in its system's usual place", () => {
  const base = (platform, env = {}) => dirname(dirname(userDataFolder('../game', { platform, env })));
  expect(base('linux', { XDG_DATA_HOME: '/data' })).toBe(join('/data'));
  expect(base('linux', { XDG_DATA_HOME: 'relative' })).toBe(join(homedir(), '.local/share'));
  expect(base('darwin')).toBe(join(homedir(), 'Library/Application Support'));
  expect(base('win32', { APPDATA: '/roaming' })).toBe(join('/roaming'));
  expect(userDataFolder('game').toLowerCase()).not.toBe(userDataFolder('Game').toLowerCase());
});

test.each([
  ['save Before the Boss!', ['key.json']],
  ['save auto', ['key.json', 'key.spare.json']],
])('"%s" is still listed with %j damaged', async (key, files) => {
  const root = scratchFolder();
  await fileStorage(root).append(key, Uint8Array.of(1));
  for (const file of files) writeFileSync(join(root, readdirSync(root)[0], file), '"sa');
  expect(await fileStorage(root).keys()).toEqual([key]);
});
