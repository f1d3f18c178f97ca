// Prints the median milliseconds of a scene's first load: parsing its cooked text, checking it and spawning it.
import assert from 'node:assert/strict';
import {
  assetHandle,
  component,
  entity,
  findEntity,
  integer,
  loadScene,
  rules,
  Sprite,
  Transform2,
} from '../../dist/index.js';
import { simulate } from '../../dist/tools/testing/index.js';
import { median } from '../support/statistics.js';

const ROUNDS = 7;
const size = Number(process.argv[2]);
const Guard = component('Guard', { health: integer(3), watches: entity() });
const level = assetHandle('scene', 'level');

const guard = [
  { id: 'body', Transform2: {}, Sprite: { image: 'guard' }, Guard: { health: 5 } },
  { id: 'lamp', parent: 'body', Transform2: { y: 1 }, Sprite: { image: 'lamp', tint: '#ffcc88' } },
];
// Each five entities are three props and a guard of two, who watches the first.
const entities = Array.from({ length: size / 5 }, (_, i) => [
  ...[0, 1, 2].map((y) => ({
    id: `p${i}-${y}`,
    Transform2: { x: i, y },
    Sprite: { image: 'props', frame: y },
  })),
  { id: `g${i}`, prefab: 'guard', Transform2: { x: i }, Guard: { watches: `p${i}-0` } },
]).flat();
const assets = [
  { handle: level, data: { entities } },
  { handle: assetHandle('prefab', 'guard'), data: { entities: guard } },
];

const times = [];
for (let round = 0; round < ROUNDS; round++) {
  const start = (tick) => {
    const before = performance.now();
    loadScene(tick, level);
    times.push(performance.now() - before);
  };
  const { world } = await simulate(rules({ start }), { assets });
  assert.equal(world.count([Transform2, Sprite]), size);
  assert.equal(world.get(findEntity(world, 'g7'), Guard).watches, findEntity(world, 'p7-0'));
}
console.log(median(times));
