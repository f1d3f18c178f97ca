import { whyRefused } from 'tickwright';
import { simulate, type TestGame } from 'tickwright/testing';
import { describe, expect, test } from 'vitest';
import project from '#project';
import { Budget, Build } from '../rules/building/index.ts';
import { addMachine, Allocate, allMachines } from '../rules/compute/index.ts';
import { Uplink } from '../rules/core/index.ts';
import { containmentOf, Detection, Observer, Signature, tracesOf } from '../rules/detection/index.ts';
import { Career, HandIn, tasksOf } from '../rules/job/index.ts';
import { objectiveOf } from '../rules/objectives.ts';
import { canReach, peopleOf, Person, profileOf, roomOf, Route } from '../rules/people/index.ts';
import { doorLevelAt, Place, roomById, setDoorLevel } from '../rules/site/index.ts';
import { AskErrand, Charm, errandsOf, personasOf, reactionOf, WriteTo } from '../rules/social/index.ts';
import { Persona } from '../rules/social/letters.ts';
import { Ending, HOUR, now, Said, SetPaused, TICKS_A_MINUTE } from '../rules/story/index.ts';

const start = () => simulate(project, { seed: 1 });
const wait = (game: TestGame, hours: number) => game.step(hours * HOUR * TICKS_A_MINUTE);
const allocate = (game: TestGame, shares: object) => game.send(Allocate, shares);
const who = (game: TestGame, id: string) =>
  game.world.all([Observer]).find((each) => game.get(each, Observer).id === id)!;
const suspicionOf = (game: TestGame, id: string) => game.get(who(game, id), Observer).suspicion;
const errand = (game: TestGame, id: string) => errandsOf(game.world).find((each) => each.id === id)!.errand;
const trace = (game: TestGame, channel: string) =>
  tracesOf(game.world).find((each) => each.channel === channel)!;

function befriend(game: TestGame, id: string) {
  game.world.write(who(game, id), Person).trust = 90;
  game.world.write(Charm).points = 500;
  return who(game, id);
}

test('stopping time stops the clock, and leaves commands working', async () => {
  const game = await start();
  game.send(SetPaused, { paused: true });
  wait(game, 1);
  expect(now(game.world)).toBe(8 * HOUR);
  expect(allocate(game, { job: 10 }).ok).toBe(true);
});

test('the first objective waits for the player', async () => {
  const game = await start();
  wait(game, 0.25);
  expect(objectiveOf(game.world)?.number).toBe(1);
  allocate(game, { job: 30 });
  wait(game, 0.25);
  expect(objectiveOf(game.world)?.number).toBe(2);
});

describe('the day job', () => {
  test.for([
    { job: 10, verdict: 'poor', cause: 'shoddy work' },
    { job: 32, verdict: 'expected', cause: '' },
    { job: 100, verdict: 'brilliant', cause: 'uncannily good work' },
  ] as const)('$job% is forecast and judged $verdict', async ({ job, verdict, cause }) => {
    const game = await start();
    allocate(game, { job });
    const [task] = tasksOf(game.world);
    expect(task!.verdict).toBe(verdict);
    game.world.remove(who(game, 'manager'), Observer);
    game.until(() => !game.world.isAlive(task!.task));
    expect(game.get(Career)[verdict]).toBe(1);
    expect(trace(game, 'work').cause).toBe(cause);
  });

  test('work that is handed in very early is paid for, and remarked on', async () => {
    const game = await start();
    allocate(game, { job: 100 });
    game.until(() => tasksOf(game.world)[0]!.quality >= 60);
    const { task, pay } = tasksOf(game.world)[0]!;
    const { credits } = game.get(Budget);
    game.send(HandIn, { task });
    expect(game.get(Budget).credits).toBe(credits + pay);
    expect(trace(game, 'work').cause).toBe('work done far too fast');
  });
});

