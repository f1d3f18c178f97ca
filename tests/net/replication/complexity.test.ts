import { growthOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { online, Owner, replicate, rules, Transform3, type OnlineOptions } from '../../../src/index.ts';
import { BitWriter } from '../../../src/net/wire/index.ts';
import { Rig } from './rig.ts';

const POSE = replicate(Transform3, { precision: 0.01 });

/** Ticks in which the first `moving` of a row of entities move, and one more comes and goes. */
function ticksOf(size: number, moving: number, clients: number, options: Partial<OnlineOptions> = {}) {
  const rig = new Rig(rules({ online: online({ replicate: [POSE], bytesPerSecond: Infinity, ...options }) }));
  const { world } = rig;
  const things = Array.from({ length: size }, (_, i) => world.spawn(Transform3({ x: i * 3 })));
  world.add(things[0]!, Owner);
  let spark = world.spawn(Transform3);
  const move = () => {
    for (const thing of things.slice(0, moving)) world.write(thing, Transform3).y += 1;
    world.despawn(spark);
    spark = world.spawn(Transform3);
  };
  for (let player = 0; player < clients; player++) rig.join(player);
  rig.step(5, move);
  return () => rig.step(4, move);
}

test.each([
  ['everything', undefined],
  ['a distance', { distance: 30 }],
  ['a rule', () => true],
])(
  "with interest in %s, a tick's work on both ends follows what changed, and not the world",
  async (_, interest) => {
    expect(await growthOf(300, (size) => ticksOf(size, 20, 1, { interest }))).toBeLessThan(1.15);
  },
);

test('work grows no faster than what moves, with a budget that is short or not', async () => {
  for (const bytesPerSecond of [2000, Infinity])
    expect(await growthOf(40, (size) => ticksOf(size, size, 1, { bytesPerSecond }))).toBeLessThan(4.4);
});

test('a further client with the same baseline costs the server a fraction of the first', async () => {
  const growth = await growthOf(1, (clients) => {
    const { world, simulation, replicator } = new Rig(rules({ online: online({ replicate: [POSE] }) }));
    const things = Array.from({ length: 50 }, () => world.spawn(Transform3));
    const feeds = Array.from({ length: clients }, (_, player) =>
      replicator.open(player, { sendReliable() {} }),
    );
    const step = () => {
      for (const thing of things) world.write(thing, Transform3).x += 1;
      const { tick } = simulation.step();
      replicator.capture();
      for (const feed of feeds) {
        feed.write(new BitWriter(1150), tick);
        feed.acked(tick);
      }
    };
    for (let i = 0; i < 8; i++) step();
    return step;
  });
  expect(growth).toBeLessThan(1.6);
});
