import * as engine from 'tickwright';
import { describe, expect, test } from 'vitest';
import { prepareCommand } from '../../../src/sim/input/index.ts';
import { fuzz } from '../../../src/tools/check/fuzz.ts';
import { findOutsideState } from '../../../src/tools/check/outside-state.ts';
import { RandomValues } from '../../../src/tools/check/random-values.ts';
import { checkReplay } from '../../../src/tools/check/replays.ts';

const {
  actions,
  axis,
  button,
  command,
  component,
  entity,
  event,
  integer,
  invariant,
  list,
  number,
  resource,
  rules,
  system,
  write,
} = engine;

/** Each load calls `define` again, so its variables stand for a module's. */
const loader = (define) => async () => {
  const Health = component('Health', { hp: integer(10), x: number() });
  const Controls = actions({ move: axis(), fire: button() });
  const definition = {
    actions: Controls,
    start: (tick) => void tick.spawn(Health),
    ...define({ Health, Controls }),
  };
  return {
    id: 'planted',
    name: '',
    tickRate: 60,
    fingerprint: 'a',
    manifest: { assets: {} },
    files: {},
    rules: rules(definition),
  };
};

describe('check', () => {
  const first = async (define) => (await findOutsideState(loader(define))).disagreements[0];

  test('names the tick, system, entity and field of a counter in a module', async () => {
    const found = await first(({ Health }) => {
      let count = 0;
      return {
        systems: [
          system('idle', () => {}),
          system('count', [write(Health)], (_, health) => void (health.hp = ++count)),
        ],
      };
    });
    expect(found).toMatchObject({ trial: 'rewound', tick: 1, system: 'count', field: 'Health.hp' });
    expect(found.error.problem).toBe(
      'At tick 1, "count" gave another result after going back to a snapshot: Health.hp of entity 0v1 is 2, not 1.',
    );
  });

  test('finds a handle that start keeps in a variable', async () => {
    const found = await first(({ Health }) => {
      let hero = null;
      return {
        start: (tick) => void (hero = tick.spawn(Health)),
        systems: [system('heal', (tick) => void tick.write(hero, Health).hp++)],
      };
    });
    expect(found).toMatchObject({ trial: 'resumed', system: 'heal' });
  });

  test('finds what one game leaves behind for the next', async () => {
    const found = await first(({ Health }) => {
      let games = 0;
      return { start: (tick) => void tick.spawn(Health({ hp: games++ })) };
    });
    expect(found).toMatchObject({ trial: 'fresh', tick: 0, system: 'start' });
  });

  test('finds a counter that only an event shows, and only after a command', async () => {
    const found = await first(() => {
      let serial = 0;
      const Rang = event('Rang', { serial: integer() });
      return { commands: [command('ring', {}, (tick) => tick.emit(Rang, { serial: serial++ }))] };
    });
    expect(found.field).toBe('tick.events[0].Rang.serial');
  });

  test('lets a cache and a scratch value be', async () => {
    const load = loader(({ Health, Controls }) => {
      const [squares, scratch] = [new Map(), { x: 0 }];
      const move = system('move', [write(Health)], (tick, health) => {
        if (!squares.has(tick.number)) squares.set(tick.number, tick.number * tick.number);
        scratch.x = tick.input(Controls).move * tick.random.next();
        health.x += scratch.x + squares.get(tick.number);
      });
      return { systems: [move] };
    });
    expect(await findOutsideState(load)).toMatchObject({ disagreements: [], faults: [] });
  });
});

