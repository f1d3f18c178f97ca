import type {
  MapImageLayerData,
  MapLayerBase,
  MapLayerData,
  MapObjectData,
  MapPoint,
} from '../../../../core/formats/index.ts';
import { UniqueNames, WHITE, type LevelDraft } from '../draft.ts';
import type { Fields } from '../fields.ts';
import type { Definitions } from './definitions.ts';
import { readIntGrid, readTiles } from './tiles.ts';
import { pairOf, readFieldValues, type PointGrid } from './values.ts';

const DIRECTIONS = new Map([
  ['<', 'below'],
  ['>', 'above'],
  ['o', 'overlap'],
]);

const PLAIN_LAYER = {
  class: '',
  properties: {},
  visible: true,
  opacity: 1,
  tint: WHITE,
  blend: 'normal',
  parallax: { x: 1, y: 1 },
};

/** `at` is the level's top left corner, and the project's default grid. */
export function readLevel(definitions: Definitions, level: Fields, name: string, at: PointGrid): LevelDraft {
  const ids = new UniqueNames();
  const layers: MapLayerData[] = [];
  const objects: MapObjectData[] = [];
  if (level.has('bgRelPath')) layers.push(readBackground(definitions, level, ids.take('background'), at));

  // LDtk lists layers from the front.
  for (const layer of level.children('layerInstances').toReversed()) {
    const size = layer.integer('__gridSize', undefined, 1);
    const base = readLayerBase(definitions, layer, ids, at);
    const type = layer.choice('__type', ['Tiles', 'AutoLayer', 'IntGrid', 'Entities']);
    if (type === 'Entities') {
      for (const entity of layer.children('entityInstances')) {
        const id = ids.take(entity.text('iid', 'entity'));
        objects.push({ id, layer: layers.length, ...readEntity(definitions, entity, { ...base, size }) });
      }
      layers.push({ kind: 'objects', ...base, ySort: false });
    } else {
      layers.push({
        kind: 'tiles',
        ...base,
        grid: { orientation: 'orthogonal', cellWidth: size, cellHeight: size, order: 'right-down' },
        bounds: { column: 0, row: 0, columns: layer.integer('__cWid', 0), rows: layer.integer('__cHei', 0) },
        ...readTiles(definitions, layer, size),
        ...(type === 'IntGrid' && readIntGrid(definitions, layer)),
      });
    }
  }

  const [width, height] = [level.integer('pxWid'), level.integer('pxHei')];
  return {
    name,
    class: '',
    properties: readFieldValues(definitions, level, at),
    x: at.x,
    y: at.y,
    width,
    height,
    depth: level.number('worldDepth', 0),
    neighbors: level.children('__neighbours').flatMap((neighbor) => {
      const other = definitions.levelNames.get(neighbor.text('levelIid', ''));
      const direction = neighbor.text('dir');
      return other === undefined ? [] : { level: other, direction: DIRECTIONS.get(direction) ?? direction };
    }),
    background: level.color('__bgColor'),
    parallaxOrigin: { x: at.x + width / 2, y: at.y - height / 2 },
    layers,
    objects,
  };
}

function readLayerBase(
  definitions: Definitions,
  layer: Fields,
  ids: UniqueNames,
  at: MapPoint,
): MapLayerBase {
  const definition = definitions.layerOf(layer);
  const [slowX, slowY] = [definition.number('parallaxFactorX', 0), definition.number('parallaxFactorY', 0)];
  return {
    id: ids.take(`layer-${layer.integer('layerDefUid')}`),
    name: layer.text('__identifier'),
    ...PLAIN_LAYER,
    x: at.x + layer.number('__pxTotalOffsetX', 0),
    y: at.y - layer.number('__pxTotalOffsetY', 0),
    visible: layer.flag('visible', true),
    opacity: layer.number('__opacity', 1),
    parallax: { x: 1 - slowX, y: 1 - slowY },
    ...((slowX !== 0 || slowY !== 0) && { parallaxScales: definition.flag('parallaxScaling', true) }),
  };
}

function readBackground({ map }: Definitions, level: Fields, id: string, at: MapPoint): MapImageLayerData {
  const { asset } = map.image(level, 'bgRelPath', map.job.path);
  const repeats = level.text('bgPos', '') === 'Repeat';
  const layer = {
    kind: 'image',
    id,
    name: 'background',
    ...PLAIN_LAYER,
    repeatX: repeats,
    repeatY: repeats,
    ...(repeats && { repeatsInLevel: true }),
  } as const;
  // LDtk works out no position for an image that it couldn't load.
  if (!level.has('__bgPos')) return { ...layer, x: at.x, y: at.y, scale: { x: 1, y: 1 } };
  const position = level.child('__bgPos');
  const [left, top] = pairOf(position, 'topLeftPx');
  const [scaleX, scaleY] = pairOf(position, 'scale');
  const [x = 0, y = 0, width = 0, height = 0] = position.each('cropRect', (list, index) =>
    list.number(index),
  );
  const image = { asset, x, y, width, height };
  return { ...layer, x: at.x + left, y: at.y - top, image, scale: { x: scaleX, y: scaleY } };
}

function readEntity(
  definitions: Definitions,
  entity: Fields,
  grid: PointGrid,
): Omit<MapObjectData, 'id' | 'layer'> {
  definitions.map.spend('objects, points and properties', 1);
  const [x, y] = pairOf(entity, 'px');
  const [pivotX, pivotY] = pairOf(entity, '__pivot');
  const [width, height] = [entity.number('width'), entity.number('height')];
  const origin = { x: grid.x + x, y: grid.y - y };
  return {
    name: '',
    class: entity.text('__identifier'),
    properties: readFieldValues(definitions, entity, grid),
    shape: 'rectangle',
    x: origin.x + (0.5 - pivotX) * width,
    y: origin.y - (0.5 - pivotY) * height,
    width,
    height,
    rotation: 0,
    origin,
    visible: true,
    opacity: 1,
    tags: entity.each('__tags', (tags, at) => tags.text(at)),
    icon: entity.has('__tile') ? definitions.rectangle(entity.child('__tile')) : undefined,
  };
}
