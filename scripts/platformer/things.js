// All that is placed as an object: two sheets, with a row for each prefab, which are also tilesets for Tiled.
import { Picture, rounded, times } from '../pixels/picture.js';
import { INK, WOOD } from './themes.js';

const GOLD = ['#c9772e', '#ffc145', '#fff2a8'];
const RED = ['#a3234f', '#ec3f5f', '#ffa3a8'];
const STEEL = ['#4b4870', '#8583a8', '#c9cae3'];
const WHITE = '#ffffff';

const berry = (i) =>
  new Picture(16)
    .oval(8, 9, 4, 4, rounded(RED))
    .stamp(5, 3, { g: '#3fa34d', l: '#9be05a' }, '...ll. .glg.. gg.gg.')
    .stamp(5, 6, { w: WHITE }, ['... .w. ...', '... .w. ...', '.w. www .w.', '... .w. ...'][i]);

function legs(picture, i) {
  times(3, (leg) =>
    picture.line(4 + 3 * leg, 13, 4 + 3 * leg + [1, 0, -1, 0][(i + 2 * leg) % 4], 14, '#54406b'),
  );
  return picture;
}

const beetle = (i) =>
  legs(new Picture(16), i)
    .oval(
      7,
      12 - (i % 2),
      6,
      7,
      (u, v) => v < 0.15 && rounded(['#3b3f9e', '#5a72e0', '#a5d0ff'])(u, v * 1.5 + 0.4),
    )
    .stamp(
      10,
      6,
      { h: '#54406b', w: WHITE, k: INK, y: GOLD[1] },
      '....y ...y. .hhh. hhwwh hhwkh hhhhh .hhh.',
    );

function burr(i) {
  const picture = legs(new Picture(16), i);
  times(7, (spine) => {
    const angle = 0.6 + spine * 0.42;
    picture.line(7, 11, 7 + 6.4 * Math.cos(angle), 11 - (8 + (i % 2)) * Math.sin(angle), WHITE);
  });
  return picture
    .oval(7, 11, 5, 5, (u, v) => v < 0.5 && rounded(RED)(u, v))
    .stamp(10, 9, { f: '#ffd9b0', k: INK }, 'fff.. fkff. ffffk ffff.');
}

const wasp = (i) =>
  new Picture(16)
    .oval(6, i % 2 ? 6 : 4, i % 2 ? 4 : 2, i % 2 ? 1.5 : 3, '#e2f8ff')
    .oval(7, 10, 5, 3.5, (u, v, x) => (x % 3 === 1 ? '#54304a' : rounded(GOLD)(u, v)))
    .oval(12, 9, 3, 3, rounded(GOLD))
    .stamp(12, 8, { k: INK }, 'k k')
    .dot(1, 11, WHITE);

function spring(i) {
  const top = [9, 12, 4, 7][i];
  const picture = new Picture(16).rect(6, top + 2, 4, 14 - top, (x, y) => (y % 2 ? '#fff4e0' : '#d1ab94'));
  picture.oval(
    8,
    top + 3,
    i === 2 ? 6 : 7,
    5,
    (u, v) => v < 0 && rounded(['#c9772e', '#ffa53d', '#ffe27a'])(u, v),
  );
  return picture
    .dot(5, top, WHITE)
    .dot(10, top + 1, WHITE)
    .dot(8, top - 1, WHITE);
}

const crumble = () =>
  new Picture(16).stamp(
    1,
    1,
    { l: '#f2d9a8', m: '#c9a06e', d: '#8a6350' },
    `
    llllldllllllll mmmmdmmmmdmmmm mmmmmdmmdmmmmd dmmmdmmmmdmmdd .dddd.dmmd.dd. ..dd...dd.....`,
  );

const button = (i) =>
  new Picture(16)
    .oval(8, 14, 5, i ? 2 : 5, (u, v) => v < 0 && rounded(i ? ['#23694f', '#7ccf4e', '#c9ee74'] : GOLD)(u, v))
    .rect(1, 13, 14, 3, (x, y) => STEEL[y === 13 ? 2 : 1]);

const post = (picture, x, top) => picture.rect(x, top, 3, 48 - top, (at) => WOOD[2 - (at - x)]);

