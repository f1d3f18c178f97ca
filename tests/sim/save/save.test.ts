import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as tw from '../../../src/index.ts';
import { packBody } from '../../../src/sim/save/body.ts';
import { captureWorld } from '../../../src/sim/save/capture.ts';
import { carryWorld, removed, renamed, SaveFile, upgrade, writeSave } from '../../../src/sim/save/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { codeOf, thrownBy } from '../../support/errors.ts';
import { racing } from '../../support/racing-game.ts';
import { racingInputs } from '../../support/racing-inputs.ts';
import { Hoard, hoarding, Odd } from './hoarding-game.ts';

const { component, resource, integer, number, string, oneOf, list, struct } = tw;
const projectOf = (rules, more) => ({ id: 'game', tickRate: 60, rules, ...more });
const start = (rules, seed = 1) => new Simulation(rules, originOf(rules, { seed }));
const save = ({ world, rules, tick }) => writeSave(world, projectOf(rules), { tick, time: 0, summary: null });

function load(bytes, rules, more) {
  const { snapshot, adjustments } = new SaveFile(bytes, projectOf(rules, more), 'The save').revive();
  const simulation = new Simulation(rules, snapshot);
  const one = (kind) => tw.copy(simulation.world.get(simulation.world.one([kind]), kind));
  return { simulation, one, adjusted: adjustments.map(({ action, subject }) => `${action} ${subject}`) };
}

/** Rules that, like another build's, know of these kinds alone. */
function build(kinds, definition = {}) {
  const rules = tw.rules(definition);
  const findKind = (name) =>
    /^\$|^Parent$/.test(name) ? rules.findKind(name) : kinds.find((kind) => kind.name === name);
  return { ...rules, findKind };
}
const holding = (...additions) => start(build([], { start: (tick) => void tick.spawn(...additions) }));

function resealed(bytes) {
  new DataView(bytes.buffer).setUint32(8, crc32(bytes.subarray(12)), true);
  return bytes;
}

