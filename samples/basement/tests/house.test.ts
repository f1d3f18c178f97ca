import { copy, findPath, whyRefused, type Cell, type Command, type Entity } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { describe, expect, test } from 'vitest';
import project from '#project';
import { Budget, Build, Demolish, itemOf } from '../rules/building/index.ts';
import {
  Allocate,
  Allocation,
  allMachines,
  computeOf,
  computeSource,
  Machine,
  machineAt,
  Machines,
  removeMachine,
  Repair,
  Research,
  researchOf,
  Switch,
  TurnShare,
} from '../rules/compute/index.ts';
import { Core, Escape, Migrate, migrationOf, SetFallback, Transfers, Uplink } from '../rules/core/index.ts';
import { circuitAt, isPowered } from '../rules/power/index.ts';
import { Release, sensorAt, Sensors, sightAt, TakeOver } from '../rules/sensors/index.ts';
import { roomsOf, type Layout } from '../rules/site/layouts.ts';
import { Place, roomById, Site, tileAt, walkGrid } from '../rules/site/index.ts';
import { Ending, now, SetPaused, TICKS_A_MINUTE } from '../rules/story/index.ts';

const at = (column: number, row: number): Cell => ({ column, row });
// The server room's top row is outlet, cable, host.
const CABLE = at(2, 16);
const HOST = at(3, 16);
const BESIDE = at(4, 16);
const STOREROOM_CAMERA = at(13, 16);

async function open() {
  const game = await simulate(project, { seed: 3 });
  const { world } = game;
  Object.assign(world.write(Budget), { credits: 5000, parts: 20 });
  const wait = (minutes: number) => game.step(minutes * TICKS_A_MINUTE + 1);
  /** Sends a command, and gives the reason that it was refused. */
  const attempt = (command: Command, args: object) => {
    const reason = whyRefused(world, command, args)?.reason;
    game.send(command, args);
    game.step();
    return reason;
  };
  /** Builds a machine, and skips its installation. */
  const install = (item: string, cell: Cell): Entity => {
    expect(attempt(Build, { item, ...cell })).toBeUndefined();
    const machine = allMachines(world).at(-1)!;
    world.write(machine, Machine).dueAt = 0;
    wait(1);
    return machine;
  };
  const kind = (id: string) => Machines.read(world).kinds.get(id)!;
  return { game, world, wait, attempt, install, kind };
}

describe('the site', () => {
  test('every spot is reached from the lobby with top clearance, and locked rooms are not without it', async () => {
    const { world } = await open();
    const way = (clearance: number, to: Cell) =>
      findPath(walkGrid(world, clearance), roomById(world, 'lobby').spots[0]!, to);
    const { rooms } = world.get(Site);
    expect(rooms.filter(({ spots }) => spots.some((spot) => !way(3, spot)))).toEqual([]);
    expect(way(0, roomById(world, 'corridor').centre)).toBeDefined();
    expect(way(2, roomById(world, 'comms').centre)).toBeUndefined();
  });

  const cell: Layout = {
    kind: 'room',
    name: 'Cell',
    buildable: false,
    supply: 0,
    machines: new Map(),
    plan: ['.'],
  };
  const group = (...parts: [layout: string, column: number, id: string][]): Layout => ({
    kind: 'group',
    floor: '',
    parts: parts.map(([layout, column, id]) => ({ layout, column, row: 0, id })),
  });
  const place = (top: Layout) =>
    roomsOf(new Map(Object.entries({ cell, wing: group(['cell', 1, '']), top })), 'top');

  test('a layout can be used twice, inside another', () => {
    const rooms = place(group(['wing', 0, ''], ['wing', 10, 'east']));
    expect(rooms.map(({ id, column }) => [id, column])).toEqual([
      ['cell', 1],
      ['east/cell', 11],
    ]);
  });

  test('faulty layouts are named', () => {
    expect(() => place(group(['top', 0, '']))).toThrow('contains itself (top > top)');
    expect(() => place(group(['wnig', 0, '']))).toThrow(
      'content/site.tuning.json values.layouts.top.parts: there is no layout "wnig"',
    );
    expect(() => place(group(['wing', 0, ''], ['wing', 5, '']))).toThrow('two rooms are called "cell"');
  });
});

