import { growthOf } from '../../support/work.ts';
import { describe, expect, test } from 'vitest';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { World } from '../../../src/core/ecs/index.ts';
import { createLog, memorySink } from '../../../src/core/log/index.ts';
import { Camera3, Material } from '../../../src/sim/appearance/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import {
  blankModel,
  COMMON_KINDS,
  loadMaterialShaders,
  Materials,
} from '../../../src/view/materials/index.ts';
import root from '../../../src/view/meshes/mesh.wesl';
import { plain } from '../../support/projects.ts';
import { cookGltf, Gltf } from '../../tools/cook/models/support.ts';

const shaders = await loadMaterialShaders('null');
const uri = `data:image/png;base64,${(await plain(4, 2).png().toBuffer()).toString('base64')}`;
const [wood, stone, sheet] = ['wood', 'stone', 'sheet'].map((name) => assetHandle('image', name));
const crate = assetHandle('model', 'crate');
const water = assetHandle('material', 'water');

function imageOf(width, height, frames = [{ x: 0, y: 0, width, height }]) {
  return { entry: { width, height, frames }, pixels: new Uint8Array(width * height * 4) };
}

async function modelOf(materials, parts) {
  const textures = Array.from({ length: 8 }, (_, source) => ({ source }));
  const gltf = new Gltf()
    .draw()
    .with({ materials, textures, images: textures.map(() => ({ uri })), ...parts });
  return blankModel((await cookGltf(gltf)).file, 'crate');
}

function setUp(options) {
  const device = createNullDevice(options);
  const frames = [0, 4].map((x) => ({ x, y: 0, width: 4, height: 2 }));
  const custom = {
    shader: { ...root },
    params: [
      { name: 'height', type: 'number', at: 0, initial: [2] },
      { name: 'foam', type: 'image', at: 0, initial: [], srgb: false },
    ],
    texels: 1,
    displaces: true,
  };
  const assets = new Map([
    [wood, imageOf(8, 8)],
    [stone, imageOf(4, 4)],
    [sheet, imageOf(8, 2, frames)],
    [water, custom],
  ]);
  const sink = memorySink();
  const materials = new Materials(device, root.groups[3], shaders, assets, createLog({ sink }));
  const world = new World();
  materials.upload();
  return {
    device,
    assets,
    materials,
    world,
    custom,
    codes: () => sink.records.map(({ fields }) => fields.code),
    warnings: () => sink.messages('warn'),
    look: (values, ...model) => materials.ofEntity(world, world.spawn(Material(values)), ...model),
    bound({ style }) {
      materials.upload();
      return Object.fromEntries(style.group.bound.map(({ binding, resource }) => [binding.name, resource]));
    },
    pass(count = 1) {
      for (let i = 0; i < count; i++) {
        materials.upload();
        materials.endFrame();
        device.present();
      }
    },
  };
}

