import { expect, test } from 'vitest';
import { Camera2, childOf, DrawGroup, Hud, Shape, Transform2 } from '../../../src/index.ts';
import { slotOf } from '../../../src/core/ecs/index.ts';
import { view, withFeatures } from '../../../src/view.ts';
import { serviceOf } from '../../../src/view/features/index.ts';
import { Guest } from '../../../src/view/render/index.ts';
import { open } from './solid/support.ts';

const HOOKS = ['beginFrame', 'afterTick', 'beforeUpdate', 'afterUpdate', 'overlay', 'cut', 'dispose'];

test('a feature is attached once, after those that it needs, and hears each moment of a frame', async () => {
  const calls = [];
  const featureOf = (name, needs) => ({
    name,
    needs,
    load: async ({ backend }) => backend,
    attach: (_, loaded) => ({
      loaded,
      ...Object.fromEntries(HOOKS.map((hook) => [hook, () => calls.push(`${name}.${hook}`)])),
    }),
  });
  const a = featureOf('a');
  const b = featureOf('b', [a]);
  const { game, frame } = await open(
    { features: [b, a], update: () => calls.push('update') },
    { declare: view },
  );
  expect(serviceOf(frame, a).loaded).toBe('null');
  expect(() => serviceOf(frame, featureOf('c'))).toThrow(
    expect.objectContaining({ code: 'feature-missing' }),
  );
  calls.length = 0;
  game.step().restore(game.snapshot());
  game.dispose();
  const both = (...hooks) => hooks.flatMap((hook) => [`a.${hook}`, `b.${hook}`]);
  expect(calls).toEqual([
    ...both(...HOOKS.slice(0, 3)),
    'update',
    ...both(...HOOKS.slice(3, 6)),
    'b.dispose',
    'a.dispose',
  ]);
});

test('the same view with the same features is the same object, so an edit elsewhere leaves it running', () => {
  const [plain, a, b] = [view({}), { name: 'a' }, { name: 'b' }];
  expect(withFeatures(plain, a)).toBe(withFeatures(plain, a));
  expect(withFeatures(plain, a, b).features).toEqual([a, b]);
});

test("a guest's entities are ordered, merged, culled and picked as sprites are", async () => {
  let guest;
  let batches;
  const prepare = (given) =>
    (batches = given.map(({ first, count }) =>
      Array.from({ length: count }, (_, i) => guest.slotAt(first + i)),
    ));
  const attach = ({ renderer }) => ((guest = new Guest(renderer, { prepare, draw() {} })), { dispose() {} });
  const { game, world, frame } = await open({ features: [{ name: 'guest', attach }] }, { declare: view });
  const show = (standing, ...parts) => {
    const entity = world.spawn(...parts);
    guest.show(
      0,
      slotOf(entity),
      { layer: 0, ySort: false, kind: 0, ...standing },
      { x: -5, y: -5, width: 10, height: 10 },
    );
    return slotOf(entity);
  };
  world.spawn(Transform2, Camera2);
  world.spawn(Transform2({ x: -50 }), Shape({ layer: 1 }));
  const hud = show({}, Transform2, Hud({ anchor: { x: 0, y: 0 } }));
  const top = show({ layer: 2 }, Transform2);
  const low = show({ ySort: true }, Transform2({ y: -20 }));
  const high = show({ ySort: true }, Transform2({ y: 20 }));
  const grouped = show(
    { layer: 9, kind: 1 },
    Transform2({ x: 50 }),
    childOf(world.spawn(Transform2, DrawGroup({ layer: -1 }))),
  );
  show({}, Transform2({ x: 500 }));
  game.step();
  expect(batches).toEqual([[grouped], [high, low], [top], [hud]]);
  expect(frame.pick({ x: 104, y: 54 }).entity).toBe(world.entityAt(top));
  guest.hide(0, top);
  frame.eachFrame(() => frame.override(world.entityAt(low), { visible: false }));
  game.step();
  expect(batches).toEqual([[grouped], [high], [hud]]);
});
