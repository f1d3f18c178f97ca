import { expect, test } from 'vitest';
import {
  childOf,
  component,
  derived,
  integer,
  Random,
  resource,
  rules,
  system,
  World,
  write,
  without,
  tag,
  type Outlook,
} from 'tickwright';
import { simulate } from 'tickwright/testing';

const Load = component('Load', { grams: integer() });
const Scale = resource('Scale', { tare: integer() });
const Unrelated = component('Unrelated', { count: integer() });
const Lifted = tag('Lifted');

function weigh(world: World) {
  let grams = -world.get(Scale).tare;
  for (const entity of world.all([Load, without(Lifted)]))
    grams += world.get(entity, Load).grams * (1 + world.childrenOf(entity).length);
  return grams;
}

test('a derived value is worked out again only when what it read may have changed', () => {
  let runs = 0;
  const weight = derived((world: World) => (runs++, weigh(world)));
  const world = new World();
  const box = world.spawn(Load({ grams: 5 }), Unrelated);
  expect([weight(world), weight(world), runs]).toEqual([5, 5, 1]);
  world.transact(() => {
    world.write(box, Unrelated).count++;
    world.despawn(world.spawn(Unrelated));
  });
  expect([weight(world), runs]).toEqual([5, 1]);
  world.transact(() => world.write(Scale).tare++);
  expect([weight(world), weight(world), runs]).toEqual([4, 4, 2]);
});

test('it follows an accessor that was taken before it was asked for', () => {
  const weight = derived(weigh);
  const world = new World();
  const box = world.spawn(Load);
  world.transact(() => {
    const load = world.write(box, Load);
    expect(weight(world)).toBe(0);
    load.grams = 3;
    expect(weight(world)).toBe(3);
    load.grams = 4;
  });
  expect(weight(world)).toBe(4);
});

test('it always equals the plain function, through another derived value, restores and forks', () => {
  const inner = derived(weigh);
  const outer = derived((world: World) => inner(world) * 2);
  const random = new Random(7);
  const world = new World();
  let snapshot = world.snapshot();
  const pick = (count: number) => Math.floor(random.next() * count);
  for (let step = 0; step < 2000; step++) {
    const all = world.all([Load]);
    const some = all[pick(all.length)] ?? world.spawn(Load({ grams: 1 }));
    const changes = [
      () => world.spawn(Load({ grams: pick(9) })),
      () => world.spawn(Unrelated, childOf(some)),
      () => world.despawn(some),
      () => world.write(some, Load).grams++,
      () => world.each([write(Load)], (load) => void load.grams++),
      () => world.columns([write(Load)], ({ grams }, start) => void grams[start]!--),
      () => world.remove(some, Lifted) || world.add(some, Lifted),
      () => world.setActive(some, false),
      () => world.write(Scale).tare++,
      () => world.reset(Scale),
    ];
    const roll = pick(30);
    if (roll === 0) snapshot = world.snapshot();
    else if (roll === 1) world.restore(snapshot);
    else world.transact<unknown>(changes[pick(changes.length)]!);
    if (pick(2) === 0) expect(inner(world)).toBe(weigh(world));
    expect(outer(world)).toBe(2 * weigh(world));
    if (step % 200 === 0) expect(outer(world.fork())).toBe(2 * weigh(world));
  }
});

test("it follows the tick's number and time", async () => {
  const seconds = derived((world: Outlook) => world.time);
  const seen: boolean[] = [];
  const game = await simulate(
    rules({ systems: [system('look', (tick) => void seen.push(seconds(tick) === tick.time))] }),
  );
  game.step(3);
  expect(seen).toEqual([true, true, true]);
});

test('one that throws leaves the world sound, and one with no world says so', () => {
  const world = new World();
  const only = derived((reader: World) => reader.one([Load]));
  expect(() => only(world)).toThrow(/query-not-one/);
  const box = world.spawn(Load);
  expect(only(world)).toBe(box);
  expect(() => only(undefined as never)).toThrow(/world-expected/);
});
