import { expect, test } from 'vitest';
import { integer, resource, rules } from '../../../../src/index.ts';
import { memoryStorage, openSaves } from '../../../../src/saves.ts';
import { driveUi, openScreens, savesScreen, screensFeature } from '../../../../src/ui.ts';
import { systemTwin } from '../../../../src/view.ts';
import { startView } from '../../locale/rig.ts';

const Steps = resource('Steps', { count: integer() });

async function start({ storage, count = 7, ...options } = {}) {
  const { game, frame } = await startView(
    { features: [screensFeature] },
    { rules: rules({}), size: { width: 800, height: 600 } },
  );
  game.world.write(Steps).count = count;
  const opening = openSaves(frame.host, { storage, summary: (world) => world.get(Steps).count });
  const screens = openScreens(frame, { first: { name: 'play', open() {} }, transition: 'none' });
  const user = driveUi(game);
  const settle = async () => {
    await new Promise((resolve) => setImmediate(resolve));
    game.step();
  };
  const open = async () => {
    screens.push(savesScreen(opening, { describe: (count) => `${count} steps`, ...options }));
    await settle();
  };
  const click = async (name) => {
    user.click('button', name);
    await settle();
  };
  await open();
  const saves = await opening;
  const slots = async () => (await saves.list()).map(({ slot }) => slot).sort();
  const news = () => user.all('text').find(({ live }) => live).label;
  return { game, screens, user, saves, slots, news, open, click, twin: systemTwin(frame) };
}

test('saves in new slots, even when pressed twice at once, and loads one', async () => {
  const { game, screens, user, slots, open, click } = await start();
  user.click('button', 'Save now');
  await click('Save now');
  expect(await slots()).toEqual(['Save 1', 'Save 2']);
  expect(user.all('text', '7 steps')).toHaveLength(2);

  await click('Back');
  game.world.write(Steps).count = 20;
  await open();
  user.click('button', 'Load Save 1');
  await expect.poll(() => screens.names).toEqual(['play']);
  expect(game.get(Steps).count).toBe(7);
});

test('a file that one game exports is imported by another, beside what that has', async () => {
  const from = await start();
  await from.click('Save now');
  await from.click('Export Save 1');
  const [file] = from.twin.savedFiles;
  expect(file.name).toBe('rig-Save-1.save');

  const loaded = [];
  const to = await start({ count: 1, canSave: false, onLoad: ({ name }) => loaded.push(name) });
  expect(to.user.query('button', 'Save now')).toBeFalsy();
  for (const name of [file.name, file.name, 'auto.save']) {
    to.twin.filesToOpen.push({ name, bytes: file.bytes });
    await to.click('Import a file');
  }
  expect(await to.slots()).toEqual(['auto (1)', 'rig-Save-1', 'rig-Save-1 (2)']);
  await to.click('Load rig-Save-1');
  expect([loaded, to.game.get(Steps).count]).toEqual([['saves'], 7]);
});

test('a bad file is refused with the reason, and a cancelled picker does nothing', async () => {
  const { saves, slots, twin, click, news } = await start();
  const damaged = await saves.export();
  damaged[damaged.length - 1] ^= 1;
  const said = [];
  for (const bytes of [new Uint8Array(40), damaged]) {
    twin.filesToOpen.push({ name: 'a.save', bytes });
    await click('Import a file');
    said.push(news());
  }
  await click('Import a file');
  expect(said).toEqual(['That file is not a saved game.', 'That save is damaged.']);
  expect(await slots()).toEqual([]);
});

test('deleting asks first', async () => {
  const { slots, click } = await start();
  await click('Save now');
  await click('Delete Save 1');
  await click('Cancel');
  expect(await slots()).toEqual(['Save 1']);
  await click('Delete Save 1');
  await click('Delete');
  expect(await slots()).toEqual([]);
});

test('says so where storage is blocked', async () => {
  const storage = { ...memoryStorage(), append() {}, keys: () => Promise.reject(new Error('No.')) };
  const { user } = await start({ storage });
  expect(user.query('text', 'Saves can’t be stored here. Export one to keep it.')).toBeTruthy();
});