function lantern(i) {
  const picture = post(new Picture(48), 19, 18).rect(19, 18, 11, 2, (x, y) => WOOD[20 - y]);
  const glass =
    i === 0 ? { g: '#4b4870', f: '#4b4870', c: '#66609a' } : { g: '#ffa53d', f: GOLD[2], c: WHITE };
  const flame = ['sgfgs sfcfs sfcfs', 'sfggs sfcfs sfcfs', 'sggfs sfcfs sgcfs'][i % 3];
  return picture.stamp(25, 20, { s: STEEL[1], ...glass }, `..s.. .sss. sssss sgggs ${flame} sssss`);
}

function bell(i) {
  const picture = post(post(new Picture(48), 8, 10), 37, 10);
  picture.rect(
    2,
    2,
    44,
    9,
    (x, y) =>
      Math.abs(x - 23.5) < 10 + 1.5 * (y - 2) &&
      RED[y === 2 ? 2 : y === 10 || (x + 2 * (y >> 1)) % 5 === 0 ? 0 : 1],
  );
  const swing = [0, 0.4, 0, -0.4][i];
  return picture.rect(11, 11, 26, 22, (x, y) => {
    const across = (x - 23.5) * Math.cos(swing) - (y - 11) * Math.sin(swing);
    const down = (x - 23.5) * Math.sin(swing) + (y - 11) * Math.cos(swing);
    const half =
      down < 3
        ? 1
        : down < 16
          ? Math.min(1.6 * down - 2, 5 + Math.max(0, down - 11) * 0.8)
          : down < 18.5
            ? 2
            : 0;
    return (
      Math.abs(across) < half &&
      GOLD[down >= 14 && down < 15 ? 0 : across > 2 ? 0 : across > -3.5 && across < -1 ? 2 : 1]
    );
  });
}

const lift = () =>
  new Picture(48).rect(1, 21, 46, 6, (x, y) => {
    if (x < 5 || x > 42) return GOLD[y === 21 ? 2 : y === 26 ? 0 : 1];
    return WOOD[y === 21 ? 2 : y === 26 || x % 8 === 0 ? 0 : 1];
  });

function crusher() {
  const picture = new Picture(48).rect(
    10,
    10,
    28,
    24,
    (x, y) => STEEL[x < 12 || y < 12 ? 2 : x > 35 || y > 31 ? 0 : 1],
  );
  times(4, (i) => picture.stamp(11 + 7 * i, 34, { w: WHITE, s: STEEL[2] }, 'wwwss .wws. .wws. ..w.. ..w..'));
  for (const x of [13, 33]) for (const y of [13, 28]) picture.rect(x, y, 2, 2, STEEL[0]).dot(x, y, WHITE);
  return picture
    .oval(24, 22, 8, 8, STEEL[0])
    .oval(24, 22, 6.5, 6.5, INK)
    .oval(24, 22, 5, 5, rounded(['#b8323c', '#f9752f', '#ffe58a']));
}

const gate = () =>
  new Picture(48).rect(17, 0, 14, 48, (x, y) => {
    if (y % 15 < 3) return GOLD[2 - (y % 15)];
    return (x - 17) % 5 < 3 && STEEL[2 - ((x - 17) % 5)];
  });

/** Each prefab's way to draw a frame, and how many it has. */
const ROWS = {
  small: {
    berry: [berry, 4],
    beetle: [beetle, 4],
    burr: [burr, 4],
    wasp: [wasp, 2],
    spring: [spring, 4],
    crumble: [crumble, 1],
    button: [button, 2],
  },
  large: { lantern: [lantern, 4], bell: [bell, 4], lift: [lift, 1], crusher: [crusher, 1], gate: [gate, 1] },
};
const COLUMNS = 4;

export const SHEETS = Object.entries(ROWS).map(([name, rows]) => {
  const size = name === 'small' ? 16 : 48;
  const frames = Object.values(rows).flatMap(([draw, count]) =>
    times(COLUMNS, (i) => (i < count ? draw(i).outlined(INK) : new Picture(size))),
  );
  const ids = Object.fromEntries(Object.keys(rows).map((prefab, row) => [prefab, row * COLUMNS]));
  return { name, size, ids, picture: Picture.grid(frames, COLUMNS) };
});