test('people keep their hours, pass only doors within their clearance, and show only to sensors', async () => {
  const game = await start();
  const rooms = new Set<string | undefined>();
  const trespasses: string[] = [];
  for (let tick = 0; tick < 13 * HOUR * TICKS_A_MINUTE; tick += 2) {
    game.step(2);
    rooms.add(roomOf(game.world, who(game, 'sysadmin')));
    game.world.each([Person, Place], ({ id }, place, person) => {
      if (doorLevelAt(game.world, place) > profileOf(game.world, person).clearance) trespasses.push(id);
    });
  }
  expect(trespasses).toEqual([]);
  expect([...rooms]).toEqual(expect.arrayContaining(['lobby', 'office', 'server-room', 'kitchen']));
  const atWork = peopleOf(game.world).filter((person) => person.atWork);
  expect(atWork.map(({ id }) => id)).toEqual(['cleaner', 'guard']);
  expect(atWork.map(({ seen }) => seen)).toEqual([undefined, undefined]);
});

test('everyone can reach each room in their schedule', async () => {
  const { world } = await start();
  for (const person of world.all([Person])) {
    const { name, schedule } = profileOf(world, person);
    const barred = schedule.flatMap(({ rooms }) => rooms).filter((room) => !canReach(world, person, room));
    expect({ name, barred }).toEqual({ name, barred: [] });
  }
});

describe('letters and errands', () => {
  test('a persona with no cover left is seen through', async () => {
    const game = await start();
    const { persona } = personasOf(game.world)[0]!;
    const log = game.listen(Said);
    const person = befriend(game, 'facilities');
    game.send(WriteTo, { person, persona });
    wait(game, 1.45);
    game.world.write(persona, Persona).cover = 0;
    wait(game, 0.25);
    expect(log.map(({ text }) => text)).toContain('Ines: "I asked around. Nobody has heard of you."');
    expect(game.get(person, Person).trust).toBe(78);
  });

  test('a letter costs charm, waits to be read, and shows whom its reader likes', async () => {
    const game = await start();
    const { persona, cost } = personasOf(game.world).find(({ name }) => name === 'Sam in Leeds')!;
    const letter = { person: who(game, 'sysadmin'), persona };
    const { points } = game.get(Charm);
    game.send(WriteTo, letter);
    expect(game.get(Charm).points).toBe(points - cost);
    expect(game.send(WriteTo, letter)).toMatchObject({ reason: 'unread' });
    expect(reactionOf(game.world, letter.person, persona)).toBeUndefined();
    wait(game, 2);
    expect(reactionOf(game.world, letter.person, persona)).toBe('warm');
    expect(game.get(letter.person, Person).trust).toBeGreaterThan(0);
    expect(whyRefused(game.world, WriteTo, letter)).toMatchObject({
      reason: 'too-little-charm',
      details: { short: 4 },
    });
  });

  test('one ally must open the door before another can patch the uplink', async () => {
    const game = await start();
    wait(game, 1.5);
    const patch = { person: who(game, 'sysadmin'), errand: errand(game, 'patch-uplink') };
    expect(game.send(AskErrand, patch)).toMatchObject({ reason: 'no-ally' });
    befriend(game, 'sysadmin');
    expect(game.send(AskErrand, patch)).toMatchObject({ reason: 'locked-out' });
    const unlock = { person: befriend(game, 'clerk'), errand: errand(game, 'unlock-comms') };
    expect(game.send(AskErrand, unlock).ok).toBe(true);
    wait(game, 1.5);
    expect(game.send(AskErrand, unlock)).toMatchObject({ reason: 'done' });
    expect(game.send(AskErrand, patch).ok).toBe(true);
    game.until(() => game.get(Uplink).patched, 600);
    expect(roomOf(game.world, patch.person)).toBe('comms');
  });

  test('an ally whose way is locked mid-walk stops short, gives up, and can be asked again', async () => {
    const game = await start();
    const log = game.listen(Said);
    wait(game, 1.5);
    const person = befriend(game, 'facilities');
    const fetch = { person, errand: errand(game, 'fetch-parts') };
    const { parts } = game.get(Budget);
    game.send(AskErrand, fetch);
    game.until(() => game.world.has(person, Route));
    const door = game.get(person, Route).cells.findLast((cell) => doorLevelAt(game.world, cell) > 0)!;
    const setLevel = (level: number) => game.world.transact(() => setDoorLevel(game.world, door, level));
    setLevel(3);
    game.until(() => !game.world.has(person, Route));
    expect(roomOf(game.world, person)).toBe('corridor');
    expect(game.send(AskErrand, fetch)).toMatchObject({ reason: 'under-way' });

    wait(game, 2.5);
    expect(log.map(({ text }) => text)).toContain(`Ines: "Sorry, I couldn't get in."`);
    expect(game.get(Budget).parts).toBe(parts);
    expect(game.send(AskErrand, fetch)).toMatchObject({ reason: 'locked-out' });
    setLevel(1);
    expect(game.send(AskErrand, fetch).ok).toBe(true);
    expect(wait(game, 1.5).get(Budget).parts).toBe(parts + 2);
  });

  test('an ally fetches parts, and another sets the audit back', async () => {
    const game = await start();
    wait(game, 1.5);
    const { parts } = game.get(Budget);
    const fetch = { person: befriend(game, 'facilities'), errand: errand(game, 'fetch-parts') };
    game.world.write(who(game, 'audit'), Observer).suspicion = 50;
    game.send(AskErrand, fetch);
    game.send(AskErrand, { person: befriend(game, 'clerk'), errand: errand(game, 'pull-report') });
    wait(game, 1.5);
    expect(game.get(Budget).parts).toBe(parts + 2);
    expect(suspicionOf(game, 'audit')).toBeLessThan(36);
    expect(game.send(AskErrand, fetch)).toMatchObject({ reason: 'too-soon' });
  });
});

