import { expect, test } from 'vitest';
import { cookMap, gridOf, ldtk, ldtkLayer, ldtkLevel, refusalOf, RICH_LDTK } from './fixtures.ts';

const cornersOf = ({ levels }) => levels.map(({ name, x, y }) => [name, x, y]);

test('layers come from the back, behind them the background, and the icons need no file', async () => {
  const { data, facts, warnings, entry } = await cookMap({ 'a.ldtk': RICH_LDTK });
  expect(data.levels[1].layers).toMatchObject([
    { kind: 'image', x: 33, y: -2, scale: { x: 2, y: 3 }, image: { asset: 'sheet', x: 4, width: 16 } },
    { name: 'Tiles', parallax: { x: 0.75, y: 1 } },
    { name: 'IntGrid', legend: [{ value: 3, name: 'wall', color: '#ff0000ff', group: 'solid' }] },
    { name: 'Entities' },
  ]);
  expect(facts).toMatchObject({ levels: 2, tiles: 3, objects: 2, classesWithoutPrefab: ['Door', 'Key'] });
  expect([warnings, entry.needs, data.enums]).toEqual([[], ['sheet'], { Ground: ['Ice', 'Mud'] }]);
});

test('stacked tiles keep their order, flips, alpha, offsets and custom data', async () => {
  const { data } = await cookMap({ 'a.json': RICH_LDTK });
  const grid = gridOf(data, data.levels[1], 2);
  expect([grid.valueAt(1, 0), grid.valueAt(0, 1)]).toEqual([3, 0]);
  expect(grid.tilesAt(1, 0)).toMatchObject([
    { id: 0, flipX: true, flipY: false, opacity: 1 },
    { id: 5, flipX: false, flipY: true, opacity: 0.5, offset: { x: 2, y: -3 } },
  ]);
  expect(grid.tileAt(1, 0).properties).toEqual({ Ground: ['Ice'], data: 'slippery' });
});

test('an entity has its place and every type of field', async () => {
  const [, door] = (await cookMap({ 'a.ldtk': RICH_LDTK })).data.levels[1].objects;
  expect(door).toMatchObject({ id: 'door', class: 'Door', x: 42, y: -20, origin: { x: 42, y: -32 } });
  expect(door.properties).toEqual({
    count: 2,
    unset: null,
    open: true,
    ground: 'Mud',
    glow: '#ff8000ff',
    art: 'sheet',
    path: [{ x: 58, y: -8 }],
    icon: { asset: null, x: 16, y: 0, width: 16, height: 16 },
    key: { object: 'key', level: 'Cave' },
  });
});

test('each world has its own layout, and levels of the same name are told apart', async () => {
  const worlds = [
    { identifier: 'Tower', worldLayout: 'LinearVertical', levels: [ldtkLevel('A'), ldtkLevel('B')] },
    {
      identifier: 'Maze',
      worldLayout: 'GridVania',
      levels: [ldtkLevel('A', [], { worldX: 64, worldY: 32 })],
    },
  ];
  const { data } = await cookMap({ 'a.ldtk': ldtk([], { worlds, worldLayout: null }) });
  expect(cornersOf(data)).toEqual([
    ['Tower/A', 0, 0],
    ['B', 0, -48],
    ['Maze/A', 64, -32],
  ]);
});

test('an external level equals the same one inside, with paths from the project', async () => {
  const [hall, cave] = RICH_LDTK.levels;
  const project = ldtk([hall, { ...cave, layerInstances: null, externalRelPath: 'a/Cave.ldtkl' }]);
  const outside = await cookMap({ 'a.ldtk': project, 'a/Cave.ldtkl': cave });
  expect(outside.data).toEqual((await cookMap({ 'a.ldtk': RICH_LDTK })).data);
  expect((await refusalOf({ 'a.ldtk': project })).code).toBe('reference-missing');
});

test("a tile that is smaller than its cell lies in the cell's top left corner, or mirrored from it", async () => {
  const gridTiles = [0, 3].map((f) => ({ px: [0, 0], src: [0, 0], f }));
  const { tiles } = await cookMap({
    'a.ldtk': ldtk([ldtkLevel('A', [ldtkLayer('Tiles', { __gridSize: 20, gridTiles })])]),
  });
  expect(tiles().tilesAt(0, 0)).toMatchObject([{ offset: { x: 0, y: 4 } }, { offset: { x: 4, y: 0 } }]);
});
