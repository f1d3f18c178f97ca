import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  assetHandle,
  childOf,
  DrawGroup,
  Hud,
  Mask,
  Parent,
  Shape,
  Sprite,
  SpriteShader,
  Transform2,
} from '../../../src/index.ts';
import { at, batchesOf, recorded } from './recorded.ts';

describe('order', () => {
  test('is by layer, then by y where asked, then by slot', async () => {
    const { world, image, frames } = recorded();
    const looks = [
      [0, { layer: 1 }],
      [-9, { ySort: true }],
      [9, { ySort: true }],
      [-9, { ySort: true }],
      [-20, {}],
      [20, {}],
      [0, { layer: -0x80000000 }],
    ];
    looks.forEach(([y, look], frame) => world.spawn(at(0, y), Sprite({ image, frame, ...look })));
    expect(await frames()).toEqual([6, 4, 5, 2, 1, 3, 0]);
  });

  test("puts shapes, children and the view's entities in the same order as other sprites", async () => {
    const { world, frame, image, frames } = recorded();
    frame.spawn(Transform2, Sprite({ image, frame: 9 }));
    frame.spawn(Transform2, Sprite({ image, frame: 8, layer: -1 }));
    const parent = world.spawn(Transform2, Sprite({ image, frame: 0 }));
    world.spawn(Transform2, Sprite({ image, frame: 1 }), childOf(parent));
    world.spawn(Transform2, Shape);
    world.spawn(Transform2, Sprite({ image, frame: 2 }));
    world.spawn(Transform2, Sprite({ image, frame: 3, layer: 1 }));
    expect(await frames()).toEqual([8, 0, 1, 'shape', 2, 9, 3]);
  });

  test('holds to a plain model while sprites and nested groups come, go and change', async () => {
    const look = fc.record({
      layer: fc.integer({ min: -1, max: 1 }),
      ySort: fc.boolean(),
      visible: fc.integer({ max: 5, min: 0 }).map(Boolean),
    });
    const edit = fc.record({
      verb: fc.constantFrom(
        'spawn',
        'spawn',
        'child',
        'child',
        'group',
        'ungroup',
        'write',
        'free',
        'despawn',
        'draw',
      ),
      which: fc.nat(),
      y: fc.integer({ min: -3, max: 3 }),
      look,
    });
    const property = fc.asyncProperty(fc.array(edit, { maxLength: 50, size: 'max' }), async (edits) => {
      const { world, image, frames } = recorded();
      const yOf = (entity) =>
        entity === null ? 0 : world.get(entity, Transform2).y + yOf(world.parentOf(entity));
      const groupOf = (entity) =>
        entity === null || world.has(entity, DrawGroup) ? entity : groupOf(world.parentOf(entity));
      function expected(group) {
        const items = world
          .all([])
          .flatMap((entity) => [
            ...(world.has(entity, DrawGroup) && groupOf(world.parentOf(entity)) === group
              ? [{ entity, of: world.get(entity, DrawGroup) }]
              : []),
            ...(groupOf(entity) === group ? [{ entity, of: world.get(entity, Sprite) }] : []),
          ]);
        const depth = ({ entity, of }) => (of.ySort ? -yOf(entity) : -1e9);
        return items
          .filter(({ of }) => of.visible)
          .toSorted((a, b) => a.of.layer - b.of.layer || depth(a) - depth(b))
          .flatMap(({ entity, of }) => of.frame ?? expected(entity));
      }
      for (const [frame, { verb, which, y, look: values }] of [...edits, { verb: 'draw' }].entries()) {
        const entity = world.all([])[which % world.entityCount];
        const sprite = [at(0, y), Sprite({ image, frame, ...values })];
        if (verb === 'draw') expect(await frames()).toEqual(expected(null));
        else if (verb === 'spawn' || entity === undefined) world.spawn(...sprite);
        else if (verb === 'child') world.spawn(...sprite, childOf(entity));
        else if (verb === 'group') world.add(entity, DrawGroup({ ...values, opacity: y > 0 ? 0.5 : 1 }));
        else if (verb === 'write') Object.assign(world.write(entity, Sprite), values);
        else if (verb === 'despawn') world.despawn(entity);
        else world.remove(entity, verb === 'free' ? Parent : DrawGroup);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 120 });
  });

  test('draws the HUD over every layer', async () => {
    const { world, frame, image, frames } = recorded();
    frame.spawn(Hud, Sprite({ image, frame: 1, layer: -5 }));
    world.spawn(Transform2, Sprite({ image, frame: 0, layer: 5 }));
    expect(await frames()).toEqual([0, 1]);
  });
});

describe('batches', () => {
  test('hold eight images, with shapes between them', async () => {
    const { world, images, device, draw } = recorded();
    for (let i = 0; i < 80; i++)
      world.spawn(Transform2, i % 9 === 8 ? Shape : Sprite({ image: images[i % 9] }));
    await draw();
    expect(batchesOf(device).map(({ count }) => count / 6)).toEqual([80]);
  });

  test('break at a ninth image, and give every sprite its own', async () => {
    const { world, images, device, draw } = recorded();
    const order = [0, 1, 2, 3, 4, 5, 6, 7, 0, 8, 9, 0, 10, 11, 8];
    for (const i of order) world.spawn(Transform2, Sprite({ image: images[i] }));
    expect((await draw()).map(({ imageWidth }) => imageWidth - 4)).toEqual(order);
    expect(batchesOf(device).map(({ count }) => count / 6)).toEqual([9, 6]);
  });

  test('break where the blend mode changes', async () => {
    const { world, image, device, draw } = recorded();
    for (const blend of ['normal', 'add', 'add', 'normal']) world.spawn(Transform2, Sprite({ image, blend }));
    await draw();
    const factors = batchesOf(device).map(({ pipeline }) => pipeline.descriptor.blend.color.dstFactor);
    expect(factors).toEqual(['one-minus-src-alpha', 'one', 'one-minus-src-alpha']);
  });

  test("send a sprite's style again only when it is written", async () => {
    const { world, image, device, draw, tick } = recorded();
    const entity = world.spawn(Transform2, Sprite({ image }));
    const sent = () => device.frame.uploads.map(({ texture }) => texture?.label).filter(Boolean);
    await draw();
    tick((rules) => rules.write(entity, Transform2).x++);
    await draw();
    expect(sent()).toEqual(['instances']);
    tick((rules) => Object.assign(rules.write(entity, Sprite), { frame: 3, flipX: true, tint: '#ff000080' }));
    expect(await draw()).toMatchObject([{ frame: 3, box: [2, -1, -4, 2], color: 0x800000ff }]);
  });
});

describe('groups', () => {
  function passesWith(group, ...more) {
    const { world, image, device, game } = recorded();
    const parent = world.spawn(Transform2, DrawGroup(group), Sprite({ image }));
    for (const addition of more) world.spawn(addition, Shape, Mask, childOf(parent));
    game.draw();
    game.draw();
    return device.frame.passes.length;
  }

  test('take a picture of their own only to fade, blend or mask', () => {
    expect(passesWith({ layer: 3 })).toBe(1);
    expect(passesWith({ opacity: 0.5 })).toBe(3);
    expect(passesWith({ blend: 'add' })).toBe(3);
    expect(passesWith({}, at(0, 0))).toBe(5);
  });

  test('show nothing while their mask is out of sight', async () => {
    const { world, image, frames } = recorded();
    world.spawn(at(999, 0), Shape, Mask, childOf(world.spawn(Transform2, DrawGroup, Sprite({ image }))));
    expect(await frames()).toEqual([]);
  });

  test('that fade too deep are drawn plainly, with a warning', async () => {
    const { world, image, frames, warnings, device } = recorded();
    let parent = world.spawn(Transform2);
    for (let i = 0; i < 20; i++) parent = world.spawn(DrawGroup({ opacity: 0.9 }), childOf(parent));
    world.add(parent, Sprite({ image }));
    expect(await frames()).toEqual([0]);
    expect([...device.objects].filter(({ label }) => label === 'group')).toHaveLength(8);
    expect(warnings()).toEqual(['Groups fade, mask and blend only 8 deep.']);
  });
});

describe('what cannot be drawn', () => {
  test('shows as a placeholder, with one warning each', async () => {
    const { world, image, images, draw, warnings } = recorded();
    for (let i = 0; i < 2; i++) {
      world.spawn(Transform2, Sprite({ image: assetHandle('image', 'absent') }));
      world.spawn(Transform2, Sprite({ image, frame: 64 + i }));
      world.spawn(
        Transform2,
        Sprite({ image: images[0] }),
        SpriteShader({ shader: assetHandle('shader', 'lost') }),
      );
      expect((await draw()).slice(0, 3).map(({ imageWidth }) => imageWidth)).toEqual([16, 16, 4]);
    }
    expect(warnings()).toEqual([
      'The image "absent" is not loaded.',
      'The frames of "sheet" run from 0 to 63.',
      'The shader "lost" is not loaded.',
    ]);
  });

  test('is left out if it has no image, no points or no finite position', async () => {
    const { world, image, draw, warnings } = recorded();
    world.spawn(Transform2, Sprite);
    world.spawn(Transform2, Shape({ kind: 'polygon' }));
    world.spawn(at(NaN, 0), Sprite({ image }));
    world.spawn(at(0, Infinity), Shape);
    expect(await draw()).toEqual([]);
    expect(warnings()).toEqual([]);
  });
});
