import { Camera2, createLog, memorySink, Random, teleport, Transform2 } from 'tickwright';
import { simulate, simulateOnline, type TestGame } from 'tickwright/testing';
import { driveUi } from 'tickwright/ui';
import { expect, test } from 'vitest';
import project from '#project';
import bot from '../bots/index.ts';
import { Cat } from '../rules/cats.ts';
import { Cheese } from '../rules/cheese.ts';
import { Happened, leadersOf, Mouse, mouseOf, Nest, Round } from '../rules/state.ts';

const middleOf = (column: number, row: number) => ({ x: 16 * column + 8, y: -16 * row - 8 });
const mouse = (game: TestGame, player: number) =>
  game.all(Mouse, Transform2).find((one) => one.player === player)!;
const place = (game: TestGame, player: number, { x, y }) =>
  teleport(game.world, mouseOf(game.world, player)!, { x, y });
const phaseOf = (game: TestGame) => game.get(Round).phase;

async function raiding() {
  const game = await simulate(project, { players: [0, 1] });
  return skipTo(game.step(), 'raiding');
}

function skipTo(game: TestGame, phase: string) {
  game.world.write(Round).seconds = 1;
  return game.until(() => phaseOf(game) === phase, 61);
}

/** Leaves one cat, awake in that cell. */
function loneCat(game: TestGame, column: number, row: number) {
  const [cat, ...others] = game.world.all([Cat]);
  for (const other of others) game.world.despawn(other);
  teleport(game.world, cat!, middleOf(column, row));
  game.world.write(cat!, Cat).rest = 0;
}

test('the mouse that stores the most wins, and a dash starts the next raid', async () => {
  const game = await raiding();
  game.world.despawnAll([Cat]);
  for (const wedge of game.all(Cheese, Transform2).slice(0, 5)) {
    place(game, 1, wedge);
    game.step(2);
  }
  const nestOf = (player: number) => game.all(Nest, Transform2).find((nest) => nest.player === player)!;
  place(game, 1, { ...nestOf(0), x: nestOf(0).x + 12 });
  expect(mouse(game.step(2), 1)).toMatchObject({ carried: 4, stored: 0 });
  place(game, 1, nestOf(1));
  expect(mouse(game.step(2), 1)).toMatchObject({ carried: 0, stored: 4 });

  skipTo(game, 'over').step(130);
  expect(leadersOf(game.world)).toEqual([1]);
  game.press('dash').step();
  expect([phaseOf(game), mouse(game, 1).stored]).toEqual(['counting', 0]);
});

test('a bot brings cheese home', async () => {
  const game = await raiding();
  game.world.despawnAll([Cat]);
  const think = bot.wake({ player: 1, random: new Random(1), game: undefined! });
  game.until(() => (think(game.world, game.player(1)), mouse(game, 1).stored > 0), 1500);
  expect(mouse(game, 1).stored).toBeGreaterThanOrEqual(2);
});

test('a raid needs two', async () => {
  const game = await raiding();
  game.leave(0);
  expect(phaseOf(game.step(2))).toBe('waiting');
  game.join(3);
  expect(phaseOf(game.step(2))).toBe('counting');
});

test('a dash robs a rival, and a walk does not', async () => {
  const game = await raiding();
  game.world.despawnAll([Cat]);
  place(game, 0, middleOf(3, 6));
  place(game, 1, middleOf(4, 6));
  game.world.write(mouseOf(game.world, 1)!, Mouse).carried = 3;
  game.hold('move', { x: 1, y: 0 }).step(20);
  expect(mouse(game, 0).carried).toBe(0);
  game.press('dash').step(5);
  expect([mouse(game, 0).carried, mouse(game, 1).carried]).toEqual([3, 0]);
});

test('a cat follows a mouse round a corner, and sends it home with nothing', async () => {
  const game = await raiding();
  const [heard, home] = [game.listen(Happened), mouse(game, 0)];
  loneCat(game, 6, 5);
  place(game, 0, middleOf(12, 5));
  game.world.write(mouseOf(game.world, 0)!, Mouse).carried = 2;
  game.step(2);
  place(game, 0, middleOf(12, 2));
  game.until(() => heard.some(({ what }) => what === 'catch'), 180);
  expect(heard.map(({ what }) => what)).toEqual(['spot', 'catch']);
  expect(mouse(game, 0)).toMatchObject({ x: home.x, y: home.y, carried: 0 });
});

test('a cat sees neither through a shelf nor under the slats', async () => {
  const game = await raiding();
  const heard = game.listen(Happened);
  loneCat(game, 5, 6);
  place(game, 0, middleOf(5, 7));
  place(game, 1, middleOf(3, 3));
  game.step(20);
  expect(heard).toEqual([]);
});

test('halves of a keyboard and pads join by a press, and each gets a view and a HUD', async () => {
  const sink = memorySink();
  const game = await simulate(project, {
    view: { width: 960, height: 540 },
    log: createLog({ level: 'warn', sink }),
  });
  const [frame, user] = [game.display!.presenter.world, driveUi(game)];
  const viewers = () =>
    frame
      .all([Camera2])
      .map((camera) => frame.get(camera, Camera2).player)
      .toSorted();
  expect(game.step(2).count(Mouse)).toBe(0);

  for (const key of ['Enter', 'Enter', 'KeyW']) user.press(key);
  expect(game.step(2).count(Mouse)).toBe(2);
  for (const pad of [0, 1, 2]) user.press('south', { pad });
  game.step(2);
  expect(viewers()).toEqual([0, 1, 2, 3]);
  const corners = ['Red 0', 'Blue 0', 'Green 0', 'Violet 0'].map((name) => user.find('text', name).bounds);
  expect(corners.map(({ x, y }) => [x > 480, y > 270])).toEqual([
    [false, false],
    [true, false],
    [false, true],
    [true, true],
  ]);

  user.press('select', { pad: 0 });
  user.press('KeyQ');
  game.step(2);
  expect(viewers()).toEqual([0, 3]);
  expect(sink.records).toEqual([]);
});

test('online, a mouse answers at once, runs into shelves uncorrected, and takes cheese that both see', async () => {
  const match = await simulateOnline(project, { clients: 2, latency: 150 });
  const [red, blue] = match.clients;
  const { world } = match.server;
  const own = () => red!.get(mouseOf(red!.world, 0)!, Transform2);
  world.despawnAll([Cat]);
  match.step(2);
  world.write(Round).seconds = 1;
  match.until(() => red!.get(Round).phase === 'raiding').step(60);

  const [start, { corrections }] = [own(), red!.stats];
  red!.hold('move', { x: 1, y: 0 });
  match.step(3);
  expect(own().x).toBeGreaterThan(start.x);
  expect(world.get(mouseOf(world, 0)!, Transform2).x).toBe(start.x);
  red!.press('dash');
  match.step(60);
  red!.hold('move', { x: 0, y: 1 });
  match.step(60);
  red!.release('move');
  expect(red!.stats.corrections).toBe(corrections);

  const { x, y } = match.server.all(Cheese, Transform2)[0]!;
  teleport(world, mouseOf(world, 0)!, { x, y });
  match.settle();
  for (const client of [red!, blue!])
    expect(client.world.get(mouseOf(client.world, 0)!, Mouse).carried).toBe(1);
});
