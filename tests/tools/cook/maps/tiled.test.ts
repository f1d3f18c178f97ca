import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { tileImage } from '../../../../src/core/formats/index.ts';
import { cookMap, objectLayer, refusalOf, RICH_JSON, RICH_XML, tileLayer, TILESET, tmx } from './fixtures.ts';

const GIDS = Buffer.from(new Uint32Array([1, 0, 7, 2]).buffer);
const packed = (compression, bytes) =>
  tmx(tileLayer(`\n ${bytes.toString('base64')}\n`, `encoding="base64" compression="${compression}"`));

/** A frame of blocks that are stored as they are, or that repeat a zero. */
function zstd(...blocks) {
  const parts = blocks.map((block, at) => {
    const [type, size, body] = typeof block === 'number' ? [1, block, [0]] : [0, block.length, block];
    const header = (size << 3) | (type << 1) | (at === blocks.length - 1 ? 1 : 0);
    return Buffer.from([header, header >> 8, header >> 16, ...body]);
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58]), ...parts]);
}

describe('tile data', () => {
  test.each([
    ['CSV', tmx(tileLayer('\r\n1,0,\r\n7,2\r\n'))],
    ['XML', tmx(tileLayer('<tile gid="1"/><tile/><tile gid="7"/><tile gid="2"/>', ''))],
    ['base64', packed('', GIDS)],
    ['gzip', packed('gzip', gzipSync(GIDS))],
    ['zlib', packed('zlib', deflateSync(GIDS))],
    ['zstd', packed('zstd', zstd(GIDS))],
  ])('is read from %s', async (_, map) => {
    const { tiles, facts } = await cookMap({ 'a.tmx': map });
    const found = [];
    tiles().eachTile((tile, column, row) => found.push(`${tile.id} at ${column},${row}`));
    expect(found).toEqual(['0 at 0,0', '6 at 0,1', '1 at 1,1']);
    expect(facts).toMatchObject({ levels: 1, tiles: 3 });
  });

  test.each([
    ['a short list', tmx(tileLayer('1,2,3'))],
    ['a fraction', tmx(tileLayer('1,2,3.5'))],
    ['a gzip bomb', packed('gzip', gzipSync(Buffer.alloc(1 << 20)))],
    ['a zstd bomb', packed('zstd', zstd(...Array(2000).fill(1 << 17)))],
    ['short zstd', packed('zstd', zstd(8))],
    ['a tile of no tileset', tmx(tileLayer('1,2,3,4'), {}, '')],
  ])('is refused at its line for %s', async (_, map) => {
    expect((await refusalOf({ 'a.tmx': map })).message).toMatch(/^content\/a.tmx:\d+:1 layers\[0\].data: /);
  });

  test('keeps every flip, and the turns of hexagons', async () => {
    const layer = tileLayer([0x80000001, 0x40000001, 0x20000001, 0x30000001].join());
    const square = (await cookMap({ 'a.tmx': tmx(layer) })).tiles();
    expect(square.tileAt(0, 0)).toMatchObject({ id: 0, flipX: true, flipY: false, flipDiagonal: false });
    expect(square.tileAt(1, 0)).toMatchObject({ flipX: false, flipY: true });
    expect(square.tileAt(0, 1)).toMatchObject({ flipDiagonal: true, turns: 0 });
    const hexagons = (await cookMap({ 'a.tmx': tmx(layer, { orientation: 'hexagonal' }) })).tiles();
    expect(hexagons.tileAt(0, 1)).toMatchObject({ flipDiagonal: false, turns: 1 });
    expect(hexagons.tileAt(1, 1).turns).toBe(3);
  });

  test('of a sparse infinite map stays sparse', async () => {
    const chunk = (at) => `<chunk x="${at}" y="${at}" width="2" height="1">0,3</chunk>`;
    const map = tmx(tileLayer(chunk(-1e9) + chunk(1e9)), { infinite: 1 });
    const { tiles, level } = await cookMap({ 'a.tmx': map });
    expect(level.layers[0].chunks).toHaveLength(2);
    expect([tiles().tileAt(1 - 1e9, -1e9).id, tiles().tileAt(1e9 + 1, 1e9).id]).toEqual([2, 2]);
    expect(tiles().tileAt(0, 0)).toBeUndefined();
  });
});

test('XML and JSON give the same map, as do a BOM, CRLF, comments and any of the extensions', async () => {
  const { data } = await cookMap({ 'é a.tmx': RICH_XML });
  const edited = `\uFEFF// by hand\r\n${JSON.stringify(RICH_JSON).slice(0, -1)},}`;
  for (const files of [
    { 'é a.tmj': RICH_JSON },
    { 'é a.JSON': edited },
    { 'é a.xml': `\uFEFF${RICH_XML.replaceAll('\n', '\r\n')}` },
  ])
    expect((await cookMap(files)).data).toEqual(data);
});

