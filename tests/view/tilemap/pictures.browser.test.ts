import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { cookFile } from '../../../src/tools/cook/index.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden, readPng } from '../../support/golden.ts';

const FIXTURES = join(import.meta.dirname, '../../fixtures/maps');
const browser = useBrowser();
let call;

beforeAll(async () => {
  const [maps, images] = [{}, {}];
  for (const file of ['all.world', 'repeats.tmx', 'sorted.world']) {
    const { entry, json } = await cookFile(join(FIXTURES, file));
    maps[file.split('.')[0]] = JSON.stringify(json(entry.data));
    for (const name of entry.needs) images[name] = await readPng(join(FIXTURES, `${name}.png`));
  }
  ({ call } = await browser.open('tests/view/tilemap/page.ts'));
  await call('addContent', maps, images);
}, 60_000);

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
const CAMERAS = [
  ...[0.1, 0.25, 0.5, 1, 1.5, 3].map((zoom) => ({ x: 0.5, y: 0.5, zoom })),
  ...fc.sample(
    fc.record({
      x: between(-20, 20),
      y: between(-20, 20),
      zoom: between(0.2, 3),
      rotation: fc.constantFrom(0, 0, 0.3),
    }),
    { seed: 1, numRuns: 14 },
  ),
];

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend));

  test('every grid, order, flip, turn and kind of layer is drawn as the editor has it', async () => {
    const picture = await call('drawAll', {});
    expect(picture.warnings).toEqual([]);
    await expectGolden('maps-all', picture);
  });

  test('a lost device gets its maps back, and tiles animate by the ticks', async () => {
    await expectGolden('maps-animated', await call('drawAll', { ticks: 6, loses: true }));
  });

  test('images repeat, with parallax, among sprites', async () => {
    await expectGolden('maps-repeats', await call('drawRepeats'));
  });

  test('figures stand behind and before the tiles of y-sorted layers', async () => {
    await expectGolden('maps-sorted', await call('drawSorted'));
  });

  test('no gap opens between the rows of a y-sorted layer', async () => {
    expect(await call('findSeams', false, CAMERAS.slice(4, 9), true)).toEqual([]);
  });

  test.each([false, true])(
    'a fractional camera position or zoom opens no gap, and bleeds no neighbour in (pixel art: %s)',
    async (pixelArt) => expect(await call('findSeams', pixelArt, CAMERAS)).toEqual([]),
  );
});
