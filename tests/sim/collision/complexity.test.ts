import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import {
  Body2,
  castRay2,
  Character2,
  moveAndSlide2,
  overlapPoint2,
  Platformer,
  Transform2,
  write,
} from 'tickwright';
import { stageOf } from './stage.ts';

/** At the same density, whatever the number. */
function field(size, more = () => []) {
  const stage = stageOf();
  const side = Math.sqrt(size);
  const all = Array.from({ length: size }, (_, i) =>
    stage.put((i % side) * 1.5, Math.floor(i / side) * 1.5, {}, ...more(i)),
  );
  return { stage: stage.step(), all };
}

test('bodies and their contacts grow about linearly', async () => {
  const growth = await growthOf(100, (size) => {
    const { stage } = field(size, (i) => [Body2({ velocity: { x: i % 2 ? 9 : -9 } })]);
    return () => stage.step(3);
  });
  expect(growth).toBeLessThan(4.8);
});

test('characters grow about linearly', async () => {
  const growth = await growthOf(36, (size) => {
    const { stage } = field(size, () => [Character2, Platformer({ move: 1 })]);
    return () => stage.step(2);
  });
  expect(growth).toBeLessThan(5.2);
});

test('colliders at rest cost a tick and a short ray next to nothing', async () => {
  const growth = await growthOf(100, (size) => {
    const { stage } = field(size);
    stage.put(0.75, 0.75, { shape: 'circle', radius: 0.2 }, Body2({ velocity: { x: 1 } }));
    stage.step();
    return () => stage.step(5, (tick) => castRay2(tick, { x: 0.75, y: 2 }, { x: 1, y: 0 }, { distance: 2 }));
  });
  expect(growth).toBeLessThan(1.4);
});

test('a ray with no limit costs nothing for what lies beyond its hit', async () => {
  const growth = await growthOf(400, (size) => {
    const { stage, all } = field(size);
    const cast = (tick) => castRay2(tick, { x: Math.sqrt(size) * 1.5, y: 0 }, { x: -1, y: 0 });
    stage.step(1, (tick) => expect(cast(tick).entity).toBe(all[Math.sqrt(size) - 1]));
    return () => stage.step(1, (tick) => Array.from({ length: 10 }, () => cast(tick)));
  });
  expect(growth).toBeLessThan(1.3);
});

test('a loop that looks round each entity and moves it grows about linearly', async () => {
  const growth = await growthOf(400, (size) => {
    const { stage } = field(size);
    const walk = (tick) =>
      tick.each([write(Transform2)], (at) => void (at.x += overlapPoint2(tick, at).length / 100));
    return () => stage.step(1, walk);
  });
  expect(growth).toBeLessThan(6.5);
});

test('putting colliders in a row, each where a query finds room, grows about linearly', async () => {
  const growth = await growthOf(500, (size) => {
    const stage = stageOf();
    return () => {
      for (let x = 0; x < size; x++) {
        expect(overlapPoint2(stage.world, { x: x * 2, y: 0 })).toEqual([]);
        stage.put(x * 2, 0);
      }
    };
  });
  expect(growth).toBeLessThan(7.5);
});

test('moving each entity by hand grows about linearly', async () => {
  const growth = await growthOf(64, (size) => {
    const { stage, all } = field(size);
    return () =>
      stage.step(1, (tick) => all.forEach((entity) => moveAndSlide2(tick, entity, { x: 0.1, y: 0 })));
  });
  expect(growth).toBeLessThan(5.4);
});
