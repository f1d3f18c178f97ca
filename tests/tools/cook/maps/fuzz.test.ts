import { expect, test } from 'vitest';
import { TickwrightError } from '../../../../src/core/errors/index.ts';
import { Random } from '../../../../src/core/math/index.ts';
import { MAP_IMPORTERS } from '../../../../src/tools/cook/maps/importers.ts';
import { RICH_JSON, RICH_LDTK, RICH_XML } from './fixtures.ts';

const ODD_JSON = [
  'null',
  '-1',
  '0',
  '0.5',
  '1e30',
  '4294967295',
  '""',
  '"__proto__"',
  '[]',
  '{}',
  '[[]]',
  '[null]',
  'true',
];
const ODD_XML = [
  '""',
  '"-1"',
  '"0"',
  '"0.5"',
  '"1e30"',
  '"4294967295"',
  '"NaN"',
  '"class"',
  '"list"',
  '"group"',
];
const WORLD = { maps: [{ fileName: 'b.tmx', x: 1, y: 2 }], patterns: [{ regexp: '(1)(2)', offsetX: 3 }] };

function jobOf(path, text, emitted) {
  return {
    path,
    bytes: Buffer.from(text),
    settings: { anchor: 'center', colliders: [] },
    resolve: (reference) => reference,
    read: () => Buffer.from(RICH_XML),
    list: () => [],
    assetAt: () => 'asset',
    sourceOf: () => undefined,
    assetsOf: () => ['water', 'door'],
    emit: (_, data) => String(emitted.push(data)),
    report() {},
    warn() {},
  };
}

test.each([
  ['.tmx', RICH_XML, /"[^"]*"/g, ODD_XML],
  ['.tmj', JSON.stringify(RICH_JSON), /(?<=[:,[])(?:"[^"]*"(?!:)|[\d.]+|\[[^[\]]*\]|\{[^{}]*\})/g, ODD_JSON],
  ['.world', JSON.stringify(WORLD), /(?<=:)(?:"[^"]*"|\d+)/g, ODD_JSON],
  ['.ldtk', JSON.stringify(RICH_LDTK), /(?<=[:,[])(?:"[^"]*"(?!:)|[\d.]+|\[[^[\]]*\])/g, ODD_JSON],
])('a damaged %s file cooks or is refused', async (extension, sound, values, odd) => {
  const importer = MAP_IMPORTERS.find(({ extensions }) => extensions.includes(extension));
  const random = new Random(7);
  const spots = [...sound.matchAll(values)];
  const outcomes = new Set();
  for (let round = 0; round < 120; round++) {
    const { index, 0: value } = random.pick(spots);
    const rest = round % 10 === 0 ? '' : random.pick(odd) + sound.slice(index + value.length);
    const emitted = [];
    try {
      await importer.cook(jobOf(`a${extension}`, sound.slice(0, index) + rest, emitted));
      // NaN and infinities would be written as null.
      expect(emitted[0]).not.toMatch(/"(?:x|y|width|height|rotation)":null/);
      outcomes.add('cooked');
    } catch (error) {
      if (!(error instanceof TickwrightError)) throw error;
      outcomes.add('refused');
    }
  }
  expect(outcomes.size).toBe(2);
});
