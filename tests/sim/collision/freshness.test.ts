import { expect, test } from 'vitest';
import { Collider2, overlapPoint2, Transform2, write } from 'tickwright';
import { stageOf } from './stage.ts';

function rowOf(count) {
  const stage = stageOf();
  const all = Array.from({ length: count }, (_, x) => stage.put(x * 2, 0));
  stage.step();
  return { stage, all };
}

const at = (world, x, y) => overlapPoint2(world, { x, y });

test('a query sees what is set through an accessor that was lent before an earlier query', () => {
  const { stage, all } = rowOf(3);
  stage.step(1, (tick) => {
    const first = tick.write(all[0], Transform2);
    expect(at(tick, 0, 0)).toEqual([all[0]]);
    first.y = 5;
    expect([at(tick, 0, 0), at(tick, 0, 5)]).toEqual([[], [all[0]]]);

    const kept = [];
    tick.each([write(Transform2)], (place) => kept.push(place));
    expect(at(tick, 2, 0)).toEqual([all[1]]);
    kept[1].y = 7;
    expect(at(tick, 2, 7)).toEqual([all[1]]);
    kept[2].y = 9;
  });
  expect(at(stage.world, 4, 9)).toEqual([all[2]]);
});

test('a query sees what a column loop sets after an earlier query', () => {
  const { stage, all } = rowOf(3);
  const seen = [];
  stage.step(1, (tick) =>
    tick.columns([write(Transform2)], ({ x, y }, start, end) => {
      for (let i = start; i < end; i++) {
        seen.push(...at(tick, x[i], 0));
        y[i] = 5;
        seen.push(...at(tick, x[i], 5));
      }
    }),
  );
  expect(seen).toEqual(all.flatMap((entity) => [entity, entity]));
});

test('colliders that crowd one end, between queries, are all found', () => {
  const { stage, all } = rowOf(600);
  const { world } = stage;
  for (let x = 600; x < 1500; x++) {
    all.push(world.spawn(Transform2({ x: x * 2 }), Collider2));
    const earlier = x - 1 - (x % 200);
    expect([at(world, x * 2, 0), at(world, earlier * 2, 0)]).toEqual([[all[x]], [all[earlier]]]);
  }
  expect(all.flatMap((_, x) => at(world, x * 2, 0))).toEqual(all);
});
