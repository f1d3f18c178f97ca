import { assetHandle, Random } from 'tickwright';
import { expect, test } from 'vitest';
import { tileMatrix, tileOf } from '../../../src/sim/tilemap/index.ts';
import {
  canonicalText,
  edits,
  maps,
  Preview,
  projectWith,
  Workspace,
} from '../../../src/tools/authoring/index.ts';
import { SQUARE, TILESET } from '../../sim/tilemap/kit.ts';
import { codeOf } from '../../support/errors.ts';
import { plain } from '../../support/projects.ts';
import { cooked } from '../cook/scenes/game.ts';
import { SCENE } from './previewing.ts';

const PNG = await plain(64, 32).png().toBuffer();
const SHEET = {
  name: 'sheet',
  image: 'content/art/sheet.png',
  width: 64,
  height: 32,
  tileWidth: 16,
  tileHeight: 16,
  margin: 0,
  spacing: 0,
};
const TMJ = maps.newMapText('content/levels/cave.tmj', 34, 3, SHEET);
const ROW = Array.from({ length: 34 }, () => 0).join();
const TMX = `\uFEFF<?xml version="1.0"?>
<!-- <layer id="9"> 🦇 -->
<map orientation='orthogonal' width="34" height="3" tilewidth="16" tileheight="16" nextlayerid="4">
 <tileset firstgid="1" name="a > b" tilewidth="16" tileheight="16"><image source="../art/sheet.png"/></tileset>
 <group id="2">
  <layer id="1" name="Ground &amp; &#x41;" width="34" height="3">
   <data encoding="csv">
${ROW},
${ROW},
${ROW}
</data>
  </layer>
 </group>
 <objectgroup id="3"><object id="1" x="8" y="8"><point/></object></objectgroup>
</map>
`.replaceAll('\n', '\r\n');
const FORMS = [
  ['tmj', TMJ],
  ['tmx', TMX],
];
const MAP = assetHandle('map', 'levels/cave');
const one = (gid) => ({ columns: 1, rows: 1, gids: [gid] });
const cell = (column, row) => ({ column, row });
const dataIn = ({ manifest, data }) => JSON.parse(data[manifest.assets[MAP.name].data]);

async function cookedWith(path, text) {
  const { problems, project } = await cooked({ 'art/sheet.png': PNG, [path.replace('content/', '')]: text });
  expect(problems).toEqual([]);
  return project;
}

/** A scene that shows the map, with both files open. */
async function studio(form, text) {
  const path = `content/levels/cave.${form}`;
  const project = await cookedWith(path, text);
  const workspace = new Workspace({ [path]: text, [SCENE]: canonicalText('scene', { entities: [] }) });
  const preview = new Preview(workspace, SCENE, project);
  workspace.apply(edits.addAssets(preview, [MAP]));
  const placed = () => {
    const file = maps.readMapFile(workspace.get(path));
    const entities = maps.layerEntities(preview);
    const data = maps.paintedMap(dataIn(project), file);
    return { preview, file, name: MAP.name, data, parent: entities[0].parent, entities };
  };
  const paint = (brush, draw, layer = 0) => {
    const { file } = placed();
    const { cells } = file.layers[layer];
    const stroke = new maps.Stroke(cells, file.columns, brush, cell(0, 0));
    draw(stroke);
    workspace.apply({ name: 'Paint', operations: file.setCells(file.layers[layer], stroke.laidOn(cells)) });
  };
  const textOf = () => workspace.get(path).text;
  return {
    project,
    workspace,
    preview,
    placed,
    paint,
    textOf,
    recooked: async () => dataIn(await cookedWith(path, textOf())),
  };
}

test.for(FORMS)(
  "a stroke on a .%s changes only its rows' lines, and plays as the cooker will have it",
  async ([form, text]) => {
    const { project, workspace, paint, textOf, recooked } = await studio(form, text);
    paint(maps.turned(one(7), 'clockwise'), (stroke) => stroke.line(cell(30, 1), cell(40, 1)));
    const [before, after] = [text.split('\n'), textOf().split('\n')];
    expect(after.filter((line, at) => line !== before[at])).toEqual([
      expect.stringMatching(/0(, ?2684354567){4},/),
    ]);

    const random = new Random(3);
    const anywhere = () => cell(random.integer(-2, 36), random.integer(-1, 4));
    for (let count = 0; count < 30; count++)
      paint({ columns: 2, rows: 1, gids: [random.integer(0, 8), random.integer(0, 2)] }, (stroke) =>
        count % 10 === 0 ? stroke.fill(anywhere()) : stroke.line(anywhere(), anywhere()),
      );
    expect(dataIn(projectWith(project, workspace))).toEqual(await recooked());
    while (workspace.undo());
    expect(textOf()).toBe(text);
  },
);

