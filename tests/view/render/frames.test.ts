import { expect, test } from 'vitest';
import { assetHandle, Sprite } from '../../../src/index.ts';
import { at, batchesOf, recorded } from '../screens/recorded.ts';

function withFrame(frame, more) {
  const opened = recorded();
  const image = assetHandle('image', 'packed');
  const entry = { width: 8, height: 8, frames: [{ x: 0, y: 0, width: 2, height: 4, ...frame }], ...more };
  opened.assets.set(image, { entry, pixels: new Uint8Array(256) });
  return { ...opened, image };
}

test('a trimmed, rotated frame is pivoted, flipped and picked as the whole frame', async () => {
  const { world, frame, image, draw } = withFrame({
    rotated: true,
    trim: { x: 1, y: 1, width: 20, height: 10 },
  });
  const entity = world.spawn(at(0, 0), Sprite({ image, flipX: true, pivot: { x: 0.25, y: 0 } }));
  expect(await draw()).toMatchObject([{ box: [5, 0, -20, 10] }]);
  const picked = [-15.1, -14.9, 4.9, 5.1].map((x) => frame.pick({ x: 100 + x, y: 41 })?.entity);
  expect(picked).toEqual([undefined, entity, entity, undefined]);
});

test("a frame's own pivot stands in only for the default one", async () => {
  const { world, image, draw } = withFrame({ rotated: true, pivot: { x: 1, y: 0 } });
  world.spawn(at(0, 0), Sprite({ image }));
  world.spawn(at(0, 0), Sprite({ image, pivot: { x: 0, y: 1 } }));
  expect(await draw()).toMatchObject([{ box: [-4, 0, 4, 2] }, { box: [0, -2, 4, 2] }]);
});

test.each([
  [undefined, 2],
  [false, 1],
])('with mipmaps set to %s, the texture has %i levels', async (mipmaps, levels) => {
  const { world, image, draw, device } = withFrame({}, { mipmaps });
  world.spawn(at(0, 0), Sprite({ image }));
  await draw();
  expect(batchesOf(device)[0].bindings.image0.resource.mipLevels).toBe(levels);
});

test('one image can be replaced, unloaded and loaded again, while the others keep their textures', async () => {
  const { world, assets, images, draw, device, presenter } = recorded();
  const [changing, steady] = images;
  const textures = () => [...device.objects].filter(({ label }) => label === 'image');
  const widthsWith = async (loaded) => {
    if (loaded) assets.set(changing, loaded);
    else assets.delete(changing);
    presenter.noteAsset(changing);
    return (await draw()).map(({ box, imageWidth }) => [box[2], imageWidth].join());
  };
  for (const image of [changing, steady]) world.spawn(at(0, 0), Sprite({ image }));
  await draw();
  const [old, kept] = textures();
  expect(await widthsWith(assets.get(images[5]))).toEqual(['9,9', '5,5']);
  expect(textures()).not.toContain(old);
  expect(await widthsWith(undefined)).toEqual(['16,16', '5,5']);
  expect(await widthsWith(assets.get(images[3]))).toEqual(['7,7', '5,5']);
  expect(textures()).toHaveLength(3);
  expect(textures()).toContain(kept);
});
