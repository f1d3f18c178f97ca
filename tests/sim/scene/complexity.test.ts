import { growthOf, workOf } from '../../support/work.ts';
import { expect, test } from 'vitest';
import { component, entity, findEntity, loadScene, rules, Sprite, Transform2, unloadScene } from 'tickwright';
import { simulate } from 'tickwright/testing';
import { prefab, scene, stage } from './staging.ts';

component('Next', { entity: entity() });

test('loading, searching and unloading a scene grow linearly', async () => {
  const growth = await growthOf(300, (size) => {
    const entities = Array.from({ length: size }, (_, i) => ({
      id: `e${i}`,
      prefab: 'pair',
      ...(i > 0 && { parent: `e${i - 1}/b` }),
      active: i !== 5,
      Next: { entity: `e${(i + 1) % size}/b` },
    }));
    const { tick } = stage({ 'big.scene': entities, 'pair.prefab': [{ id: 'a' }, { id: 'b', parent: 'a' }] });
    return () => {
      loadScene(tick, scene('big'));
      for (const { id } of entities) findEntity(tick, id);
      unloadScene(tick, scene('big'));
    };
  });
  expect(growth).toBeLessThan(4.5);
});

test('spawning a prefab takes little more work than the same spawn in code', async () => {
  const { tick } = stage({
    'shot.prefab': [{ id: 's', Transform2: { y: 2 }, Sprite: { frame: 1, layer: 2 } }],
  });
  tick.spawn(prefab('shot'));
  const repeated = (spawn) => workOf(() => Array.from({ length: 200 }, spawn));
  const inCode = await repeated(() => tick.spawn(Transform2({ x: 1, y: 2 }), Sprite({ frame: 1, layer: 2 })));
  const fromFile = await repeated(() => tick.spawn(prefab('shot'), Transform2({ x: 1 })));
  expect(fromFile / inCode).toBeLessThan(1.5);
});

test('finding each entity after a despawn grows linearly, and follows restores', async () => {
  const growth = await growthOf(100, (size) => {
    const entities = Array.from({ length: size }, (_, i) => ({ id: `e${i}`, name: 'coin' }));
    const { tick } = stage({ 'big.scene': entities });
    loadScene(tick, scene('big'));
    const all = entities.map(({ id }) => findEntity(tick, id));
    const before = tick.snapshot();
    return () => {
      tick.setActive(all[0], false);
      const found = all.map(() => {
        const coin = findEntity(tick, 'coin');
        tick.despawn(coin);
        return coin;
      });
      expect(found).toEqual(all);
      expect(findEntity(tick, 'e3')).toBe(null);
      tick.restore(before);
      expect([findEntity(tick, 'e3'), findEntity(tick, 'coin')]).toEqual([all[3], all[0]]);
    };
  });
  expect(growth).toBeLessThan(6);
});

test("reading a bundle's asset costs nothing for the other bundles", async () => {
  const growth = await growthOf(20, async (size) => {
    const assets = Array.from({ length: size }, (_, i) => ({
      handle: prefab(`p${i}`),
      data: i,
      bundle: `b${i}`,
    }));
    const game = await simulate(
      rules({ start: (tick) => assets.forEach(({ bundle }) => tick.load(bundle)) }),
      { assets },
    );
    const read = () => game.world.read(prefab(`p${size - 1}`));
    game.step();
    expect(read()).toBe(size - 1);
    return read;
  });
  expect(growth).toBeLessThan(1.1);
});