describe('a Material', () => {
  test('with no maps shares a style whatever its numbers, and a record with its equals', () => {
    const { look, materials, world } = setUp();
    const looks = [{}, { color: '#f80' }, { metallic: 1, ior: 2 }, { emissive: '#fff', specular: 0 }].map(
      (one) => look(one),
    );
    expect(new Set(looks.map(({ style }) => style)).size).toBe(1);
    expect(new Set(looks.map(({ record }) => record)).size).toBe(4);
    expect(look({ color: '#f80' })).toBe(looks[1]);
    expect(materials.ofEntity(world, world.spawn())).toBe(looks[0]);
  });

  test.each([
    [{}, { MAPS: 0, MASKED: false }, 'opaque'],
    [{ color: '#fff8' }, { MAPS: 0 }, 'blend'],
    [{ map: wood, alphaMode: 'mask' }, { MAPS: 1, MASKED: true }, 'mask'],
    [{ normalMap: wood, alphaMode: 'add' }, { MAPS: 5, ADDITIVE: true }, 'add'],
    [{ clearcoat: 0.1, sheen: '#100' }, { CLEARCOAT: true, SHEEN: true }, 'opaque'],
    [{ unlit: true, clearcoat: 1 }, { UNLIT: true, CLEARCOAT: false }, 'opaque'],
  ])('%j asks only for what it uses', (values, constants, alphaMode) => {
    expect(setUp().look(values).style).toMatchObject({ constants, alphaMode });
  });

  test('comes to a common kind with any of the usual maps', () => {
    const { look } = setUp();
    const maps = ['map', 'normalMap', 'occlusionMap', 'emissiveMap', 'metallicRoughnessMap'];
    const variants = Array.from({ length: 32 }, (_, set) =>
      look(Object.fromEntries(maps.flatMap((name, bit) => (set & (1 << bit) ? [[name, wood]] : [])))),
    ).map(({ style }) => style.variant);
    expect([...new Set(variants)]).toEqual(COMMON_KINDS.slice(0, 3).map(({ variant }) => variant));
  });

  test('that is written every tick reuses its records, and makes no GPU object', () => {
    const { materials, world, device, pass } = setUp();
    const entities = Array.from({ length: 50 }, () => world.spawn(Material({ map: wood })));
    const looks = entities.map((entity) => materials.ofEntity(world, entity));
    const play = (tick) => {
      entities.forEach((entity, i) => {
        world.write(entity, Material).offset.x = tick + (i + 1) / 64;
        const old = looks[i];
        looks[i] = materials.ofEntity(world, entity);
        old.release();
      });
      pass();
    };
    [0, 1, 2].forEach(play);
    const before = { ...materials.stats, ...device.live, group: looks[0].style.group };
    for (let tick = 3; tick < 40; tick++) play(tick);
    expect({ ...materials.stats, ...device.live, group: looks[0].style.group }).toEqual(before);
    expect(new Set(looks.map(({ record }) => record)).size).toBe(50);
    pass();
    expect(device.frame.uploads).toEqual([]);
  });

  test('takes work in proportion to the number of different ones', async () => {
    const growth = await growthOf(200, (count) => {
      const { materials, world, pass } = setUp();
      const entities = Array.from({ length: count }, (_, i) =>
        world.spawn(Material({ roughness: i / count })),
      );
      return () => {
        for (const entity of entities) materials.ofEntity(world, entity).release();
        pass();
      };
    });
    expect(growth).toBeLessThan(4.4);
  });

  test('with a bad number, frame, image or picture warns once and still has a look', () => {
    const { look, codes, bound, world } = setUp();
    for (let i = 0; i < 2; i++) {
      look({ emissive: '#fff', emissiveStrength: NaN });
      look({ map: sheet, frame: 2 });
      expect(bound(look({ map: assetHandle('image', 'lost') })).map0.width).toBe(16);
      look({ picture: world.spawn() });
    }
    expect(codes()).toEqual(['material-value', 'frame-unknown', 'asset-unloaded', 'material-picture']);
  });
});

