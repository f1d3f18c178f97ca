import { expect, test } from 'vitest';
import { childOf, component, includeInactive, number, onlyInactive, Parent, Random, World } from 'tickwright';

const Weight = component('Weight', { grams: number() });

test('queries pass over an inactive entity and its descendants unless they ask', () => {
  const world = new World();
  const [other, top] = [world.spawn(Weight), world.spawn(Weight)];
  const child = world.spawn(Weight({ grams: 2 }), childOf(top));
  world.setActive(top, false);
  expect(world.all([Weight])).toEqual([other]);
  expect(world.all([])).toEqual([other]);
  expect(world.all([Weight, includeInactive])).toEqual([other, top, child]);
  expect(world.all([Weight, onlyInactive])).toEqual([top, child]);
  expect(world.get(child, Weight).grams).toBe(2);
});

test('a running loop skips an entity that has just been made inactive', () => {
  const world = new World();
  const [first, second] = [world.spawn(Weight), world.spawn(Weight)];
  const seen = [];
  world.each([Weight], (_, entity) => {
    seen.push(entity);
    world.setActive(second, false);
  });
  expect(seen).toEqual([first]);
});

test('observers see an inactive entity go, and come back', () => {
  const world = new World();
  const top = world.spawn();
  world.spawn(Weight, childOf(top));
  const changes = world.track(Weight);
  changes.clear();
  world.setActive(top, false);
  expect([changes.removed.has(1), changes.added.has(1)]).toEqual([true, false]);
  changes.clear();
  world.setActive(top, true);
  expect([changes.removed.has(1), changes.added.has(1)]).toEqual([false, true]);
});

test('activity follows flags and parents through random edits and restores', () => {
  const random = new Random('activity');
  const pick = (items) => items[Math.floor(random.next() * items.length)];
  const world = new World();
  const entities = Array.from({ length: 40 }, () => world.spawn(Weight));
  const off = new Set();
  const active = (entity) => entity === null || (!off.has(entity) && active(world.parentOf(entity)));
  for (let step = 0; step < 400; step++) {
    const [a, b] = [pick(entities), pick(entities)];
    if (step % 3 === 0) world.setActive(a, off.delete(a) || !off.add(a));
    else if (b < a) world.add(a, childOf(b));
    else world.remove(a, Parent);
    const before = world.snapshot();
    world.setActive(b, false);
    world.all([Weight]);
    world.restore(before);
    expect(world.all([Weight])).toEqual(entities.filter(active));
  }
});