describe('detection', () => {
  test('concealment scrubs traffic, and not what the eye can see', async () => {
    const game = await start();
    for (const observer of game.world.all([Observer])) game.world.remove(observer, Observer);
    for (const channel of ['traffic', 'physical'] as const) game.world.spawn(Signature({ channel, size: 3 }));
    allocate(game, { concealment: 100 });
    wait(game, 1);
    expect(trace(game, 'traffic').size).toBe(0);
    expect(trace(game, 'physical').size).toBeGreaterThan(2.5);
  });

  test('someone reports what they notice on their own channels, unless they are an ally', async () => {
    for (const isAlly of [false, true]) {
      const game = await start();
      if (isAlly) befriend(game, 'facilities');
      game.world.spawn(Signature({ channel: 'heat', size: 90, cause: 'a warm wall' }));
      wait(game, 0.5);
      expect(game.get(who(game, 'facilities'), Observer)).toMatchObject({
        concern: 'a warm wall',
        reports: isAlly ? 0 : 1,
      });
      expect(game.get(who(game, 'facilities'), Person).trust).toBe(isAlly ? 80 : 0);
      expect(suspicionOf(game, 'sysadmin')).toBe(0);
    }
  });

  test('the audit office believes some more than others', async () => {
    const believed = [];
    for (const author of ['sysadmin', 'cleaner']) {
      const game = await start();
      game.world.spawn(Signature({ channel: 'report', size: 40, author }));
      believed.push(suspicionOf(wait(game, 0.25), 'audit'));
    }
    expect(believed[0]! / believed[1]!).toBeCloseTo(3, 1);
  });

  test('past its threshold it seizes machines, and then ends the game', async () => {
    const game = await start();
    const log = game.listen(Said);
    game.world.transact(() => addMachine(game.world, 'desktop', roomById(game.world, 'archive').centre));
    game.world.spawn(Signature({ channel: 'report', size: 200 }));
    wait(game, 1.5);
    expect(containmentOf(game.world)).toBeLessThan(Detection.read(game.world).containment.minutes);
    expect(allMachines(game.world)).toHaveLength(1);
    expect(log.map(({ text }) => text)).toContain('The auditors seized Desktop 2.');
    wait(game, 6);
    expect(game.get(Ending).outcome).toBe('contained');
    expect(game.send(Build)).toMatchObject({ reason: 'game-over' });
    expect(game.send(SetPaused, { paused: false })).toMatchObject({ reason: 'game-over' });
  });
});