describe('textures', () => {
  test('are shared between a model and a Material, with one for colour and one for data', async () => {
    const { look, bound, assets, materials } = setUp();
    const model = await modelOf([{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }]);
    model.cooked.images[0] = { asset: 'wood' };
    assets.set(crate, model);
    const { map0, map2, reader0, reader2 } = bound(look({ map: wood, normalMap: wood }));
    expect([map0.format, map0.mipLevels, map2.format]).toEqual(['rgba8unorm-srgb', 4, 'rgba8unorm']);
    expect(reader0).toBe(reader2);
    expect(reader0.descriptor).toMatchObject({ maxAnisotropy: 8, wrapU: 'repeat' });
    expect(materials.ofModel(crate, 0).style).toBe(look({ map: wood }).style);
  });

  test('have no mips and no anisotropy where a sampler reads one level', async () => {
    const { bound, assets, materials } = setUp();
    const parts = { textures: [{ source: 0, sampler: 0 }], samplers: [{ minFilter: 9729 }] };
    assets.set(crate, await modelOf([{ emissiveTexture: { index: 0 } }], parts));
    const { map4, reader4 } = bound(materials.ofModel(crate, 0));
    expect([map4.mipLevels, reader4.descriptor.maxAnisotropy]).toEqual([1, 1]);
  });

  test('are scaled down to fit the device', () => {
    const { look, bound, assets } = setUp({ limits: { textureSize: 1024 } });
    assets.set(wood, imageOf(3000, 30));
    expect(bound(look({ map: wood })).map0).toMatchObject({ width: 1024, height: 10 });
  });

  test("of a sheet's frames are cut once while it is in use", () => {
    const { look, bound, pass } = setUp();
    const first = look({ map: sheet });
    const { map0, reader0 } = bound(first);
    expect([map0.width, map0.height, reader0.descriptor.wrapU]).toEqual([4, 2, 'clamp-to-edge']);
    expect(bound(look({ map: sheet, frame: 1 })).map0).not.toBe(map0);
    first.release();
    pass(8);
    const tiled = bound(look({ map: sheet, tiling: { x: 2 } }));
    expect(tiled.map0).toBe(map0);
    expect(tiled.reader0.descriptor.wrapU).toBe('repeat');
  });

  test('follow an image that changes', () => {
    const { look, bound, assets, materials } = setUp();
    look({ map: wood });
    assets.set(wood, imageOf(2, 2));
    expect([materials.noteAsset(stone), materials.noteAsset(wood)]).toEqual([false, true]);
    expect(bound(look({ map: wood })).map0.width).toBe(2);
  });

  test('and all else go soon after the last look, 200 times over', async () => {
    const { look, assets, materials, device, pass, world } = setUp();
    const model = await modelOf([{ normalTexture: { index: 0 } }]);
    const before = { ...device.live, ...materials.stats };
    for (let round = 0; round < 200; round++) {
      assets.set(crate, { ...model });
      const camera = world.spawn(Camera3({ picture: { width: 4, height: 4 } }));
      materials.pictureOf(world, camera, { width: 4, height: 4 }, 'rgba16float');
      const values = [
        { map: sheet },
        { map: wood, alphaMode: 'mask' },
        { picture: camera },
        { shader: water, params: { foam: stone } },
      ];
      for (let i = 0; round === 0 && i < 1100; i++) values.push({ roughness: i / 1100 });
      const looks = [materials.ofModel(crate, 0), ...values.map((one) => look(one))];
      pass();
      for (const one of looks) one.release();
      materials.noteAsset(crate);
      pass(round % 5);
    }
    pass(4);
    expect({ ...device.live, ...materials.stats }).toEqual(before);
    look({ map: sheet });
    pass();
    materials.destroy();
    expect(Object.values(device.live).every((count) => count === 0)).toBe(true);
  });

  test("of cameras' pictures are bound again when their size changes", () => {
    const { look, bound, materials, world } = setUp();
    const camera = world.spawn(Camera3({ picture: { width: 4, height: 4 } }));
    const screen = look({ picture: camera });
    expect(bound(screen).map0.width).toBe(1);
    for (const width of [4, 8]) {
      const picture = materials.pictureOf(world, camera, { width, height: 4 }, 'rgba16float');
      expect(bound(screen).map0).toBe(picture);
      expect(
        [screen, look({ map: wood })].map(({ style }) => materials.showsPicture(style, picture)),
      ).toEqual([true, false]);
    }
  });
});

