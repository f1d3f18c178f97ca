import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../../src/core/formats/index.ts';
import {
  Polygon,
  readTiles,
  tileGeometry,
  TileLayer,
  Transform2,
  World,
  writeTiles,
} from '../../../src/index.ts';
import { SaveFile, writeSave } from '../../../src/sim/save/index.ts';
import { thrownBy } from '../../support/errors.ts';
import * as kit from './kit.ts';

const { BALL, BLOCK, BOULDER, fieldOf, GRASS, MAP, mapOf, PLANK, SLAB, SLOPE, SQUARE, STEPS, TILESET, WIRE } =
  kit;
const FLOOR = mapOf({ columns: 100, rows: 4 }, (_, row) => (row > 1 ? BLOCK : undefined));
const LEGEND = [
  { value: 1, name: 'wall', group: 'hard' },
  { value: 2, name: 'One_way' },
];
const GRID = mapOf({ columns: 4, rows: 1 }, () => undefined, {
  valueAt: (column) => [1, 0, 2, 0][column],
  legend: LEGEND,
});

describe('edits', () => {
  test('can be tried in a fork, which starts with those of its tick and keeps its own', () => {
    fieldOf(FLOOR).run((tick, layer) => {
      writeTiles(tick, layer).setTile(0, 2, null);
      const fork = tick.fork().fork();
      writeTiles(fork, MAP, 'ground').setTile(1, 2, null);
      const ids = (grid) => [0, 1, 2].map((column) => grid.tileAt(column, 2)?.id);
      expect(ids(readTiles(fork, layer))).toEqual([undefined, undefined, BLOCK]);
      expect(ids(readTiles(fork, MAP, 'ground'))).toEqual([undefined, undefined, BLOCK]);
      expect(ids(readTiles(tick, layer))).toEqual([undefined, BLOCK, BLOCK]);
    });
    expect(thrownBy(() => readTiles(new World(), MAP, 'ground')).code).toBe('game-expected');
  });

  test('show at once, however the layer is reached, and anywhere on the plane', () => {
    fieldOf(FLOOR).run((tick, layer) => {
      const readers = [
        readTiles(tick, layer),
        readTiles(tick, MAP, 'ground'),
        readTiles(tick, tick.get(layer, TileLayer)),
      ];
      const ground = writeTiles(tick, MAP, 'ground');
      ground.setTile(3, 2, null);
      ground.setTile(-2_000_000_000, 2_000_000_000, { id: SLAB, flipY: true });
      ground.fill({ column: 30, row: 0, columns: 4, rows: 1 }, ground.tileAt(0, 3));
      for (const grid of [ground, ...readers]) {
        expect(grid.tileAt(3, 2)).toBeUndefined();
        expect(grid.tileAt(-2_000_000_000, 2_000_000_000)).toMatchObject({ class: 'ice', flipY: true });
        const found = [];
        grid.eachTile((_, column, row) => row !== 2 && row !== 3 && found.push(column));
        expect(found).toEqual([30, 31, 32, 33, -2_000_000_000]);
      }
    });
  });

  test('agree with a plain table, and leave no state once they are undone', () => {
    const edit = fc.tuple(
      fc.integer({ min: 28, max: 35 }),
      fc.integer({ min: -2, max: 3 }),
      fc.option(fc.nat(11)),
    );
    const { run, simulation } = fieldOf(FLOOR);
    fc.assert(
      fc.property(fc.array(edit, { minLength: 20, maxLength: 60 }), (edits) => {
        const table = new Map(edits.map(([column, row, id]) => [`${column},${row}`, id ?? undefined]));
        run((tick, layer) => {
          for (const [column, row, id] of edits)
            writeTiles(tick, layer).setTile(column, row, id === null ? id : { id });
        });
        run((tick, layer) => {
          const ground = writeTiles(tick, layer);
          for (const [column, row] of edits)
            expect(ground.tileAt(column, row)?.id).toBe(table.get(`${column},${row}`));
          for (const [column, row] of edits) ground.setTile(column, row, row > 1 ? { id: BLOCK } : null);
        });
        expect(simulation.world.get(simulation.world.one([TileLayer]), TileLayer).edits.tiles.size).toBe(0);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test('are in the hash, and rewind', () => {
    const [edited, plain] = [fieldOf(FLOOR), fieldOf(FLOOR)];
    const snapshot = edited.simulation.snapshot();
    edited.run((tick, layer) => writeTiles(tick, layer).setTile(0, 2, null));
    plain.run();
    expect(edited.simulation.hash()).not.toBe(plain.simulation.hash());
    edited.simulation.restore(snapshot);
    expect(edited.run((tick, layer) => readTiles(tick, layer).tileAt(0, 2).id)).toBe(BLOCK);
    expect(edited.simulation.hash()).toBe(plain.simulation.hash());
  });

  test('are saved, and outlive a change in the order of the tilesets', () => {
    const { run, simulation, project } = fieldOf(FLOOR);
    run((tick, layer) =>
      writeTiles(tick, layer).setTile(70, 0, { tileset: 'sheet', id: SLOPE, flipX: true }),
    );
    const bytes = writeSave(simulation.world, project, { tick: 1, time: 0, summary: null });
    const load = (map) => fieldOf(map, new SaveFile(bytes, project, 'The save').revive().snapshot);
    expect(load(FLOOR).simulation.hash()).toBe(simulation.hash());
    const other = { ...TILESET, name: 'other' };
    const placed = (tilesets) =>
      load({ ...FLOOR, tilesets }).run((tick, layer) => readTiles(tick, layer).tileAt(70, 0));
    expect(placed([other, TILESET])).toMatchObject({ id: SLOPE, flipX: true, tileset: { name: 'sheet' } });
    expect(placed([other])).toBeUndefined();
  });

  test('a layer keeps its edits when another is put before it in the map', () => {
    const { run, simulation } = fieldOf(FLOOR);
    run((tick, layer) => writeTiles(tick, layer).setTile(0, 2, { id: SLAB }));
    const [level] = FLOOR.levels;
    const sky = { ...level.layers[0], id: 'layer-2', name: 'sky', chunks: [] };
    const edited = { ...FLOOR, levels: [{ ...level, layers: [sky, ...level.layers] }] };
    const idsIn = (tick, name) => [0, 1].map((column) => readTiles(tick, MAP, name).tileAt(column, 2)?.id);
    expect(
      fieldOf(edited, simulation.snapshot()).run((tick) => [idsIn(tick, 'ground'), idsIn(tick, 'sky')]),
    ).toEqual([
      [SLAB, BLOCK],
      [undefined, undefined],
    ]);
  });

  test("an IntGrid's numbers can be set and put back", () => {
    fieldOf(GRID).run((tick, layer) => {
      const grid = writeTiles(tick, layer);
      const values = () => [0, 1, 2, 3].map((column) => grid.valueAt(column, 0));
      grid.setValue(0, 0, 0);
      grid.fill({ column: 1, row: 0, columns: 2, rows: 1 }, 2 ** 30 - 1);
      grid.reset({ column: 2, row: 0, columns: 1, rows: 1 });
      expect(values()).toEqual([0, 2 ** 30 - 1, 2, 0]);
      grid.reset();
      expect(values()).toEqual([1, 0, 2, 0]);
    });
  });

  test('cells follow the entity when it moves', () => {
    fieldOf(FLOOR).run((tick, layer) => {
      Object.assign(tick.write(layer, Transform2), { x: 10, scaleX: 1 / 16, scaleY: 1 / 16 });
      expect(readTiles(tick, layer).centerOf({ column: 2, row: 3 })).toEqual({ x: 12.5, y: -3.5 });
      expect(readTiles(tick, layer).cellAt({ x: 12.9, y: -3.1 })).toEqual({ column: 2, row: 3 });
    });
  });

  test('mistakes are refused', () => {
    fieldOf(FLOOR).run((tick, layer) => {
      const ground = writeTiles(tick, layer);
      const codeOf = (mistake) => thrownBy(mistake).code;
      expect(codeOf(() => ground.setTile(0.5, 0, null))).toBe('cell-invalid');
      expect(codeOf(() => ground.setTile(0, NaN, null))).toBe('cell-invalid');
      expect(codeOf(() => ground.fill({ column: 0, row: 0, columns: 1e5, rows: 1e5 }, null))).toBe(
        'cell-invalid',
      );
      expect(codeOf(() => ground.setTile(0, 0, { id: 12 }))).toBe('tile-unknown');
      expect(codeOf(() => ground.setTile(0, 0, { id: 0, turns: 1 }))).toBe('tile-invalid');
      expect(codeOf(() => ground.setValue(0, 0, 1))).toBe('layer-without-values');
      expect(thrownBy(() => ground.setTile(0, 0, { tileset: 'shet', id: 0 })).message).toContain('"sheet"?');
      expect(codeOf(() => readTiles(tick, MAP))).toBe('layer-unknown');
      tick.despawn(layer);
      expect(codeOf(() => writeTiles(tick, MAP, 'ground'))).toBe('layer-not-loaded');
    });
  });
});

const geometryOf = (map, options) =>
  tileGeometry({ read: () => map }, { map: MAP, level: 'field', index: 0 }, options);
const solidsOf = ({ patches }) => patches.flatMap(({ solids }) => solids);
const text = ({ x, y }) => `${x},${y}`;

function edgesOf({ patches }) {
  return patches.flatMap(({ outlines }) =>
    outlines.flatMap(({ points, closed, oneWay }) =>
      (closed ? points : points.slice(1)).map((_, at) => ({
        from: points[at],
        to: points[(at + 1) % points.length],
        oneWay,
      })),
    ),
  );
}

const drawn = (geometry) =>
  edgesOf(geometry)
    .map(({ from, to }) => `${text(from)} ${text(to)}`)
    .toSorted();
const cornersOf = (geometry) =>
  edgesOf(geometry)
    .map(({ from }) => text(from))
    .toSorted();
const inRow = (...tiles) => mapOf({ columns: tiles.length, rows: 1 }, (column) => tiles[column]);

/** Each edge has solid on its left and none on its right, outlines close, and none goes straight on at a corner. */
function expectSound(geometry) {
  const [edges, solids] = [edgesOf(geometry), solidsOf(geometry)];
  const isSolid = (point) => solids.some(({ points }) => Polygon.contains(points, point));
  const faults = edges.filter(({ from, to }) => {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const step = 0.02 / Math.hypot(dx, dy);
    const beside = (side) => ({
      x: from.x + dx * 0.43 - dy * step * side,
      y: from.y + dy * 0.43 + dx * step * side,
    });
    const next = edges.filter((edge) => text(edge.from) === text(to));
    const goesOn = next.length === 1 && dx * (next[0].to.y - to.y) === dy * (next[0].to.x - to.x);
    return !isSolid(beside(1)) || isSolid(beside(-1)) || next.length === 0 || goesOn;
  });
  expect(faults).toEqual([]);
  expect(solids.every(({ points }) => Polygon.isConvex(points) && Polygon.signedArea(points) > 0)).toBe(true);
  return edges.reduce((sum, { from, to }) => sum + (from.x * to.y - from.y * to.x) / 2, 0);
}

describe('collision geometry', () => {
  test('a floor that crosses chunks has four edges, and its outlines know their neighbours', () => {
    const geometry = geometryOf(FLOOR);
    expect(drawn(geometry)).toEqual(['0,-32 0,-64', '0,-64 1600,-64', '1600,-32 0,-32', '1600,-64 1600,-32']);
    expect(solidsOf(geometry)).toHaveLength(4);
    const [{ points, before, after }] = geometry.patches[0].outlines;
    expect(points.map(text)).toEqual(['0,-32', '0,-64', '1600,-64']);
    expect([before.y, after.x]).toEqual([-32, 1600]);
  });

  test.each([
    [0, ['0,-16', '16,-16', '16,0']],
    [FLIP_X, ['0,-16', '0,0', '16,-16']],
    [FLIP_Y, ['0,0', '16,-16', '16,0']],
    [FLIP_X | FLIP_Y, ['0,-16', '0,0', '16,0']],
    [FLIP_DIAGONAL | FLIP_X, ['0,-16', '0,0', '16,-16']],
  ])("a slope's collider is flipped and turned with its picture: flags %i", (flags, corners) => {
    expect(cornersOf(geometryOf(inRow([SLOPE, flags])))).toEqual(corners);
  });

  test('swapping the axes stands a slab against the right of its cell', () => {
    expect(cornersOf(geometryOf(inRow([SLAB, FLIP_DIAGONAL])))).toEqual(['16,-16', '16,0', '8,-16', '8,0']);
  });

  test('a one-way tile has only its top, and hides no side of a block', () => {
    const edges = edgesOf(geometryOf(inRow(PLANK, PLANK, BLOCK, GRASS)));
    expect(edges.filter(({ oneWay }) => oneWay)).toEqual([
      { from: { x: 32, y: 0 }, to: { x: 0, y: 0 }, oneWay: true },
    ]);
    expect(edges).toHaveLength(5);
  });

  test('a line has two sides, and an ellipse is round', () => {
    expect(drawn(geometryOf(inRow(WIRE, WIRE)))).toEqual(['0,-8 32,-8', '32,-8 0,-8']);
    expect(expectSound(geometryOf(inRow(BALL))) / (Math.PI * 36)).toBeCloseTo(1, 1);
  });

  test('options choose tiles by class or by having shapes, and numbers by name or group', () => {
    const areaOf = (map, options) =>
      solidsOf(geometryOf(map, options)).reduce((sum, { points }) => sum + Polygon.area(points), 0);
    const row = inRow(BLOCK, SLAB, STEPS);
    expect([{}, { only: ['ice'] }, { shapesOnly: true }].map((options) => areaOf(row, options))).toEqual([
      576, 128, 320,
    ]);
    expect([[], ['hard'], ['2'], ['7']].map((only) => areaOf(GRID, { only }))).toEqual([512, 256, 256, 0]);
    expect(thrownBy(() => areaOf(row, { only: ['Ice'] })).message).toContain('"ice"?');
    expect(solidsOf(geometryOf(GRID)).map(({ oneWay }) => oneWay)).toEqual([false, true]);
  });

  const AREA = { column: -4, row: 28, columns: 8, rows: 8 };
  const tileOf = (...ids) =>
    fc.option(
      fc.tuple(
        fc.constantFrom(...ids),
        fc.nat(7).map((flags) => flags * 2),
      ),
      { freq: 3 },
    );
  const cellsOf = (...ids) => fc.array(tileOf(...ids), { minLength: 64, maxLength: 64 });
  const filled = (cells, grid) => mapOf(AREA, (column, row) => cells[(row - 28) * 8 + column + 4], { grid });
  const stagger = (axis, index, side) => ({
    ...SQUARE,
    orientation: 'hexagonal',
    stagger: { axis, index, side },
  });

  test.each([
    ['orthogonal', SQUARE, [BLOCK, BLOCK, SLOPE, SLAB, STEPS]],
    ['isometric', { ...SQUARE, orientation: 'isometric', cellWidth: 32, originX: 64 }, [BLOCK]],
    ['oblique', { ...SQUARE, orientation: 'oblique', skew: { x: 4, y: -2 } }, [BLOCK]],
    ['staggered', stagger('y', 'odd', 0), [BLOCK]],
    ['hexagonal', stagger('x', 'even', 8), [BLOCK]],
  ])('on a random %s map, outlines enclose just what is solid', (_, grid, ids) => {
    fc.assert(
      fc.property(cellsOf(...ids), (cells) => {
        const geometry = geometryOf(filled(cells, grid));
        const area = solidsOf(geometry).reduce((sum, { points }) => sum + Polygon.area(points), 0);
        expect(expectSound(geometry)).toBeCloseTo(area, 3);
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  test('shapes that overlap other cells leave no inner edges', () => {
    fc.assert(
      fc.property(
        cellsOf(GRASS, GRASS, GRASS, SLOPE, BLOCK, BOULDER),
        (cells) => void expectSound(geometryOf(filled(cells))),
      ),
      { seed: 1, numRuns: 10 },
    );
  });

  test('after edits and rewinds it is what a fresh start gives', () => {
    const edit = fc.tuple(
      fc.constantFrom(0, 31, 32, 63, 64, 99, 100, 200),
      fc.integer({ min: -1, max: 3 }),
      tileOf(BLOCK, BLOCK, SLOPE, SLOPE, GRASS, BOULDER),
    );
    const now = (tick, layer) => tileGeometry(tick, tick.get(layer, TileLayer));
    fc.assert(
      fc.property(fc.array(fc.tuple(edit, fc.boolean()), { minLength: 6 }), (steps) => {
        const { run, simulation } = fieldOf(FLOOR);
        for (const [[column, row, tile], rewinds] of steps) {
          const snapshot = simulation.snapshot();
          run((tick, layer) => {
            writeTiles(tick, layer).setTile(column, row, tile && { id: tile[0], flipX: tile[1] > 7 });
            now(tick, layer);
          });
          if (rewinds) simulation.restore(snapshot);
        }
        expect(run(now)).toEqual(fieldOf(FLOOR, simulation.snapshot()).run(now));
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  test('what an edit leaves as it was stays the same object', () => {
    fieldOf(FLOOR).run((tick, layer) => {
      const now = () => tileGeometry(tick, tick.get(layer, TileLayer));
      const before = now();
      writeTiles(tick, layer).setTile(5, 0, { id: GRASS });
      expect(now()).toBe(before);
      writeTiles(tick, layer).setTile(5, 0, { id: BLOCK });
      expect(now().patches.map((patch, at) => patch === before.patches[at])).toEqual([
        false,
        true,
        true,
        true,
      ]);
    });
  });
});