describe('a loaded save', () => {
  test('continues as the run that never stopped', () => {
    fc.assert(
      fc.property(racingInputs(0, 40), racingInputs(10, 15), fc.nat(), (before, after, seed) => {
        const original = start(racing, seed);
        for (const input of before) original.step(input);
        const { simulation, adjusted } = load(save(original), racing);
        expect([simulation.tick, adjusted]).toEqual([original.tick, []]);
        for (const input of after) {
          expect(simulation.hash()).toBe(original.hash());
          expect(simulation.step(input)).toEqual(original.step(input));
        }
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test('holds every sort of value exactly', () => {
    const odd = fc.oneof(fc.constantFrom(-0, 0, NaN, Infinity, -Infinity), fc.double());
    fc.assert(
      fc.property(fc.array(odd, { maxLength: 20 }), fc.string({ unit: 'binary' }), (numbers, text) => {
        const original = start(hoarding);
        for (const value of numbers)
          original.world.spawn(Odd({ value, small: value, text: `${text}\ud800` }));
        Object.assign(original.world.write(Hoard), { numbers, floats: new Float64Array(numbers) });
        const { simulation } = load(save(original), hoarding);
        expect(simulation.world.diff(original.world)).toBeUndefined();
        expect(simulation.hash()).toBe(original.hash());
      }),
      { seed: 2, numRuns: 25 },
    );
  });

  test('goes by names, in a build whose fields, choices and defaults have changed', () => {
    const Old = component('Unit', {
      mood: oneOf(['calm', 'cross']),
      gone: integer(),
      hp: integer(3),
      bag: list(struct({ a: integer(), b: integer() })),
    });
    const old = holding(Old({ mood: 'cross', bag: [{ a: 1, b: 2 }] }));
    old.world.get(resource('Lives', { left: integer(3) }));
    const Unit = component('Unit', {
      added: string('new'),
      hp: number(9),
      mood: oneOf(['wild', 'sad', 'cross']),
      bag: list(struct({ a: integer() })),
    });
    const Lives = resource('Lives', { left: integer(5) });
    const { one, adjusted, simulation } = load(save(old), build([Unit, Lives]));
    expect(one(Unit)).toEqual({ added: 'new', hp: 3, mood: 'cross', bag: [{ a: 1 }] });
    expect(simulation.world.get(Lives).left).toBe(3);
    expect(adjusted).toEqual(['dropped Unit.gone', 'dropped Unit.bag']);
  });

  test('tells of an asset that has gone, and of another tick rate', () => {
    const Skin = component('Skin', { all: list(tw.asset('image')) });
    const bytes = save(holding(Skin({ all: ['here', 'gone'].map((name) => tw.assetHandle('image', name)) })));
    const manifest = { assets: { here: { kind: 'image' } } };
    expect(load(bytes, build([Skin]), { manifest, tickRate: 30 }).adjusted).toEqual([
      'kept the image "gone"',
      'kept the tick',
    ]);
  });
});

describe('migrations', () => {
  const Hp = component('Hp', { hp: string(), regen: number() });
  const first = save(holding(Hp({ hp: '7', regen: 2 })));
  const Health = component('Health', { current: number(), max: number(), regen: number() });
  const migrations = [
    upgrade(Health, 2, { hp: integer() }, ({ hp }) => ({ current: hp, max: hp * 2 })),
    upgrade('Health', 1, { hp: string() }, ({ hp }) => ({ hp: Number(hp) })),
    renamed('Hp', Health),
  ];

  test('an update that changes the shape migrates the save, through each step, once', () => {
    const rules = build([Health], { migrations });
    const loaded = load(first, rules);
    expect([loaded.one(Health), loaded.adjusted]).toEqual([{ current: 7, max: 14, regen: 2 }, []]);
    expect(load(save(loaded.simulation), rules).one(Health)).toEqual(loaded.one(Health));
    expect(codeOf(() => load(save(loaded.simulation), build([Health])))).toBe('save-too-new');
  });

  test('a name can be used again after it was given up', () => {
    const Again = component('Hp', { other: integer() });
    const rules = build([Health, Again], { migrations });
    const { simulation } = load(first, rules);
    simulation.world.spawn(Again({ other: 4 }));
    const { one } = load(save(simulation), rules);
    expect([one(Again).other, one(Health).current]).toEqual([4, 7]);
  });

  test('what no migration accounts for is an error that names it, and never a reset', () => {
    expect(thrownBy(() => load(first, build([])))).toMatchObject({
      code: 'kind-unknown',
      message: expect.stringContaining('"Hp"'),
    });
    const retyped = build([component('Hp', { hp: integer() })]);
    expect(thrownBy(() => load(first, retyped))).toMatchObject({
      code: 'save-incompatible',
      message: expect.stringContaining('Hp.hp'),
    });
    const throwing = build([Hp], { migrations: [upgrade(Hp, 1, {}, (old) => old.no.such)] });
    expect(codeOf(() => load(first, throwing))).toBe('migration-failed');
    expect(codeOf(() => load(first, build([Health], { migrations: migrations.slice(0, 1) })))).toBe(
      'migration-invalid',
    );
    expect(load(first, build([], { migrations: [removed('Hp')] })).adjusted).toEqual(['dropped Hp']);
  });

  test('a resource can be upgraded, with its blobs and maps as values', () => {
    const old = holding();
    old.world.write(resource('Grid', { cells: tw.blob(Uint8Array, 2) })).cells[1] = 200;
    const Grid = resource('Grid', { cells: tw.blob(Uint16Array), names: tw.map(string(), integer()) });
    const step = upgrade(Grid, 1, { cells: tw.blob(Uint8Array) }, ({ cells }) => ({
      cells: Uint16Array.from(cells, (n) => n * 2),
      names: new Map([['a', 1]]),
    }));
    const { simulation } = load(save(old), build([Grid], { migrations: [step] }));
    expect(tw.copy(simulation.world.get(Grid))).toEqual({
      cells: Uint16Array.of(0, 400),
      names: new Map([['a', 1]]),
    });
  });

  test('waiting events follow a renamed system, and are dropped with a removed one', () => {
    const Hit = tw.event('Hit', { damage: integer() });
    const begin = (tick) => (tick.pause('play'), tick.emit(Hit, { damage: 4 }));
    const bytes = save(
      start(build([], { start: begin, systems: tw.group('play', [tw.on('hurt', Hit, () => {})]) })),
    );
    const Blow = tw.event('Blow', { force: integer() });
    const heard = [];
    const later = build([], {
      migrations: [
        renamed('Hit', Blow),
        upgrade(Blow, 1, { damage: integer() }, ({ damage }) => ({ force: damage })),
      ],
      systems: [tw.on('wound', Blow, (_tick, blow) => heard.push(blow.force))],
    });
    const { simulation, adjusted } = load(bytes, later);
    simulation.step();
    expect(heard).toEqual([4]);
    expect(adjusted).toEqual(['moved Hit events for "hurt"', 'dropped the pause of "play"']);
    expect(load(bytes, build([])).adjusted).toEqual([
      'dropped Hit events for "hurt"',
      'dropped the pause of "play"',
    ]);
  });

  test('a newer release takes the envelope through its own steps', () => {
    const step = {
      header: (header) => ({ ...header, summary: 'upgraded' }),
      world: (world) => ({ ...world, tables: world.tables.filter(({ name }) => name !== 'Hp') }),
    };
    const file = new SaveFile(first, projectOf(build([])), 'The save', [step]);
    expect([file.header.summary, file.revive().adjustments]).toEqual(['upgraded', []]);
  });

  test('carrying a world keeps what fits and lists the rest', () => {
    const old = holding(Hp({ hp: 'many', regen: 2 }), tw.tag('Gone'));
    const Retyped = component('Hp', { hp: integer(5), regen: number() });
    const { snapshot, adjustments } = carryWorld(old.world, old.rules, build([Retyped]));
    const world = new tw.World();
    world.restore(snapshot);
    expect(tw.copy(world.get(world.one([Retyped]), Retyped))).toEqual({ hp: 5, regen: 2 });
    expect(adjustments).toMatchObject([
      { action: 'dropped', subject: 'Gone' },
      { action: 'reset', subject: 'Hp.hp' },
    ]);
  });
});

describe('a file', () => {
  const simulation = start(hoarding);
  const bytes = save(simulation);
  const withBody = (world, size) => {
    const body = packBody(world);
    const head = Buffer.from(bytes.subarray(0, 24 + new DataView(bytes.buffer).getUint32(16, true)));
    head.writeUInt32LE(size ?? body.size, 20);
    return resealed(new Uint8Array(Buffer.concat([head, body.deflated])));
  };

  test('is refused whole if it is from the future, of another game, or too large', () => {
    expect(codeOf(() => load(resealed(bytes.with(12, 2)), hoarding))).toBe('save-too-new');
    expect(codeOf(() => load(bytes, hoarding, { id: 'other' }))).toBe('save-foreign');
    expect(codeOf(() => load(Buffer.from('{"a":1}'), hoarding))).toBe('save-invalid');
    expect(codeOf(() => load(withBody({}, 1 << 30), hoarding))).toBe('save-too-large');
    expect(codeOf(() => load(withBody([new Uint8Array(1e5)], 100), hoarding))).toBe('save-damaged');
  });

  test('shows any changed or missing byte', () => {
    for (let at = 8; at < bytes.length; at += 5) {
      expect(codeOf(() => load(bytes.with(at, bytes[at] ^ 16), hoarding))).toBe('save-damaged');
      expect(codeOf(() => load(bytes.subarray(0, at), hoarding))).toBe('save-damaged');
    }
  });

  test('that is mangled under a good checksum loads or is refused', () => {
    const random = new tw.Random(3);
    const pick = (items) => items[random.integer(0, items.length - 1)];
    const junk = [
      null,
      -1,
      1.5,
      1e300,
      'x',
      '$Identity',
      '__proto__',
      [],
      {},
      [[]],
      Int32Array.of(-1, 9e8),
      Float64Array.of(NaN),
    ];
    const mangled = () => {
      const world = structuredClone(captureWorld(simulation.world, hoarding));
      let [holder, key] = [world, pick(Object.keys(world))];
      while (
        Object.keys(holder[key] ?? {}).length > 0 &&
        typeof holder[key] === 'object' &&
        random.next() < 0.9
      )
        [holder, key] = [holder[key], pick(Object.keys(holder[key]))];
      holder[key] = pick(junk);
      return withBody(world);
    };
    for (let run = 0; run < 300; run++) {
      const file =
        run % 2 ? mangled() : resealed(bytes.with(random.integer(12, bytes.length - 1), run & 255));
      let thrown;
      try {
        load(file, hoarding);
      } catch (error) {
        thrown = error;
      }
      expect(thrown === undefined || thrown instanceof tw.TickwrightError, String(thrown)).toBe(true);
    }
  });
});

describe('no stored value is lost in silence', () => {
  let count = 0;
  /** Saves `values` in a component, and loads them under other fields. */
  function migrate(before, values, after, reads, convert) {
    const Old = component(`Old${++count}`, before);
    const New = component(`New${count}`, after);
    const migrations = [renamed(Old.name, New), ...(reads ? [upgrade(New, 1, reads, convert)] : [])];
    const { one, adjusted } = load(save(holding(Old(values))), build([New], { migrations }));
    return [one(New), adjusted.map((text) => text.replace(New.name, 'C'))];
  }
  const [a, b, c] = [number(), number(), number()];

  test('a returned struct is laid over the saved one', () => {
    const vector = { s: tw.vec2() };
    expect(migrate(vector, { s: { x: 1, y: 2 } }, vector, vector, ({ s }) => ({ s: { y: -s.y } }))).toEqual([
      { s: { x: 1, y: -2 } },
      [],
    ]);
    const rename = ({ s }) => ({ s: { c: s.a } });
    expect(
      migrate(
        { s: struct({ a, b }) },
        { s: { a: 1, b: 2 } },
        { s: struct({ b, c }) },
        { s: struct({ a }) },
        rename,
      ),
    ).toEqual([{ s: { b: 2, c: 1 } }, []]);
  });

  test('so is that of a waiting event', () => {
    const Shove = tw.event('Shove', { s: tw.vec2() });
    const heard = [];
    const systems = [
      tw.on('shoved', Shove, (_tick, { s }) => heard.push({ x: s.x, y: s.y })),
      tw.system('shove', (tick) => tick.emit(Shove, { s: { x: 1, y: 2 } })),
    ];
    const original = start(build([], { systems }));
    original.step();
    const migrations = [upgrade(Shove, 1, { s: tw.vec2() }, ({ s }) => ({ s: { y: -s.y } }))];
    load(save(original), build([], { systems, migrations })).simulation.step();
    expect(heard).toEqual([{ x: 1, y: -2 }]);
  });

  test("an item's unread fields follow it, or else are reported", () => {
    const items = (convert) =>
      migrate(
        { l: list(struct({ a, b })) },
        {
          l: [
            { a: 1, b: 2 },
            { a: 3, b: 4 },
          ],
        },
        { l: list(struct({ a, b, c })) },
        { l: list(struct({ a })) },
        ({ l }) => ({ l: l.toReversed().map(convert) }),
      );
    expect(items((i) => ({ ...i, c: i.a }))).toEqual([
      {
        l: [
          { a: 3, b: 4, c: 3 },
          { a: 1, b: 2, c: 1 },
        ],
      },
      [],
    ]);
    expect(items((i) => ({ c: i.a }))[1]).toEqual(['dropped C.l']);
  });

  test('the unread part of a field that has gone is reported', () => {
    expect(
      migrate({ s: struct({ a, b }) }, { s: { a: 1, b: 2 } }, { c }, { s: struct({ a }) }, ({ s }) => ({
        c: s.a,
      })),
    ).toEqual([{ c: 1 }, ['dropped C.s']]);
  });

  test('reading a field that the save lacks is refused, unless it is optional', () => {
    const read = (hpp) =>
      migrate({ hp: a }, { hp: 7 }, { hp: a }, { hpp }, (old) => ({ hp: old.hpp ?? undefined }));
    expect(() => read(a)).toThrow(/reads "hpp".*Did you mean "hp"/s);
    expect(read(tw.optional(a))).toEqual([{ hp: 7 }, []]);
    const nested = { s: struct({ a }) };
    expect(() => migrate(nested, {}, nested, { s: struct({ b }) }, () => ({}))).toThrow('reads "b"');
  });

  test('a narrower number is reported, and one that would overflow is refused', () => {
    const narrow = (value) => migrate({ a }, { a: value }, { a: tw.float32() });
    expect([narrow(0.5)[1], narrow(16777217)[1]]).toEqual([[], ['rounded C.a']]);
    expect(codeOf(() => narrow(1e60))).toBe('save-incompatible');
  });

  test('a blob takes another type that holds its numbers', () => {
    const retype = (from, to, value) => migrate({ g: tw.blob(from) }, { g: [value] }, { g: tw.blob(to) });
    expect(retype(Uint8Array, Uint16Array, 200)).toEqual([{ g: Uint16Array.of(200) }, []]);
    expect(() => retype(Uint16Array, Uint8Array, 300)).toThrow("300 doesn't fit");
  });
});
