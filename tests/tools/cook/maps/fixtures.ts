import { join } from 'node:path';
import { assetHandle } from '../../../../src/core/assets/index.ts';
import { readTiles } from '../../../../src/sim/tilemap/index.ts';
import { cookFile } from '../../../../src/tools/cook/index.ts';
import { plain, scratchProject } from '../../../support/projects.ts';

export const SHEET = await plain(64, 32).png().toBuffer();

export const TILESET = `<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" columns="4">
  <image source="sheet.png" width="64" height="32"/></tileset>`;

export function tmx(body, attributes = {}, tilesets = TILESET) {
  const all = {
    orientation: 'orthogonal',
    width: 2,
    height: 2,
    tilewidth: 16,
    tileheight: 16,
    ...attributes,
  };
  const written = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${written.join(' ')}>\n${tilesets}\n${body}</map>`;
}

export const tileLayer = (data, attributes = 'encoding="csv"') =>
  `<layer id="1" name="ground" width="2" height="2"><data ${attributes}>${data}</data></layer>`;

export const objectLayer = (objects) => `<objectgroup id="2" name="things">${objects}</objectgroup>`;

/** A project with these files, and a sheet, in `content/`. */
export function contentOf(files) {
  const entries = Object.entries({ 'sheet.png': SHEET, ...files });
  return scratchProject(Object.fromEntries(entries.map(([path, data]) => [`content/${path}`, data])));
}

export const gridOf = (data, level, index) =>
  readTiles({ read: () => data }, { map: assetHandle('map', 'map'), level: level.name, index });

export async function cookedAt(file) {
  const cooked = await cookFile(file);
  const data = cooked.json(cooked.entry.data);
  const [level] = data.levels;
  return { ...cooked, data, level, tiles: (index = 0) => gridOf(data, level, index) };
}

/** Cooks the first of the files. */
export const cookMap = (files) => cookedAt(join(contentOf(files), 'content', Object.keys(files)[0]));

export const refusalOf = (files) =>
  cookMap(files).then(
    () => undefined,
    (error) => error,
  );

export function ldtkLayer(type, more) {
  const uid = ['Tiles', 'IntGrid', 'Entities'].indexOf(type);
  const grid = { __cWid: 2, __cHei: 2, __gridSize: 16 };
  return { __identifier: type, __type: type, layerDefUid: uid, __tilesetDefUid: 7, ...grid, ...more };
}

export function ldtkLevel(name, layerInstances = [], more = {}) {
  return {
    identifier: name,
    iid: `iid-${name}`,
    worldX: -1,
    worldY: -1,
    pxWid: 32,
    pxHei: 48,
    layerInstances,
    ...more,
  };
}

export const ldtkField = (name, type, value) => ({ __identifier: name, __type: type, __value: value });

export function ldtkEntity(name, iid, fieldInstances = []) {
  return { __identifier: name, iid, px: [8, 32], __pivot: [0.5, 1], width: 16, height: 24, fieldInstances };
}

export function ldtk(levels, more = {}) {
  const sheet = { uid: 7, identifier: 'Sheet', relPath: 'sheet.png', pxWid: 64, pxHei: 32, tileGridSize: 16 };
  const marks = {
    tagsSourceEnumUid: 9,
    enumTags: [{ enumValueId: 'Ice', tileIds: [5] }],
    customData: [{ tileId: 5, data: 'slippery' }],
  };
  const icons = { ...sheet, uid: 8, identifier: 'Icons', relPath: null, embedAtlas: 'LdtkIcons' };
  const intGrid = {
    uid: 1,
    intGridValues: [{ value: 3, identifier: 'wall', color: '#FF0000', groupUid: 1 }],
    intGridValuesGroups: [{ uid: 1, identifier: 'solid' }],
  };
  const defs = {
    layers: [{ uid: 0, parallaxFactorX: 0.25 }, intGrid, { uid: 2 }],
    tilesets: [{ ...sheet, ...marks }, icons],
    enums: [{ uid: 9, identifier: 'Ground', values: [{ id: 'Ice' }, { id: 'Mud' }] }],
  };
  return {
    jsonVersion: '1.5.3',
    defaultGridSize: 16,
    worldLayout: 'LinearHorizontal',
    defs,
    levels,
    ...more,
  };
}

/** One map with most of Tiled's features, in both of its forms. */
export const RICH_XML = tmx(
  `<properties><property name="note">two
lines</property><property name="sky" type="color" value="#80112233"/></properties>
  <group id="5" name="back" offsetx="10" offsety="4" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000">
    <layer id="1" name="ground" width="2" height="2" offsetx="1" opacity="0.5" parallaxx="0.5" tintcolor="#808080">
      <data encoding="csv">1,0,2147483650,6</data></layer>
    <imagelayer id="3" name="sky" repeatx="1" visible="0"><image source="sheet.png" width="64" height="32"/></imagelayer>
  </group>
  <objectgroup id="2" name="things" draworder="index">
    <object id="1" name="pond" type="water" x="4" y="6" width="8" height="4"><ellipse/><properties>
      <property name="to" type="list"><item type="object" value="2"/><item type="int" value="7"/></property>
      <property name="flow" type="class" propertytype="Flow"><properties>
        <property name="speed" type="float" value="1.5"/></properties></property></properties></object>
    <object id="2" x="1" y="2"><polygon points="0,0 4,0 4,3"/></object>
    <object id="3" x="0" y="0" width="20" height="10"><text wrap="1" halign="right">Café</text></object>
    <object id="4" gid="2" x="0" y="32" width="16" height="16"/>
  </objectgroup>`,
  {},
  `<tileset firstgid="1" name="sheet" tilewidth="14" tileheight="14" margin="1" spacing="2">
    <tileoffset x="7" y="7"/><image source="sheet.png" trans="ff00ff" width="64" height="32"/>
    <tile id="1" type="spikes"><properties><property name="damage" type="int" value="3"/></properties>
      <objectgroup><object id="1" x="0" y="10" width="14" height="4"/></objectgroup>
      <animation><frame tileid="1" duration="250"/></animation></tile>
    <wangsets><wangset name="paths" type="edge"><wangcolor name="dirt" color="#ff0000" probability="1"/>
      <wangtile tileid="2" wangid="1,0,1,0,0,0,0,0"/></wangset></wangsets></tileset>`,
);

const image = { image: 'sheet.png', imagewidth: 64, imageheight: 32 };
const faded = { opacity: 0.5, parallaxx: 0.5 };
const ground = { id: 1, type: 'tilelayer', name: 'ground', width: 2, height: 2, data: [1, 0, 2147483650, 6] };
const to = [
  { type: 'object', value: 2 },
  { type: 'int', value: 7 },
];

export const RICH_JSON = {
  type: 'map',
  orientation: 'orthogonal',
  width: 2,
  height: 2,
  tilewidth: 16,
  tileheight: 16,
  properties: [
    { name: 'note', type: 'string', value: 'two\nlines' },
    { name: 'sky', type: 'color', value: '#80112233' },
  ],
  layers: [
    {
      id: 5,
      type: 'group',
      name: 'back',
      offsetx: 10,
      offsety: 4,
      ...faded,
      tintcolor: '#ff8000',
      layers: [
        { ...ground, offsetx: 1, ...faded, tintcolor: '#808080' },
        { id: 3, type: 'imagelayer', name: 'sky', repeatx: true, visible: false, ...image },
      ],
    },
    {
      id: 2,
      type: 'objectgroup',
      name: 'things',
      draworder: 'index',
      objects: [
        {
          id: 1,
          name: 'pond',
          type: 'water',
          x: 4,
          y: 6,
          width: 8,
          height: 4,
          ellipse: true,
          properties: [
            { name: 'to', type: 'list', value: to },
            { name: 'flow', type: 'class', propertytype: 'Flow', value: { speed: 1.5 } },
          ],
        },
        {
          id: 2,
          x: 1,
          y: 2,
          polygon: [
            { x: 0, y: 0 },
            { x: 4, y: 0 },
            { x: 4, y: 3 },
          ],
        },
        { id: 3, x: 0, y: 0, width: 20, height: 10, text: { text: 'Café', wrap: true, halign: 'right' } },
        { id: 4, gid: 2, x: 0, y: 32, width: 16, height: 16 },
      ],
    },
  ],
  tilesets: [
    {
      firstgid: 1,
      name: 'sheet',
      tilewidth: 14,
      tileheight: 14,
      margin: 1,
      spacing: 2,
      ...image,
      tileoffset: { x: 7, y: 7 },
      transparentcolor: '#ff00ff',
      tiles: [
        {
          id: 1,
          type: 'spikes',
          properties: [{ name: 'damage', type: 'int', value: 3 }],
          objectgroup: { objects: [{ id: 1, x: 0, y: 10, width: 14, height: 4 }] },
          animation: [{ tileid: 1, duration: 250 }],
        },
      ],
      wangsets: [
        {
          name: 'paths',
          type: 'edge',
          colors: [{ name: 'dirt', color: '#ff0000', probability: 1 }],
          wangtiles: [{ tileid: 2, wangid: [1, 0, 1, 0, 0, 0, 0, 0] }],
        },
      ],
    },
  ],
};

const reference = { entityIid: 'key', levelIid: 'iid-Cave' };

export const RICH_LDTK = ldtk([
  ldtkLevel('Hall'),
  ldtkLevel(
    'Cave',
    [
      ldtkLayer('Entities', {
        __pxTotalOffsetX: 2,
        entityInstances: [
          ldtkEntity('Key', 'key'),
          ldtkEntity('Door', 'door', [
            ldtkField('count', 'Int', 2),
            ldtkField('unset', 'Float', null),
            ldtkField('open', 'Bool', true),
            ldtkField('ground', 'LocalEnum.Ground', 'Mud'),
            ldtkField('glow', 'Color', '#FF8000'),
            ldtkField('art', 'FilePath', 'sheet.png'),
            ldtkField('path', 'Array<Point>', [{ cx: 1, cy: 0 }]),
            ldtkField('icon', 'Tile', { tilesetUid: 8, x: 16, y: 0, w: 16, h: 16 }),
            ldtkField('key', 'EntityRef', reference),
          ]),
        ],
      }),
      ldtkLayer('IntGrid', {
        intGridCsv: [0, 3, 0, 0],
        autoLayerTiles: [
          { px: [16, 0], src: [0, 0], f: 1 },
          { px: [18, 3], src: [16, 16], f: 2, a: 0.5 },
        ],
      }),
      ldtkLayer('Tiles', { gridTiles: [{ px: [0, 16], src: [32, 0], f: 0 }] }),
    ],
    { bgRelPath: 'sheet.png', __bgPos: { topLeftPx: [1, 2], scale: [2, 3], cropRect: [4, 0, 16, 16] } },
  ),
]);
