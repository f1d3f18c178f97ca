import {
  Character2,
  Collider2,
  createLog,
  having,
  memorySink,
  parseReplay,
  Sprite,
  teleport,
  Transform2,
} from 'tickwright';
import { simulate, type TestGame } from 'tickwright/testing';
import { driveUi, openScreens } from 'tickwright/ui';
import { describe, expect, test } from 'vitest';
import project from '#project';
import { Patrol } from '../rules/foes.ts';
import { Crumble, Gate, Shuttle } from '../rules/machines.ts';
import { Bell, Button, Lantern, Spring } from '../rules/props.ts';
import { Foe, Fox, Happened, Helpless, Run } from '../rules/state.ts';
import hollow from './runs/hollow.replay?raw';
import meadow from './runs/meadow.replay?raw';
import summit from './runs/summit.replay?raw';

const started = async (level = 0) => (await simulate(project, { setup: { level } })).step(2);
const foxOf = (game: TestGame) => game.one(Fox, Transform2, Character2);

/** Puts the fox's feet that far from the first thing that has the component. */
function dropOn(game: TestGame, component, { x = 0, y = 0 } = {}) {
  const thing = game.world.first([component])!;
  const at = game.get(thing, Transform2);
  teleport(game.world, game.world.one([Fox]), { x: at.x + x, y: at.y + y });
  return thing;
}

/** How far above its start the fox gets, until it begins to fall. */
function climb(game: TestGame): number {
  const { y } = foxOf(game);
  game.until(() => foxOf(game).velocity.y > 0).until(() => foxOf(game).velocity.y <= 0);
  return foxOf(game).y - y;
}

// After a change to a level or to the fox's numbers, scripts/platformer/record.js in the engine's repository records them again.
test.each(Object.entries({ meadow, hollow, summit }))(
  'a recorded run finishes the %s unhurt',
  async (_, text) => {
    const replay = parseReplay(text);
    const game = await simulate(project, { replay });
    game.step(replay.ticks);
    expect(game.get(Run)).toMatchObject({ phase: 'finished', falls: 0 });
    expect(game.get(Run).berries).toBeGreaterThan(0);
  },
);

describe('the fox', () => {
  test('starts the clock with its first move', async () => {
    const game = (await started()).step(30);
    expect(game.get(Run).ticks).toBe(0);
    expect(game.hold('move', 1).step(10).get(Run).ticks).toBe(10);
  });

  test.each([0, 1, 2])('is safe at the start of level %i', async (level) => {
    const game = await started(level);
    for (const { home, reach } of game.all(Patrol)) expect(home - reach).toBeGreaterThan(foxOf(game).x + 32);
  });

  test('clears three tiles with a held jump, and not two with a tap', async () => {
    expect(climb((await started()).hold('jump'))).toBeGreaterThan(48);
    expect(climb((await started()).press('jump'))).toBeLessThan(32);
  });

  test('can jump just after leaving a ledge', async () => {
    const game = await started();
    dropOn(game, Shuttle, { y: 5 });
    game
      .step(5)
      .hold('move', 1)
      .until(() => !foxOf(game).grounded)
      .step(3);
    expect(foxOf(game.hold('jump').step()).velocity.y).toBeGreaterThan(200);
  });

  test('rides a lift, and comes back to the last lantern from the water under it', async () => {
    const game = await started();
    const lantern = dropOn(game, Lantern, { y: -24 });
    game.step(2);
    const lift = dropOn(game, Shuttle, { y: 5 });
    const { x } = foxOf(game);
    expect(foxOf(game.step(120))).toMatchObject({
      ground: lift,
      x: expect.closeTo(game.get(lift, Transform2).x, 0),
    });
    expect(foxOf(game).x).toBeGreaterThan(x + 30);

    game
      .press('drop')
      .until(() => game.count(Helpless) === 1)
      .until(() => game.count(Helpless) === 0);
    expect(foxOf(game)).toMatchObject({ x: game.get(lantern, Transform2).x, grounded: true });
    expect(game.get(Run).falls).toBe(1);
  });

  test('flattens a beetle from above, is hurt from the side, and then finds it back', async () => {
    const game = await started();
    const [foes, heard] = [game.count(Foe), game.listen(Happened)];
    dropOn(game, Patrol, { y: 12 });
    game.until(() => heard.length > 0).step(10);
    expect([heard[0]!.what, game.count(Foe)]).toEqual(['stomp', foes - 1]);
    expect(foxOf(game).velocity.y).toBeGreaterThan(0);

    game.step(60);
    dropOn(game, Patrol, { x: -16, y: -8 });
    game.until(() => heard.at(-1)!.what === 'return', 120);
    expect([game.get(Run).falls, game.count(Foe)]).toEqual([1, foes]);
  });

  test('is thrown six tiles by a spring', async () => {
    const game = await started();
    dropOn(game, Spring, { y: -8 });
    expect(climb(game)).toBeGreaterThan(96);
  });
});

test('a ledge crumbles, and grows back where it was', async () => {
  const game = await started();
  const ledge = dropOn(game, Crumble, { y: 9 });
  const { y } = game.get(ledge, Transform2);
  game.until(() => game.get(Run).falls === 1, 120).until(() => !game.get(ledge, Collider2).trigger);
  expect(game.get(ledge, Transform2).y).toBeCloseTo(y);
});

test('a button opens its gate for as long as the map says', async () => {
  const game = await started(1);
  const gate = () => game.one(Gate, Transform2);
  const { y, seconds } = gate();
  dropOn(game, Button, { y: -8 });
  expect(game.step(seconds * 60) && gate().y).toBe(y + 48);
  expect(game.step(60) && gate().y).toBe(y);
});

test('the best run comes back as a ghost, and a slower one leaves it alone', async () => {
  const sink = memorySink();
  const game = await simulate(project, { view: true, log: createLog({ level: 'warn', sink }) });
  const [frame, user] = [game.display!.presenter.world, driveUi(game)];
  const ghost = () => frame.get(frame.one([having(Sprite)]), Transform2);
  const finishAfter = (ticks: number, way: number) => {
    game.step(2).hold('move', way).step(ticks).release('move');
    const seen = { fox: foxOf(game).x, ghost: ghost().x };
    dropOn(game, Bell, { y: -24 });
    game.until(() => openScreens(frame).top?.name === 'results').step(20);
    user.click('button', 'Race your ghost');
    return seen;
  };
  await new Promise((resolve) => setTimeout(resolve, 20));
  game.step();
  user.click('button', 'Clover Meadow');

  const first = finishAfter(30, 1);
  finishAfter(50, -1);
  const third = finishAfter(26, -1);
  // Four ticks short of where the first run got, to within the tick that a frame is drawn behind.
  expect(Math.abs(third.ghost - (first.fox - (4 * 112) / 60))).toBeLessThan(2.5);
  expect(sink.records).toEqual([]);
});
