// Machines, by the names of their kinds. Each has a second frame, `-lit`, of its lamps alone, which the view tints.
import { times } from '../pixels/picture.js';
import { INK, tile } from './fabric.js';

const BEIGE = ['#8f8872', '#bdb59b', '#ddd6bd'];
const STEEL = ['#4a5464', '#76839a', '#a5b2c7'];
const BLACK = ['#1b202b', '#2f3748', '#566179'];
const VENT = '#141922';

/** A box, seen from above and in front. */
const casing = (left, top, width, height, [dark, middle, light], lid = 3) =>
  tile()
    .rect(left, top, width, height, middle)
    .rect(left, top, width, lid, light)
    .rect(left, top + height - 1, width, 1, dark)
    .rect(left + width - 1, top + lid, 1, height - lid, dark);
const grille = (_, y) => y % 2 === 0 && VENT;
const fan = (u, v) => (Math.hypot(u, v) < 0.4 ? '#9aa5b8' : u * v > 0 ? VENT : '#3a4354');

/** A picture, and the rectangles of its lamps. */
const KINDS = {
  'old-server': [
    casing(3, 1, 10, 14, BEIGE).rect(4, 5, 7, 1, BEIGE[0]).rect(4, 10, 7, 3, grille),
    [4, 7, 2, 2],
    [7, 7, 2, 2],
  ],
  'thin-client': [casing(3, 8, 10, 6, BLACK, 2).rect(8, 11, 3, 1, VENT), [4, 11, 2, 1]],
  desktop: [casing(4, 3, 8, 12, STEEL).rect(5, 7, 5, 1, VENT).rect(5, 12, 5, 1, VENT), [5, 9, 2, 2]],
  server: [
    casing(2, 2, 12, 13, STEEL).rect(3, 6, 9, 7, (_, y) => y % 3 !== 2 && VENT),
    ...times(3, (i) => [4, 6 + 3 * i, 3 - (i % 2), 1]),
  ],
  accelerator: [
    casing(1, 3, 14, 12, ['#5a1f22', '#93343a', '#c8595a'])
      .oval(4.5, 9.5, 2.6, 2.6, fan)
      .oval(10.5, 9.5, 2.6, 2.6, fan),
    [3, 13, 9, 1],
  ],
  rack: [
    casing(1, 1, 14, 15, BLACK, 2).rect(3, 4, 10, 11, (_, y) => (y % 2 ? VENT : '#4a5464')),
    ...times(6, (i) => [4 + (i % 3), 4 + 2 * i, 2, 1]),
  ],
  chassis: [
    casing(1, 5, 14, 10, BLACK).rect(2, 9, 12, 5, (x) => (x % 4 === 1 ? VENT : '#76839a')),
    ...times(3, (i) => [3 + 4 * i, 10, 1, 2]),
  ],
  generator: [
    casing(1, 4, 14, 11, ['#8a6518', '#d1a02c', '#eec95c'])
      .rect(11, 1, 2, 4, STEEL[1])
      .rect(3, 8, 6, 5, grille),
    [11, 8, 2, 2],
  ],
  outlet: [casing(3, 3, 10, 11, STEEL, 2).rect(5, 6, 6, 6, VENT), [8, 6, 2, 2], [6, 8, 4, 2], [6, 10, 2, 2]],
  uplink: [
    casing(1, 7, 14, 8, ['#1f3f63', '#34659b', '#5e92c9'], 2)
      .rect(3, 1, 1, 6, STEEL[2])
      .rect(12, 1, 1, 6, STEEL[2])
      .rect(3, 12, 10, 1, (x) => x % 2 && VENT),
    ...times(4, (i) => [3 + 3 * i, 10, 1, 1]),
    [3, 1, 1, 1],
    [12, 1, 1, 1],
  ],
  camera: [
    tile()
      .rect(7, 1, 2, 4, STEEL[0])
      .oval(8, 7, 4.5, 4, (_, v) => (v < -0.3 ? '#e4e9f1' : STEEL[2]))
      .oval(8, 8, 2.4, 2.4, VENT),
    [7, 7, 2, 2],
  ],
  reader: [tile().rect(11, 1, 4, 5, BLACK[2]), [12, 2, 2, 2]],
};

export const MACHINES = Object.fromEntries(
  Object.entries(KINDS).flatMap(([name, [picture, ...lamps]]) => [
    [name, picture.outlined(INK)],
    [`${name}-lit`, lamps.reduce((lit, lamp) => lit.rect(...lamp, '#ffffff'), tile())],
  ]),
);