describe("a model's material", () => {
  const layered = (...indices) => {
    const [a, b, c, d, e, f] = indices.map((index) => ({ index }));
    return {
      name: 'paint',
      extensions: {
        KHR_materials_specular: { specularColorTexture: a, specularTexture: b },
        KHR_materials_sheen: { sheenColorTexture: c },
        KHR_materials_clearcoat: {
          clearcoatTexture: d,
          clearcoatRoughnessTexture: e,
          clearcoatNormalTexture: f,
        },
      },
    };
  };

  test('reads an image once for all its layers, and warns of more than fit', async () => {
    const { assets, materials, bound, warnings } = setUp();
    assets.set(crate, await modelOf([layered(0, 0, 0, 1, 1, 1), layered(0, 1, 2, 3, 4, 5)]));
    const { map5, map6, map7 } = bound(materials.ofModel(crate, 0));
    expect([map5.format, map6.format, map7.label, warnings()]).toEqual([
      'rgba8unorm-srgb',
      'rgba8unorm',
      'blank',
      [],
    ]);
    expect(materials.ofModel(crate, 1).style.constants.MAPS).toBe(10);
    expect(warnings()).toEqual([
      expect.stringContaining('"paint" of "crate" has too many maps, so its clearcoatNormal'),
    ]);
  });

  test('that transmits light is drawn as glass, unless it is metal', async () => {
    const { assets, materials } = setUp();
    const extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
    assets.set(
      crate,
      await modelOf([{ extensions, pbrMetallicRoughness: { metallicFactor: 0 } }, { extensions }]),
    );
    expect([0, 1].map((index) => materials.ofModel(crate, index).style.constants.TRANSMITS)).toEqual([
      true,
      false,
    ]);
  });

  test('puts the maps of glass, film and grain in the spare units', async () => {
    const { assets, materials, bound, codes } = setUp();
    const extensions = {
      KHR_materials_transmission: { transmissionFactor: 1, transmissionTexture: { index: 0 } },
      KHR_materials_volume: { thicknessFactor: 1, thicknessTexture: { index: 0 } },
      KHR_materials_iridescence: { iridescenceFactor: 1, iridescenceThicknessTexture: { index: 1 } },
      KHR_materials_anisotropy: { anisotropyStrength: 1, anisotropyTexture: { index: 2 } },
    };
    assets.set(crate, await modelOf([{ extensions, pbrMetallicRoughness: { metallicFactor: 0 } }]));
    const look = materials.ofModel(crate, 0);
    expect(look.style.constants).toMatchObject({
      MAPS: 10,
      IRIDESCENT: true,
      ANISOTROPIC: true,
      PANE: false,
    });
    const { map5, map6, map7, map8 } = bound(look);
    expect([map5, map6, map7, map8].map(({ width }) => width)).toEqual([4, 4, 4, 1]);
    expect(codes()).toEqual([]);
  });

  test('stays under a Material that inherits it', async () => {
    const { assets, materials, look, bound, custom, world } = setUp();
    assets.set(crate, await modelOf([{ normalTexture: { index: 0 }, alphaMode: 'MASK' }]));
    const heir = look({ inherit: true, shader: water, params: { foam: stone } }, crate, 0);
    expect(heir.style).toMatchObject({ shader: custom.shader, alphaMode: 'mask' });
    expect(bound(heir).map2).toBe(bound(materials.ofModel(crate, 0)).map2);
    expect(bound(heir).map5.height).toBe(4);
    expect(look({ shader: water }, crate, 0).style.constants.MAPS).toBe(0);
    expect(materials.ofEntity(world, world.spawn(), crate, 0)).toBe(materials.ofModel(crate, 0));
  });
});

describe('a custom material', () => {
  test('has one style for any numbers, a margin, and a kind that is known ahead', () => {
    const { look, materials } = setUp();
    const [first, second] = [2, 3].map((height) => look({ shader: water, params: { height }, margin: 4 }));
    expect([first.style === second.style, first === second, first.margin]).toEqual([true, false, 4]);
    expect(look({ shader: water, margin: 4 })).toBe(first);
    expect(materials.kindsOf(water)[0].variant).toBe(first.style.variant);
    expect(look({ margin: 4 }).margin).toBe(0);
  });

  test('warns of a parameter with the wrong name or type, and takes the default', () => {
    const { look, warnings } = setUp();
    expect(look({ shader: water, params: { hieght: 1, height: '#fff' } })).toBe(look({ shader: water }));
    expect(warnings()).toEqual([
      '"height" of "water" can\'t be an object. Give a number. [param-invalid]',
      '"water" has no parameter "hieght". Did you mean "height"? [param-unknown]',
    ]);
  });

  test('is another variant after an edit', () => {
    const { look, assets, materials, custom } = setUp();
    const before = look({ shader: water }).style;
    assets.set(water, { ...custom, shader: { ...root }, discards: true });
    expect(materials.noteAsset(water)).toBe(true);
    const after = look({ shader: water }).style;
    expect([after.variant === before.variant, after.alphaMode]).toEqual([false, 'mask']);
  });
});
