import { describe, expect, test } from 'vitest';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { DEFAULT_POST, shaderPass } from '../../../src/view/post/index.ts';
import { compilePasses } from './passes.ts';
import { passHandle, postRig } from './rig.ts';

const PASSES = await compilePasses();
const [same, facts, tint] = ['same', 'facts', 'tint'].map(passHandle);

async function rig(options) {
  const canvas = { width: 64, height: 32 };
  const device = createNullDevice({ canvas, ...options });
  const shaders = { ...PASSES };
  const made = await postRig(device, shaders);
  function passesOf(...given) {
    made.frame(...given);
    return device.frame.passes.map(({ label }) => label);
  }
  const codes = () => made.warnings.map(({ fields }) => fields.code);
  return { ...made, device, canvas, shaders, passesOf, codes };
}

test('by default it is one pass, and a later frame makes and uploads nothing', async () => {
  const { device, passesOf } = await rig();
  expect(passesOf({})).toEqual(['scene', 'tone map']);
  const objects = [...device.objects];
  passesOf({});
  expect(device.frame.uploads).toEqual([]);
  expect([...device.objects].filter((object) => !objects.includes(object))).toEqual([]);
});

test("games' passes stand round bloom and the tone map, and a debug view skips them all", async () => {
  const { passesOf } = await rig();
  const settings = { bloom: 0.3, passes: [{ afterToneMap: shaderPass(tint) }, shaderPass(same)] };
  const bloom = ['bloom pick', 'bloom shrink', 'bloom grow'];
  expect(passesOf(settings)).toEqual(['scene', 'same', ...bloom, 'tone map', 'tint', 'compose']);
  expect(passesOf(settings, { raw: true })).toEqual(['scene', 'tone map']);
});

test('depth is made only for a pass that reads it', async () => {
  const { passesOf } = await rig();
  expect(passesOf({ passes: [shaderPass(same)] })).not.toContain('depth');
  expect(passesOf({ passes: [shaderPass(facts)] })).toContain('depth');
});

test('it blends only where something beneath can show', async () => {
  const { device, frame } = await rig();
  function blends(options) {
    frame({}, options);
    return !!device.frame.draws[0].pipeline.descriptor.blend;
  }
  expect(blends({})).toBe(true);
  expect(blends({ lens: { background: { r: 0, g: 0, b: 0, a: 1 } } })).toBe(false);
  expect(blends({ more: { pictureOf: {} } })).toBe(false);
});

test.each([[[]], [['floatTargets']]])(
  'without %j, frames need no pipeline that warming left out',
  async (without) => {
    const { device, post, frame } = await rig({ without });
    const settings = {
      toneMap: 'agx',
      bloom: 1,
      passes: [shaderPass(tint), { afterToneMap: shaderPass(tint) }],
    };
    post.warm({ ...DEFAULT_POST, ...settings });
    const { pipelines } = device.live;
    for (let idle = 0; idle < 10; idle++) post.endFrame();
    frame(settings);
    frame(settings, { more: { pictureOf: {} } });
    expect(device.live.pipelines).toBe(pipelines);
  },
);

test('resizing and reloading a pass leave nothing behind', async () => {
  const { device, canvas, shaders, post, frame, destroy } = await rig();
  const settings = { bloom: 1, passes: [shaderPass(tint)] };
  const settle = () => {
    for (let count = 0; count < 8; count++) frame(settings);
    return { ...device.live };
  };
  const before = settle();
  for (canvas.width = 1; canvas.width < 64; canvas.width++) {
    shaders.tint = structuredClone(PASSES.tint);
    post.noteAsset(tint);
    frame(settings);
  }
  expect(settle()).toEqual(before);
  destroy();
  expect(Object.values(device.live).filter(Boolean)).toEqual([]);
});

describe('a pass file', () => {
  test('gets its parameters by name, as they are each frame', async () => {
    const { device, frame } = await rig();
    const params = { gain: 2, color: '#f00', lift: { y: 0.5 } };
    const settings = { passes: [shaderPass(tint, params), shaderPass(tint, { gain: 7 })] };
    frame(settings);
    params.gain = 3;
    frame(settings);
    expect(device.frame.draws.slice(0, 2).map((draw) => draw.uniform('passParams'))).toEqual([
      { gain: 3, color: [1, 0, 0], lift: [0, 0.5] },
      { gain: 7, color: [0, 0, 0], lift: [0, 0] },
    ]);
  });

  test.each([
    [{ gian: 1 }, 'param-unknown', '"gain"'],
    [{ gain: NaN }, 'param-invalid', '"gain" of the pass "tint"'],
    [{ color: 1 }, 'param-invalid', '"color" of the pass "tint"'],
    [{ color: { r: 1 } }, 'param-invalid', '"color" of the pass "tint"'],
    [{ color: 'red' }, 'pass-failed', '"tint" is left out: "red" is not a colour'],
  ])('given %j warns once of %s', async (params, code, words) => {
    const { passesOf, warnings, codes } = await rig();
    const settings = { passes: [shaderPass(tint, params)] };
    for (const _ of [1, 2]) expect(passesOf(settings)).toContain('tone map');
    expect(codes()).toEqual([code]);
    expect(warnings[0].message).toContain(words);
  });

  test("that isn't loaded is left out", async () => {
    const { passesOf, codes } = await rig();
    expect(passesOf({ passes: [shaderPass(passHandle('later'))] })).toEqual(['scene', 'tone map']);
    expect(codes()).toEqual(['pass-not-loaded']);
  });
});

describe('a pass function', () => {
  test('can draw over the scene', async () => {
    const { passesOf } = await rig();
    const lines = ({ graph, color, depth }) =>
      graph.addPass({ name: 'lines', colors: [{ target: color }], depth: { target: depth() }, draw() {} });
    expect(passesOf({ passes: [lines] })).toEqual(['scene', 'depth', 'lines', 'tone map']);
  });

  test.each([
    ['throws', () => JSON.parse('')],
    ['gives an empty target', ({ graph, color }) => graph.create({ ...color })],
    ['gives the depth', ({ depth }) => depth()],
    ['gives a number', () => 1],
  ])('that %s is left out', async (_name, pass) => {
    const { passesOf, codes } = await rig();
    expect(passesOf({ passes: [pass] })).toEqual(['scene', 'tone map']);
    expect(codes()).toEqual(['pass-failed']);
  });
});

test.each([{ exposure: NaN }, { exposure: -1 }, { bloom: Infinity }, { toneMap: 'AgX' }])(
  'the setting %o gives way to its default, with one warning',
  async (settings) => {
    const { device, frame, codes } = await rig();
    for (const _ of [1, 2]) frame(settings);
    const [draw] = device.frame.draws;
    expect(draw.uniform('display')).toMatchObject({ exposure: 1, bloom: 0 });
    expect(draw.pipeline.descriptor.constants).toEqual({ TONE_MAP: 1, BLOOM: false, SCALED: false });
    expect(codes()).toEqual(['post-setting-invalid']);
  },
);
