import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as tw from 'tickwright';
import { script, sequence, Transform2 } from 'tickwright';
import { DEVELOPMENT } from '#mode';
import { SaveFile, writeSave } from '../../../src/sim/save/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { checkScenes, writeJsonSchemas } from '../../../src/tools/cook/scenes/index.ts';
import { thrownBy } from '../../support/errors.ts';
import { cooked, linesOf } from '../../tools/cook/scenes/game.ts';
import { scene, stage } from '../scene/staging.ts';
import { fair } from './fair.ts';
import { play } from './play.ts';

const Hit = tw.event('Hit', { a: tw.entity(), b: tw.entity() });
const Dawn = tw.event('Dawn');
const Answer = tw.command('answer', { choice: tw.integer() }, (_, { choice }) =>
  choice < 0 ? 'no' : undefined,
);

describe('scripts', () => {
  function logging() {
    const log = [];
    const note = (what, self) => void log.push(`${what} ${self.name}`);
    const Noted = script(
      'Noted',
      { name: tw.string() },
      { start: (_, self) => note('start', self), update: (_, self, __, dt) => note(`update ${dt}`, self) },
    );
    return { log, note, Noted };
  }

  test('start runs once and first, then handlers, then update at the time scale', () => {
    const { log, note, Noted } = logging();
    const { world, step, next } = play([Noted.on(Hit, (_, __, self) => note('hit', self))]);
    const [a, b] = ['a', 'b'].map((name) => world.spawn(Noted({ name }), tw.TimeScale({ scale: 2 })));
    next((tick) => (tick.emit(Hit, { a: b, b }), tw.hitStop(tick, 0.25, a)));
    step(2);
    expect(log).toEqual(['start b', 'hit b', 'start a', 'update 0.5 a', 'update 0.5 b', 'update 0.5 b']);
  });

  test('all hear an event that names nobody, or through onAny, and the inactive and the dead hear none', () => {
    const { log, note } = logging();
    const Ear = script('Ear', { name: tw.string() })
      .on(Dawn, (_, __, self) => note('dawn', self))
      .on(Hit, (_, __, self) => note('hit', self))
      .onAny(Hit, (_, __, self) => note('any', self));
    const { world, step } = play([Ear]);
    const [, asleep, dead] = ['a', 'asleep', 'dead'].map((name) => world.spawn(Ear({ name })));
    world.setActive(asleep, false);
    world.emit(Dawn);
    world.emit(Hit, { a: asleep, b: dead });
    world.despawn(dead);
    step();
    expect(log).toEqual(['dawn a', 'any a']);
  });

  test('a scene attaches one by name, and a reload brings new code without starting it again', () => {
    const { log, Noted } = logging();
    const { simulation } = stage(
      { 'cave.scene': [{ id: 'a', Noted: { name: 'crab' } }] },
      { start: (tick) => tw.loadScene(tick, scene('cave')), systems: [Noted] },
    );
    simulation.step();
    const edited = logging();
    play([edited.Noted], { from: simulation }).step();
    expect([log, edited.log]).toEqual([['start crab', `update ${1 / 60} crab`], ['update 0.25 crab']]);
  });

  test("scene checking and the JSON Schema know a script's and a sequence's parameters", async () => {
    const Patrol = script('Patrol', { speed: tw.number(2, { max: 9, about: 'How fast.' }) });
    const Lift = sequence('Lift', { rise: tw.number() }, () => []);
    const files = { 'cave.scene.json': [{ id: 'a', Patrol: { speed: 10 }, Lift: { rsie: 1 }, Patorl: {} }] };
    const { root, project } = await cooked(files);
    project.rules = tw.rules({ systems: [Patrol, Lift] });
    expect(linesOf(checkScenes(root, project))).toEqual([
      expect.stringContaining('Patrol.speed: 10 is too large'),
      expect.stringContaining('did you mean "rise"?'),
      expect.stringContaining('did you mean "Patrol"?'),
    ]);
    const { properties, $defs } = JSON.parse(
      readFileSync(join(root, writeJsonSchemas(root, project)[0]), 'utf8'),
    );
    const { speed } = $defs[properties.entities.items.properties.Patrol.$ref.split('/').at(-1)].properties;
    expect(speed).toMatchObject({ description: 'How fast.', maximum: 9, default: 2 });
  });

  test('one that is not listed is an error, and one that throws is named with its entity', () => {
    const Faulty = script('Faulty', {}, { update: () => JSON.parse('{') });
    const failure = (systems) => {
      const { world, step } = play(systems);
      world.spawn(Faulty);
      return thrownBy(step).message;
    };
    if (DEVELOPMENT) expect(failure([])).toContain('Add Faulty to rules({ systems }). [system-missing]');
    expect(failure([tw.group('play', [Faulty])])).toContain('System "Faulty" failed at tick 1 on entity 0v1');
  });
});

