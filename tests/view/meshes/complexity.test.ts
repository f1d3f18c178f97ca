import { growthOf, workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { childOf, Geometry, Material, Mesh, MeshGroup, Transform3, write } from '../../../src/index.ts';
import { at, recorded, TRIANGLE } from './recorded.ts';

/** A world of that many meshes, and a function that makes a change and draws it. */
function sceneOf(size, add, change) {
  const made = recorded({ size: [8, 8], settings: { shadows: { size: 64 } } });
  const entities = [made.box()];
  for (let i = 1; i < size; i++)
    entities.push(made.box(at((i % 40) - 20, 0, -(i % 23)), ...add({ i, last: entities.at(-1) })));
  const run = () => {
    made.tick(() => change(made, entities));
    made.frame();
  };
  made.frame();
  run();
  return run;
}

const nothing = () => [];
const moveAll = ({ world }) => world.columns([write(Transform3)], () => {});
const regroup = ({ world }, entities) => entities.forEach((entity) => world.write(entity, MeshGroup));

test.each([
  ['moving, culling and shadowing', nothing, moveAll],
  ['sorting', () => [Mesh({ tint: '#fff8' })], moveAll],
  ['different meshes', () => [Geometry({ positions: TRIANGLE })], moveAll],
  [
    'inheriting down one chain',
    ({ last }) => [childOf(last), MeshGroup],
    (made, all) => regroup(made, all.slice(1)),
  ],
  [
    'making geometry again',
    () => [Geometry({ positions: TRIANGLE })],
    ({ world }, all) => all.slice(1).forEach((entity) => world.write(entity, Geometry)),
  ],
])('the work of %s grows in step with the world', async (_, add, change) => {
  expect(await growthOf(200, (size) => sceneOf(size, add, change))).toBeLessThan(4.4);
});

test('a still scene takes the same work at any size', async () => {
  expect(await growthOf(500, (size) => sceneOf(size, nothing, nothing))).toBeLessThan(1.05);
});

test('replacing one entity in a hundred records only those', async () => {
  const dressed = ({ i }) => [Material({ roughness: (i % 10) / 10 })];
  const replacing = (step) => (made, entities) => {
    for (let i = 0; i < entities.length; i += step) {
      made.world.despawn(entities[i]);
      entities[i] = made.box(...dressed({ i }));
    }
  };
  const workWith = (step) => workOf(sceneOf(1000, dressed, replacing(step)));
  const [one, few, all] = [await workWith(1000), await workWith(100), await workWith(1)];
  expect(one / all).toBeLessThan(0.15);
  expect((few - one) / (all - one)).toBeLessThan(0.02);
});
