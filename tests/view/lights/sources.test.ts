import { expect, test } from 'vitest';
import { childOf, DirectionalLight, PointLight, SpotLight, Transform3 } from '../../../src/index.ts';
import { GENERAL_LIGHTS } from '../../../src/view/lights/index.ts';
import { aimed, at, eye, rig, v } from './rig.ts';

const camera = eye(v(0, 0, 10), v());
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 4));

test('a directional light with no fields is the default sun: bright, high, and casting shadows', () => {
  const [own, given] = [rig(), rig({ defaultSun: true })];
  own.world.spawn(DirectionalLight);
  const [[first], [second]] = [own.frame(camera), given.frame(camera)];
  expect(first.draw.uniform('lighting')).toEqual(second.draw.uniform('lighting'));
  expect(own.lights.sun.color).toEqual(v(3, 3, 3));
  expect(own.lights.sun.direction.y).toBeGreaterThan(0.7);
  expect(first.drawn).not.toEqual([]);
});

test('a dark directional light keeps the default sun away', () => {
  const { world, lights, frame } = rig({ defaultSun: true });
  world.spawn(DirectionalLight({ intensity: 0 }));
  const [{ draw, drawn }] = frame(camera);
  expect([lights.sun, drawn]).toEqual([undefined, []]);
  expect(draw.uniform('lighting')).toMatchObject({ sunColor: [0, 0, 0], toSun: [0, 1, 0], words: 0 });
});

test('the sun is the brightest directional light that casts shadows, and the others fill', () => {
  const { world, own, lights, frame } = rig();
  world.spawn(aimed(v(), v(1, 0, 0)), DirectionalLight({ intensity: 9, castShadows: false }));
  world.spawn(aimed(v(), v(0, 0, 1)), DirectionalLight({ intensity: 1 }));
  own.spawn(aimed(v(), v(0, -1, 0)), DirectionalLight({ intensity: 2, color: '#ff8000' }));
  const [{ draw }] = frame(camera);
  expect(Object.values(lights.sun.direction)).toEqual(near([0, 1, 0]));
  expect(draw.uniform('lighting').sunColor).toEqual(near([2, 0.43172, 0]));
  expect(draw.uniform('lamps').slice(0, 2)).toMatchObject([
    { position: near([0, 0, -1]), color: [1, 1, 1], falloff: -1 },
    { position: near([-1, 0, 0]), color: [9, 9, 9], falloff: -1 },
  ]);
});

test('a lamp follows its parent between ticks, and scale changes neither its range nor its cone', () => {
  const { world, places, frame } = rig();
  const parent = world.spawn(Transform3({ scale: v(2, 2, 2) }));
  world.spawn(at(0, 1, 0), childOf(parent), SpotLight({ range: 4, innerAngle: 0, outerAngle: Math.PI / 3 }));
  frame(camera);
  places.keep();
  world.add(parent, Transform3({ x: 4, scale: v(2, 2, 2) }));
  places.lag = 0.25;
  expect(frame(camera)[0].draw.uniform('lamps')[0]).toMatchObject({
    position: near([3, 2, -10]),
    falloff: 1 / 16,
    cone: near([0, 0, 2, -1]),
  });
});

test('lights that are dark, inactive or gone shine no more', () => {
  const { world, lights, frame } = rig();
  const [dark, inactive, gone] = [0, 1, 2, 3].map((x) => world.spawn(at(x, 0, 0), PointLight));
  frame(camera);
  expect(lights.stats.lamps).toBe(4);
  world.add(dark, PointLight({ color: '#000' }));
  world.setActive(inactive, false);
  world.despawn(gone);
  expect(frame(camera)[0].draw.uniform('lamps')[0].position).toEqual([3, 0, -10]);
  expect(lights.stats.lamps).toBe(1);
});

