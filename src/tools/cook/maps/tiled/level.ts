import {
  cellCenter,
  tileCorner,
  type MapGrid,
  type MapLayerBase,
  type MapLayerData,
  type MapObjectData,
  type MapPlacement,
  type MapPoint,
  type MapTileLayerData,
} from '../../../../core/formats/index.ts';
import { ChunkWriter, Palette } from '../cells.ts';
import { UniqueNames, WHITE, type LevelDraft } from '../draft.ts';
import type { Fields } from '../fields.ts';
import { GID_MASK, type GidReader, type Library } from './library.ts';
import { readShape } from './objects.ts';
import { readGids } from './tile-data.ts';

/** What a layer takes from the group around it. */
type Inherited = Pick<MapLayerBase, 'x' | 'y' | 'visible' | 'opacity' | 'tint' | 'parallax' | 'blend'>;

/** One Tiled map, with its origin at `at`. */
export function readLevel(library: Library, root: Fields, name: string, at: MapPoint): LevelDraft {
  const [columns, rows] = [root.integer('width'), root.integer('height')];
  const grid = readGrid(root, rows);
  const infinite = root.flag('infinite');
  const readGid = library.gidReader(root.children('tilesets'));
  const layers: MapLayerData[] = [];
  const objects: MapObjectData[] = [];
  const ids = new UniqueNames();

  const visit = (layer: Fields, outer: Inherited, group?: number): void => {
    const index = layers.length;
    const base: MapLayerBase = {
      id: ids.take(`layer-${layer.integer('id', 0)}`),
      name: layer.text('name', ''),
      ...library.annotations(layer),
      group,
      ...inherit(layer, outer),
    };
    switch (layer.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group'])) {
      case 'tilelayer':
        layers.push({ kind: 'tiles', ...base, grid, ...readCells(library, layer, readGid, infinite) });
        break;
      case 'imagelayer': {
        const repeats = { repeatX: layer.flag('repeatx'), repeatY: layer.flag('repeaty') };
        // Before offsets, an image layer had a position in pixels.
        const position = { x: base.x + layer.number('x', 0), y: base.y - layer.number('y', 0) };
        const image = library.image(layer);
        layers.push({ kind: 'image', ...base, ...position, image, scale: { x: 1, y: 1 }, ...repeats });
        break;
      }
      case 'objectgroup':
        layers.push({
          kind: 'objects',
          ...base,
          ySort: layer.choice('draworder', ['topdown', 'index']) !== 'index',
        });
        for (const object of layer.children('objects')) {
          const shape = readShape(library, object, { grid, origin: base, readGid });
          objects.push({ id: ids.take(String(object.integer('id', 0))), layer: index, ...shape });
        }
        break;
      case 'group':
        layers.push({ kind: 'group', ...base });
        for (const inner of layer.children('layers')) visit(inner, base, index);
    }
  };
  const outermost = {
    ...at,
    visible: true,
    opacity: 1,
    tint: WHITE,
    parallax: { x: 1, y: 1 },
    blend: 'normal',
  };
  for (const layer of root.children('layers')) visit(layer, outermost);

  return {
    name,
    ...library.annotations(root),
    ...at,
    ...sizeOf(grid, columns, rows),
    infinite,
    background: root.color('backgroundcolor'),
    parallaxOrigin: {
      x: at.x + root.number('parallaxoriginx', 0),
      y: at.y - root.number('parallaxoriginy', 0),
    },
    layers,
    objects,
  };
}