/** Runs a sequence whose `note` steps are logged with their ticks. */
function running(describeSteps, options) {
  const log = [];
  const note = tw.sequenceStep(
    'note',
    { text: tw.string() },
    { start: (tick, { text }) => log.push(`${text}@${tick.number}`) },
  );
  const declare = (steps) =>
    sequence('Tale', { count: tw.integer() }, (given) => steps({ ...given, note: (text) => note({ text }) }));
  const Tale = declare(describeSteps);
  const game = play([tw.group('play', [Tale])], { commands: [Answer], ...options });
  const entity = game.world.spawn(Transform2, Tale);
  return { ...game, log, Tale, entity, edit: (steps) => game.reload([declare(steps)]) };
}

describe('sequences', () => {
  const below = (limit) => (_, self) => self.count < limit;
  const count = (_, self) => self.count++;

  test.for([
    [
      'a series',
      (s) => [s.note('a'), s.wait(0.5), [s.note('b'), s.wait(() => 0.3)], s.note('c')],
      'a@1 b@2 c@4',
    ],
    ['waits within a tick', (s) => s.repeat(4, [s.wait(0.125), s.note('a')]), 'a@1 a@1 a@2 a@2'],
    ['until', (s) => [s.until((tick) => tick.number === 3), s.until(() => true), s.note('a')], 'a@3'],
    ['a test', (s) => [s.branch(below(1), s.note('a'), s.note('b')), s.branch(below(0), s.note('c'))], 'a@1'],
    ['cases', (s) => s.branch(() => 'y', { x: s.note('x'), y: [s.wait(0.5), s.note('y')] }), 'y@2'],
    [
      'together',
      (s) => [s.together([s.wait(1), s.note('a')], [s.wait(0.5), s.note('b')], []), s.note('c')],
      'b@2 a@4 c@4',
    ],
    [
      'a branch with a case named advance',
      (s) => s.branch(() => 'advance', { advance: s.note('a'), retreat: s.note('b') }),
      'a@1',
    ],
    ['a race', (s) => [s.race([s.wait(1), s.note('a')], [s.wait(0.5), s.note('b')]), s.note('c')], 'b@2 c@2'],
    ['a loop while', (s) => [s.repeat(below(2), [s.call(count), s.wait(0.5)]), s.note('a')], 'a@4'],
    ['a loop that takes no time', (s) => s.race(s.repeat(s.note('a')), s.wait(0.75)), 'a@1 a@2 a@3'],
    ['a counted one', (s) => [s.repeat(() => 2, s.note('a')), s.repeat(0, s.note('b'))], 'a@1 a@1'],
    ['nothing', () => [], ''],
  ])('%s', ([, steps, expected]) => {
    const { world, entity, Tale, step, log, heard } = running(steps);
    step(8);
    expect([log.join(' '), world.has(entity, Tale)]).toEqual([expected, false]);
    expect(heard(tw.SequenceEnded)).toEqual([{ entity, sequence: 'Tale' }]);
  });

  test('a long loop does not drift, and writes no list while it waits', () => {
    const { world, entity, Tale, step } = running((s) => s.repeat([s.wait(0.11), s.call(count)]), {
      tickRate: 60,
    });
    step(660);
    const { places } = world.get(entity, Tale).last;
    step(5);
    expect(world.get(entity, Tale).count).toBe(100);
    expect(world.get(entity, Tale).last.places).toBe(places);
  });

  test('moves go by time or speed, pass on what is left of a tick, and honour a hit-stop', () => {
    const { world, entity, watch } = running(({ move, tween }) => [
      move({ to: { x: 3, y: 4, z: 9 }, speed: 10 }),
      move({ by: { x: 3 }, seconds: 0.375 }),
      move({ target: null, by: { x: 1 }, seconds: 9 }),
      tween(Transform2, () => ({ to: { x: 0 }, seconds: 0.375 })),
    ]);
    const x = () => world.get(entity, Transform2).x;
    expect(watch(3, x)).toEqual([1.5, 3, 5]);
    tw.hitStop(world, 0.25, entity);
    expect(watch(3, x)).toEqual([5, expect.closeTo(4, 9), 0]);
  });

  test('each accepted command answers one step, even two in a tick, and not one that came before it', () => {
    const heard = [];
    const hear = (_, { choice }, __, ___, player) => (heard.push([choice, player]), choice !== 7);
    const { send, log } = running((s) => [s.repeat(2, s.command(Answer, hear)), s.note('done')]);
    const say = (...choices) => send(...choices.map((choice) => [Answer, { choice }]));
    say(0);
    say(-1, 7);
    say(1, 2, 3);
    expect([heard, log]).toEqual([
      [
        [7, 0],
        [1, 0],
        [2, 0],
      ],
      ['done@3'],
    ]);
  });

  test('a command waits for a paused sequence, and hearing it takes no time from other lanes', () => {
    const { send, step, next, log } = running((s) =>
      s.together([s.command(Answer), s.note('heard')], s.repeat(s.note('beat'))),
    );
    step();
    next((tick) => tick.pause('play'));
    send([Answer, {}]);
    next((tick) => tick.resume('play'));
    step();
    expect(log).toEqual(['beat@1', 'heard@3', 'beat@3']);
  });

  test('on waits for an event that names the entity, and onAny for any', () => {
    const { world, entity, step, log } = running((s) =>
      s.together([s.on(Hit), s.note('mine')], [s.onAny(Hit), s.note('any')]),
    );
    for (const a of [null, entity]) {
      step();
      world.emit(Hit, { a });
    }
    step();
    expect(log).toEqual(['any@2', 'mine@3']);
  });

  test("a game's step gets its time, and its end when it is done or loses a race", () => {
    const calls = [];
    const hum = tw.sequenceStep(
      'hum',
      { seconds: tw.number(0.375) },
      {
        update: (_, { seconds }, __, dt, time) => (calls.push([dt, time]), time >= seconds),
        end: (_, { seconds }) => calls.push(seconds),
      },
    );
    running((s) => [
      s.wait(0.125),
      hum(),
      s.race(
        hum(() => ({ seconds: 9 })),
        s.wait(0.25),
      ),
    ]).step(5);
    expect(calls).toEqual([[0.125, 0.125], [0.25, 0.375], 0.375, [0.25, 0.25], 9]);
  });

  test.for([
    ['despawns its entity', (tick, entity) => tick.despawn(entity), 'a@1'],
    ['removes it', (tick, entity, Tale) => tick.remove(entity, Tale), 'a@1'],
    ['adds it afresh', (tick, entity, Tale) => tick.add(entity, Tale), 'a@1 a@2'],
  ])('a step that %s runs nothing more', ([, act, expected]) => {
    const game = running((s) => [
      s.note('a'),
      s.together(
        s.call((tick, _, entity) => act(tick, entity, game.Tale)),
        s.note('b'),
      ),
    ]);
    game.step(2);
    expect([game.log.join(' '), game.heard(tw.SequenceEnded)]).toEqual([expected, []]);
  });

  test.for([
    [(s) => [s.wait], '[sequence-invalid]'],
    [(s) => void s.wait(1), 'Return it'],
    [(s) => s.together([s.wait(1), s.wait(2)]), 'Write together(a, b)'],
    [(s) => s.race([s.wait(1), s.wait(2)]), 'Write race(a, b)'],
    [(s) => s.repeat(s.wait(1), s.wait(2)), 'as one list'],
    [(s) => s.repeat(2, s.wait(1), s.wait(2)), 'as one list'],
    [(s) => s.move(() => ({ by: { x: 1 }, speed: 1, easng: 'outQuad' })), 'Did you mean "easing"?'],
    [(s) => s.tween(Transform2, () => ({ by: { x: 1 }, seconds: 1, delay: 1 })), 'no option "delay"'],
    [(s) => s.until(async () => false), '[system-async]'],
    [(s) => s.call(async () => {}), '[system-async]'],
    [(s) => s.on(Dawn, async () => {}), '[system-async]'],
    [() => script('Odd', {}, { *start() {} }), 'The start of "Odd" is async, or a generator'],
    [() => script('Odd', {}).on(Dawn, async () => {}), '[system-async]'],
    [() => script('Odd', {}, () => {}), 'in place of its hooks'],
    [() => tw.timer('Odd', { seconds: 1, async run() {} }), '[system-async]'],
    [() => tw.timer('Odd', { seconds: 1, repeat: true }), 'no option "repeat"'],
    [(s) => s.wait(-1), '[time-invalid]'],
    [(s) => s.wait(() => NaN), '[time-invalid]'],
    [(s) => s.move({ to: { x: 1 } }), 'needs one pace'],
    [(s) => s.tween(Transform2, { to: { z: 1 }, seconds: 1 }), '[field-unknown]'],
    [(s) => s.branch(() => 'clam', { calm: [] }), 'Did you mean "calm"?'],
    [(s) => s.repeat(1e9, []), '[sequence-runaway]'],
    [(s) => s.command(undefined), 'awaits no command'],
    [() => tw.sequenceStep('odd', {}, { udpate() {} }), '[script-invalid]'],
    [() => sequence('Odd', { label: tw.string() }, () => []), '[schema-invalid]'],
  ])('mistake %#', ([steps, text]) => {
    expect(thrownBy(() => running(steps).step()).message).toContain(text);
  });
});