test.for(FORMS)(
  "a .%s's layers, size and tilesets change with the scene's entities, and undo exactly",
  async ([form, text]) => {
    const { workspace, preview, placed, paint, textOf, recooked } = await studio(form, text);
    const layer = (at) => placed().file.layers[at];
    paint(one(2), (stroke) => stroke.line(cell(0, 0), cell(1, 0)));
    workspace.apply(maps.addLayer(placed(), 'Top'));
    workspace.apply(maps.addLayer(placed(), 'Spare'));
    workspace.apply(maps.removeLayer(placed(), layer(2)));
    workspace.apply(maps.changeLayer(placed(), layer(1), { name: '"Top" <&>', visible: false }));
    for (const solid of [true, false, true]) workspace.apply(maps.changeLayer(placed(), layer(0), { solid }));
    workspace.apply(maps.addTileset(placed(), { ...SHEET, name: 'again' }));
    paint(one(9), (stroke) => stroke.fill(cell(0, 0)), 1);
    workspace.apply(maps.resizeMap(placed(), { column: -1, row: -2, columns: 3, rows: 4 }));

    expect([...layer(0).cells]).toEqual([0, 0, 0, 0, 0, 0, 0, 2, 2, 0, 0, 0]);
    expect(textOf()).toMatch(/^ *0, ?2, ?2,\r?$/m);
    const { levels, tilesets } = await recooked();
    const [{ width, layers, objects, entities }] = levels;
    expect([width, tilesets.length, layers.at(-1).palette]).toEqual([48, 2, [[[1, 0]]]]);
    expect(objects).toMatchObject(form === 'tmx' ? [{ x: 24, y: -40 }] : []);
    const summary = ({ name, TileLayer, TileCollider }) => [
      name,
      TileLayer.id,
      TileLayer.visible,
      TileCollider,
    ];
    const inScene = preview.document.entities
      .slice(1)
      .toSorted((a, b) => a.TileLayer.layer - b.TileLayer.layer);
    expect(inScene.map(summary)).toEqual(entities.filter(({ TileLayer }) => TileLayer).map(summary));
    expect(inScene).toMatchObject([
      { name: form === 'tmx' ? 'Ground & A' : 'Ground', TileCollider: {}, Transform2: { x: -16, y: 32 } },
      { name: '"Top" <&>', TileLayer: { visible: false, layer: expect.toSatisfy((drawnOn) => drawnOn < 0) } },
    ]);
    expect(layer(0).name).toBe(inScene[0].name);
    expect(codeOf(() => maps.resizeMap(placed(), { column: 0, row: 0, columns: 2000, rows: 2000 }))).toBe(
      'map-size-invalid',
    );
    while (workspace.undo());
    expect(textOf()).toBe(text);
  },
);

test("a map that can't be painted says why", () => {
  const read = (path, text) => maps.readMapFile(new Workspace({ [path]: text }).get(path));
  expect(read('a.tmx', TMX.replace('<map ', '<map infinite="1" '))).toMatch(/infinite map/);
  expect(read('a.tmx', TMX.replace('</group>', ''))).toMatch(/no Tiled map/);
  expect(read('a.json', '{ "jsonVersion": "1.5.3" }')).toMatch(/no Tiled map/);
  expect(maps.foreignMapProblem('a.ldtk')).toMatch(/LDtk/);
  expect(maps.layerProblem(read('a.tmx', TMX.replace('"csv"', '"base64"')).layers[0])).toMatch(
    /Format to CSV/,
  );
  expect(maps.layerProblem(read('a.tmj', TMJ.replace(/\[[\d\s,]+\]/, '"AAAA"')).layers[0])).toMatch(
    /Format to CSV/,
  );
});

test('a pattern joins up, passes over its gaps, and fills only what is joined', () => {
  const cells = Uint32Array.of(0, 0, 9, 0, 0, 0, 0, 9, 0, 9, 0, 0);
  const painted = (brush, draw) => {
    const stroke = new maps.Stroke(cells, 4, brush, cell(1, 0));
    draw(stroke);
    return stroke.laidOn(cells).join('');
  };
  const pair = { columns: 2, rows: 1, gids: [1, 2] };
  expect(painted(pair, (stroke) => stroke.fill(cell(0, 0)))).toBe('219021292921');
  expect(
    painted({ ...pair, gids: [1, 0] }, (stroke) =>
      stroke.rectangle(maps.areaBetween(cell(9, 0), cell(-9, 0))),
    ),
  ).toBe('019100090900');
  expect(painted(maps.ERASER, (stroke) => stroke.line(cell(2, 0), cell(1, 2)))).toBe('000000090000');
});

test('a brush turns as a whole, however its tiles were flipped', () => {
  const axesOf = (gid) => {
    const { a, b, c, d } = tileMatrix(tileOf([0, 0, gid >>> 28], [TILESET], false), SQUARE);
    return [a, b, c, d].map((part) => part + 0);
  };
  for (let flips = 0; flips < 16; flips += 2) {
    const brush = { columns: 2, rows: 1, gids: [((flips << 28) | 1) >>> 0, 0] };
    const [a, b, c, d] = axesOf(brush.gids[0]);
    const { columns, gids } = maps.turned(brush, 'clockwise');
    expect([columns, axesOf(gids[0]), gids[1]]).toEqual([1, [b, 0 - a, d, 0 - c], 0]);
    expect(axesOf(maps.turned(brush, 'flipX').gids[1])).toEqual([0 - a, b, 0 - c, d]);
    expect(maps.turned(maps.turned(brush, 'clockwise'), 'anticlockwise')).toEqual(brush);
  }
});
