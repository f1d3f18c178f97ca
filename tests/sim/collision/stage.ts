import { expect } from 'vitest';
import {
  Body2,
  Character2,
  collide,
  Collider2,
  Gravity2,
  Platformer,
  rules,
  system,
  Transform2,
} from 'tickwright';
import { Content, originOf, Simulation } from '../../../src/sim/simulation/index.ts';

export const DT = 1 / 60;

/** A simulation that runs `collide`, with what tests ask of it. */
export function stageOf({ gravity = 0, before = [], after = [], content, tickRate } = {}) {
  let work;
  const game = rules({
    layers: ['hero', 'wall', 'ghost'],
    systems: [system('test', (tick) => void work?.(tick)), before, collide, after],
  });
  const simulation = new Simulation(game, originOf(game), {
    tickRate,
    content: content && new Content(content),
  });
  const { world } = simulation;
  world.write(Gravity2).y = -gravity;
  const events = [];
  const stage = {
    simulation,
    world,
    /** `each` runs in every one of those ticks, before `collide`. */
    step(ticks = 1, each = undefined) {
      work = each;
      for (let i = 0; i < ticks; i++) events.push(...simulation.step().events);
      work = undefined;
      return stage;
    },
    sent: (kind) => events.filter((event) => event.kind === kind).map(({ data }) => data),
    at: (entity) => ({ x: world.get(entity, Transform2).x, y: world.get(entity, Transform2).y }),
    velocity(entity) {
      const { x, y } = (world.find(entity, Body2) ?? world.get(entity, Character2)).velocity;
      return { x, y };
    },
    put: (x, y, collider, ...more) => world.spawn(Transform2({ x, y }), Collider2(collider), ...more),
    /** A box by its left, bottom, right and top. */
    block: (left, bottom, right, top, collider, ...more) =>
      stage.put(
        (left + right) / 2,
        (bottom + top) / 2,
        { width: right - left, height: top - bottom, ...collider },
        ...more,
      ),
    polygon: (xy, collider) => stage.put(0, 0, { shape: 'polygon', points: pointsOf(xy), ...collider }),
    /** One wide and two high, with its feet at (x, y). */
    hero: (x, y, { collider, character, platformer } = {}) =>
      stage.put(x, y + 1, { height: 2, ...collider }, Character2(character), Platformer(platformer)),
  };
  return stage;
}

export const near = (x, y, digits = 6) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) });

export const pointsOf = (xy) => xy.map(([x, y]) => ({ x, y }));

export const SHAPES = {
  box: { shape: 'box' },
  circle: { shape: 'circle' },
  capsule: { shape: 'capsule', radius: 0.25 },
  polygon: {
    shape: 'polygon',
    points: pointsOf([
      [-0.5, -0.5],
      [0.5, -0.5],
      [0.3, 0.5],
      [-0.2, 0.4],
    ]),
  },
};