describe('a sequence that is edited in the middle of wait(1), after tick 2,', () => {
  const original = (s) => [s.note('a'), s.wait(0.25), s.note('b'), s.wait(1), s.note('c')];

  test.for([
    ['passes over new steps before it', (s) => [s.wait(3), s.note('x'), ...original(s)], 'c@5'],
    ['stays when earlier ones go', (s) => [s.wait(1), s.note('c')], 'c@5'],
    ['runs new ones after it', (s) => original(s).toSpliced(4, 1, s.wait(0.5), s.note('x')), 'x@7'],
    ['counts against a new length', (s) => original(s).with(3, s.wait(0.5)), 'c@3'],
    [
      'does not hurry after a much shorter one',
      (s) => original(s).toSpliced(3, 1, s.wait(0), s.wait(0.5)),
      'c@4',
    ],
    ['goes on when its step has gone', (s) => original(s).toSpliced(3, 1), 'c@3'],
    [
      'runs what replaced its step',
      (s) => original(s).with(3, s.together(s.note('x'), s.wait(0.5))),
      'x@3 c@4',
    ],
    ['ends when all from there have gone', (s) => original(s).slice(0, 3), ''],
  ])('%s', ([, edited, expected]) => {
    const { step, log, edit } = running(original);
    step(2);
    log.length = 0;
    edit(edited).step(8);
    expect(log.join(' ')).toBe(expected);
  });

  test('keeps its passes, its case and its lanes when they are reordered', () => {
    const lanes = (s) => [
      [s.wait(1), s.note('slow')],
      [s.wait(0.75), s.note('quick')],
    ];
    const { step, log, edit } = running((s) =>
      s.repeat(
        2,
        s.branch(() => 'b', { a: [], b: s.together(...lanes(s)) }),
      ),
    );
    step(6);
    log.length = 0;
    edit((s) => [
      s.note('new'),
      s.repeat(
        2,
        s.branch(() => 'a', { b: s.together(...lanes(s).toReversed()), a: [] }),
      ),
      s.note('end'),
    ]).step(4);
    expect(log).toEqual(['quick@7', 'slow@8', 'end@8']);
  });

  test('keeps to its label among steps that look alike', () => {
    const part = (s, name) => [s.label(name), s.wait(1), s.call(() => game.log.push(name))];
    const game = running((s) => [part(s, 'one'), part(s, 'two')]);
    game.step(2);
    expect(game.world.get(game.entity, game.Tale).label).toBe('one');
    game.edit((s) => [part(s, 'zero'), part(s, 'one')]).step(2);
    expect(game.log).toEqual(['one']);
  });
});

