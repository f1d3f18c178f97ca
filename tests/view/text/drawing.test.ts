import { describe, expect, test } from 'vitest';
import { Camera3, Text, Transform2, Transform3 } from '../../../src/index.ts';
import { view3 } from '../../../src/view.ts';
import { Table } from '../../../src/view/render/index.ts';
import { Face } from '../../../src/view/text/face.ts';
import { flatten, isInside } from '../../../src/view/text/outline.ts';
import { cookedFont } from './kit.ts';
import { font } from './rig.ts';
import { idsOf, nullRig } from './support.ts';

const BROWSER = { platform: {} };
const change = (world, entity, kind, values) => Object.assign(world.write(entity, kind), values);
const textDraws = (device) => device.frame.draws.filter(({ pipeline }) => pipeline.label.startsWith('text'));
const quadsOn = (device) => textDraws(device).reduce((sum, { count }) => sum + count / 6, 0);

/** Counts the writes to textures from now on, by label. */
function watchUploads(device) {
  const labels = [];
  const write = device.writeTexture.bind(device);
  device.writeTexture = (texture, ...rest) => (labels.push(texture.label), write(texture, ...rest));
  return (label) => labels.splice(0).filter((one) => one === label).length;
}

describe('Text', () => {
  test('follows its component, in either world, in one draw', async () => {
    const { game, world, frame, device } = await nullRig();
    const label = world.spawn(Transform2, Text({ text: 'a b' }));
    frame.spawn(Transform2, Text({ text: 'c', spans: [{ text: 'd', color: '#f00' }] }));
    const after = (run) => (run(), game.draw(), quadsOn(device));
    expect([after(() => {}), textDraws(device).length]).toEqual([4, 1]);
    expect(after(() => change(world, label, Text, { text: 'x', outlineWidth: 0.1, shadow: '#000' }))).toBe(5);
    expect(after(() => change(world, label, Text, { visible: false }))).toBe(2);
    expect(after(() => change(world, label, Text, { visible: true }))).toBe(5);
    expect(after(() => change(world, label, Transform2, { x: 5000 }))).toBe(2);
    expect(after(() => (world.despawn(label), world.spawn(Transform2)))).toBe(2);
  });

  test('is picked by its box, around its pivot', async () => {
    const { game, world, frame } = await nullRig();
    const entity = world.spawn(Transform2, Text({ text: 'Exit', size: 20, pivot: { x: 0, y: 0 } }));
    game.draw();
    expect([
      frame.pick({ x: 210, y: 140 })?.entity,
      frame.pick({ x: 190, y: 140 }),
      frame.pick({ x: 210, y: 155 }),
    ]).toEqual([entity, undefined, undefined]);
  });

  test('sends nothing again when it only moves', async () => {
    const { game, world, device } = await nullRig();
    const label = world.spawn(Transform2, Text({ text: 'still' }));
    game.draw();
    const uploads = watchUploads(device);
    change(world, label, Transform2, { x: 3 });
    game.draw();
    expect(uploads('text')).toBe(0);
    change(world, label, Text, { text: 'stilt' });
    game.draw();
    expect(uploads('text')).toBe(1);
  });

  test('is drawn in space while it has a Transform3, and only if it is in sight', async () => {
    const { game, world, device } = await nullRig([], { view: view3({}) });
    const labelsOf = () => (game.draw(), textDraws(device).map(({ pipeline }) => pipeline.label));
    world.spawn(Transform3({ z: 5 }), Camera3);
    const sign = world.spawn(Transform3, Text({ text: 'Inn', size: 1 }));
    expect(labelsOf()).toEqual(['text in space']);
    change(world, sign, Transform3, { x: 100 });
    game.step();
    game.step();
    expect(labelsOf()).toEqual([]);
    world.remove(sign, Transform3);
    expect(labelsOf()).not.toContain('text in space');
  });
});

describe('fonts', () => {
  test('a font that arrives late lays text out again', async () => {
    const rig = await nullRig(['interThin'], { late: ['interThin'] });
    const { game, world, device, typesetter } = rig;
    const style = { font: font('interThin') };
    world.spawn(Transform2, Text({ text: 'Late', ...style }));
    game.draw();
    const [early, version] = [typesetter.layout('Late', style), typesetter.version];
    expect([quadsOn(device), early.pending]).toEqual([0, true]);
    const settled = rig.settle();
    rig.arrive('interThin');
    await settled;
    expect(quadsOn(device)).toBe(4);
    expect(typesetter.version).toBeGreaterThan(version);
    expect(typesetter.layout('Late', style)).toMatchObject({ pending: false, height: early.height });
  });

  test('one that fails gives way to the default, with a warning', async () => {
    const rig = await nullRig(['interThin'], { late: ['interThin'] });
    rig.world.spawn(Transform2, Text({ text: 'Late', font: font('interThin') }));
    const settled = rig.settle();
    rig.arrive('interThin', new Error('the server answered 404'));
    await settled;
    expect([quadsOn(rig.device), rig.codes()]).toEqual([4, ['text-unavailable']]);
  });

  test('Latin text fetches no shaper, no tables and no font of another script', async () => {
    const rig = await nullRig(['arabic', 'japanese'], { late: ['arabic', 'japanese'], ...BROWSER });
    const { library, typesetter, requested } = rig;
    const has = () => [library.unicode, library.shaper].map(({ value }) => value !== undefined);
    await typesetter.prepare('Déjà vu — “£5”…\nok');
    expect([requested, has()]).toEqual([[], [false, false]]);
    for (const [text, name, expected] of [
      ['これ', 'japanese', [true, false]],
      ['سلام', 'arabic', [true, true]],
    ]) {
      const prepared = typesetter.prepare(text);
      expect(requested.at(-1)).toBe(name);
      rig.arrive(name);
      await prepared;
      expect([has(), typesetter.layout(text).pending]).toEqual([expected, false]);
    }
  });

  test('an Arabic font brings the shaper while the game loads', async () => {
    const { typesetter } = await nullRig(['arabic'], BROWSER);
    expect(typesetter.layout('سلام 1').pending).toBe(false);
  });

  test('a weight or an italic comes from the family, and is otherwise made up', async () => {
    const { typesetter } = await nullRig(['inter', 'interBold', 'interItalic', 'hebrew']);
    const sourceOf = (text, style) =>
      typesetter.layout(text, { font: font('inter'), ...style }).glyphs[0].source;
    expect(sourceOf('a', { weight: 600 }).facts).toMatchObject({ weight: 700, italic: false });
    expect(sourceOf('a', { italic: true }).facts).toMatchObject({ weight: 400, italic: true });
    expect(sourceOf('a', { font: font('interBold') }).facts.weight).toBe(700);
    expect(typesetter.layout('ש', { weight: 700 }).width).toBeGreaterThan(typesetter.layout('ש').width);
    expect(
      sourceOf('a', { font: font('hebrew'), fallbacks: [font('interItalic')], italic: true }).facts.italic,
    ).toBe(true);
  });
});

