import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  asset,
  assetHandle,
  component,
  entity,
  findEntity,
  integer,
  list,
  loadScene,
  mapLevel,
  MapObject,
  objectOf,
  readLevel,
  readMap,
  readTiles,
  rules,
  Sprite,
  TileLayer,
  Transform2,
  vec2,
} from '../../../src/index.ts';
import { cookFile } from '../../../src/tools/cook/index.ts';
import { simulate } from '../../../src/tools/testing/index.ts';
import { thrownBy } from '../../support/errors.ts';
import {
  contentOf,
  cookMap,
  ldtk,
  ldtkEntity,
  ldtkField,
  ldtkLayer,
  ldtkLevel,
  objectLayer,
  refusalOf,
  tileLayer,
  tmx,
} from '../../tools/cook/maps/fixtures.ts';

const Guard = component('Guard', {
  health: integer(),
  speed: integer(),
  ward: entity(),
  route: list(vec2()),
  next: asset('map'),
});
const cave = assetHandle('map', 'cave');
const PREFAB = {
  version: 1,
  entities: [{ id: 'root', Transform2: { x: 99 }, Guard: { health: 3, speed: 2 }, Sprite: {} }],
};

/** Cooks the first file and a prefab, and starts a game whose first tick is handed to `use`. */
async function play(files, use) {
  const root = contentOf({ ...files, 'enemies/cave-bat.prefab.json': PREFAB });
  const dataOf = async (path) => {
    const { entry, json } = await cookFile(join(root, 'content', path));
    return json(entry.data);
  };
  const assets = [
    { handle: cave, data: await dataOf(Object.keys(files)[0]) },
    { handle: assetHandle('prefab', 'enemies/cave-bat'), data: await dataOf('enemies/cave-bat.prefab.json') },
  ];
  return simulate(rules({ components: [Guard, Sprite, Transform2, TileLayer, MapObject], start: use }), {
    assets,
  });
}

const BAT = `<object id="1" name="boss" type="cave-bat" x="-4" y="8" width="8" height="8"><properties>
  <property name="Guard.health" type="int" value="9"/><property name="Guard.ward" type="object" value="2"/>
  <property name="Guard.next" type="file" value="cave.tmx"/><property name="mood" value="cross"/>
  <property name="Sprite" type="class"><properties><property name="tint" type="color" value="#ffff0000"/>
    <property name="image" type="file" value="bat.png"/></properties></property></properties></object>`;
const CAVE = {
  'cave.tmx': tmx(
    tileLayer('0,0,0,6') + objectLayer(`${BAT}<object id="2" name="nest" x="5" y="6"><point/></object>`),
  ),
  'bat.png': '',
};

test('a level loads as a scene, and an object becomes the prefab of its class, with its overrides', async () => {
  const game = await play(CAVE, (tick) => loadScene(tick, cave));
  expect(game.one(Guard, Transform2, Sprite)).toMatchObject({
    x: 0,
    y: -12,
    health: 9,
    speed: 2,
    ward: findEntity(game.world, 'nest'),
    next: cave,
    image: assetHandle('image', 'bat'),
    tint: { r: 1, g: 0 },
  });
  expect(game.one(TileLayer)).toMatchObject({ map: cave, level: 'cave', layer: -1 });
});

test('a map needs its images and prefabs and what overrides name, but no other map', async () => {
  const { entry } = await cookMap({ ...CAVE, 'cave-bat.prefab.json': PREFAB });
  expect(entry.needs).toEqual(['bat', 'cave-bat', 'sheet']);
  expect(entry.components).toEqual(['Guard', 'MapObject', 'Sprite', 'TileLayer', 'Transform2']);
});

