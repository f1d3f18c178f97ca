import { describe, expect, test } from 'vitest';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { World } from '../../../src/core/ecs/index.ts';
import { createLog, memorySink } from '../../../src/core/log/index.ts';
import { Color } from '../../../src/core/math/index.ts';
import { Environment, Fog, PointLight, Sky } from '../../../src/sim/appearance/index.ts';
import { pack } from '../../../src/tools/cook/models/pack.ts';
import { viewpointOf } from '../../../src/view/cameras/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { GENERAL_SURROUNDINGS, loadShadingShaders, Surroundings } from '../../../src/view/shading/index.ts';
import { cookPanorama } from '../../tools/cook/models/pictures.ts';

const shaders = await loadShadingShaders('null');
const FORMATS = { color: 'rgba8unorm-srgb', depth: 'depth32float', sampleCount: 1 };
const map = assetHandle('environment', 'hall');
const fileOf = (width) =>
  pack(
    'environment',
    cookPanorama(width, () => [1, 2, 3]),
  );
const [SMALL, LARGE] = [fileOf(32), fileOf(64)];
const sunAt = (degrees) => {
  const angle = (degrees * Math.PI) / 180;
  return { direction: { x: Math.cos(angle), y: Math.sin(angle), z: 0 }, color: { x: 3, y: 3, z: 3 } };
};

function setUp(...components) {
  const device = createNullDevice({ without: ['floatTargets'] });
  const [game, view] = [new World(), new World()];
  const worlds = [{ world: game }, { world: view }];
  const [assets, sink] = [new Map([[map, SMALL]]), memorySink()];
  const surroundings = new Surroundings(
    device,
    shaders.background.groups[0],
    shaders,
    assets,
    createLog({ sink }),
  );
  const [color, depth] = [FORMATS.color, FORMATS.depth].map((format) =>
    device.createTexture({ format, width: 8, height: 8 }),
  );
  const entity = game.spawn(...components);

  /** The background's uniforms and the side of its cube, or undefined if none is drawn. */
  function draw({ sun = sunAt(50), ...lens } = {}) {
    surroundings.update(worlds, sun);
    surroundings.prepare(viewpointOf({}, lens, { left: 0, top: 0, width: 8, height: 8 }));
    const pass = device.beginPass({ colors: [{ texture: color }], depth: { texture: depth, clear: 0 } });
    surroundings.drawBackground(pass, FORMATS);
    pass.end();
    device.present();
    const [drawn] = device.frame.draws;
    return drawn && { ...drawn.uniform('surroundings'), side: drawn.bindings.backdropCube.resource.width };
  }
  const codes = () => sink.records.map(({ fields }) => fields.code);
  return { device, game, view, worlds, assets, surroundings, entity, draw, codes, sink };
}

const SKY = 128;
const NAVY = Color.parse('#002');

describe('what a scene gets', () => {
  test.each([
    ['nothing', [], true, SKY, undefined],
    ['a lamp', [PointLight()], true, SKY, undefined],
    ['a sky', [Sky()], true, SKY, SKY],
    ['a flat environment', [Environment()], false, 1, undefined],
    ['a panorama', [Environment({ map })], false, 16, 16],
    ['a hidden panorama', [Environment({ map, background: false })], false, undefined, undefined],
    ['a panorama and a sky', [Environment({ map }), Sky()], true, 16, 16],
    ['a hidden panorama and a sky', [Environment({ map, background: false }), Sky()], true, SKY, SKY],
    ['a flat environment and a sky', [Environment(), Sky()], true, SKY, SKY],
  ])('with %s', (_, components, wantsSun, backdrop, overColor) => {
    const { surroundings, worlds, draw } = setUp(...components);
    expect(surroundings.wantsSun(worlds)).toBe(wantsSun);
    expect(draw()?.side).toBe(backdrop);
    expect(draw({ background: NAVY })?.side).toBe(overColor);
    expect(draw({ sky: false })).toBeUndefined();
  });

  test("the view's environment stands in for the game's, while it is active", () => {
    const { view, draw } = setUp(Environment({ intensity: 2 }));
    const own = view.spawn(Environment({ color: '#f00', intensity: 5 }));
    expect(draw().irradiance[0]).toEqual([5, 0, 0, 0]);
    view.setActive(own, false);
    expect(draw().irradiance[0]).toEqual([2, 2, 2, 0]);
  });

  test('the sun and fog are compiled in from when they first appear until a refit', () => {
    const { game, worlds, entity, surroundings } = setUp();
    const constantsUnder = (sun) => (surroundings.update(worlds, sun), surroundings.constants);
    expect(constantsUnder()).toEqual({ SUN: false, FOG: false });
    expect(constantsUnder(sunAt(9))).toEqual({ SUN: true, FOG: false });
    game.add(entity, Fog());
    const grown = constantsUnder();
    expect(grown).toEqual(GENERAL_SURROUNDINGS);
    game.remove(entity, Fog);
    expect(constantsUnder(sunAt(9))).toBe(grown);
    surroundings.refit();
    expect(constantsUnder()).toEqual({ SUN: false, FOG: false });
  });
});

