import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readPng } from '../../../support/golden.ts';
import { CORPUS } from '../../../support/projects.ts';
import { cookAt, visible } from './kit.ts';

describe.skipIf(!CORPUS)('the corpus', () => {
  const inAseprite = (name) => join(CORPUS, 'aseprite/asefile', name);

  test.each([
    ['256_color_old_palette_chunk', ['']],
    ['background', ['']],
    ['basic-16x16', ['']],
    ['blend_multiply', ['']],
    ['grayscale', ['']],
    ['indexed', ['_01']],
    ['layers_and_tags', ['_01', '_02', '_03', '_04']],
    ['linked_cels', ['_01', '_02', '_03']],
    ['tilemap', ['']],
    ['transparency', ['_01', '_02']],
  ])('the frames of %s are those that Aseprite exports', async (name, endings) => {
    const { frame } = await cookAt(inAseprite(`${name}.aseprite`));
    for (const [i, ending] of endings.entries()) {
      const expected = visible(await readPng(inAseprite(`${name}${ending}.png`)));
      const actual = visible(frame(i));
      expect([actual.width, actual.height]).toEqual([expected.width, expected.height]);
      expect(actual.data.findIndex((byte, at) => byte !== expected.data[at])).toBe(-1);
    }
  });

  test('every Aseprite and KTX2 file has the size and frames of its header', async () => {
    const files = readdirSync(CORPUS, { recursive: true }).filter((file) =>
      /\.(?:aseprite|ktx2)$/.test(file),
    );
    expect(files.length).toBeGreaterThan(10);
    for (const file of files) {
      const bytes = readFileSync(join(CORPUS, file));
      const [frames, width, height] = file.endsWith('.ktx2')
        ? [1, bytes.readUInt32LE(20), bytes.readUInt32LE(24)]
        : [6, 8, 10].map((at) => bytes.readUInt16LE(at));
      expect((await cookAt(join(CORPUS, file))).facts, file).toMatchObject({ frames, width, height });
    }
  });
});
