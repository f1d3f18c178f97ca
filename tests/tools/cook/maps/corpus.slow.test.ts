import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import { describe, expect, test } from 'vitest';
import { CORPUS } from '../../../support/projects.ts';
import { cookedAt, gridOf } from './fixtures.ts';

const files = CORPUS ? readdirSync(CORPUS, { recursive: true }) : [];
const maps = files.filter((file) => /\.(?:tmx|tmj|world|ldtk)$|title\.json$/.test(file));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const placed = (gids) => [...gids].filter((gid) => gid & 0x0fffffff).length;

function countBase64(text, compression) {
  const bytes = Buffer.from(text, 'base64');
  const raw = compression === 'zstd' ? decompress(bytes) : compression ? unzipSync(bytes) : bytes;
  return placed(new Uint32Array(new Uint8Array(raw).buffer));
}

function countXml(text) {
  return sum(
    [...text.matchAll(/<data([^>/]*)>([^]*?)<\/data>/g)].map(([, attributes, body]) => {
      if (!attributes.includes('encoding')) return placed(body.match(/(?<=gid=")\d+/g) ?? []);
      const blocks = body.split(/<[^>]*>/).filter((block) => block.trim());
      if (attributes.includes('csv')) return placed(blocks.join().split(','));
      return sum(blocks.map((block) => countBase64(block, /compression="(\w+)"/.exec(attributes)?.[1])));
    }),
  );
}

function countJson({ data = [], compression, layers = [], chunks = [] }) {
  const own = typeof data === 'string' ? countBase64(data, compression) : placed(data);
  return own + sum([...layers, ...chunks.map((chunk) => ({ ...chunk, compression }))].map(countJson));
}

/** The tiles in each level, by a reading that shares nothing with the importers. */
function countTiles(file) {
  const text = readFileSync(file, 'utf8');
  if (file.endsWith('.tmx')) return [countXml(text)];
  const json = JSON.parse(text);
  if (json.maps) return json.maps.flatMap(({ fileName }) => countTiles(join(dirname(file), fileName)));
  if (json.layers) return [countJson(json)];
  if (json.layerInstances)
    return [sum(json.layerInstances.map((layer) => layer.gridTiles.length + layer.autoLayerTiles.length))];
  return [json, ...json.worlds]
    .flatMap((world) => world.levels)
    .flatMap(({ externalRelPath, layerInstances }) =>
      externalRelPath
        ? countTiles(join(dirname(file), externalRelPath))
        : sum(layerInstances.map((layer) => layer.gridTiles.length + layer.autoLayerTiles.length)),
    );
}

describe.skipIf(!CORPUS)('the corpus', () => {
  test('has maps', () => expect(maps.length).toBeGreaterThan(50));

  test.each(maps)('%s cooks, with as many levels and tiles as it has', async (map) => {
    const file = join(CORPUS, map);
    const { facts, data, warnings } = await cookedAt(file);
    const expected = countTiles(file);
    const decoded = data.levels.map((level) => {
      let count = 0;
      for (const [index, layer] of level.layers.entries())
        if (layer.kind === 'tiles') gridOf(data, level, index).eachTile(() => count++);
      return count;
    });
    expect(facts).toMatchObject({ levels: expected.length, tiles: sum(expected) });
    expect(decoded).toEqual(expected);
    expect(warnings).toEqual([]);

    const twin = file.replace(/\.tmj$/, '.tmx');
    if (twin !== file && existsSync(twin)) expect(data).toEqual((await cookedAt(twin)).data);
  });
});
