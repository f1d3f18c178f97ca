import { memoryStorage, openSaves } from 'tickwright/saves';
import { Encoder } from 'tickwright/terminal';
import { simulate, simulateTerminal } from 'tickwright/testing';
import { whyRefused } from 'tickwright';
import { expect, test } from 'vitest';
import project from '#project';
import { endingOf, PANELS, summaryOf } from '../panels/index.ts';
import { Budget, Build } from '../rules/building/index.ts';
import { allMachines, Allocation, machineAt } from '../rules/compute/index.ts';
import { hasCable } from '../rules/power/index.ts';
import { Charm } from '../rules/social/index.ts';
import { Clock, isOver } from '../rules/story/index.ts';
import view from '../terminal/index.ts';
import { careful, takeTurn } from './players/index.ts';

const opened = (options = {}) => simulateTerminal(project, view, { seed: 1, ...options });
const playing = async (options = {}) => (await opened(options)).press('Enter').step();
const HOST = { column: 3, row: 16 };
const beside = (columns, rows) => ({ column: HOST.column + columns, row: HOST.row + rows });

async function exported(game) {
  return (await openSaves(game, { summary: summaryOf })).export();
}

test('waits at the title, and then plays the seed that it was given', async () => {
  const game = (await opened()).step(5);
  expect(game.tick).toBe(0);
  game.press('Enter').step(20);
  expect(game.text()).toContain('New task');
  expect(game.hash()).toBe((await simulate(project, { seed: 1 })).step(game.tick).hash());
});

test('builds by keyboard while time is stopped, and shows refusals in the words of the rules', async () => {
  const game = (await playing()).press('Space').step();
  const { ticks } = game.get(Clock);
  game.press('b', 'ArrowDown', 'ArrowDown', 'Enter').step();
  expect(game.text()).toContain(whyRefused(game.world, Build, { item: 'desktop', ...HOST }).message);
  game.press('ArrowRight', 'Enter').step();
  expect(machineAt(game.world, beside(1, 0))).not.toBeNull();
  game.press('x', 'ArrowLeft', 'Enter').step();
  expect(game.text()).toMatch(/^ That would stop your host/m);
  game.press('ArrowRight', 'Enter').step();
  expect([allMachines(game.world).length, game.get(Clock).ticks]).toEqual([1, ticks]);
});

test.each([
  [80, 24, 1],
  [120, 36, 2],
])('is played by mouse alone at %i by %i', async (width, height, columns) => {
  const game = (await opened({ width, height })).click('New game').step();
  const { job } = game.get(Allocation);
  game.click('More').step(2);
  expect(game.get(Allocation).job).toBe(job + 5);

  const host = game.find('@');
  game.click('b build').step().click('Cable').step();
  game
    .click({ x: host.x, y: host.y + 1 })
    .click({ x: host.x + columns, y: host.y + 1 })
    .step(2);
  expect([beside(0, 1), beside(1, 1)].map((cell) => hasCable(game.world, cell))).toEqual([true, true]);
  expect(game.text()).toContain('╚═');

  game.click('4 People').click('Tomas').click('› Tomas').step().click('Write as').step(2);
  expect(game.get(Charm).letters).toBe(1);
});

test('a quick, slanting drag lays cable with no gap', async () => {
  const game = await playing();
  const { x, y } = game.find('@');
  game.click('b build').step().click('Cable').step();
  game.drag({ x, y: y + 1 }, { x: x + 3, y: y + 2 }).step(2);
  const run = [beside(0, 1), beside(1, 1), beside(2, 1), beside(3, 1), beside(3, 2)];
  expect(run.filter((cell) => !hasCable(game.world, cell))).toEqual([]);
});

test('keys that come within one tick each turn a share', async () => {
  const game = await playing();
  const { job } = game.get(Allocation);
  for (let stroke = 0; stroke < 3; stroke++) game.grid.input.key({ key: 'ArrowLeft' });
  expect(game.step(2).get(Allocation).job).toBe(job - 15);
});

test("won't choose what the rules would refuse, and says why", async () => {
  const game = (await playing()).press('b').step().click('Accelerator').step();
  expect(game.text()).toMatch(/It needs efficiency level/);
  expect(game.get(Budget).parts).toBe(1);
});

test('writes nothing while time is stopped', async () => {
  const game = (await playing()).press('Space').step(2);
  const encoder = new Encoder(24);
  encoder.encode(game.grid);
  expect(encoder.encode(game.step(20).grid)).toBe('');
});

test('saves, loads, exports and imports, and survives a bad file', async () => {
  const storage = memoryStorage();
  const game = (await playing({ storage })).step(30).press('Escape').step();
  const [tick, hash] = [game.tick, game.hash()];
  await game.click('Save').step().type(' 二').press('Enter').settle();
  await game.step().click('Export').step().press('Enter').settle();
  await game.step().press('Enter').step().press('Enter').settle();
  expect(game.text()).toContain('basement.save is there already');

  const other = await opened({ storage, seed: 2 });
  await other.click('Load').settle();
  await other.step().click('My game 二').settle();
  expect(other.hash()).toBe(
    game
      .press('Escape', 'Escape')
      .until(() => game.tick === other.tick)
      .hash(),
  );

  const third = await opened({ seed: 3 });
  third.files.set('basement.save', new Uint8Array(40));
  await third.click('Load').settle();
  await third.step().click('Import').step().press('Enter').settle();
  expect([third.tick, third.text()]).toEqual([0, expect.stringContaining('is not a')]);
  third.files.set('basement.save', game.files.get('basement.save'));
  const hashes = new Map();
  third.subscribe(
    () => hashes.set(third.tick, third.hash()).size,
    () => {},
  );
  await third.press('Enter').settle();
  expect(hashes.get(tick)).toBe(hash);
});

test('shows every panel through a whole game, then its ending, and starts again', async () => {
  const rules = await simulate(project, { seed: 1 });
  const saves = [];
  for (let turn = 0; !isOver(rules.world); turn++) {
    takeTurn(rules, careful);
    if (turn % 50 === 49) saves.push(await exported(rules));
  }
  for (const bytes of saves) {
    const game = await opened({ load: { bytes } });
    PANELS.forEach((panel, index) => {
      const [first] = panel.sections(game.press(`${index + 1}`).world);
      expect(game.step().text()).toContain(first.title.toUpperCase().slice(0, 4));
    });
  }
  const game = (await opened({ load: { bytes: await exported(rules) } })).step();
  expect(game.text()).toContain(` ${endingOf(rules.world).title} `);
  game.click('New game').step(2);
  expect([isOver(game.world), game.text()]).toEqual([false, expect.stringContaining('Mon 08:00 New task')]);
});

test('takes no orders in a replay', async () => {
  const live = await simulate(project, { seed: 1 });
  live.record();
  const game = await opened({ replay: live.step(20).recording() });
  expect(game.press('Space').step().text()).toContain('This is a replay.');
  expect(game.step(20).hash()).toBe(live.hash());
});
