// The ground's tiles. Every theme has the same ones in the same places.
import { chance, Picture, rounded, times } from '../pixels/picture.js';
import { element, properties, tileset } from '../pixels/tiled.js';
import { INK, WOOD } from './themes.js';

/** Tiles 0 to 15 are plain ground, with one of these bits for each side that is open to the air. */
export const OPEN = { top: 1, right: 2, bottom: 4, left: 8 };
/** The first tile of each kind. */
export const TILE = {
  pebbles: 16,
  plank: 19,
  thorns: 22,
  vine: 23,
  slope: 24,
  underSlope: 32,
  water: 40,
  deep: 44,
  plant: 48,
  bush: 54,
  tree: 56,
};
/** How far below the tile's top each slope begins and ends, by its letter in a level's plan. */
export const SLOPES = { '<': [16, 0], '>': [0, 16], a: [16, 8], b: [8, 0], c: [0, 8], d: [8, 16] };

const STONES = [
  [3, 2],
  [11, 4],
  [6, 9],
  [14, 11],
  [1, 14],
  [9, 15],
].flatMap(([x, y]) => times(9, (i) => [x + 16 * ((i % 3) - 1), y + 16 * (Math.floor(i / 3) - 1)]));
const FRINGE = [5, 6, 6, 5, 4, 4, 5, 7, 7, 6, 4, 5, 6, 5, 4, 4];

/** Stones show near the air, and fade into the dark further in. `surface(x)` is the top's Y. */
function ground({ rock, cover }, open, surface = () => (open & OPEN.top ? 0 : -99)) {
  const inset = (x, y) =>
    Math.min(open & OPEN.left ? x : 99, open & OPEN.right ? 15 - x : 99, open & OPEN.bottom ? 15 - y : 99);
  return new Picture(16).paint((x, y) => {
    const [depth, side] = [y - surface(x), inset(x, y)];
    const fromCorner = inset(x, 0) + Math.min(depth, open & OPEN.bottom ? 15 - y : 99);
    if (depth < 0 || fromCorner < 2) return undefined;
    if (depth < FRINGE[x]) {
      if (side === 0 || depth === FRINGE[x] - 1) return cover[0];
      return cover[depth === 0 ? 3 : depth < 2 + (x % 3 === 0) ? 2 : 1];
    }
    if (side === 0 || fromCorner === 2 || depth === FRINGE[x]) return INK;
    const [near, next] = STONES.map(([sx, sy]) => ({
      sx,
      sy,
      far: Math.hypot(x - sx, (y - sy) * 1.2),
    })).toSorted((a, b) => a.far - b.far);
    const buried = Math.min(near.sy - surface(near.sx) - 4, inset(near.sx, near.sy));
    if (buried > 10 || next.far - near.far < 1) return rock[buried > 5 ? 0 : 1];
    if (buried > 6) return rock[1];
    return rock[x - near.sx + 2 * (y - near.sy) < -2 ? 3 : 2];
  });
}

const slope = (theme, [from, to], below) =>
  ground(theme, 0, (x) => Math.round(from + ((to - from) * (x + 0.5)) / 16 - 0.01) - below);

function plank(i) {
  const picture = new Picture(16).rect(0, 0, 16, 6, (x, y) => {
    if (y === 5 || (i === 0 && x === 0) || (i === 2 && x === 15)) return INK;
    return WOOD[y === 0 ? 2 : y === 4 || x % 8 === 7 ? 0 : 1];
  });
  picture.dot(3, 2, WOOD[2]).dot(11, 2, WOOD[2]);
  return i === 1 ? picture : picture.stamp(i ? 9 : 3, 6, { k: INK, w: WOOD[0] }, 'kwwk kwwk .kk.');
}

function thorns() {
  const spike = '.w. .w. .ws wws wss wss rrr';
  const palette = { w: '#ffffff', s: '#b5b9d6', r: '#d9425a' };
  return times(3, (i) => 1 + 5 * i)
    .reduce((picture, x) => picture.stamp(x + 1, 9, palette, spike), new Picture(16))
    .outlined(INK);
}

const water = ({ water: [deep, shallow, foam] }, phase) =>
  new Picture(16).paint((x, y) => {
    const depth = y - Math.round(5 + 1.2 * Math.sin(((x + 4 * phase) * Math.PI) / 8));
    return depth >= 0 && (depth === 0 ? foam : depth < 4 || (depth < 7 && (x + y) % 2) ? shallow : deep);
  });

const PLANTS = [
  '....... ....... ....... ..l.... l.g..l. g.g.lg. gggggg.',
  '....... ....... ....... ....... ...l... .l.g.l. .g.g.g.',
  '..a.... .aba... ..a..c. ..g.cbc l.g..c. .gg..g. ..g.lg.',
  '....... ....... .aaaa.. aacaaa. aaaaca. ..cc... ..cc...',
  '....... ....... ....... ..sss.. .ssrrr. ssrrrrr srrrrrr',
  '...b... ..bcb.. ...b... ...g.l. .l.gg.. ..gg... ...g...',
];

function plant({ cover, blossom: [a, b, c], rock }, rows) {
  return new Picture(16).stamp(4, 9, { g: cover[1], l: cover[2], a, b, c, r: rock[2], s: rock[3] }, rows);
}