test('a light comes back when it is active again, takes a new parent, and hands its slot to another kind', () => {
  const { world, frame, lights } = rig();
  const parent = world.spawn(at(2, 0, 0));
  const lamp = world.spawn(PointLight({ intensity: 7 }));
  const shown = () => {
    const [{ draw }] = frame(camera);
    return draw.uniform('lamps').slice(0, lights.stats.lamps);
  };
  shown();
  world.setActive(lamp, false);
  expect(shown()).toEqual([]);
  world.setActive(lamp, true);
  expect(shown()).toMatchObject([{ color: [7, 7, 7], position: [0, 0, -10] }]);
  world.add(lamp, childOf(parent));
  expect(shown()).toMatchObject([{ position: [2, 0, -10] }]);
  world.despawn(lamp);
  world.spawn(SpotLight({ range: 2 }));
  expect(shown()).toMatchObject([{ color: [1, 1, 1], position: [0, 0, -10], falloff: 0.25 }]);
});

test('a directional light leaves the sky when it gains a pose', () => {
  const { world, frame, lights } = rig();
  const sun = world.spawn(DirectionalLight);
  frame();
  world.add(sun, Transform3);
  frame();
  expect(lights.sun.direction).toEqual(v(0, 0, 1));
});

test.each([
  ['a spot with no size', [Transform3({ scale: v() }), SpotLight]],
  ['a sun with no size', [Transform3({ scale: v() }), DirectionalLight]],
  ['a lamp too bright for a shader', [PointLight({ intensity: 1e40 })]],
])('%s is left out, with one warning', (_, parts) => {
  const { world, lights, frame, codes } = rig();
  world.spawn(...parts);
  world.spawn(Transform3({ scale: v() }), PointLight);
  frame(camera);
  frame(camera);
  expect([lights.stats.lamps, lights.sun, codes()]).toEqual([1, undefined, ['light-invalid']]);
});

test("a spot's angle in degrees is warned of", () => {
  const { world, frame, codes } = rig();
  world.spawn(Transform3, SpotLight({ outerAngle: 30 }));
  frame(camera);
  expect(codes()).toEqual(['light-angle']);
});

test('directional lights past the eighth are dropped, the dimmest first', () => {
  const { world, frame, codes } = rig();
  for (let intensity = 1; intensity <= 10; intensity++) world.spawn(DirectionalLight({ intensity }));
  const fills = frame(camera)[0].draw.uniform('lamps').slice(0, 8);
  expect(fills.map(({ color }) => color[0])).toEqual([9, 8, 7, 6, 5, 4, 3, 0]);
  expect(codes()).toEqual(['lights-directional-limit']);
});

test('constants hold only what the scene has used, and stay one object until it needs more', () => {
  const { world, lights, frame } = rig();
  const sun = world.spawn(DirectionalLight({ castShadows: false }));
  frame();
  expect(lights.constants).toEqual({
    LAMPS: false,
    SUN_SHADOWS: false,
    CASCADED: false,
    LAMP_SHADOWS: false,
  });
  // One that is off for now will be switched on.
  const lamp = world.spawn(PointLight({ intensity: 0 }));
  frame();
  const withLamps = lights.constants;
  expect(withLamps).toEqual({ LAMPS: true, SUN_SHADOWS: false, CASCADED: false, LAMP_SHADOWS: false });
  world.despawn(lamp);
  frame();
  expect(lights.constants).toBe(withLamps);
  const spot = world.spawn(SpotLight({ castShadows: true }));
  world.add(sun, DirectionalLight);
  frame();
  expect(lights.constants).toEqual(GENERAL_LIGHTS);
  world.despawn(spot);
  lights.refit();
  frame();
  expect(lights.constants).toEqual({ LAMPS: false, SUN_SHADOWS: true, CASCADED: true, LAMP_SHADOWS: false });
});

test('settings that switch shadows off also take them out of the shader', () => {
  const { world, lights, frame } = rig({ defaultSun: true, shadows: { cascades: 0, lamps: 0 } });
  world.spawn(PointLight({ castShadows: true }));
  expect(frame(camera)[0].drawn).toEqual([]);
  expect(lights.constants).toEqual({ LAMPS: true, SUN_SHADOWS: false, CASCADED: false, LAMP_SHADOWS: false });
});

test('a setting out of range gets one warning and the nearest value', () => {
  const shadows = { size: 1e6, cascades: NaN, distance: -1 };
  const { frame, codes } = rig({ defaultSun: true, shadows, limits: { textureSize: 1024 } });
  frame(camera);
  expect(frame(camera)[0].draw.uniform('sunShadow').size).toBe(1024);
  expect(codes()).toEqual(Array(3).fill('shadow-setting-invalid'));
});
