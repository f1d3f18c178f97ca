import { beforeAll, describe, expect, test } from 'vitest';
import { compileMaterial } from '../../../src/tools/shaders/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';
import { arm, forPage } from './models.ts';

const browser = useBrowser();
const CAPABILITIES = [
  'compute',
  'storage',
  'clipControl',
  'floatTargets',
  'anisotropy',
  'multiDraw',
  'timestamps',
];
const SHIFT = `import tickwright::Vertex;
fn vertex(given: Vertex) -> Vertex { var moved = given; moved.position.y += 2.0; return moved; }`;
let call;
let given;

beforeAll(async () => {
  given = {
    arm: forPage(await arm()),
    shift: await compileMaterial({ file: 'shift.material.wesl', text: SHIFT }),
  };
  ({ call } = await browser.open('tests/view/meshes/scenes.ts'));
});

const toByte = (light) => 255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
const near = (values, within) =>
  values.map((value) => expect.toSatisfy((found) => Math.abs(found - value) < within));
const direction = (...parts) =>
  near(
    parts.map((part) => part / Math.hypot(...parts)),
    0.02,
  );
const light = (...channels) => near(channels.map(toByte), 1.6);

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend, {}, given));

  test('draws shapes, skins, morphs, fades, shadows and a weapon that the ground would hide', async () => {
    await expectGolden('meshes-yard', await call('yard'));
  });

  test('draws the same a million kilometres from the origin', async () => {
    // The shadows' texels lie otherwise there, which shades their edges a little differently.
    await expectGolden('meshes-yard', await call('yard', 1e9), { threshold: 0.1 });
  });

  test('keeps winding and normals right under negative, uneven and zero scales, skins and morphs', async () => {
    expect(await call('normals')).toEqual({
      plain: direction(1, 0, 1),
      squashed: direction(1, 0, 4),
      flattened: direction(0, 0, 1),
      mirrored: direction(-1, 0, 1),
      facingAway: null,
      back: direction(1, 0, 1),
      mirroredBack: direction(-1, 0, 1),
      blendedBack: direction(-1, 0, 1),
      morphed: direction(1, 0, 1),
      skinned: direction(-1, 0, 1),
    });
  });

  test("blends in order and in linear light, and shows a camera's picture upright", async () => {
    expect(await call('blends')).toEqual({
      stack: light(0.5, 0.25, 0.125),
      shell: light(0.75, 0.75, 0.75),
      faded: light(0.5, 0.5, 0.5),
      added: light(0.5, 0.5, 0),
      top: light(0, 1, 0),
      bottom: light(0, 0, 1),
    });
  });

  test('an unlit screen shows a mesh as the camera that looks at both does', async () => {
    const [direct, shown] = await call('screen');
    expect(direct[0]).toBeGreaterThan(direct[2] + 50);
    expect(shown).toEqual(direct);
  });

  test('picks what the picture shows, and says where', async () => {
    const found = await call('picks');
    expect(Object.fromEntries(Object.entries(found).map(([where, { name }]) => [where, name]))).toEqual({
      middleOfBall: 'ball',
      besideBall: null,
      solidOfMask: 'mask',
      holeOfMask: null,
      whereShiftedWas: null,
      whereShiftedIs: 'shifted',
      wall: 'wall',
      weaponBehindWall: 'weapon',
      glass: 'glass',
      holeInGlass: null,
      ghost: null,
      line: 'line',
      nearLine: 'line',
      point: 'point',
      marker: 'marker',
      offCanvas: null,
    });
    for (const [where, { name, isCovered }] of Object.entries(found))
      if (where !== 'nearLine' && where !== 'offCanvas') expect(isCovered, where).toBe(name !== null);
    const { position, distance } = found.middleOfBall;
    expect(Object.values(position)).toEqual(near([-2.5 + 1 / 48, 1 - 1 / 48, 0.5], 0.005));
    expect(distance).toBeCloseTo(Math.hypot(position.x, position.y, 5 - position.z), 4);
  });

  test('finds the point on a floor that reaches behind the eye', async () => {
    expect(Object.values(await call('pickFloor'))).toEqual(near([0, 0, 0], 0.005));
  });

  test('draws the debug views', async () => {
    await expectGolden('meshes-debug', await call('debugViews'));
  });

  test('compiles every feature, for every purpose', async () => {
    const { descriptors, warnings } = await call('compileEverything');
    const valuesOf = (name) => new Set(descriptors.map((descriptor) => descriptor[name]));
    expect(valuesOf('label').size).toBe(5);
    for (const name of ['MASKED', 'UNLIT', 'CLEARCOAT', 'SHEEN', 'ADDITIVE', 'LAMPS', 'LAMP_SHADOWS', 'FOG'])
      expect([...valuesOf(name)], name).toEqual(expect.arrayContaining([true, false]));
    expect(valuesOf('ATTRIBUTES').size).toBeGreaterThanOrEqual(4);
    expect(warnings).toEqual([]);
  });

  test('draws the same after its device is lost', async () => {
    await call('rigged');
    const before = await call('again');
    await call('loseDevice');
    browser.takeProblems();
    expect(new Set(before).size).toBeGreaterThan(2);
    expect(await call('again')).toEqual(before);
  });
});

test('WebGL2 draws the same with every capability off', async () => {
  await call('start', 'webgl2', { without: CAPABILITIES, limits: { textureSize: 2048 } }, given);
  // Without float targets, light is rounded to bytes before the tone map as well as after.
  await expectGolden('meshes-yard', await call('yard'), { threshold: 0.02 });
});
