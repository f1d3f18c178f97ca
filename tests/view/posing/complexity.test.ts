import { growthOf, workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { childOf, write } from '../../../src/core/ecs/index.ts';
import { Animator } from '../../../src/sim/animation/index.ts';
import { Mesh } from '../../../src/sim/appearance/index.ts';
import { Transform3 } from '../../../src/sim/transform/index.ts';
import { arm } from './models.ts';
import { Rig } from './rig.ts';

const figure = arm();
const lone = (rig) => rig.world.spawn(Transform3, Mesh);
const chained = (rig, last) => rig.world.spawn(Transform3, Mesh, ...(last ? [childOf(last)] : []));
const animated = (rig) => rig.spawn(figure, Animator({ clip: 'lift' })).root;

/** A rig in which all that `add` made has come to rest. */
function rigOf(size, add) {
  const rig = new Rig();
  rig.load(figure);
  for (let i = 0; i < size; i++) rig.last = add(rig, rig.last);
  rig.tick();
  rig.frame();
  return rig;
}

test.each([
  ['lone meshes', lone],
  ['one chain', chained],
  ['animated models', animated],
])('posing %s takes linear work', async (_, add) => {
  const growth = await growthOf(50, (size) => {
    const rig = rigOf(size, add);
    return () => {
      rig.tick((world) => world.columns([write(Transform3)], () => {}));
      rig.frame(0.5);
      rig.world.restore(rig.world.snapshot());
      rig.frame(0.5);
    };
  });
  expect(growth).toBeLessThan(4.5);
});

test('a still scene takes the same work at any size', async () => {
  const growth = await growthOf(50, (size) => {
    const rig = rigOf(size, (one, last) => (one.spawn(figure), chained(one, last)));
    return () => {
      rig.places.keep();
      rig.frame(0.5);
    };
  });
  expect(growth).toBe(1);
});

test('descendants that nothing is drawn on cost almost nothing when their root moves', async () => {
  const [few, many] = [0, 1000].map((size) => {
    const rig = rigOf(1, lone);
    for (let i = 0; i < size; i++) rig.world.spawn(Transform3, childOf(rig.last));
    rig.tick();
    rig.frame();
    rig.world.write(rig.last, Transform3).x = 1;
    return () => rig.frame(0.5);
  });
  expect((await workOf(many)) - (await workOf(few))).toBeLessThan(1000);
});