test('any edit of any sequence leaves one that runs to its end', () => {
  const { list } = fc.letrec((tie) => ({
    list: fc.array(tie('step'), { maxLength: 3 }),
    step: fc.oneof(
      { maxDepth: 3 },
      fc.tuple(fc.constantFrom('wait', 'move', 'label'), fc.nat(2)),
      fc.tuple(fc.constantFrom('together', 'race', 'branch', 'repeat'), tie('list'), tie('list')),
    ),
  }));
  const build = (s, steps) =>
    steps.map(([kind, a, b]) => {
      if (kind === 'wait' || kind === 'label') return s[kind](kind === 'wait' ? a / 4 : String(a));
      if (kind === 'move') return s.move({ by: { x: 1 }, seconds: a / 4 });
      if (kind === 'repeat') return s.repeat(2, build(s, a));
      return s[kind](
        ...(kind === 'branch' ? [(tick) => tick.random.chance(0.5)] : []),
        build(s, a),
        build(s, b),
      );
    });
  fc.assert(
    fc.property(list, list, list, fc.nat(4), (shared, before, after, ticks) => {
      const { step, edit } = running((s) => [build(s, [...before, ...shared]), s.wait(2)]);
      step(ticks);
      const edited = edit((s) => build(s, [...shared, ...after]));
      for (let i = 0; i < 400 && edited.heard(tw.SequenceEnded).length === 0; i++) edited.step();
      expect(edited.heard(tw.SequenceEnded)).toHaveLength(1);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a game of all the kit is the same when it is rewound at every tick, or saved and loaded at any', () => {
  const project = { id: 'fair', tickRate: 60, rules: fair };
  const [original, rewound] = [0, 1].map(() => new Simulation(fair, originOf(fair, { seed: 3 })));
  let loaded;
  for (let tick = 0; tick < 90; tick++) {
    if (tick % 7 === 0) {
      const bytes = writeSave(original.world, project, { tick, time: 0, summary: null });
      loaded = new Simulation(fair, new SaveFile(bytes, project, 'The save').revive().snapshot);
    }
    const snapshot = rewound.snapshot();
    rewound.step();
    rewound.restore(snapshot);
    const input = { commands: tick % 20 === 9 ? [{ name: 'ring', player: 0, args: {} }] : [] };
    const { events } = original.step(input);
    for (const other of [rewound, loaded]) {
      expect(other.step(input).events).toEqual(events);
      expect(other.world.diff(original.world)).toBeUndefined();
    }
  }
  expect(original.world.get(fair.findKind('Takings')).rides).toBeGreaterThan(5);
});