describe('the sky', () => {
  test('a moving sun uploads nothing but the uniforms, and makes nothing', () => {
    const { device, draw } = setUp(Sky());
    draw();
    const live = { ...device.live };
    for (const degrees of [40, 5, -30]) {
      draw({ sun: sunAt(degrees) });
      expect(device.frame.uploads.map(({ kind }) => kind)).toEqual(['buffer']);
    }
    expect(device.live).toEqual(live);
  });

  test('its light falls without a jump from noon to night, and never to nothing', () => {
    const { draw } = setUp(Sky());
    const lights = Array.from(
      { length: 61 },
      (_, step) => draw({ sun: sunAt(90 - 2 * step) }).irradiance[0][1],
    );
    const ratios = lights.slice(1).map((light, step) => light / lights[step]);
    expect(Math.max(...ratios)).toBeLessThanOrEqual(1);
    expect(Math.min(...ratios)).toBeGreaterThan(0.65);
    expect(lights.at(-1)).toBeGreaterThan(0.01);
  });

  test("it holds none of the sun's own light, which would be counted twice", () => {
    const { draw } = setUp(Sky({ ground: '#000' }));
    const [weak, strong] = [1, 100].map((x) => draw({ sun: { ...sunAt(50), color: { x, y: x, z: x } } }));
    expect([strong.irradiance, strong.light]).toEqual([weak.irradiance, weak.light]);
    expect(strong.disc[0]).toBeCloseTo(100 * weak.disc[0], 2);
  });

  test('the sun reddens and goes out under a Sky that dims it, and under no other', () => {
    const tintOf = (degrees, ...sky) =>
      setUp(...sky)
        .draw({ sun: sunAt(degrees) })
        .sunTint.slice(0, 3);
    const [red, green, blue] = tintOf(4, Sky());
    expect([red > green, green > blue, blue > 0]).toEqual([true, true, true]);
    expect([tintOf(90, Sky()), tintOf(-5, Sky())]).toEqual([
      [1, 1, 1],
      [0, 0, 0],
    ]);
    expect([tintOf(-5, Sky({ dimsSun: false })), tintOf(-5)]).toEqual([
      [1, 1, 1],
      [1, 1, 1],
    ]);
  });
});

describe('maps', () => {
  test('one that is missing warns once, and is used when it arrives or changes', () => {
    const { assets, surroundings, draw, codes } = setUp(Environment({ map }));
    const sideWith = (bytes) => (assets.set(map, bytes), surroundings.noteAsset(map), draw().side);
    expect([undefined, undefined, SMALL, LARGE].map(sideWith)).toEqual([1, 1, 16, 32]);
    expect(codes()).toEqual(['environment-missing']);
  });

  test('one that is damaged warns once, by name, and leaves enough light to see by', () => {
    const { assets, draw, codes, sink } = setUp(Environment({ map }));
    assets.set(map, SMALL.slice(0, 100));
    expect([draw(), draw()][1].irradiance[0][0]).toBeCloseTo(0.3);
    expect(codes()).toEqual(['environment-invalid']);
    expect(sink.records[0].message).toContain('"hall"');
  });

  test("levels finer than a mirror's serve a background only where it is magnified and sharp", () => {
    const { game, entity, assets, draw } = setUp(Environment({ map }));
    const levels = [512, 256, 128, 64, 32, 16, 8].map((side) => new Uint16Array(24 * side * side));
    assets.set(map, pack('environment', { side: 512, levels, irradiance: [] }));
    expect([1, 0.01].map((fieldOfView) => draw({ fieldOfView }).backdropLevel)).toEqual([1, 0]);
    game.write(entity, Environment).blur = 1;
    expect(draw({ fieldOfView: 0.01 }).backdropLevel).toBe(6);
  });

  test('one is uploaded once, and freed when nothing uses it', () => {
    const { device, game, entity, surroundings, draw } = setUp();
    draw();
    const live = { ...device.live };
    for (let round = 0; round < 5; round++) {
      game.add(entity, Environment({ map }));
      draw();
      game.write(entity, Environment).rotation = round + 1;
      draw();
      expect(device.frame.uploads).toHaveLength(1);
      game.remove(entity, Environment);
      draw();
    }
    expect(device.live).toEqual(live);
    surroundings.destroy();
    expect(device.live).toMatchObject({ buffers: 0, textures: 2, samplers: 0, bindGroups: 0, pipelines: 0 });
  });
});

test('warming makes every pipeline that a background can need', () => {
  const { device, game, entity, surroundings, draw } = setUp();
  surroundings.warm(FORMATS);
  const { pipelines } = device.live;
  for (const component of [Sky(), Fog(), Environment({ map })]) {
    game.add(entity, component);
    draw();
  }
  expect(device.live.pipelines).toBe(pipelines);
});

test.each([
  [Environment, 'intensity', (environment) => (environment.intensity = NaN)],
  [Sky, 'zenith', (sky) => (sky.zenith.g = NaN)],
  [Fog, 'height', (fog) => (fog.height = Infinity)],
])(
  'a component with a field that is not finite is ignored, with one warning (%#)',
  (component, field, spoil) => {
    const { game, entity, draw, codes, sink } = setUp(component());
    spoil(game.write(entity, component));
    expect([draw(), draw()][1]).toEqual(setUp().draw());
    expect(codes()).toEqual(['surroundings-not-finite']);
    expect(sink.records[0].message).toContain(`${component.name}.${field}`);
  },
);
