import { growthOf } from '../../support/work.ts';
import { describe, expect, it } from 'vitest';
import { childOf, component, tag, without, World, write } from '../../../src/core/ecs/index.ts';
import { list, number } from '../../../src/core/schema/index.ts';

const Position = component('Position', { x: number() });
const Rare = component('Rare', { x: number(), trail: list(number()) });
const Asleep = tag('Asleep');

function crowd(size) {
  const world = new World();
  const row = Array.from({ length: size }, (_, i) =>
    i % 3 ? world.spawn(Position) : world.spawn(Position, Asleep),
  );
  return { world, row };
}

describe('four times the entities cost about four times the work', () => {
  it.each([
    [
      'a query after a change',
      ({ world }) => {
        world.spawn(Position);
        world.each([write(Position), without(Asleep)], (at) => at.x++);
      },
    ],
    [
      'a loop that despawns and spawns',
      ({ world }) =>
        world.each([Position], (_, e) => {
          world.despawn(e);
          world.spawn(Position);
        }),
    ],
    [
      'a component added from the last entity down',
      ({ world, row }) => row.toReversed().forEach((e) => world.add(e, Rare)),
    ],
    [
      'lists changed in place',
      ({ world, row }) =>
        world.transact(() => {
          for (const e of row) world.add(e, Rare);
          world.each([write(Rare)], (rare) => rare.trail.push(1));
        }),
    ],
    [
      'children attached and despawned one by one',
      ({ world, row: [parent, ...children] }) => {
        for (const child of children) world.add(child, childOf(parent));
        for (const child of children) world.despawn(child);
      },
    ],
    [
      'a chain built and despawned',
      ({ world, row }) => {
        row.slice(1).forEach((child, i) => world.add(child, childOf(row[i])));
        world.despawn(row[0]);
      },
    ],
    ['a hash and a diff', ({ world }) => world.hash() + world.diff(world.fork())],
  ])('%s', async (_, run) => {
    const growth = await growthOf(2048, (size) => {
      const scene = crowd(size);
      return () => run(scene);
    });
    expect(growth).toBeGreaterThan(3);
    expect(growth).toBeLessThan(4.6);
  });
});

it("a rare component's query costs the same in a larger world", async () => {
  const growth = await growthOf(20_000, (size) => {
    const { world, row } = crowd(size);
    for (let i = 1; i <= 10; i++) world.add(row[(size / 10) * i - 1], Rare);
    return () => world.each([Rare, Position], () => {});
  });
  expect(growth).toBeLessThan(1.05);
});

it('the gate catches quadratic work', async () => {
  const growth = await growthOf(64, (size) => {
    const { world } = crowd(size);
    return () => world.each([Position], () => world.each([Position], () => {}));
  });
  expect(growth).toBeGreaterThan(12);
});
