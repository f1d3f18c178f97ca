import { growthOf } from '../../support/work.ts';
import { describe, expect, test } from 'vitest';
import {
  Camera2,
  DrawGroup,
  readTiles,
  Shape,
  tileGeometry,
  TileLayer,
  Transform2,
  writeTiles,
} from '../../../src/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import {
  BLOCK,
  contentOf,
  fieldOf,
  layerOf,
  MAP,
  mapOf,
  SLAB,
  SQUARE,
  TILESET,
} from '../../sim/tilemap/kit.ts';
import { addImage } from '../screens/rig.ts';
import { mapRig } from './rig.ts';

const full = (side) => mapOf({ columns: side, rows: side }, () => BLOCK);

async function open(map, fields) {
  const device = createNullDevice({ canvas: { width: 160, height: 160 } });
  const assets = new Map();
  const sheet = addImage(assets, 'sheet', 64, 48, () => [255, 255, 255, 255]);
  const content = contentOf(map);
  const rig = await mapRig(device, { content, assets });
  const layer = rig.world.spawn(Transform2, layerOf(fields));
  const draws = () => device.frame.draws.filter(({ pipeline }) => pipeline.label !== 'keying');
  const uploads = (label) => device.frame.uploads.filter(({ texture }) => texture?.label === label).length;
  return {
    ...rig,
    device,
    assets,
    sheet,
    layer,
    draws,
    uploads,
    quads: () => draws().map(({ count }) => count / 6),
  };
}

test('a layer is one draw of the tiles near the camera, which are sent again only when it has moved far', async () => {
  const { look, quads, uploads } = await open(full(200));
  look(800, -800);
  expect(quads()).toHaveLength(1);
  expect(quads()[0]).toBeLessThan(400);
  look(810, -790);
  expect(uploads('quads') + uploads('looks')).toBe(0);
  look(900, -800);
  expect(uploads('quads')).toBe(1);
  look(-900, 0);
  expect(quads()).toEqual([]);
});

test('edits in sight are drawn, those out of sight send nothing, and a rewind takes them back', async () => {
  const { look, quads, uploads, tick, layer, game } = await open(mapOf({ columns: 2, rows: 2 }, () => BLOCK));
  const snapshot = game.simulation.snapshot();
  const edit = (column) => tick((world) => writeTiles(world, layer).setTile(column, 0, { id: SLAB }));
  look(0, 0);
  edit(-1);
  look(0, 0);
  expect(quads()).toEqual([5]);
  edit(500);
  look(0, 0);
  expect(uploads('quads')).toBe(0);
  game.simulation.restore(snapshot);
  look(0, 0);
  expect(quads()).toEqual([4]);
});

test('layers sort among sprites, can be hidden, and let the pointer through', async () => {
  const { look, draws, world, layer, frame } = await open(full(4));
  const under = world.spawn(Transform2({ x: 8, y: -8 }), Shape({ width: 20, height: 20, layer: -1 }));
  world.spawn(Transform2({ x: -50 }), Shape({ layer: 1 }));
  const order = () => draws().map(({ pipeline }) => pipeline.label === 'map');
  look(0, 0);
  expect(order()).toEqual([false, true, false]);
  expect(frame.pick({ x: 88, y: 88 }).entity).toBe(under);
  world.write(layer, TileLayer).visible = false;
  look(0, 0);
  expect(order()).toEqual([false]);
});

test('two cameras far apart each keep their own tiles', async () => {
  const { look, quads, uploads, frame } = await open(full(200));
  frame.spawn(Transform2({ x: 2500, y: -2500 }), Camera2);
  look(300, -300);
  look(301, -300);
  expect([quads().length, uploads('quads')]).toEqual([2, 0]);
});

test('a reloaded map or image shows in the next frame, and one that has gone is a warning', async () => {
  const { look, quads, uploads, game, presenter, assets, sheet, warnings } = await open(full(2));
  const { content } = game.simulation;
  look(0, 0);
  const bigger = full(3);
  content.read = () => bigger;
  look(0, 0);
  expect([quads(), uploads('straight image')]).toEqual([[9], 0]);
  presenter.noteAsset(sheet);
  look(0, 0);
  expect([quads(), uploads('straight image')]).toEqual([[9], 1]);
  assets.delete(sheet);
  presenter.noteAsset(sheet);
  look(0, 0);
  const empty = { ...bigger, levels: [] };
  content.read = () => empty;
  presenter.noteAsset(MAP);
  look(0, 0);
  expect(quads()).toEqual([]);
  expect(warnings()).toEqual([
    expect.stringMatching(/"sheet" is not loaded/),
    expect.stringMatching(/no level "field"/),
  ]);
});

test('levels that come and go leave nothing on the GPU, and nor does the view', async () => {
  const { look, world, device, presenter } = await open(full(4));
  const cycle = () => {
    world.despawnAll([TileLayer]);
    look(0, 0);
    world.spawn(Transform2, layerOf());
    look(0, 0);
    look(0, 0);
    return { ...device.live };
  };
  expect([cycle(), cycle()][1]).toEqual(cycle());
  presenter.dispose();
  expect(Object.values(device.live).filter((count) => count !== 0)).toEqual([]);
});

test('tiles far apart can be seen at once, and a degenerate layer draws nothing', async () => {
  const { look, quads, tick, layer, world } = await open(full(1));
  tick((now) => writeTiles(now, layer).setTile(3_000_000, 3_000_000, { id: BLOCK }));
  look(0, 0, { zoom: 1e-6 });
  expect(quads()).toEqual([2]);
  for (const scaleX of [0, NaN]) {
    tick(() => (world.write(layer, Transform2).scaleX = scaleX));
    tick();
    look(0, 0);
    expect(quads()).toEqual([]);
  }
});

