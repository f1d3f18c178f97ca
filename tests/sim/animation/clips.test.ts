import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { animate, AnimationLayer, Animator, childOf, ClipEnded, group, play, Transform3 } from 'tickwright';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { GAIT, rounded, theatre } from './puppet.ts';

function playing(fields, options) {
  const game = theatre(options);
  return { ...game, actor: game.spawn(Animator(fields)) };
}

const weightsOf = (mix) => {
  const weights = { Idle: 0, Walk: 0, Run: 0, Wave: 0, Turn: 0 };
  for (const { name, weight } of mix) weights[name] += weight;
  return weights;
};

describe('a clip', () => {
  test.for([
    [{}, 90, 0.5],
    [{}, 60, 0],
    [{ time: 0.9 }, 12, 0.1],
    [{ speed: 2.5 }, 30, 0.25],
    [{ speed: -1 }, 75, 0.75],
    [{ speed: 0, time: 0.3 }, 10, 0.3],
    [{ loop: false }, 90, 1],
    [{ loop: false, speed: -1 }, 15, 0.75],
    [{ loop: false, speed: -1 }, 90, 0],
  ])('with %o is, after %i ticks, at %f s', ([fields, ticks, time]) => {
    const { actor, step, shown } = playing({ clip: 'Walk', ...fields });
    step(ticks);
    expect(shown(actor)).toEqual([['Walk', time, 1]]);
  });

  test('shows before any tick has run, from its end if it plays backward', () => {
    const { actor, spawn, shown } = playing({ clip: 'Walk', time: 0.4 });
    expect(shown(actor, 0.5)).toEqual([['Walk', 0.4, 1]]);
    expect(shown(spawn(Animator({ clip: 'Idle', speed: -1, loop: false })))).toEqual([['Idle', 2, 1]]);
    expect(shown(spawn(Animator))).toEqual([]);
  });

  test('is drawn between ticks, across the end of a loop, and stands still while paused', () => {
    const systems = group('play', [animate]);
    const { actor, step, act, shown } = playing({ clip: 'Walk', time: 0.95 }, { tickRate: 10, systems });
    step();
    expect([1, 0.75, 0].map((lag) => shown(actor, lag)[0][1])).toEqual([0.95, 0.975, 0.05]);
    act((tick) => tick.pause('play'));
    step(3);
    expect([1, 0].map((lag) => shown(actor, lag)[0][1])).toEqual([0.05, 0.05]);
  });

  test('that plays once ends in the tick in which its time is up, once, and again after a seek', () => {
    const { actor, world, step, events, heard } = playing({ clip: 'Turn', loop: false });
    step(59);
    expect([world.get(actor, Animator).ended, heard()]).toEqual([false, []]);
    step();
    expect(events).toEqual([{ kind: ClipEnded, data: { entity: actor, layer: null, clip: 'Turn' } }]);
    step(10);
    expect([world.get(actor, Animator).ended, heard()]).toEqual([true, ['ended']]);
    world.write(actor, Animator).time = 0.5;
    step();
    expect(world.get(actor, Animator).ended).toBe(false);
    step(40);
    expect(heard()).toEqual(['ended']);
  });

  test('of one key holds its pose, and ends at once', () => {
    const { actor, spawn, step, shown, heard } = playing({ clip: 'Pose' });
    spawn(Animator({ clip: 'Pose', loop: false }));
    step(3);
    expect([shown(actor, 0.5), heard()]).toEqual([[['Pose', 0, 1]], ['ended']]);
  });

  test('goes on when it is played again, unless a time is given', () => {
    const { actor, act, step, shown } = playing({ clip: 'Walk' });
    step(29);
    act((tick) => play(tick, actor, 'Walk', { speed: 7 }));
    expect(shown(actor)).toEqual([['Walk', 0.6, 1]]);
    act((tick) => play(tick, actor, 'Walk', { time: 0.1, fade: 0, speed: 6 }));
    expect(shown(actor)).toEqual([['Walk', 0.2, 1]]);
  });
});

