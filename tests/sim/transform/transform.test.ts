import { growthOf } from '../../support/work.ts';
import { describe, expect, it } from 'vitest';
import {
  childOf,
  eachWorldMatrix2,
  eachWorldMatrix3,
  PI,
  Quat,
  reparent,
  Transform2,
  Transform3,
  World,
  worldMatrix2,
  worldMatrix3,
  worldPosition2,
  worldPosition3,
} from '../../../src/index.ts';

const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 9)]));
const QUARTER_ABOUT_Y = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };

const SPACES = {
  '2D': {
    parent: Transform2({ x: 10, rotation: PI / 2, scaleX: 2, scaleY: 2 }),
    child: Transform2({ x: 1, y: 3, rotation: 0.4 }),
    expected: { x: 4, y: 2 },
    position: worldPosition2,
    matrix: worldMatrix2,
    each: eachWorldMatrix2,
  },
  '3D': {
    parent: Transform3({ x: 10, rotation: QUARTER_ABOUT_Y, scale: { x: 2, y: 2, z: 2 } }),
    child: Transform3({ x: 1, y: 3, rotation: Quat.normalize({ x: 1, y: 2, z: 3, w: 4 }) }),
    expected: { x: 10, y: 6, z: -2 },
    position: worldPosition3,
    matrix: worldMatrix3,
    each: eachWorldMatrix3,
  },
};

describe.each(Object.entries(SPACES))('a %s hierarchy', (_, space) => {
  function family() {
    const world = new World();
    const child = world.spawn(space.child);
    const parent = world.spawn(space.parent);
    const folder = world.spawn(childOf(parent));
    world.add(child, childOf(folder));
    return { world, parent, child };
  }

  it('scales, turns, then moves, through an ancestor that has no transform', () => {
    const { world, child } = family();
    expect(space.position(world, child)).toEqual(near(space.expected));
  });

  it('is never out of date', () => {
    const { world, parent, child } = family();
    world.write(parent, space.parent.component).x += 5;
    expect(space.position(world, child).x).toBeCloseTo(space.expected.x + 5);
  });

  it('gives the same matrices all at once, parents first', () => {
    const { world, parent, child } = family();
    const sibling = world.spawn(space.child, childOf(parent));
    const seen = [];
    space.each(world, (matrix, e) => seen.push([e, { ...matrix }]));
    expect(seen).toEqual([parent, child, sibling].map((e) => [e, near(space.matrix(world, e))]));
  });

  it('leaves an entity where it is when it is reparented', () => {
    const { world, child } = family();
    const before = near(space.matrix(world, child));
    for (const parent of [world.spawn(space.child), null]) {
      reparent(world, child, parent);
      expect([world.parentOf(child), { ...space.matrix(world, child) }]).toEqual([parent, before]);
    }
  });

  it('takes about four times the work for a chain four times as long', async () => {
    const growth = await growthOf(500, (size) => {
      const world = new World();
      for (let i = 0, tip = world.spawn(space.child); i < size; i++)
        tip = world.spawn(space.child, childOf(tip));
      return () => space.each(world, () => {});
    });
    expect(growth).toBeGreaterThan(3);
    expect(growth).toBeLessThan(4.6);
  });
});
