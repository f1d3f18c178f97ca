import { describe, expect, test, vi } from 'vitest';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { FrameGraph } from '../../../src/view/graph/index.ts';

const BLACK = [0, 0, 0, 1];

function rig(options) {
  const device = createNullDevice({ canvas: { width: 8, height: 8 }, ...options });
  const graph = new FrameGraph(device);
  const create = (more) => graph.create({ format: 'rgba8unorm-srgb', width: 8, height: 8, ...more });
  const canvas = () => graph.adopt(device.canvasTexture());
  const add = (name, target, reads = [], more = {}) =>
    graph.addPass({ name, reads, colors: [{ target, ...more }], draw() {} });
  /** Gives the frame's passes by name. */
  function frame() {
    graph.run();
    graph.endFrame();
    device.present();
    return Object.fromEntries(device.frame.passes.map((pass) => [pass.label, pass]));
  }
  return { device, graph, create, canvas, add, frame };
}

const withCode = (code) => expect.objectContaining({ code });

describe('passes', () => {
  test('run in order, less those whose results nothing needs', () => {
    const { device, create, canvas, add, frame } = rig();
    const [scene, unread, feeder] = [create(), create(), create()];
    add('overwritten', scene);
    add('scene', scene, [], { clear: BLACK });
    add('feeder', feeder);
    add('unread', unread, [feeder]);
    add('more', scene);
    add('show', canvas(), [scene]);
    add('too late', scene);
    expect(Object.keys(frame())).toEqual(['scene', 'more', 'show']);
    expect(device.live.textures).toBe(1);
  });

  test('that fill different layers of a target are all kept', () => {
    const { create, canvas, add, frame } = rig();
    const layers = create({ dimension: '2d-array', layers: 2 });
    add('first', layers, [], { layer: 0, clear: BLACK });
    add('second', layers, [], { layer: 1, clear: BLACK });
    add('show', canvas(), [layers]);
    expect(Object.keys(frame())).toEqual(['first', 'second', 'show']);
  });

  test('discard the samples and depth that no later pass needs', () => {
    const { graph, create, canvas, add, frame } = rig();
    const [samples, resolved] = [create({ sampleCount: 4 }), create()];
    const depth = { target: create({ format: 'depth32float', sampleCount: 4 }) };
    graph.addPass({ name: 'opaque', colors: [{ target: samples }], depth, draw() {} });
    graph.addPass({ name: 'glass', colors: [{ target: samples, resolve: resolved }], depth, draw() {} });
    add('over', resolved);
    add('show', canvas(), [resolved]);
    const { opaque, glass, over, show } = frame();
    expect([opaque.colors[0], opaque.depth]).toMatchObject([
      { discard: false, clear: [0, 0, 0, 0] },
      { discard: false, clear: 0 },
    ]);
    const last = { discard: true, clear: undefined };
    expect([glass.colors[0], glass.depth]).toMatchObject([last, last]);
    expect(over.colors[0]).toMatchObject({ texture: glass.colors[0].resolve, clear: undefined });
    expect(show.colors[0]).toMatchObject({ discard: false, clear: undefined });
  });

  test('that throw leave the device and the graph ready for the next frame', () => {
    const { device, graph, create, canvas, add, frame } = rig();
    for (let round = 0; round < 3; round++) {
      const depth = { target: create({ format: 'depth32float' }) };
      graph.addPass({ name: 'bad', colors: [{ target: canvas() }], depth, draw: () => JSON.parse('') });
      expect(() => graph.run()).toThrow(SyntaxError);
    }
    expect(device.live.textures).toBe(1);
    device.present();
    add('good', canvas());
    expect(Object.keys(frame())).toEqual(['good']);
  });
});

describe('transient targets', () => {
  function chain({ create, canvas, add, frame }, size = 8) {
    let last = [];
    for (let link = 0; link < 6; link++) {
      const next = create({ width: size });
      add(`link ${link}`, next, last);
      last = [next];
    }
    add('show', canvas(), last);
    return Object.values(frame()).map(({ colors }) => colors[0].texture);
  }

  test('share textures within a frame, and get the same ones in the next', () => {
    const setup = rig();
    const first = chain(setup);
    expect(setup.device.live.textures).toBe(2);
    expect(chain(setup).every((texture, index) => texture === first[index])).toBe(true);
  });

  test('pile up little while a window is resized, and are freed once idle', () => {
    const setup = rig();
    for (let size = 1; size < 100; size++) chain(setup, size);
    expect(setup.device.live.textures).toBeLessThanOrEqual(8);
    for (let idle = 0; idle < 4; idle++) setup.frame();
    expect(setup.device.live.textures).toBe(0);
    chain(setup);
    setup.graph.destroy();
    expect(setup.device.live.textures).toBe(0);
  });
});

test('mistakes are refused when the pass is added', () => {
  const { graph, create, canvas, add, frame } = rig();
  const stale = canvas();
  frame();
  const samples = create({ sampleCount: 4 });
  add('samples', samples);
  const mistakes = {
    'not of this run': () => add('bad', stale),
    'no earlier pass': () => add('bad', canvas(), [create()]),
    'that it draws into': () => add('bad', canvas(), [canvas()]),
    multisampled: () => add('bad', canvas(), [samples]),
    'into nothing': () => graph.addPass({ name: 'bad', draw() {} }),
  };
  for (const [words, mistake] of Object.entries(mistakes)) {
    expect(mistake).toThrow(withCode('graph-pass'));
    expect(mistake).toThrow(words);
  }
  expect(() => samples.texture).toThrow(withCode('graph-target'));
});

test.each([
  [true, [], 0],
  [true, ['timestamps'], undefined],
  [false, [], undefined],
])('timed is %s, without %j: the passes are listed with the time %s', async (timed, without, ms) => {
  const { graph, canvas, add, frame } = rig({ without });
  graph.timed = timed;
  for (let count = 0; count < 4; count++) {
    add('twice', canvas());
    add('twice', canvas());
    frame();
    await vi.dynamicImportSettled();
  }
  expect(graph.timings).toEqual([
    { name: 'twice', ms },
    { name: 'twice', ms },
  ]);
});
