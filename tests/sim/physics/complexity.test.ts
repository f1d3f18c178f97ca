import { describe, expect, test } from 'vitest';
import { growthOf, workOf } from '../../support/work.ts';
import { Ragdoll } from '../../../src/physics3.ts';
import { DIMENSIONS, SOLID } from './dimensions.ts';
import { stage } from './kit.ts';
import { dataOf, DUMMY, studio } from './models/studio.ts';

describe.each(DIMENSIONS)('in $name', (d) => {
  test('work grows in step with the bodies, and static colliders and other entities cost a tick none', async () => {
    const crowd = (parts) => (count) => {
      const { world, run, floor } = stage(d);
      floor();
      world.spawn(d.at(0, 0.5), d.box(1, 1), d.RigidBody({ canSleep: false }));
      for (let nth = 0; nth < count; nth++) world.spawn(d.at(3 * nth, 9), ...parts);
      run(2);
      return () => run(2);
    };
    expect(await growthOf(50, crowd([d.ball(1), d.RigidBody]))).toBeLessThan(4.2);
    expect(await growthOf(20, crowd([d.ball(1), d.RigidCharacter({ velocity: { x: 1 } })]))).toBeLessThan(
      4.4,
    );
    const [few, many] = [await workOf(crowd([d.ball(1)])(50)), await workOf(crowd([d.ball(1)])(200))];
    expect((many - few) / 150).toBeLessThan(10);
  });

  test('asking what each body touches grows in step with them', async () => {
    const row = (count) => {
      const { world, run } = stage(d);
      world.spawn(d.at(0, -1), d.box(1000, 1));
      const boxes = Array.from({ length: count }, (_, nth) =>
        world.spawn(d.at(2 * nth, 0), d.box(1, 1), d.RigidBody),
      );
      run(1);
      return () => boxes.forEach((box) => d.touching(world, box));
    };
    expect(await growthOf(40, row)).toBeLessThan(4.2);
  });
});

test('work grows in step with the ragdolls', async () => {
  const data = await dataOf(DUMMY, { ragdoll: {} });
  const crowd = (count) => {
    const { spawn, run } = studio(data);
    for (let nth = 0; nth < count; nth++)
      spawn(SOLID.at(3 * nth, 9), Ragdoll({ mode: nth % 2 ? 'limp' : 'driven' }));
    run(2);
    return () => run(1);
  };
  // Between two and eight, the stores change their form, and with it the count for each access.
  expect(await growthOf(8, crowd)).toBeLessThan(4.2);
});
