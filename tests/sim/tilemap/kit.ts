import { assetHandle, rules, system, TileLayer, Transform2 } from '../../../src/index.ts';
import { encodeChunk } from '../../../src/core/formats/index.ts';
import { Content, originOf, Simulation } from '../../../src/sim/simulation/index.ts';

export const MAP = assetHandle('map', 'field');
export const SQUARE = { orientation: 'orthogonal', cellWidth: 16, cellHeight: 16, order: 'right-down' };

const bare = { class: '', properties: {} };
const shape = (kind, more) => ({
  ...bare,
  shape: kind,
  x: 0,
  y: 0,
  width: 0,
  height: 0,
  rotation: 0,
  ...more,
});
const outline = (kind, ...xy) => shape(kind, { points: xy.map(([x, y]) => ({ x, y })) });

export const [BLOCK, SLOPE, SLAB, PLANK, GRASS, STEPS, BALL, WIRE, BOULDER] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
export const TILESET = {
  ...bare,
  name: 'sheet',
  image: { asset: 'sheet', x: 0, y: 0, width: 64, height: 48 },
  tileWidth: 16,
  tileHeight: 16,
  columns: 4,
  margin: 0,
  spacing: 0,
  offset: { x: 0, y: 0 },
  wangSets: [],
  tiles: {
    // It rises to the right, and was drawn a little off its corners.
    [SLOPE]: { ...bare, shapes: [outline('polygon', [-7.9, -8], [8, 8.1], [8, -8])] },
    [SLAB]: { ...bare, class: 'ice', shapes: [shape('rectangle', { y: -4, width: 16, height: 8 })] },
    [PLANK]: { ...bare, properties: { oneWay: true } },
    [GRASS]: { ...bare, properties: { solid: false } },
    [STEPS]: { ...bare, shapes: [outline('polygon', [-8, -8], [8, -8], [8, 8], [0, 8], [0, 0], [-8, 0])] },
    [BALL]: { ...bare, shapes: [shape('ellipse', { width: 12, height: 12 })] },
    [WIRE]: { ...bare, shapes: [outline('polyline', [-8, 0], [8, 0])] },
    [BOULDER]: { ...bare, shapes: [shape('rectangle', { width: 40, height: 24 })] },
  },
};

function chunksOf({ column, row, columns, rows }, valueAt) {
  const chunks = [];
  for (let top = row & ~31; top < row + rows; top += 32) {
    for (let left = column & ~31; left < column + columns; left += 32) {
      const cells = new Uint32Array(1024).map((_, at) => {
        const [x, y] = [left + (at & 31), top + (at >> 5)];
        return x >= column && y >= row && x < column + columns && y < row + rows ? valueAt(x, y) : 0;
      });
      chunks.push({ column: left, row: top, cells: encodeChunk(cells) });
    }
  }
  return chunks;
}

/** A cooked map of one layer. `tileAt` gives an id, `[id, flags]` or nothing. */
export function mapOf(area, tileAt, { grid = SQUARE, tilesets = [TILESET], valueAt, legend } = {}) {
  const bounds = { column: 0, row: 0, ...area };
  const palette = new Map();
  const chunks = chunksOf(bounds, (column, row) => {
    const key = String(tileAt(column, row) ?? '');
    return key === '' ? 0 : (palette.get(key) ?? palette.set(key, palette.size + 1).get(key));
  });
  const stacks = Array.from(palette.keys(), (key) => [[0, ...key.split(',').map(Number)]]);
  const values = valueAt && chunksOf(bounds, valueAt);
  const layer = {
    kind: 'tiles',
    id: 'layer-1',
    name: 'ground',
    x: 0,
    y: 0,
    grid,
    bounds,
    palette: stacks,
    chunks,
    values,
    legend,
  };
  const level = { name: 'field', x: 0, y: 0, parallaxOrigin: { x: 0, y: 0 }, layers: [layer], objects: [] };
  return { levels: [level], tilesets, enums: {} };
}

export const layerOf = (fields) => TileLayer({ map: MAP, level: 'field', id: 'layer-1', ...fields });

export const contentOf = (map) => ({
  manifest: { assets: { field: { kind: 'map', data: 'field.json' } } },
  data: { 'field.json': JSON.stringify(map) },
});

/** A game with the layer in it. `run` plays one tick, and gives what its argument returned. */
export function fieldOf(map, from) {
  let work;
  let result;
  const field = rules({
    components: [TileLayer, Transform2],
    start: (tick) => void tick.spawn(Transform2, layerOf()),
    systems: [system('test', (tick) => void (result = work?.(tick, tick.first([TileLayer]))))],
  });
  const content = new Content(contentOf(map));
  const simulation = new Simulation(field, from ?? originOf(field, { seed: 1 }), { content });
  const run = (given) => {
    work = given;
    simulation.step();
    return result;
  };
  return { simulation, run, project: { id: 'field', tickRate: 60, rules: field } };
}