test.each([false, true])(
  'scrolling does no more work on a map four times the area (ySort: %s)',
  async (ySort) => {
    const growth = await growthOf(100 ** 2, async (cells) => {
      const { look } = await open(full(Math.sqrt(cells)), { ySort });
      look(200, -200);
      return () => [300, 400, 401].forEach((x) => look(x, -300));
    });
    expect(growth).toBeLessThan(1.05);
  },
);

describe('a y-sorted layer', () => {
  const SORTED = { ySort: true };
  const figure = (at, layer = 0) => [Transform2(at), Shape({ width: 4, height: 4, ySort: true, layer })];
  /** How many tiles each draw has, with 'figure' for the others. */
  const orderOf = ({ draws }) =>
    draws().map(({ pipeline, count }) => (pipeline.label === 'map' ? count / 6 : 'figure'));
  const stagger = (axis, side) => ({ stagger: { axis, index: 'odd', side } });

  test.each([
    { orientation: 'orthogonal', order: 'left-up' },
    { orientation: 'isometric', cellHeight: 8 },
    { orientation: 'staggered', ...stagger('y', 0) },
    { orientation: 'hexagonal', ...stagger('x', 8) },
    { orientation: 'oblique', skew: { x: 4, y: 3 } },
  ])(
    'puts a sprite before the cells that are no lower than it, however it is turned ($orientation)',
    async (grid) => {
      const rig = await open(
        mapOf({ columns: 4, rows: 4 }, () => BLOCK, { grid: { ...SQUARE, ...grid } }),
        SORTED,
      );
      const { world, layer, look, tick } = rig;
      const walker = world.spawn(...figure({}));
      const tiles = readTiles(world, layer);
      const centers = () =>
        Array.from({ length: 16 }, (_, at) => tiles.centerOf({ column: at % 4, row: at >> 2 }));
      for (const pose of [{}, { scaleY: -0.5 }, { rotation: 0.7, x: 5 }]) {
        tick(() => Object.assign(world.write(layer, Transform2), pose));
        for (const y of centers().flatMap((center) => [center.y, center.y + 0.1])) {
          tick(() => (world.write(walker, Transform2).y = y));
          tick();
          look(0, 0, { zoom: 0.5 });
          const behind = centers().filter((center) => center.y >= y - 1e-6).length;
          expect(orderOf(rig)).toEqual([behind, 'figure', 16 - behind].filter(Boolean));
        }
      }
    },
  );

  test('is one draw until something comes between its rows, and can be switched in play', async () => {
    const rig = await open(full(4), SORTED);
    const { world, layer, look, uploads, frame } = rig;
    const seen = () => (look(0, 0), orderOf(rig));
    world.spawn(...figure({ y: -30 }, 1));
    expect(seen()).toEqual([16, 'figure']);
    world.despawnAll([Shape]);
    const walker = world.spawn(...figure({ x: 8, y: -12 }));
    expect([seen(), uploads('quads')]).toEqual([[4, 'figure', 12], 0]);
    expect(frame.pick({ x: 88, y: 92 }).entity).toBe(walker);
    world.write(layer, TileLayer).ySort = false;
    expect(seen()).toEqual([16, 'figure']);
    world.write(layer, TileLayer).ySort = true;
    frame.spawn(Transform2({ y: -20 }), Camera2);
    expect(seen()).toEqual([4, 'figure', 12, 4, 'figure', 12]);
    world.add(layer, DrawGroup);
    expect(seen()).toEqual([16, 'figure', 16, 'figure']);
  });

  test('interleaves with another', async () => {
    const rig = await open(full(2), SORTED);
    rig.world.spawn(Transform2({ y: -4 }), layerOf(SORTED));
    rig.look(0, 0);
    expect(orderOf(rig)).toEqual([2, 2, 2, 2]);
  });

  test("sorts a tree's crown with its trunk, by the tile's ySortOffset", async () => {
    const tilesets = [{ ...TILESET, tiles: { [SLAB]: { class: '', properties: { ySortOffset: 16 } } } }];
    const rig = await open(
      mapOf({ columns: 1, rows: 2 }, (_, row) => [SLAB, BLOCK][row], { tilesets }),
      SORTED,
    );
    rig.world.spawn(...figure({ y: -20 }));
    rig.look(0, 0);
    expect(orderOf(rig)).toEqual(['figure', 2]);
    rig.tick((tick) => writeTiles(tick, rig.layer).setTile(0, 0, { id: BLOCK }));
    rig.look(0, 0);
    expect(orderOf(rig)).toEqual([1, 'figure', 1]);
  });
});

const caves = (cells) =>
  mapOf({ columns: Math.sqrt(cells), rows: Math.sqrt(cells) }, (x, y) =>
    x % 24 < 20 || y % 24 < 20 ? undefined : BLOCK,
  );
const traced = (tick, layer) => tileGeometry(tick, tick.get(layer, TileLayer));

test('tracing a layer takes work in proportion to its area', async () => {
  const growth = await growthOf(96 ** 2, (cells) => {
    const { run } = fieldOf(caves(cells));
    return () => run(traced);
  });
  expect(growth).toBeLessThan(4.6);
});

test('an edit, with its snapshot, hash and geometry, costs no more on a larger map', async () => {
  const growth = await growthOf(160 ** 2, (cells) => {
    const { run, simulation } = fieldOf(caves(cells));
    run(traced);
    return () => {
      run((tick, layer) => writeTiles(tick, layer).setTile(70, 70, null));
      run(traced);
      simulation.snapshot();
      simulation.hash();
    };
  });
  expect(growth).toBeLessThan(1.1);
});