describe('fuzz', () => {
  const failuresOf = async (define, runs = 60) =>
    (await fuzz(loader(define), { runs, seconds: 60 })).failures;

  test('shrinks a rare crash to its two commands, and its replay passes once it is mended', async () => {
    const game =
      (mended) =>
      ({ Health }) => {
        const Lock = resource('Lock', { armed: integer() });
        const arm = command(
          'arm',
          { level: integer(0, { min: 0, max: 5000 }), note: engine.string() },
          (tick, { level }) => void (tick.write(Lock).armed = level),
        );
        const hit = command('hit', { target: entity() }, (tick, { target }) => {
          if (!mended && tick.get(Lock).armed > 4900 && tick.has(target, Health))
            throw new Error(`Boom at ${tick.number}`);
        });
        return { commands: [arm, hit, command('noise', { size: number() }, () => {})] };
      };
    const failures = await failuresOf(game(false));
    expect(failures).toMatchObject([{ fault: { kind: 'exception', system: 'hit' }, reproduces: true }]);
    const [{ replay, count }] = failures;
    expect(count).toBeGreaterThan(1);
    expect(replay).toMatchObject({ ticks: 1, start: { seed: '0', players: [0] } });
    expect(replay.inputs).toEqual([
      {
        at: 1,
        commands: [
          { name: 'arm', player: 0, args: { level: 4901, note: '' } },
          { name: 'hit', player: 0, args: { target: expect.any(Number) } },
        ],
      },
    ]);
    const [broken, mended] = [await loader(game(false))(), await loader(game(true))()];
    expect(() => checkReplay(broken, replay)).toThrow('Boom at 1');
    checkReplay({ ...mended, fingerprint: 'b' }, replay);
  });

  test('shrinks a broken invariant to the fewest presses that a person could make', async () => {
    const [failure] = await failuresOf(({ Health, Controls }) => ({
      systems: [
        system(
          'hurt',
          [write(Health)],
          (tick, health) => void (health.hp -= tick.input(Controls).fire.pressed ? 4 : 0),
        ),
        system('idle', () => {}),
      ],
      invariants: [invariant('hp is never negative', [Health], (health) => health.hp >= 0)],
    }));
    expect(failure.fault.error.problem).toBe(
      'The invariant "hp is never negative" is broken at tick 5 on entity 0v1, after "hurt".',
    );
    expect(failure.replay.inputs.map(({ actions }) => actions[0])).toEqual([
      [0, 3],
      [0, 4],
      [0, 3],
      [0, 4],
      [0, 3],
    ]);
  });

  test('holds one direction where random play wandered', async () => {
    const [{ replay }] = await failuresOf(({ Health, Controls }) => ({
      systems: [
        system('move', [write(Health)], (tick, health) => void (health.x += tick.input(Controls).move)),
      ],
      invariants: [invariant('in the room', (world) => world.get(world.one([Health]), Health).x < 70)],
    }));
    expect([replay.ticks, replay.inputs]).toEqual([70, [{ at: 1, actions: [[1, 0]] }]]);
  });

  test('tells apart a NaN in a column, one in a list, a crash on leaving and one in setting up', async () => {
    const failures = await failuresOf(({ Health }) => {
      const Log = resource('Log', { shares: list(engine.struct({ of: number() })) });
      return {
        setup: { lives: integer(3, { min: 0, max: 9 }) },
        start(tick, { lives }) {
          if (lives === 0) throw new Error('No lives');
          tick.spawn(Health);
        },
        leave: (tick, player) => void (player === 7 && tick.one([Health, engine.Parent])),
        commands: [
          command(
            'aim',
            { dx: number(1) },
            (tick, { dx }) => void (tick.write(tick.one([Health]), Health).x = dx / dx),
          ),
          command(
            'share',
            { of: number(1) },
            (tick, { of }) => void tick.write(Log).shares.push({ of: Math.sqrt(of) }),
          ),
        ],
      };
    }, 200);
    const rows = failures.map(({ fault, replay, reproduces }) => [
      fault.system,
      fault.field,
      replay.ticks,
      reproduces,
    ]);
    expect(rows.toSorted()).toEqual([
      ['aim', 'Health.x', 1, true],
      ['leave', undefined, 1, true],
      ['share', 'Log.shares[0].of', 1, true],
      ['start', undefined, 0, true],
    ]);
  });

  test('says so when a failure depends on state outside the world', async () => {
    const failures = await failuresOf(() => {
      let ticks = 0;
      return { systems: [system('age', () => void (++ticks > 100 && null.x))] };
    }, 6);
    expect(failures).toMatchObject([{ reproduces: false }]);
  });

  test('makes up only arguments that their schemas accept, and reaches their edges', () => {
    const {
      asset,
      blob,
      boolean,
      color,
      float32,
      map,
      oneOf,
      optional,
      quat,
      recursive,
      string,
      struct,
      union,
      vec2,
    } = engine;
    const all = command(
      'all',
      {
        count: integer(2, { min: 1.5, max: 2e6 }),
        part: float32(0.25, { min: 0.1, max: 0.3 }),
        far: number(5e6, { min: 4e6 }),
        flag: boolean(),
        name: string('', { maxLength: 1 }),
        side: oneOf(['a', 'b']),
        at: vec2(),
        turn: quat(),
        tint: color(),
        who: entity(),
        image: asset('image'),
        bytes: blob(Uint8Array, 2, { maxLength: 3 }),
        table: map(float32(), optional(string())),
        order: union({ go: { to: number() }, stop: {} }),
        tree: recursive((node) => struct({ children: list(node) })),
      },
      () => {},
    );
    const values = new RandomValues(new engine.Random(1), { assets: { a: { kind: 'image' } } }, () => null);
    const sent = Array.from({ length: 200 }, () => prepareCommand(all, values.fieldsOf(all.schema), 0).args);
    for (const args of sent) prepareCommand(all, { ...args, image: null }, 0);
    expect(sent.map(({ count }) => count)).toEqual(expect.arrayContaining([2, 2e6]));
    expect(sent.map(({ image }) => image)).toEqual(expect.arrayContaining(['a', null]));
  });
});

test('an invariant may not write', () => {
  expect(() => invariant('a', [write(component('A', {}))], () => true)).toThrow('[invariant-invalid]');
});
