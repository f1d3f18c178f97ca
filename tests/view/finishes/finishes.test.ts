import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AreaLight, Camera3, Material, Mesh, PointLight, Transform3 } from '../../../src/index.ts';
import { featuresUsed } from '../../../src/tools/cook/uses.ts';
import { finishesOf } from '../../../src/tools/cook/finishes.ts';
import { refraction } from '../../../src/view.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { scratchFolder } from '../../support/projects.ts';
import { rig } from '../effects/rig.ts';
import { at, eye, rig as lightRig, v } from '../lights/rig.ts';

test('the scene is copied only while glass is in sight, and can be at half size', async () => {
  const device = createNullDevice({ canvas: { width: 64, height: 48 } });
  const effect = refraction();
  const { world, draw, codes } = await rig(device, { effects: [effect] });
  const passes = () => (draw(), device.frame.passes.filter(({ label }) => label === 'behind glass').length);
  world.spawn(Transform3({ z: 5 }), Camera3);
  world.spawn(Transform3, Mesh, Material({ color: '#fff8' }));
  const glass = world.spawn(Transform3({ z: 50 }), Mesh, Material({ transmission: 1 }));
  expect(passes()).toBe(0);
  world.write(glass, Transform3).z = 0;
  expect(passes()).toBe(5);
  effect.halfSize = true;
  expect(passes()).toBe(4);
  world.write(glass, Material).metallic = 1;
  expect(passes()).toBe(0);
  expect(codes()).toEqual([]);
});

test('a game gets what its code or its content has a use for', () => {
  const found = (code, entry = {}) =>
    featuresUsed({ assets: { one: { kind: 'prefab', ...entry } } }, [
      join(scratchFolder({ 'a.ts': code }), 'a.ts'),
    ]).map(({ name }) => name);
  expect(found('Material({ roughness: 0 })')).toEqual([]);
  expect(found('Material({ transmission: 1 })')).toEqual(['refractionFeature']);
  expect(found('', finishesOf('{"Material":{"iridescence":1}}'))).toEqual(['finishesFeature']);
  expect(found('', finishesOf([{ transmission: 0, iridescence: 0, anisotropy: 0.5 }]))).toEqual([
    'finishesFeature',
  ]);
  expect(found('', { components: ['AreaLight'] })).toEqual(['areaLightsFeature']);
});

describe('an area light', () => {
  const camera = eye(v(0, 0, 10), v());

  test("has its own size whatever its entity's scale, and a second record that is in no cluster", () => {
    const { world, frame } = lightRig();
    world.spawn(Transform3({ scale: { x: -5, y: 7 } }), AreaLight({ width: 2, height: 3, intensity: 4 }));
    const [{ draw }] = frame(camera);
    const [lamp, shape] = draw.uniform('lamps');
    expect(lamp.color).toEqual([24, 24, 24]);
    expect([shape.position, shape.color].map((side) => side.map(Math.abs))).toEqual([
      [1, 0, 0],
      [0, 1.5, 0],
    ]);
    expect(draw.uniform('lampMasks')[32].slice(0, 3)).toEqual([1, 1, 1]);
  });

  test('counts as two lamps', () => {
    const { world, frame, lights, codes } = lightRig();
    for (let nth = 0; nth < 128; nth++) world.spawn(at(0, 0, 0), AreaLight);
    frame(camera);
    expect([lights.stats.lamps, codes()]).toEqual([128, []]);
    world.spawn(at(0, 0, 0), PointLight({ intensity: 1000 }));
    frame(camera);
    expect([lights.stats.lamps, codes()]).toEqual([128, ['lights-lamp-limit']]);
  });

  test('is dark with no area, and is left out with no plane', () => {
    const { world, frame, lights, codes } = lightRig();
    world.spawn(Transform3, AreaLight({ width: 0 }));
    frame(camera);
    expect([lights.stats.lamps, codes()]).toEqual([0, []]);
    world.spawn(Transform3({ scale: { x: 0 } }), AreaLight);
    frame(camera);
    expect([lights.stats.lamps, codes()]).toEqual([0, ['light-invalid']]);
  });
});