test('layers take on what their groups set', async () => {
  const { layers, properties } = (await cookMap({ 'a.tmx': RICH_XML })).level;
  expect(properties).toEqual({ note: 'two\nlines', sky: '#11223380' });
  expect(layers[1]).toMatchObject({ group: 0, x: 11, y: -4, opacity: 0.25, tint: '#804000ff' });
  expect(layers[1].parallax).toEqual({ x: 0.25, y: 1 });
  expect(layers[2]).toMatchObject({ image: { asset: 'sheet' }, repeatX: true, visible: false });
});

test('a tile has its rectangle, class, properties, animation and shapes', async () => {
  const { tiles, data, entry } = await cookMap({ 'a.tmx': RICH_XML });
  expect(entry.needs).toEqual(['sheet']);
  expect(tiles(1).tileAt(1, 1).image).toMatchObject({ x: 17, y: 17, width: 14, transparent: '#ff00ffff' });
  expect(tiles(1).tileAt(0, 1)).toMatchObject({
    class: 'spikes',
    properties: { damage: 3 },
    animation: [{ id: 1, seconds: 0.25 }],
    shapes: [{ shape: 'rectangle', x: 0, y: -5, width: 14, height: 4 }],
  });
  expect(data.tilesets[0].wangSets[0].tiles).toEqual({ 2: [1, 0, 1, 0, 0, 0, 0, 0] });
});

test('a sheet that was resized since the map was saved is cut up by its size now, as in Tiled', async () => {
  const stale = TILESET.replace('columns="4"', 'columns="2"').replace('width="64"', 'width="32"');
  const { tiles } = await cookMap({ 'map.tmx': tmx(tileLayer('3,0,0,0'), {}, stale) });
  expect(tiles().tileAt(0, 0).image).toMatchObject({ x: 32, y: 0 });
});

test('a collection has sub-rectangles, and an image of unstated size is measured', async () => {
  const tilesets = `<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>
    <tileset firstgid="50"><tile id="9" x="3" y="4" width="5" height="6"><image source="sheet.png"/></tile></tileset>`;
  const { data, tiles } = await cookMap({ 'a.tmx': tmx(tileLayer('59,0,0,0'), {}, tilesets) });
  expect(tileImage(data.tilesets[0], 5)).toMatchObject({ x: 16, y: 16 });
  expect(tiles().tileAt(0, 0).image).toEqual({ asset: 'sheet', x: 3, y: 4, width: 5, height: 6 });
});

describe('objects', () => {
  test('keep their shapes and properties, with Y up', async () => {
    expect((await cookMap({ 'a.tmx': RICH_XML })).level.objects).toMatchObject([
      { shape: 'ellipse', x: 8, y: -8, properties: { to: [{ object: '2' }, 7], flow: { speed: 1.5 } } },
      { shape: 'polygon', x: 1, y: -2, points: [{ x: 0 }, { x: 4 }, { x: 4, y: -3 }] },
      { shape: 'text', text: { text: 'Café', wrap: true, alignX: 'right', size: 16 } },
      { shape: 'tile', class: 'spikes', properties: { damage: 3 }, x: 16, y: -32 },
    ]);
  });

  const isometric = { orientation: 'isometric', tilewidth: 32 };
  test.each([
    ['a turned box', {}, 'x="10" y="20" width="8" height="4" rotation="90"', [8, -24]],
    ['a tile', {}, 'gid="1" x="10" y="20"', [18, -12]],
    ['an isometric box', isometric, 'x="16" y="0" width="16" height="16"', [48, -16]],
    ['an isometric tile', isometric, 'gid="1" x="32" y="32"', [32, -24]],
    [
      'an oblique box',
      { orientation: 'oblique', skewx: 8, skewy: 4 },
      'x="16" width="16" height="16"',
      [28, -14],
    ],
    ['a hexagonal box', { orientation: 'hexagonal' }, 'x="10" y="20" width="8" height="4"', [14, -22]],
  ])('stand at their centre: %s', async (_, attributes, object, [x, y]) => {
    const { level } = await cookMap({ 'a.tmx': tmx(objectLayer(`<object id="1" ${object}/>`), attributes) });
    expect(level.entities[0].Transform2).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(y) });
  });

  test("stand at the editor's own point if the sidecar says so, and a flipped tile mirrors them", async () => {
    const map = tmx(objectLayer('<object id="1" gid="2147483649" x="3" y="5" width="32" height="16"/>'));
    const { level } = await cookMap({ 'a.tmx': map, 'a.tmx.json': { anchor: 'origin' } });
    expect(level.entities[0].Transform2).toEqual({ x: 3, y: -5, scaleX: -2 });
  });

  test('take from a template what they leave out, with its own tile numbers and paths', async () => {
    const object = `<object id="1" template="kit/coin.tx" width="32"><properties>
      <property name="worth" type="int" value="5"/></properties></object>`;
    const { level, data } = await cookMap({
      'a.tmx': tmx(objectLayer(object), {}, '<tileset firstgid="100" source="set.tsx"/>'),
      'set.tsx': TILESET,
      'kit/coin.tx': `<template><tileset firstgid="1" source="../set.tsx"/>
        <object name="coin" gid="3" width="16" height="8"><properties><property name="worth" type="int" value="1"/>
        <property name="art" type="file" value="../sheet.png"/></properties></object></template>`,
    });
    expect(data.tilesets).toHaveLength(1);
    expect(level.objects[0]).toMatchObject({ name: 'coin', tile: [0, 2], width: 32, height: 8 });
    expect(level.objects[0].properties).toEqual({ worth: 5, art: 'sheet' });
  });
});

