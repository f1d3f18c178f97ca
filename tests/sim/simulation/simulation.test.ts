import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEVELOPMENT } from '#mode';
import { Profiler } from '../../../src/core/profiler/index.ts';
import {
  actions,
  command,
  component,
  event,
  group,
  integer,
  on,
  rules,
  stage,
  system,
  teleport,
  Teleported,
  Transform2,
  write,
} from '../../../src/index.ts';
import { prepareCommand } from '../../../src/sim/input/index.ts';
import { EventFeed, originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { Bullet, racing, Score, Scuttle, SetPaused, Ship } from '../../support/racing-game.ts';
import { racingInputs } from '../../support/racing-inputs.ts';

const start = (game, options, more) => new Simulation(game, originOf(game, options), more);
const FIRE = { actions: [[0, 0, 3]] };

describe('a tick', () => {
  it('runs hooks, commands, then systems by stage and in the order listed', () => {
    const order = [];
    const note = (name) => system(name, () => order.push(name));
    const Poke = command('poke', {}, () => void order.push('poke'));
    const simulation = start(
      rules({
        start: (tick) => order.push(`start ${tick.number}`),
        join: (_, player) => order.push(`join ${player}`),
        leave: (_, player) => order.push(`leave ${player}`),
        commands: [Poke],
        systems: [stage('late', [note('d')]), note('b'), [[note('c')], stage('early', [note('a')])]],
      }),
    );
    simulation.step({ joins: [2, 2], leaves: [0, 5], commands: [prepareCommand(Poke, {}, 2)] });
    expect(order).toEqual(['start 0', 'join 0', 'leave 0', 'join 2', 'poke', 'a', 'b', 'c', 'd']);
    expect(simulation.players).toEqual([2]);
  });

  it('knows its number, time and length', () => {
    let seen;
    const simulation = start(
      rules({ systems: [system('look', ({ number, time, dt }) => (seen = [number, time, dt]))] }),
      {},
      { tickRate: 20 },
    );
    for (let i = 0; i < 30; i++) simulation.step();
    expect(seen).toEqual([30, 1.5, 0.05]);
  });

  it("gives each player's own actions, and idle ones for a player who is absent", () => {
    const simulation = start(racing, { players: [0, 1] });
    const { world } = simulation;
    const ys = () => world.all([Ship]).map((e) => world.get(e, Transform2).y * 60);
    world.spawn(Ship({ player: 2 }), Transform2);
    simulation.step({
      actions: [
        [0, 1, 0],
        [0, -1, 0],
        [0, 1, 0],
      ],
    });
    expect(ys()).toEqual([1, -1, 0]);
  });

  it('keeps the teleport mark for one tick', () => {
    const simulation = start(
      rules({
        start: (tick) => tick.spawn(Transform2),
        systems: [
          system('jump', [Transform2], (tick, _, e) => tick.number === 1 && teleport(tick, e, { y: 4 })),
        ],
      }),
    );
    const marks = [1, 2].map(() => (simulation.step(), simulation.world.count([Teleported])));
    expect([marks, simulation.world.get(simulation.world.one([]), Transform2).y]).toEqual([[1, 0], 4]);
  });

  it('checks the setup that a host chose', () => {
    expect(start(racing, { setup: { bonus: 7 } }).world.get(Score).points).toBe(7);
    expect(thrownBy(() => start(racing, { setup: { bonus: -1 } })).message).toContain(
      'setup.bonus: -1 is too small',
    );
    expect(codeOf(() => start(racing, { players: [-1] }))).toBe('player-invalid');
  });

  it.runIf(DEVELOPMENT)('shows its systems to a profiler', () => {
    let now = 0;
    const profiler = new Profiler(() => now++);
    start(racing, {}, { profiler }).step();
    expect(profiler.summary().map(({ name }) => name)).toEqual(
      expect.arrayContaining(['steer', 'fly', 'score']),
    );
  });
});

describe('random streams', () => {
  function draws(seed, extra) {
    const loot = [];
    const draw = system('draw', (tick) => {
      if (extra) tick.random.next();
      loot.push(tick.stream('loot').next());
    });
    const simulation = start(rules({ systems: [draw] }), { seed });
    for (let i = 0; i < 3; i++) simulation.step();
    return loot;
  }

  it("follow the seed, go on from tick to tick, and don't shift each other", () => {
    expect(draws(1, true)).toEqual(draws('1', false));
    expect(new Set([...draws(1), ...draws(2)]).size).toBe(6);
  });
});

describe('groups', () => {
  it('stop while paused, as commands go on, and lose no event', () => {
    const simulation = start(racing);
    const { world } = simulation;
    const setPaused = (paused) =>
      simulation.step({ commands: [prepareCommand(SetPaused, { paused }, 0)] }).outcomes[0];
    simulation.step(FIRE);
    while (world.count([Bullet]) > 0) simulation.step();
    expect(setPaused(1)).toEqual({ ok: true });
    simulation.step(FIRE);
    expect([world.count([Bullet]), world.get(Score).points]).toEqual([0, 0]);
    expect(setPaused(1)).toEqual({
      ok: false,
      reason: 'no-change',
      message: `"setPaused" from player 0 was refused at tick ${simulation.tick}: no-change.`,
    });
    setPaused(0);
    expect(world.get(Score).points).toBe(1);
  });

  it('nest, so that either pauses the inner systems', () => {
    const ran = [];
    const simulation = start(
      rules({
        start: (tick) => tick.pause('outer'),
        systems: [
          group('outer', [group('inner', [system('a', () => ran.push('a'))])]),
          group('inner', [system('b', () => ran.push('b'))]),
        ],
      }),
    );
    simulation.step();
    expect(ran).toEqual(['b']);
  });
});

describe('commands', () => {
  it('are refused when their target has died in the queue', () => {
    const simulation = start(racing, { players: [0, 1] });
    const [target] = simulation.world.all([Ship]);
    const { outcomes } = simulation.step({
      commands: [0, 1, 2].map((player) => prepareCommand(Scuttle, { target }, player)),
    });
    expect(outcomes.map(({ reason }) => reason)).toEqual([undefined, 'entity-stale', 'player-absent']);
    expect(outcomes[1].message).toBe('Entity 0v1 is no longer alive.');
  });

  it('have their arguments checked when sent, and again when run', () => {
    expect(codeOf(() => prepareCommand(SetPaused, { paused: 2 }, 0))).toBe('value-out-of-range');
    const forged = (name, args) =>
      codeOf(() => start(racing).step({ commands: [{ name, player: 0, args }] }));
    expect([forged('setPaused', { paused: 2 }), forged('setPause', {})]).toEqual([
      'value-out-of-range',
      'command-unknown',
    ]);
  });
});

describe('events', () => {
  const Ping = event('Ping', { from: integer() });

  it('reach a later system in the same tick and an earlier one in the next, once each', () => {
    const heard = [];
    const hear = (name) =>
      on(name, Ping, (tick, { from }) => heard.push(`${name} heard ${from} at ${tick.number}`));
    const send = system('send', (tick) => tick.number === 1 && tick.emit(Ping, { from: 1 }));
    const simulation = start(rules({ systems: [hear('before'), send, hear('after')] }));
    for (let i = 0; i < 3; i++) simulation.step();
    expect(heard).toEqual(['after heard 1 at 1', 'before heard 1 at 2']);
  });

  it('go out once with a stable key, however often their tick is re-run', () => {
    const run = (feed, ...froms) =>
      feed.publish(
        5,
        froms.map((from) => ({ kind: Ping, data: { from } })),
      );
    const [feed, other, heard, keys] = [new EventFeed(), new EventFeed(), [], []];
    feed.subscribe(Ping, ({ from }, { tick, key }) => heard.push([from, tick, key]));
    other.subscribe(Ping, (_, { key }) => keys.push(key));
    run(feed, 1, 1);
    run(feed, 1, 1);
    run(feed, 2, 1, 1, 1);
    run(other, 1, 1, 2, 1);
    expect(heard).toEqual([1, 1, 2, 1].map((from, i) => [from, 5, keys[i]]));
    expect(new Set(keys).size).toBe(4);
  });
});

describe('an exception', () => {
  const Fuse = component('Fuse', { left: integer() });
  const burning = (burn) =>
    start(
      rules({
        start: (tick) => [9, 2].forEach((left) => tick.spawn(Fuse({ left }))),
        systems: [burn],
      }),
    );

  it('names the system, tick and entity, and stops the game until a restore', () => {
    const simulation = burning(
      system('burn', [write(Fuse)], (_, fuse) => {
        if (--fuse.left === 0) throw new RangeError('Bang');
      }),
    );
    simulation.step();
    const before = simulation.snapshot();
    const error = thrownBy(() => simulation.step());
    expect(error).toMatchObject({
      code: 'rule-threw',
      system: 'burn',
      tick: 2,
      entity: simulation.world.all([])[1],
      cause: expect.any(RangeError),
    });
    expect(error.message).toContain('System "burn" failed at tick 2 on entity 1v1: Bang.');
    expect(codeOf(() => simulation.step())).toBe('simulation-stopped');
    simulation.restore(before);
    expect(thrownBy(() => simulation.step()).message).toBe(error.message);
  });

  it("keeps an engine error's code, and finds the entity in a loop inside a system", () => {
    const simulation = burning(
      system('burn', (tick) => tick.each([Fuse], (fuse, e) => fuse.left === 2 && tick.get(e, Ship))),
    );
    expect(thrownBy(() => simulation.step())).toMatchObject({
      code: 'component-missing',
      entity: simulation.world.all([])[1],
    });
  });

  it.each([
    ['system-async', async () => {}],
    ['group-unknown', (tick) => tick.pause('play')],
    ['actions-unknown', (tick) => tick.input(actions({}))],
  ])('reports misuse: %s', (code, run) => {
    expect(codeOf(() => burning(system('burn', run)).step())).toBe(code);
  });

  it('is raised by rules that are put together wrongly', () => {
    const idle = system('idle', () => {});
    expect(codeOf(() => rules({ systems: [idle, idle] }))).toBe('name-taken');
    expect(thrownBy(() => rules({ systems: stage('lat', [idle]) })).remedy).toBe('Did you mean "late"?');
    expect(codeOf(() => rules({ systems: [() => {}] }))).toBe('system-invalid');
  });
});

describe('restoring and continuing equals never having stopped', () => {
  it('after a detour, in the same simulation or another', () => {
    fc.assert(
      fc.property(
        racingInputs(20, 80),
        racingInputs(1, 20),
        fc.nat(19),
        fc.nat(),
        (inputs, detour, stop, seed) => {
          const [straight, stopped] = [start(racing, { seed }), start(racing, { seed })];
          for (const input of inputs) straight.step(input);
          for (const input of inputs.slice(0, stop)) stopped.step(input);
          const [snapshot, fork] = [stopped.snapshot(), stopped.fork()];
          for (const input of detour) stopped.step(input);
          stopped.restore(snapshot);
          for (const simulation of [stopped, fork]) {
            for (const input of inputs.slice(stop)) simulation.step(input);
            expect([simulation.world.diff(straight.world), simulation.hash()]).toEqual([
              undefined,
              straight.hash(),
            ]);
          }
        },
      ),
      { seed: 3, numRuns: 40 },
    );
  });

  it('when it is done at every tick', () => {
    fc.assert(
      fc.property(racingInputs(60, 60), (inputs) => {
        const straight = start(racing);
        let hopping = start(racing);
        for (const input of inputs) {
          hopping = hopping.fork();
          expect(hopping.step(input)).toEqual(straight.step(input));
        }
        expect(hopping.hash()).toBe(straight.hash());
      }),
      { seed: 4, numRuns: 10 },
    );
  });
});