describe('the atlas', () => {
  const show = (typesetter, text) => {
    const table = new Table('test');
    typesetter.writeQuads(typesetter.layout(text), table, { x: 0, y: 0 });
    return table.count / 2;
  };

  test('holds only the glyphs that have been shown', async () => {
    const { typesetter } = await nullRig(['japanese']);
    typesetter.layout('あいうえお');
    show(typesetter, 'これこれ');
    expect(typesetter.atlas.cells.map(({ glyph }) => glyph.id)).toEqual(idsOf(typesetter.layout('これ')));
  });

  test('a lost device rebuilds the atlas', async () => {
    const { game, world, device, presenter } = await nullRig();
    world.spawn(Transform2, Text({ text: 'abca' }));
    game.draw();
    device.simulateLoss();
    const fresh = await device.recover();
    const uploads = watchUploads(fresh);
    presenter.setDevice(fresh);
    game.draw();
    expect([uploads('glyphs'), quadsOn(fresh)]).toEqual([3, 4]);
  });

  test('a change of pixel ratio needs no new layout or glyph', async () => {
    const { game, world, device, presenter } = await nullRig();
    world.spawn(Transform2, Text({ text: 'abc' }));
    game.draw();
    const uploads = watchUploads(device);
    presenter.resize(200, 150, 400, 300);
    game.draw();
    expect([uploads('glyphs'), quadsOn(device)]).toEqual([0, 3]);
  });

  test('evicts when it is full, and no frame lacks a glyph', async () => {
    const { game, world, device, typesetter, codes } = await nullRig([], { limits: { textureSize: 1024 } });
    const { atlas } = typesetter;
    const epochs = new Set();
    const label = world.spawn(Transform2, Text);
    world.spawn(Transform2, Text({ text: 'ok' }));
    // Only pictures are quick enough to make by the hundred.
    const { source } = typesetter.layout('a').glyphs[0];
    const image = { left: 0, top: 0, width: 120, height: 120, texelsPerEm: 96, reach: 0, look: 'smooth' };
    source.draw = () => ({ ...image, pixels: new Uint8Array(120 * 120 * 4) });
    for (let code = 0; code < 180; code += 3) {
      change(world, label, Text, {
        text: String.fromCharCode(...[0, 1, 2].map((i) => 33 + ((code + i) % 90))),
      });
      game.draw();
      expect(quadsOn(device)).toBe(5);
      epochs.add(atlas.epoch);
    }
    expect([atlas.size, epochs.size > 2, codes()]).toEqual([1024, true, []]);
    change(world, label, Text, {
      text: String.fromCharCode(...Array.from({ length: 90 }, (_, i) => 33 + i)),
      size: 4,
    });
    for (let i = 0; i < 3; i++) game.draw();
    expect(codes()).toEqual(['text-atlas-full']);
  });

  test.each([
    ['interBold', 'A&kß'],
    ['interThin', 'Rx'],
    ['japanese', 'あホ'],
  ])('a field of %s has its edges, and its corners, where the outline has', async (name, characters) => {
    const { entry, shipped } = await cookedFont(name);
    const face = new Face(entry, shipped);
    for (const character of characters) {
      const { id } = face.glyphOf(character.codePointAt(0));
      const { left, top, width, height, pixels, texelsPerEm } = face.draw(id, false);
      const segments = flatten(face.outline(id), [texelsPerEm, 0, 0, -texelsPerEm, 0, 0]);
      const wrong = { median: 0, of: 0 };
      // Halfway between four texels, where a field is at its worst.
      for (let y = 1; y < height; y++) {
        for (let x = 1; x < width; x++) {
          const at = (y * width + x) * 4;
          const [r, g, b] = [0, 1, 2].map((i) =>
            [0, 4, width * 4, width * 4 + 4].reduce((sum, back) => sum + pixels[at + i - back] / 4, -127.5),
          );
          const inside = isInside(segments, left + x, top + y);
          const median = [r, g, b].sort((p, q) => p - q)[1];
          wrong.median += Number(median > 0 !== inside && Math.abs(median) > 8);
          wrong.of += Number(inside);
        }
      }
      expect(wrong.of).toBeGreaterThan(100);
      expect(wrong.median).toBeLessThanOrEqual(1);
    }
  });
});
