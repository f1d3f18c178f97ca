import type { MapGrid, MapImage, MapTileData, MapWangSet } from '../../../../core/formats/index.ts';
import type { Fields } from '../fields.ts';
import type { Library, LoadedTileset } from './library.ts';
import { readShape } from './objects.ts';

const ALIGNMENTS = [
  ['topleft', 'top', 'topright'],
  ['left', 'center', 'right'],
  ['bottomleft', 'bottom', 'bottomright'],
].flat();

export function readTileset(library: Library, tileset: Fields): LoadedTileset {
  const image = library.image(tileset);
  const least = image ? 1 : 0;
  const offset = tileset.child('tileoffset');
  const scaled = tileset.choice('tilerendersize', ['tile', 'grid']) === 'grid';
  const fit =
    tileset.choice('fillmode', ['stretch', 'preserve-aspect-fit']) === 'stretch' ? 'stretch' : 'contain';
  const sources = tileSources(tileset);
  const tiles = new Map([...sources].map(([id, tile]) => [id, readTile(library, tileset, tile)]));

  // Before Tiled 1.2, JSON kept tiles' properties apart.
  const apart = tileset.child('tileproperties');
  for (const id of apart.keys()) {
    const properties = library.properties.bare(apart, id, tileset.child('tilepropertytypes').child(id));
    tiles.set(Number(id), { class: '', ...tiles.get(Number(id)), properties });
  }

  const alignment = ALIGNMENTS.indexOf(tileset.choice('objectalignment', ['unspecified', ...ALIGNMENTS]));
  const count = image && tileCount(tileset, image);
  return {
    sources,
    has: (id) => (count === undefined ? sources.has(id) : id < count),
    alignment: alignment < 0 ? undefined : [(alignment % 3) / 2, Math.floor(alignment / 3) / 2],
    data: {
      name: tileset.text('name', ''),
      ...library.annotations(tileset),
      image,
      tileWidth: tileset.integer('tilewidth', 0, least),
      tileHeight: tileset.integer('tileheight', 0, least),
      columns: tileset.integer('columns', 0),
      margin: tileset.integer('margin', 0),
      spacing: tileset.integer('spacing', 0),
      offset: { x: offset.number('x', 0), y: -offset.number('y', 0) },
      fit: scaled ? fit : undefined,
      tiles: Object.fromEntries(tiles),
      wangSets: tileset.children('wangsets').map((set) => readWangSet(library, set)),
    },
  };
}

/** Old files give no count, and some no size of the image either. */
function tileCount(tileset: Fields, image: MapImage): number {
  const [margin, spacing] = [tileset.integer('margin', 0), tileset.integer('spacing', 0)];
  const along = (size: number, key: string): number =>
    Math.floor((size - margin + spacing) / (tileset.integer(key, 0, 1) + spacing));
  const isMeasured = image.width * image.height > 0;
  return (
    tileset.integer('tilecount', 0) ||
    (isMeasured ? along(image.width, 'tilewidth') * along(image.height, 'tileheight') : Infinity)
  );
}

/** A list, or before Tiled 1.2 an object with ids for keys. */
function tileSources(tileset: Fields): Map<number, Fields> {
  if (Array.isArray(tileset.raw('tiles')))
    return new Map(tileset.children('tiles').map((tile) => [tile.integer('id'), tile]));
  const tiles = tileset.child('tiles');
  return new Map(tiles.keys().map((id) => [Number(id), tiles.child(id)]));
}

function readTile(library: Library, tileset: Fields, tile: Fields): MapTileData {
  const image = library.image(tile, true);
  const width = image?.width || tileset.integer('tilewidth', 0);
  const height = image?.height || tileset.integer('tileheight', 0);
  const animation = tile
    .children('animation')
    .map((frame) => ({ id: frame.integer('tileid'), seconds: frame.integer('duration') / 1000 }));

  // Tiled draws collision shapes on the tileset's own grid, which if isometric stands at the tile's foot.
  const own = tileset.child('grid');
  const orientation = own.choice('orientation', ['orthogonal', 'isometric']);
  const slanted = orientation === 'isometric';
  const [cellWidth, cellHeight] = slanted
    ? [own.integer('width', 1, 1), own.integer('height', 1, 1)]
    : [1, 1];
  const grid: MapGrid = { orientation, cellWidth, cellHeight, order: 'right-down' };
  const origin = slanted
    ? { x: (cellWidth - width) / 2, y: cellHeight - height / 2 }
    : { x: -width / 2, y: height / 2 };
  const objects = tile.child('objectgroup').children('objects');
  const shapes = objects.map((object) => readShape(library, object, { grid, origin }));

  return {
    ...library.properties.annotations([tile], ['type', 'class']),
    image,
    animation: animation.length > 0 ? animation : undefined,
    shapes: shapes.length > 0 ? shapes : undefined,
    probability: tile.number('probability', 1) === 1 ? undefined : tile.number('probability'),
  };
}

function readWangSet(library: Library, set: Fields): MapWangSet {
  return {
    name: set.text('name', ''),
    ...library.annotations(set),
    type: set.text('type', 'mixed'),
    colors: set.children('colors').map((color) => ({
      name: color.text('name', ''),
      ...library.annotations(color),
      color: color.color('color'),
      probability: color.number('probability', 1),
    })),
    tiles: Object.fromEntries(
      set
        .children('wangtiles')
        .map((tile) => [tile.integer('tileid'), tile.each('wangid', (id, at) => id.integer(at))]),
    ),
  };
}