/** Clumps of leaves, each as `[x, y, radius]`, from the back. */
function foliage(picture, { leaves }, clumps) {
  for (const [cx, cy, radius] of clumps)
    picture.oval(cx, cy, radius, radius * 0.85, (u, v, x, y) => {
      const ragged = (chance(x >> 1, y >> 1) - 0.5) * 0.4;
      return Math.hypot(u, v) + ragged < 1 && rounded(leaves)(u + ragged, v + ragged);
    });
  return picture;
}

const trunk = (colors, top) =>
  new Picture(64).rect(24, top, 16, 64 - top, (x, y) => {
    const across = (x - 31.5) / (3 + Math.max(0, y - 57) * 0.5);
    return Math.abs(across) <= 1 && colors[across > 0.3 || chance(x, y >> 2) < 0.15 ? 0 : 1];
  });

const TREES = {
  meadow: (theme) =>
    foliage(trunk(WOOD, 30), theme, [
      [32, 14, 15],
      [17, 23, 13],
      [47, 23, 13],
      [22, 34, 11],
      [43, 35, 11],
      [32, 27, 12],
    ]),
  hollow({ leaves, blossom }) {
    const picture = trunk(['#7f83b2', '#c3c6e6'], 30).oval(32, 35, 22, 4, '#4a2a70');
    picture.oval(32, 34, 25, 20, (u, v) => v < 0.02 * Math.sin(u * 14) && rounded(leaves)(u, v * 1.6 + 0.6));
    for (const [x, y, radius] of [
      [20, 25, 3],
      [35, 20, 4],
      [46, 28, 3],
      [30, 30, 2],
    ])
      picture.oval(x, y, radius, radius * 0.7, blossom[2]);
    return picture;
  },
  summit({ leaves }) {
    const picture = trunk(WOOD, 48);
    for (let top = 33; top > 0; top -= 10)
      picture.rect(0, top, 64, 22, (x, y) => {
        const [across, down] = [Math.abs(x - 31.5), y - top];
        const hem = 19 - (x % 4 === 0) * 2 - across * 0.1;
        if (across > down * (0.55 + top / 60) || down > hem) return undefined;
        return leaves[down < hem - 6 + 2 * Math.sin(x) ? 2 : x < 34 ? 1 : 0];
      });
    return picture;
  },
};

export function terrainPicture(name, theme) {
  const sheet = new Picture(128, 176);
  const put = (first, pictures) =>
    pictures.forEach((picture, i) => sheet.draw(picture, ((first + i) % 8) * 16, ((first + i) >> 3) * 16));
  const pebbles = (i) =>
    ground(theme, 0)
      .oval(4 + 3 * i, 5 + 2 * i, 3 - i / 2, 2, theme.rock[1])
      .oval(12 - 4 * i, 12 - 4 * i, 1.5, 1, theme.rock[1]);
  put(
    0,
    times(16, (open) => ground(theme, open)),
  );
  put(TILE.pebbles, times(3, pebbles));
  put(TILE.plank, times(3, plank));
  put(TILE.thorns, [thorns()]);
  put(TILE.vine, [
    new Picture(16).stamp(
      5,
      0,
      { g: theme.cover[0], l: theme.cover[1] },
      '.g..g .gl.g .g..l lg... .g... .gl.. .g... lg... .g... .l...',
    ),
  ]);
  put(
    TILE.slope,
    Object.values(SLOPES).map((ends) => slope(theme, ends, 0)),
  );
  put(
    TILE.underSlope,
    Object.values(SLOPES).map((ends) => slope(theme, ends, 16)),
  );
  put(TILE.water, [...times(4, (phase) => water(theme, phase)), new Picture(16).paint(theme.water[0])]);
  put(
    TILE.plant,
    PLANTS.map((rows) => plant(theme, rows)),
  );
  put(TILE.bush, [
    foliage(new Picture(32, 16), theme, [
      [16, 10, 9],
      [7, 14, 7],
      [25, 14, 7],
    ]),
  ]);
  put(TILE.tree, [TREES[name](theme)]);
  return sheet;
}

export function terrainTileset(name, { width, height }) {
  const shaped = (id, shape, ...children) =>
    element('tile', { id }, element('objectgroup', {}, element('object', { id: 1, ...shape }, ...children)));
  const waves = times(4, (i) => element('frame', { tileid: TILE.water + i, duration: 160 }));
  const slopes = Object.values(SLOPES).map(([from, to], i) => {
    const points = [...new Set([`0,${from}`, `16,${to}`, '16,16', '0,16'])].join(' ');
    return shaped(TILE.slope + i, { x: 0, y: 0 }, element('polygon', { points }));
  });
  // With these, Tiled's terrain brush picks the tile for each edge.
  const edges = times(15, (open) => {
    const wangid = Object.values(OPEN).flatMap((side) => [open & side ? 0 : 1, 0]);
    return element('wangtile', { tileid: open, wangid: wangid.join(',') });
  });
  const earth = element('wangcolor', { name: 'Earth', color: '#a66b4e', tile: -1, probability: 1 });
  return tileset(
    name,
    16,
    { source: `${name}.png`, width, height },
    times(3, (i) => element('tile', { id: TILE.plank + i }, properties({ oneWay: true }))),
    shaped(TILE.thorns, { x: 3, y: 12, width: 10, height: 4 }),
    slopes,
    element('tile', { id: TILE.water }, properties({ solid: false }), element('animation', {}, waves)),
    element('wangsets', {}, element('wangset', { name: 'Ground', type: 'edge', tile: -1 }, earth, edges)),
  );
}
