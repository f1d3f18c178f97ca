// Makes the pictures and the map of samples/local-multiplayer, over any changes made in Tiled. Run it with node.
import { join } from 'node:path';
import { saveFont } from '../pixels/font.js';
import { chance, times } from '../pixels/picture.js';
import { element, map, properties, saveXml, tileLayer, tileset } from '../pixels/tiled.js';
import { ROOT } from '../shell.js';
import { creaturePicture, OPEN, TILE, tilePicture } from './art.js';

const SAMPLE = join(ROOT, 'samples/local-multiplayer');
const file = (name) => join(SAMPLE, 'content', name);

/** The top left quarter, which is mirrored so that no nest is better. # shelf, - and | gaps, N nest, o cheese, C cat. */
const QUARTER = `
  ###################
  #...#.........#....
  #.N.-.........-..o.
  #...#..####...#....
  ##|##..####...###..
  #..........o.......
  #..................
  #..##|##...####|##.
  #..#...#...#.......
  #..#.o.....#..o...C
  #..#...#.......##..
  #.o#...#...#.o.##.o`;

const mirrored = (items) => [...items, ...items.toReversed().slice(1)];
const rows = mirrored(
  QUARTER.trim()
    .split(/\s+/)
    .map((row) => mirrored([...row])),
);
const at = (x, y) => rows[y]?.[x] ?? '#';
const cells = (tileAt) => rows.map((row, y) => row.map((letter, x) => (tileAt(x, y, letter) ?? -1) + 1));
const placesOf = (wanted) =>
  rows.flatMap((row, y) => row.flatMap((letter, x) => (letter === wanted ? { x, y } : [])));

// The first two players get opposite corners.
const nests = [0, 3, 1, 2].map((i) => placesOf('N')[i]);
const floor = cells((x, y) => TILE.floor + ((x + y) % 2));
const rugs = cells((x, y, letter) => {
  if (letter === 'N') return TILE.rug + nests.findIndex((nest) => nest.x === x && nest.y === y);
  return letter !== '#' && at(x, y - 1) === '#' ? TILE.shade : undefined;
});
const shelves = cells((x, y, letter) => {
  if (letter !== '#') return { '-': TILE.gapAcross, '|': TILE.gapDown }[letter];
  const open = (dx, dy) => at(x + dx, y + dy) !== '#';
  return (
    open(0, -1) * OPEN.top + open(1, 0) * OPEN.right + open(0, 1) * OPEN.bottom + open(-1, 0) * OPEN.left
  );
});
const goods = cells((x, y, letter) =>
  letter === '#' && chance(x, y) < 0.3 ? TILE.goods + Math.floor(chance(y, x, 1) * 4) : undefined,
);

const things = [
  ...nests.map((place, player) => ['nest', place, { 'Nest.player': player }]),
  ...placesOf('o').map((place) => ['cheese', place]),
  ...[...placesOf('C'), { x: 9, y: 11 }, { x: 27, y: 11 }].map((place) => ['cat', place]),
].map(([type, { x, y }, values], i) =>
  element('object', { id: i + 1, type, x: 16 * x + 8, y: 16 * y + 8 }, properties(values), element('point')),
);

const tiles = tilePicture();
const gaps = times(2, (i) =>
  element('tile', { id: TILE.gapAcross + i, type: 'gap' }, properties({ solid: false })),
);
await saveFont(SAMPLE);
await tiles.save(file('tiles.png'));
await creaturePicture().save(file('creatures.png'));
saveXml(
  file('kitchen.tsx'),
  tileset('kitchen', 16, { source: 'tiles.png', width: tiles.width, height: tiles.height }, gaps),
);
saveXml(
  file('pantry.tmx'),
  map(
    { width: rows[0].length, height: rows.length, nextlayerid: 6, nextobjectid: things.length + 1 },
    element('tileset', { firstgid: 1, source: 'kitchen.tsx' }),
    tileLayer({ id: 1, name: 'Floor' }, floor),
    tileLayer({ id: 2, name: 'Rugs' }, rugs),
    element('objectgroup', { id: 3, name: 'Things' }, things),
    tileLayer({ id: 4, name: 'Shelves' }, shelves, { TileCollider: true }),
    tileLayer({ id: 5, name: 'Goods' }, goods),
  ),
);