function readGrid(root: Fields, rows: number): MapGrid {
  const orientation = root.choice('orientation', [
    'orthogonal',
    'isometric',
    'staggered',
    'hexagonal',
    'oblique',
  ]);
  const staggered = orientation === 'staggered' || orientation === 'hexagonal';
  const grid: MapGrid = {
    orientation,
    cellWidth: root.integer('tilewidth', undefined, staggered ? 2 : 1),
    cellHeight: root.integer('tileheight', undefined, staggered ? 2 : 1),
    order: root.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']),
  };
  if (orientation === 'isometric') return { ...grid, originX: (rows * grid.cellWidth) / 2 };
  if (orientation === 'oblique')
    return { ...grid, skew: { x: root.number('skewx', 0), y: -root.number('skewy', 0) } };
  if (!staggered) return grid;
  const axis = root.choice('staggeraxis', ['y', 'x']);
  const side = orientation === 'hexagonal' ? root.integer('hexsidelength', 0) : 0;
  return { ...grid, stagger: { axis, index: root.choice('staggerindex', ['odd', 'even']), side } };
}

/** The box around all of the cells. */
function sizeOf(grid: MapGrid, columns: number, rows: number): { width: number; height: number } {
  const { cellWidth, cellHeight, skew } = grid;
  if (skew) {
    const width = columns * cellWidth + rows * Math.abs(skew.x);
    return { width, height: rows * cellHeight + columns * Math.abs(skew.y) };
  }
  // With stagger, the last line but one may reach further than the last.
  const ends = (count: number): number[] => [0, Math.max(0, count - 2), count - 1];
  const size = { width: 0, height: 0 };
  for (const column of ends(columns)) {
    for (const row of ends(rows)) {
      const corner = tileCorner(grid, column, row);
      size.width = Math.max(size.width, 2 * cellCenter(grid, column, row).x - corner.x);
      size.height = Math.max(size.height, -corner.y);
    }
  }
  return size;
}

function inherit(layer: Fields, outer: Inherited): Inherited {
  return {
    x: outer.x + layer.number('offsetx', 0),
    y: outer.y - layer.number('offsety', 0),
    visible: layer.flag('visible', true) && outer.visible,
    opacity: outer.opacity * layer.number('opacity', 1),
    tint: multiplyColors(outer.tint, layer.color('tintcolor') ?? WHITE),
    parallax: {
      x: outer.parallax.x * layer.number('parallaxx', 1),
      y: outer.parallax.y * layer.number('parallaxy', 1),
    },
    blend: layer.text('mode', 'normal'),
  };
}

function multiplyColors(a: string, b: string): string {
  const factors = Buffer.from(b.slice(1), 'hex');
  const product = Buffer.from(a.slice(1), 'hex').map((value, at) => Math.round((value * factors[at]!) / 255));
  return `#${Buffer.from(product).toString('hex')}`;
}

function readCells(
  { map }: Library,
  layer: Fields,
  readGid: GidReader,
  infinite: boolean,
): Pick<MapTileLayerData, 'bounds' | 'palette' | 'chunks'> {
  const writer = new ChunkWriter(map);
  const palette = new Palette<number>();
  // An infinite layer with nothing in it has a size, but no chunks and blank data.
  const data = layer.raw('data') ?? '';
  const isBlank =
    infinite && (typeof data === 'string' ? data.trim() === '' : Array.isArray(data) && data.length === 0);
  for (const block of layer.has('chunks') || isBlank ? layer.children('chunks') : [layer]) {
    const [left, top] = [block.integer('x', 0, -(2 ** 31)), block.integer('y', 0, -(2 ** 31))];
    const width = block.integer('width');
    const count = width * block.integer('height');
    map.spend('cells', count);
    const gids = readGids(layer, block, count);
    const stackOf = (gid: number): MapPlacement[] => {
      map.spend('objects, points and properties', 1);
      return [readGid(gid, block, 'data')];
    };
    for (let cell = 0; cell < count; cell++) {
      if ((gids[cell]! & GID_MASK) === 0) continue;
      writer.set(left + (cell % width), top + Math.floor(cell / width), palette.cellOf(gids[cell]!, stackOf));
      map.tiles++;
    }
  }
  const bounds =
    infinite || layer.has('chunks')
      ? writer.bounds
      : {
          column: layer.number('x', 0),
          row: layer.number('y', 0),
          columns: layer.integer('width'),
          rows: layer.integer('height'),
        };
  return { bounds, palette: palette.stacks, chunks: writer.finish() };
}