describe('building and power', () => {
  test('a machine is paid for, takes time, and runs once cable reaches it', async () => {
    const { world, wait, attempt, kind } = await open();
    attempt(Build, { item: 'desktop', ...at(5, 16) });
    const machine = machineAt(world, at(5, 16));
    expect(world.get(Budget).credits).toBe(5000 - kind('desktop').cost);
    expect(computeSource(world, machine)?.status).toBe('installing');
    wait(kind('desktop').minutes);
    expect(computeSource(world, machine)?.status).toBe('unpowered');
    attempt(Build, { item: 'cable', ...BESIDE });
    expect(computeOf(world).total).toBe(kind('old-server').capacity + kind('desktop').capacity);
    attempt(Demolish, BESIDE);
    expect(isPowered(world, machine)).toBe(false);
  });

  test('a full circuit leaves out the newest, until a generator joins it', async () => {
    const { world, install, kind } = await open();
    const { supply, load } = circuitAt(world, HOST)!;
    const fits = Math.floor((supply - load) / kind('server').draw);
    const servers = Array.from({ length: fits + 1 }, (_, i) => install('server', at(4 + i, 16)));
    expect(servers.map((server) => isPowered(world, server))).toEqual([...Array(fits).fill(true), false]);
    install('generator', at(3, 17));
    expect(isPowered(world, servers.at(-1)!)).toBe(true);
  });

  test('the host keeps its power when older machines crowd its circuit', async () => {
    const { world, attempt, install, kind } = await open();
    const count = Math.ceil(circuitAt(world, HOST)!.supply / kind('server').draw);
    for (let i = 0; i < count; i++) install('server', at(5 + i, 16));
    const host = install('server', at(3, 17));
    world.write(Core).host = host;
    attempt(Build, { item: 'cable', ...BESIDE });
    expect([isPowered(world, host), isPowered(world, machineAt(world, at(4 + count, 16)))]).toEqual([
      true,
      false,
    ]);
  });

  test('refusals say why, and cost nothing', async () => {
    const { world, attempt } = await open();
    attempt(SetPaused, { paused: true });
    expect(attempt(Build, { item: 'toaster', ...BESIDE })).toBe('no-such-item');
    expect(attempt(Build, { item: 'desktop', ...at(15, 17) })).toBe('unseen');
    expect(attempt(Build, { item: 'desktop', ...at(200, 200) })).toBe('unseen');
    expect(attempt(Build, { item: 'desktop', ...at(0, 16) })).toBe('not-floor');
    expect(attempt(Build, { item: 'desktop', ...HOST })).toBe('occupied');
    expect(attempt(Build, { item: 'accelerator', ...BESIDE })).toBe('locked');
    expect(attempt(Build, { item: 'door', ...at(0, 17) })).toBe('not-wall');
    expect(attempt(Demolish, BESIDE)).toBe('nothing-there');
    for (const cell of [HOST, CABLE]) expect(attempt(Demolish, cell)).toBe('host-at-risk');
    expect(attempt(Switch, { machine: world.get(Core).host, on: false })).toBe('host-at-risk');
    expect(world.get(Budget).credits).toBe(5000);
    world.write(Budget).credits = itemOf(world, 'desktop')!.cost - 7;
    expect(whyRefused(world, Build, { item: 'desktop', ...BESIDE })).toMatchObject({
      reason: 'too-dear',
      details: { short: 7 },
    });
  });

  test('a door opens a wall to those with its clearance, and demolishing it closes it', async () => {
    const { world, attempt } = await open();
    const wall = at(12, 17);
    const steps = (clearance: number) => findPath(walkGrid(world, clearance), at(13, 17), at(11, 17))?.cost;
    attempt(Build, { item: 'badge-door', ...wall });
    expect([steps(1), steps(2), sightAt(world, at(13, 17))]).toEqual([undefined, 2, 'seen']);
    const walker = world.spawn(Place(wall));
    expect(whyRefused(world, Demolish, wall)?.reason).toBe('in-use');
    world.despawn(walker);
    attempt(Demolish, wall);
    expect([tileAt(world, wall), sensorAt(world, wall)]).toEqual(['wall', null]);
  });
});

