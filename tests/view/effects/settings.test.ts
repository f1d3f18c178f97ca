import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Camera3, Mesh, Transform3 } from '../../../src/index.ts';
import { EFFECT_GATES } from '../../../src/tools/cook/effect-gates.ts';
import { gatesUsed } from '../../../src/tools/cook/index.ts';
import * as view from '../../../src/view.ts';
import { effectOf } from '../../../src/view/effects/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { rig } from './rig.ts';

/** An effect that notes what it is asked to draw with. */
function spy(options = {}, more = {}) {
  const seen = [];
  const steps = { initial: { low: 1, medium: 2, high: 3, ultra: 4 }, range: [1, 9], whole: true };
  const create = ({ settings }) => ({ beforeScene: ({ width }) => void seen.push([settings.steps, width]) });
  return { seen, effect: effectOf({ name: 'spy', settings: { steps }, create, ...more }, options) };
}

async function shown(definition, without) {
  const device = createNullDevice({ canvas: { width: 100, height: 50 }, without });
  const game = await rig(device, definition);
  game.world.spawn(Transform3({ z: 5 }), Camera3);
  game.world.spawn(Transform3, Mesh);
  return { ...game, device, graphics: game.frame.graphics };
}

describe('quality', () => {
  test('sets what the game leaves out, at the start and in play', async () => {
    const { seen, effect } = spy();
    const { draw, graphics } = await shown({ quality: 'low', shadows: { lamps: 2 }, effects: [effect] });
    draw();
    expect(graphics).toMatchObject({ anisotropicFiltering: 2, shadows: { size: 512, cascades: 2 } });
    graphics.shadows.size = 256;
    graphics.quality = 'ultra';
    draw();
    effect.steps = 7;
    draw();
    expect(seen).toEqual([
      [1, 70],
      [4, 100],
      [7, 100],
    ]);
    expect({ ...graphics.shadows }).toMatchObject({ size: 256, cascades: 4, lamps: 2 });
  });

  test("leaves an effect off below its tier, unless it's enabled", async () => {
    const { seen, effect } = spy({}, { from: 'high' });
    const { draw } = await shown({ quality: 'medium', effects: [effect] });
    draw();
    expect(seen).toEqual([]);
    effect.enabled = true;
    draw();
    expect(seen).toEqual([[2, 100]]);
  });

  test('draws the scene at a scale, and the canvas at its own size', async () => {
    const { draw, device } = await shown({ resolutionScale: 0.5 });
    draw();
    const widths = device.frame.passes.map(({ label, colors }) => [label, colors?.[0]?.texture.width]);
    expect(Object.fromEntries(widths)).toMatchObject({ meshes: 50, 'tone map': 100 });
  });
});

test('an effect that the device lacks a capability for is left out, with a note', async () => {
  const { seen, effect } = spy({}, { needs: ['compute'] });
  const { draw, codes } = await shown({ effects: [effect, view.vignette()] }, ['compute']);
  draw();
  expect([seen, codes()]).toEqual([[], ['effect-unsupported']]);
});

test.each([
  [() => spy({ step: 2 }), 'effect-invalid', /"steps"/],
  [() => spy({ steps: 1.5 }), 'effect-invalid', /whole number from 1 to 9/],
  [() => (spy().effect.enabled = 'no'), 'effect-invalid', /true or false/],
  [() => view.vignette({ strength: NaN }), 'effect-invalid', /strength of vignette is NaN/],
  [() => view.view3({ effects: [view.vignette] }), 'view-invalid', /list of effects/],
  [() => view.view3({ quality: 'hihg' }), 'view-invalid', /"high"/],
  [() => view.view3({ resolutionScale: 0 }), 'view-invalid', /0.25 to 2/],
])('refuses the bad setting of %s', (make, code, message) => {
  expect(make).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});

describe('a build', () => {
  test('knows the gates of every export that brings an effect', () => {
    const folder = join(import.meta.dirname, '../../../src/view');
    const names = readdirSync(folder, { recursive: true })
      .filter((path) => path.endsWith('.ts'))
      .flatMap((path) =>
        readFileSync(join(folder, path), 'utf8')
          .split(/^export (?:const|function) /m)
          .slice(1),
      )
      .filter((code) => /(?:return|\*\/) effect(?:Of|Feature)\(/.test(code))
      .map((code) => /\w+/.exec(code)[0]);
    const gatesOf = (name) => {
      const { gates = [], prepass } = (view[name].load ? view[name] : view[name]().feature).definition;
      return [...(prepass ? ['PREPASS'] : []), ...gates];
    };
    expect(EFFECT_GATES).toEqual(Object.fromEntries(names.map((name) => [name, gatesOf(name)])));
  });

  test('keeps those that its code can open', () => {
    const open = (code) => Object.keys(gatesUsed([code])).filter((gate) => gatesUsed([code])[gate]);
    expect(open('vignette()')).toEqual([]);
    expect(open('ambientOcclusion()')).toEqual(['EFFECTS', 'PREPASS', 'WITH_SCREEN']);
  });
});