describe('a cross-fade', () => {
  test('moves the weight evenly while both clips run, and leaves nothing behind', () => {
    const { actor, world, act, step, shown } = playing({ clip: 'Idle', speed: 2 }, { tickRate: 10 });
    step(2);
    act((tick) => play(tick, actor, 'Walk', { fade: 0.4 }));
    expect(shown(actor).flat()).toEqual(['Idle', 0.6, 0.75, 'Walk', 0.1, 0.25]);
    expect(shown(actor, 0.5).flat()).toEqual(['Idle', 0.5, 0.875, 'Walk', 0.05, 0.125]);
    step(3);
    expect(shown(actor, 1).flat()).toEqual(['Idle', 1, 0.25, 'Walk', 0.3, 0.75]);
    step();
    expect([shown(actor, 1), world.get(actor, Animator).last.fading]).toEqual([[['Walk', 0.4, 1]], []]);
  });

  test('starts when the clip is written, and the old one keeps its own loop and speed', () => {
    const { actor, world, step, shown } = playing({ clip: 'Walk', fade: 0.5 }, { tickRate: 10 });
    step(9);
    Object.assign(world.write(actor, Animator), { clip: 'Wave', loop: false, speed: 3 });
    expect(shown(actor)).toEqual([['Walk', 0.9, 1]]);
    step(2);
    expect(shown(actor).flat()).toEqual(['Walk', 0.1, 0.6, 'Wave', 0.6, 0.4]);
  });

  test('back to a loop that is fading out carries that on', () => {
    const { actor, act, step, shown } = playing({ clip: 'Idle', fade: 0.5 }, { tickRate: 10 });
    step(5);
    act((tick) => play(tick, actor, 'Walk'));
    act((tick) => play(tick, actor, 'Idle'));
    expect(shown(actor).flat()).toEqual(['Walk', 0.2, 0.16, 'Idle', 0.7, 0.84]);
  });

  test('never jumps, however it is interrupted', () => {
    const change = fc.record({
      clip: fc.constantFrom('Idle', 'Walk', 'Wave', 'Run', '', GAIT),
      loop: fc.boolean(),
      wait: fc.integer({ min: 0, max: 8 }),
    });
    fc.assert(
      fc.property(fc.array(change, { maxLength: 8 }), (changes) => {
        const { actor, world, step, mixOf } = playing({ clip: 'Idle', x: 2 });
        step();
        for (const { clip, loop, wait } of changes) {
          for (let tick = 0; tick <= wait; tick++) {
            const before = weightsOf(mixOf(actor));
            if (tick === 0) play(world, actor, clip, { loop });
            step();
            const [start, end] = [1, 0].map((lag) => weightsOf(mixOf(actor, lag)));
            for (const name in before) {
              expect(start[name]).toBeCloseTo(before[name], 3);
              expect(Math.abs(end[name] - before[name])).toBeLessThan(1 / 12 + 1e-3);
            }
          }
        }
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test('that starts again in every tick keeps a bounded list, whose weights add up to 1', () => {
    const { actor, act, mixOf } = playing({ clip: 'Wave' });
    for (let i = 0; i < 30; i++) act((tick) => play(tick, actor, 'Wave', { time: 0, fade: 1 }));
    expect(mixOf(actor)).toHaveLength(9);
    expect(weightsOf(mixOf(actor)).Wave).toBeCloseTo(1, 9);
  });
});

describe('a blend', () => {
  test.for([
    [-5, { Idle: 1 }],
    [0.25, { Idle: 0.75, Walk: 0.25 }],
    [1, { Walk: 1 }],
    [3.25, { Run: 0.75, Walk: 0.25 }],
    [1e6, { Run: 1 }],
  ])('along a line, at %f, gives %o', ([x, weights]) => {
    const { actor, shown } = playing({ blend: GAIT, x });
    expect(Object.fromEntries(shown(actor).map(([name, , weight]) => [name, weight]))).toEqual(weights);
  });

  test('in a plane gives each clip alone at its point, and changes smoothly between', () => {
    const blend = [
      { clip: 'Idle', x: 0, y: 0 },
      { clip: 'Walk', x: 0, y: 1 },
      { clip: 'Run', x: 1, y: 0 },
      { clip: 'Wave', x: -1, y: -0.5 },
    ];
    const { actor, world, mixOf } = playing({ blend });
    const at = (x, y) => weightsOf((Object.assign(world.write(actor, Animator), { x, y }), mixOf(actor)));
    for (const { clip, x, y } of blend) expect(at(x, y)[clip]).toBe(1);
    expect(rounded([at(0.5, 0.5).Idle, at(0.5, 0.5).Walk, at(0.5, 0.5).Run])).toEqual([0.333, 0.333, 0.333]);
    const near = fc.integer({ min: -200, max: 200 }).map((value) => value / 100);
    fc.assert(
      fc.property(near, near, (x, y) => {
        const [here, beside] = [at(x, y), at(x + 1e-3, y - 1e-3)];
        expect(Object.values(here).reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 9);
        for (const name in here) expect(Math.abs(here[name] - beside[name])).toBeLessThan(0.01);
      }),
      { seed: 2, numRuns: 50 },
    );
  });

  test('keeps its clips in step, at their mean length, as its point moves', () => {
    const { actor, world, step, shown } = playing({ blend: GAIT, x: 2.5 }, { tickRate: 20 });
    step(6);
    expect(shown(actor).flat()).toEqual(['Run', 0.2, 0.5, 'Walk', 0.4, 0.5]);
    world.write(actor, Animator).x = 4;
    step();
    expect(shown(actor)).toEqual([['Run', 0.25, 1]]);
    expect(shown(actor, 0.5).flat()).toEqual(['Run', 0.225, 0.75, 'Walk', 0.45, 0.25]);
  });

  test('with a still pose runs at the pace of its other clips', () => {
    const { actor, step, shown } = playing({ blend: [{ clip: 'Pose' }, { clip: 'Walk', x: 1 }], x: 0.1 });
    step(30);
    expect(shown(actor).flat()).toEqual(['Pose', 0, 0.9, 'Walk', 0.5, 0.1]);
  });
});

describe('a layer', () => {
  test('plays over those attached before it, on the branches that it names', () => {
    const { actor, world, step, mixOf } = playing({ clip: 'Walk' });
    const later = world.spawn(
      AnimationLayer({ clip: 'Idle', additive: true, weight: 0.5, except: ['chest'] }),
    );
    world.spawn(
      childOf(actor),
      AnimationLayer({ clip: 'Wave', mask: ['chest'], except: ['head'], speed: 2 }),
    );
    world.add(later, childOf(actor));
    step(6);
    expect(mixOf(actor).map(({ name, time, layer }) => [name, rounded(time), layer])).toEqual([
      ['Walk', 0.1, { weight: 1, additive: false, mask: null }],
      ['Wave', 0.2, { weight: 1, additive: false, mask: Uint8Array.of(0, 1, 1, 0, 0) }],
      ['Idle', 0.1, { weight: 0.5, additive: true, mask: Uint8Array.of(1, 0, 0, 0, 1) }],
    ]);
  });

  test('fades in and out, needs no Animator, and is named in its events', () => {
    const { spawn, world, step, act, shown, events } = theatre({ tickRate: 10 });
    const actor = spawn();
    const layer = world.spawn(childOf(actor), AnimationLayer);
    act((tick) => play(tick, layer, 'Wave', { fade: 0.4 }));
    expect(shown(actor)).toEqual([['Wave', 0.1, 0.25]]);
    expect(events[0].data).toEqual({ entity: actor, layer, clip: 'Wave', name: 'begin' });
    step(3);
    act((tick) => play(tick, layer, ''));
    expect(shown(actor)).toEqual([['Wave', 0.5, 0.5]]);
    step();
    expect(shown(actor)).toEqual([]);
  });

  test.for([
    ['despawned', (world, layer) => world.despawn(layer)],
    ['switched off', (world, layer) => world.setActive(layer, false)],
    ['given to another model', (world, layer, other) => world.add(layer, childOf(other))],
  ])('stops showing at once when it is %s', ([, change]) => {
    const { actor, spawn, world, step, shown } = playing({});
    const layer = world.spawn(childOf(actor), AnimationLayer({ clip: 'Wave' }));
    step();
    expect(shown(actor)).toHaveLength(1);
    change(world, layer, spawn());
    expect(shown(actor)).toEqual([]);
  });
});

describe('events', () => {
  test('come once for each crossing, in order, at any speed and in either direction', () => {
    const speeds = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 1, maxLength: 30 });
    fc.assert(
      fc.property(speeds, (steps) => {
        const { actor, world, step, heard } = playing({ clip: 'Walk' }, { tickRate: 20 });
        // The same walk in whole twentieths, which arrive exactly on the events.
        const expected = [];
        let at = 0;
        for (const speed of steps) {
          world.write(actor, Animator).speed = speed;
          step();
          for (let i = 0; i < Math.abs(speed); i++) {
            at = (at + Math.sign(speed) + 20) % 20;
            if (at === 5 || at === 15) expected.push(at === 5 ? 'left' : 'right');
          }
        }
        expect(heard()).toEqual(expected);
      }),
      { seed: 3, numRuns: 60 },
    );
  });

  test.for([
    [{ loop: false }, ['begin', 'finish', 'ended']],
    [{ loop: false, speed: 1000 }, ['begin', 'finish', 'ended']],
    [{ loop: false, speed: -1 }, ['finish', 'begin', 'ended']],
    [{}, ['begin', 'finish', 'begin']],
    [{ speed: -1 }, ['finish', 'begin', 'finish']],
    [{ time: 0.1 }, ['finish', 'begin']],
    [{ speed: 0 }, []],
    [{ weight: 0 }, []],
  ])('at the ends of a clip, with %o, are %j', ([fields, names]) => {
    const { step, heard } = playing({ clip: 'Wave', ...fields });
    step(90);
    expect(heard()).toEqual(names);
  });

  test('come from the heaviest clip of a blend, and from none that fades out', () => {
    const { actor, step, act, events } = playing({ blend: GAIT, x: 3.5 });
    step(34);
    act((tick) => play(tick, actor, 'Idle', { fade: 5 }));
    step(120);
    expect(events.map(({ data }) => [data.clip, data.name])).toEqual([['Run', 'left']]);
  });
});

describe('a mistake', () => {
  test.for([
    [{ clip: 'Wlak' }, 'clip-unknown', 'The model "thing" has no clip "Wlak". Did you mean "Walk"?'],
    [{ blend: [{ clip: 'Idle' }, { clip: 'run', x: 1 }] }, 'clip-unknown', 'Did you mean "Run"?'],
    [{ clip: 'Walk', speed: NaN }, 'animation-invalid', 'speed NaN'],
    [{ clip: 'Walk', time: Infinity }, 'animation-invalid', 'time Infinity'],
    [{ blend: GAIT, x: NaN }, 'animation-invalid', 'x NaN'],
    [{ clip: 'Walk', fade: -1 }, 'animation-invalid', '-1 seconds'],
    [{ clip: 'Walk', speed: 1e300 }, 'animation-too-fast', '"Walk"'],
  ])('such as %o stops the tick, and gives the view nothing that is not finite', ([fields, code, text]) => {
    const { actor, step, mixOf } = playing(fields);
    expect(mixOf(actor).every(({ time, weight }) => Number.isFinite(time + weight))).toBe(true);
    expect(thrownBy(step)).toMatchObject({ code, entity: actor, message: expect.stringContaining(text) });
  });

  test('in a mask, or in where a component is put, is named', () => {
    const failure = (...additions) => {
      const { actor, world, step } = playing({});
      world.spawn(...additions.map((addition) => (addition === childOf ? childOf(actor) : addition)));
      return thrownBy(step).message;
    };
    expect(failure(childOf, AnimationLayer({ mask: ['chets'] }))).toContain('"chest"? [node-unknown]');
    expect(failure(AnimationLayer)).toContain('has no parent');
    expect(failure(Transform3, Animator)).toContain('[model-missing]');
  });

  test('in a call of play is refused there', () => {
    const { actor, world } = playing({});
    expect(codeOf(() => play(world, world.spawn(), 'Walk'))).toBe('player-missing');
    expect(codeOf(() => play(world, actor, { from: 0, to: 1 }))).toBe('animation-invalid');
    expect(codeOf(() => play(world, actor, undefined))).toBe('animation-invalid');
    world.despawn(actor);
    expect(codeOf(() => play(world, actor, 'Walk'))).toBe('entity-stale');
  });
});