describe('compute', () => {
  test('a rack is one source, however deep, and muffles its members', async () => {
    const { world, attempt, install, kind } = await open();
    world.write(Research).level = 1;
    const rack = install('rack', BESIDE);
    const chassis = install('chassis', BESIDE);
    expect(world.parentOf(install('desktop', BESIDE))).toBe(chassis);
    const source = computeSource(world, rack)!;
    expect(source.output).toBe(kind('desktop').capacity);
    expect(source.reliability).toBeCloseTo(kind('desktop').reliability);
    expect(source.signature.heat).toBeCloseTo(
      kind('desktop').signature.heat * (1 - kind('rack').muffle) * (1 - kind('chassis').muffle),
    );
    expect(attempt(Build, { item: 'rack', ...BESIDE })).toBe('no-slot');
    attempt(Switch, { machine: rack, on: false });
    expect(computeSource(world, rack)!.output).toBe(0);
  });

  test('shares add up, and research raises output', async () => {
    const { game, world, attempt } = await open();
    expect(attempt(Allocate, { job: 60, research: 50 })).toBe('over-allocated');
    attempt(Allocate, { job: 60, social: 20 });
    attempt(TurnShare, { use: 'research', by: 50 });
    expect(copy(world.get(Allocation))).toEqual({ job: 30, research: 50, concealment: 0, social: 20 });
    attempt(TurnShare, { use: 'research', by: 100 });
    const { total } = computeOf(world);
    game.until(() => researchOf(world).level === 1);
    expect(computeOf(world).total).toBeGreaterThan(total);
  });

  test('a failing machine slows, then breaks, and can be repaired', async () => {
    const { world, wait, attempt, install, kind } = await open();
    const machine = install('desktop', BESIDE);
    expect(attempt(Repair, { machine })).toBe('sound');
    Object.assign(world.write(machine, Machine), { state: 'failing', dueAt: now(world) + 2 });
    expect(computeSource(world, machine)!.output).toBeLessThan(kind('desktop').capacity);
    wait(2);
    expect(computeSource(world, machine)).toMatchObject({ status: 'broken', output: 0 });
    attempt(Repair, { machine });
    expect(computeSource(world, machine)!.output).toBe(kind('desktop').capacity);
  });
});

describe('the core', () => {
  test('a migration takes time, and stops if its target goes', async () => {
    const { world, wait, attempt, install } = await open();
    const { minutes } = Transfers.read(world).migration;
    const [first, second] = [install('desktop', BESIDE), install('desktop', at(3, 17))];
    attempt(Migrate, { to: first });
    removeMachine(world, first);
    wait(1);
    expect(migrationOf(world)).toBeUndefined();
    attempt(Migrate, { to: second });
    wait(minutes - 2);
    expect(world.get(Core).host).not.toBe(second);
    wait(2);
    expect([world.get(Core).host, computeOf(world).overhead]).toEqual([second, 0]);
  });

  test.each([
    [true, null],
    [false, 'host-lost'],
  ])('losing the host when a copy is ready (%s) ends in %s', async (isReady, outcome) => {
    const { world, wait, attempt, install } = await open();
    const machine = install('desktop', at(1, 17));
    attempt(SetFallback, { machine });
    wait(isReady ? Transfers.read(world).fallback.minutes : 1);
    removeMachine(world, world.get(Core).host!);
    wait(1);
    expect([world.get(Ending).outcome, world.get(Core).host]).toEqual([outcome, isReady ? machine : null]);
  });

  test('escape needs the uplink and research', async () => {
    const { world, attempt, install } = await open();
    expect(attempt(Escape, {})).toBe('no-uplink');
    world.write(Uplink).patched = true;
    expect(attempt(Escape, {})).toBe('too-large');
    world.write(Research).level = Transfers.read(world).escape.level;
    install('server', BESIDE);
    expect(attempt(Escape, {})).toBeUndefined();
    expect(migrationOf(world)?.outward).toBe(true);
  });
});

test('a camera shows its room while it is held, and the room is remembered after', async () => {
  const { world, wait, attempt } = await open();
  const sensor = sensorAt(world, STOREROOM_CAMERA);
  const { centre } = roomById(world, 'storeroom');
  attempt(TakeOver, { sensor });
  expect(sightAt(world, centre)).toBe('unknown');
  wait(Sensors.read(world).camera.minutes);
  expect([sightAt(world, centre), sightAt(world, roomById(world, 'corridor').centre)]).toEqual([
    'seen',
    'unknown',
  ]);
  expect(computeOf(world).overhead).toBe(Sensors.read(world).camera.overhead);
  attempt(Release, { sensor });
  expect([sightAt(world, centre), computeOf(world).overhead]).toEqual(['remembered', 0]);
});
