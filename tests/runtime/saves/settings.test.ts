import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { boolean, number, oneOf, Random, struct } from '../../../src/index.ts';
import { keyBindings, memoryStorage, openSettings } from '../../../src/saves.ts';
import { codeOf } from '../../support/errors.ts';
import { scratchFolder } from '../../support/projects.ts';

const FIELDS = {
  volume: number(1, { min: 0, max: 1 }),
  language: oneOf(['en', 'fr', 'de']),
  video: struct({ shake: boolean(true), zoom: number(1) }),
  keys: keyBindings(),
};
const FROZEN = readFileSync(new URL('../../fixtures/saves-1/hoarding.settings', import.meta.url), 'utf8');
const fileOf = (values, more) => JSON.stringify({ ...JSON.parse(FROZEN), values, ...more });

async function open({ file, storage = memoryStorage(), project, upgrades } = {}) {
  if (file !== undefined) await storage.append('settings', Buffer.from(file));
  const settings = await openSettings({ project: { id: 'hoarding', settings: project } }, FIELDS, {
    storage,
    upgrades,
  });
  const stored = async () => {
    const [newest] = await storage.revisions('settings');
    return JSON.parse(Buffer.from(await storage.read('settings', newest)).toString()).values;
  };
  return { settings, storage, stored, codes: () => settings.problems.map(({ code }) => code) };
}

test("the user's layer lies over the project's, and holds only what they changed", async () => {
  const { settings, stored, storage } = await open({ project: { volume: 0.5, video: { zoom: 2 } } });
  const heard = [];
  settings.subscribe('volume', (volume) => heard.push(volume));
  await settings.set({ volume: 0.2, language: 'en', video: { shake: false } });
  expect(await stored()).toEqual({ volume: 0.2, video: { shake: false } });
  const updated = await open({ storage, project: { language: 'fr', video: { zoom: 3 } } });
  expect(updated.settings.values).toMatchObject({
    volume: 0.2,
    language: 'fr',
    video: { shake: false, zoom: 3 },
  });
  await settings.reset('volume');
  await settings.set({ video: { shake: true } });
  expect([await stored(), heard]).toEqual([{}, [0.5, 0.2, 0.5]]);
  expect(codeOf(() => settings.set({ language: 'fr', volume: 2 }))).toBe('value-out-of-range');
  expect(codeOf(() => settings.set({ volum: 1 }))).toBe('field-unknown');
  expect(settings.values.language).toBe('en');
});

test('a bad value is passed over alone, and unknown keys survive a write', async () => {
  const keys = { version: 1, players: { 0: { jump: ['NoSuch key'] } } };
  const values = { volume: 7, language: 'fr', video: { shake: 'no', zoom: 4, hdr: true }, keys, later: [1] };
  const { settings, stored, codes } = await open({
    file: fileOf(values),
    project: { volume: 0.5, volme: 1 },
  });
  expect(settings.values).toEqual({
    volume: 0.5,
    language: 'fr',
    video: { shake: true, zoom: 4 },
    keys: { version: 1, players: {} },
  });
  expect(codes()).toEqual(['value-out-of-range', 'value-invalid', 'unknown-control', 'field-unknown']);
  await settings.set({ video: { zoom: 5 } });
  expect(await stored()).toEqual({ ...values, video: { ...values.video, zoom: 5 } });
});

test.each([
  ['as it was written', FROZEN],
  ['after an editor', `\ufeff// Mine\r\n${FROZEN.replaceAll('\n', '\r\n').replace(/\s*}\s*$/, ',}')}`],
])('the frozen file opens %s', async (_name, file) => {
  const { settings, codes } = await open({ file });
  expect([settings.values, codes()]).toEqual([
    {
      volume: 0.25,
      language: 'fr',
      video: { shake: false, zoom: 1 },
      keys: { version: 1, players: { 0: { jump: ['KeyJ'] } } },
    },
    [],
  ]);
});

test("older values are upgraded once, and a later version's are left alone", async () => {
  const upgrades = [({ percent, ...others }) => ({ ...others, volume: percent / 100 })];
  const { settings, storage, stored } = await open({ file: fileOf({ percent: 30 }), upgrades });
  await settings.set({ language: 'de' });
  expect((await open({ storage, upgrades })).settings.values.volume).toBe(0.3);
  const older = await open({ storage });
  expect(older.codes()).toEqual(['settings-too-new']);
  await expect(older.settings.set({ language: 'fr' })).rejects.toMatchObject({ code: 'settings-too-new' });
  expect([older.settings.values.language, await stored()]).toEqual(['fr', { volume: 0.3, language: 'de' }]);
});

test('a damaged file is kept aside, and the one before it serves', async () => {
  const { storage } = await open({ file: FROZEN });
  const { settings, codes } = await open({ storage, file: FROZEN.slice(0, 50) });
  expect([settings.values.volume, codes()]).toEqual([0.25, ['settings-damaged']]);
  for (const volume of [0.1, 0.2, 0.3]) await settings.set({ volume });
  expect(await storage.revisions('settings')).toEqual(['5', '4', '2']);
});

test("two tabs that write at once keep each other's changes", async () => {
  const storage = { folder: scratchFolder() };
  const [one, two] = [await open({ storage }), await open({ storage })];
  await Promise.all([one.settings.set({ volume: 0.1 }), two.settings.set({ language: 'de' })]);
  expect((await open({ storage })).settings.values).toMatchObject({ volume: 0.1, language: 'de' });
});

test('no mangled file stops the game', async () => {
  const random = new Random(4);
  const files = Array.from({ length: 150 }, () => {
    const at = random.integer(0, FROZEN.length - 1);
    return FROZEN.slice(0, at) + '"{}[],:0-n'[at % 10] + FROZEN.slice(at + random.integer(0, 5));
  });
  for (const file of [...files, '', 'null', '['.repeat(50_000), ' '.repeat(2 << 20)])
    expect((await open({ file })).settings.values.volume).toBeTypeOf('number');
});

test("two schemas don't report each other's project settings", async () => {
  const game = { project: { id: 'two', settings: { volume: 0.5, zoom: 2, zom: 1 } } };
  const both = [await openSettings(game, { volume: number() }), await openSettings(game, { zoom: number() })];
  for (const { problems } of both)
    expect(problems).toMatchObject([{ problem: expect.stringContaining('"zom"') }]);
});