test("a Tiled project gives classes their defaults, and JSON's members their types", async () => {
  const members = [
    { name: 'key', type: 'object', value: 0 },
    { name: 'turns', type: 'int', value: 2 },
  ];
  const { level } = await cookMap({
    'a.tmj': {
      ...RICH_JSON,
      properties: [{ name: 'lock', type: 'class', propertytype: 'Lock', value: { key: 4 } }],
    },
    '../game.tiled-project': { propertyTypes: [{ name: 'Lock', type: 'class', members }] },
  });
  expect(level.properties).toEqual({ lock: { key: { object: '4' }, turns: 2 } });
});

test('a world places listed maps and those that fit a pattern, which share tilesets', async () => {
  const map = tmx(tileLayer('1,0,0,0'), {}, '<tileset firstgid="1" source="set.tsx"/>');
  const pattern = { regexp: 'm_(-?\\d+)_(\\d+)', multiplierX: 32, multiplierY: 10, offsetY: 1 };
  const { data, facts } = await cookMap({
    'all.world': { maps: [{ fileName: 'start.tmx', x: 5, y: 6 }], patterns: [pattern] },
    'start.tmx': map,
    'm_-1_2.tmx': map,
    'm_-1_2.tmx.json': {},
    'set.tsx': TILESET,
  });
  expect(data.levels).toMatchObject([
    { name: 'start', x: 5, y: -6 },
    { name: 'm_-1_2', entities: [{ Transform2: { x: -32, y: -21 } }] },
  ]);
  expect(facts).toMatchObject({ levels: 2, tiles: 2, tilesets: ['sheet'] });
});

test('a missing image is a warning, and its tiles remain', async () => {
  const { warnings, tiles } = await cookMap({ 'a.tmx': tmx(tileLayer('1,0,0,0')), 'sheet.png': null });
  expect(warnings).toEqual([expect.stringContaining('"sheet.png" is missing')]);
  expect(tiles().tileAt(0, 0).image.asset).toBeNull();
});

const loop = {
  name: 'A',
  type: 'class',
  members: [{ name: 'a', type: 'class', propertyType: 'A', value: {} }],
};

test.each([
  ['xml-syntax', { 'a.tmx': RICH_XML.slice(0, 400) }],
  ['xml-syntax', { 'a.tmx': '' }],
  ['json-syntax', { 'a.tmj': JSON.stringify(RICH_JSON).slice(0, 400) }],
  ['map-invalid', { 'a.tmx': TILESET }],
  ['map-invalid', { 'a.world': { patterns: [{ regexp: '(a+)+(b)' }] } }],
  ['reference-missing', { 'a.tmx': tmx('', {}, '<tileset firstgid="1" source="gone.tsx"/>') }],
  ['reference-outside', { 'a.tmx': tmx('', {}, TILESET.replace('sheet.png', '../../sheet.png')) }],
  ['reference-case', { 'a.tmx': tmx('', {}, TILESET.replace('sheet.png', 'Sheet.png')) }],
  ['map-too-large', { 'a.tmx': tmx('<layer width="99999" height="99999"><data/></layer>') }],
  ['value-too-deep', { 'a.tmx': tmx('<group>'.repeat(20_000) + '</group>'.repeat(20_000)) }],
  ['value-too-deep', { 'a.tmx': tmx('', { class: 'A' }), 'a.tiled-project': { propertyTypes: [loop] } }],
])('refuses with %s, and names the file', async (code, files) => {
  expect(await refusalOf(files)).toMatchObject({ code, message: expect.stringContaining('content/a.') });
});

test('a tile beyond its tileset is a warning', async () => {
  const warningsOf = async (gid) => (await cookMap({ 'a.tmx': tmx(tileLayer(`1,0,0,${gid}`)) })).warnings;
  expect(await warningsOf(8)).toEqual([]);
  expect(await warningsOf(9)).toEqual([expect.stringContaining('the tileset "sheet" doesn\'t have')]);
});

test('a float may be infinite, or not a number', async () => {
  const floats = ['inf', '-inf', 'nan'].map(
    (value, i) => `<property name="p${i}" type="float" value="${value}"/>`,
  );
  const { level } = await cookMap({ 'a.tmx': tmx(`<properties>${floats.join('')}</properties>`) });
  expect(level.properties).toEqual({ p0: 'Infinity', p1: '-Infinity', p2: 'NaN' });
});