test('rules read tiles and objects', async () => {
  expect.assertions(8);
  await play(CAVE, (tick) => {
    loadScene(tick, cave);
    const ground = readTiles(tick, cave, 'ground');
    const { column, row } = ground.cellAt({ x: 20, y: -30 });
    expect(ground.tileAt(column, row).id).toBe(5);
    expect(ground.centerOf({ column, row })).toEqual({ x: 24, y: -24 });
    expect(ground.tileAt(-1, 0)).toBeUndefined();
    expect(readTiles(tick, tick.get(tick.one([TileLayer]), TileLayer)).data).toBe(ground.data);
    expect(objectOf(tick, tick.get(findEntity(tick, 'boss'), MapObject)).properties.mood).toBe('cross');
    expect(readLevel(tick, mapLevel(cave, 'cave'))).toBe(readMap(tick, cave).levels[0]);
    expect(thrownBy(() => readTiles(tick, cave, 'grond')).message).toContain('Did you mean "ground"?');
    expect(thrownBy(() => readLevel(tick, mapLevel(cave, 'attic'))).code).toBe('level-unknown');
  });
});

test("LDtk's fields override with an underscore, only where the prefab has the component", async () => {
  const bat = ldtkEntity('Cave_bat', 'bat', [
    ldtkField('Guard_route', 'Array<Point>', [{ cx: 0, cy: 1 }]),
    ldtkField('Guard_health', 'Int', null),
    ldtkField('Guard_ward', 'EntityRef', { entityIid: 'far', levelIid: 'iid-A' }),
    ldtkField('Max_speed', 'Int', 5),
  ]);
  const project = ldtk([ldtkLevel('A'), ldtkLevel('B', [ldtkLayer('Entities', { entityInstances: [bat] })])]);
  const game = await play({ 'cave.ldtk': project }, (tick) => loadScene(tick, mapLevel(cave, 'B')));
  expect(game.one(Guard, Transform2)).toMatchObject({
    x: 40,
    y: -20,
    health: 3,
    ward: null,
    route: [{ x: 40, y: -24 }],
  });
});

test('a class that could mean two prefabs is refused', async () => {
  const twins = { 'a/cave-bat.prefab.json': PREFAB, 'b/cave-bat.prefab.json': PREFAB };
  expect((await refusalOf({ ...CAVE, ...twins })).code).toBe('prefab-ambiguous');
});

test("a layer's entity has its tint and parallax, and the components that its properties or the sidecar name", async () => {
  const property = (text) => `<properties><property ${text}/></properties><data`;
  const layerWith = async (text, sidecar = {}) => {
    const layer = tileLayer('0,0,0,1').replace('><data', ` opacity="0.5" parallaxx="0.25">${property(text)}`);
    return (await cookMap({ 'cave.tmx': tmx(layer), 'cave.tmx.json': sidecar })).level.entities[0];
  };
  expect(await layerWith('name="TileCollider" type="bool" value="true"')).toMatchObject({
    TileLayer: { tint: '#ffffff80', parallax: { x: 0.25, y: 1 } },
    TileCollider: {},
  });
  expect((await layerWith('name="TileCollider.layer" value="walls"')).TileCollider).toEqual({
    layer: 'walls',
  });
  expect((await layerWith('name="TileLayer.layer" type="int" value="7"')).TileLayer.layer).toBe(7);
  expect(await layerWith('name="TileCollider" value=""')).toHaveProperty('TileCollider');
  expect(await layerWith('name="TileCollider" type="bool" value="false"')).not.toHaveProperty('TileCollider');
  expect(await layerWith('name="mood" value="damp"')).not.toHaveProperty('TileCollider');
  expect(await layerWith('name="mood" value="damp"', { colliders: ['ground'] })).toHaveProperty(
    'TileCollider',
  );
  await expect(layerWith('name="mood" value="damp"', { colliders: ['grond'] })).rejects.toThrow('"ground"?');
});

test('a tile object is drawn by the map, unless it is an instance of a prefab with no TileObject', async () => {
  const objects = ['', 'bat', 'coin'].map(
    (type, id) => `<object id="${id}" type="${type}" gid="1" x="0" y="0"/>`,
  );
  const { level } = await cookMap({
    'cave.tmx': tmx(objectLayer(objects.join(''))),
    'bat.prefab.json': PREFAB,
    'coin.prefab.json': { version: 1, entities: [{ id: 'root', TileObject: {} }] },
  });
  expect(level.entities.map(({ TileObject }) => TileObject?.index)).toEqual([0, undefined, 2]);
});
