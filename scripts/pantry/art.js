// The pantry's tiles and its creatures.
import { chance, Picture, rounded, times } from '../pixels/picture.js';

const INK = '#2a1b33';
const WOOD = ['#4d2f31', '#7a4a38', '#a86f45', '#cf9a5a'];
const CHEESE = { d: '#d98a2b', m: '#ffc145', l: '#ffe98f' };
/** Each player's, from dark to light. */
const COATS = [
  ['#b8324f', '#f2606b', '#ffb0a6'],
  ['#2f5fb8', '#4fa0f0', '#b0e4ff'],
  ['#23794f', '#5cc455', '#c9ee74'],
  ['#7340a8', '#b477e8', '#ecc4ff'],
];

/** Tiles 0 to 15 are shelves, with one of these bits for each side that is open. */
export const OPEN = { top: 1, right: 2, bottom: 4, left: 8 };
export const TILE = { floor: 16, shade: 18, gapAcross: 19, gapDown: 20, goods: 24, rug: 28 };

const shelf = (open) =>
  new Picture(16).paint((x, y) => {
    const front = open & OPEN.bottom ? y - 10 : -1;
    if (
      (open & OPEN.left && x === 0) ||
      (open & OPEN.right && x === 15) ||
      (open & OPEN.top && y === 0) ||
      front === 5
    )
      return INK;
    if (front >= 0) return WOOD[front === 0 || x % 8 === 7 ? 0 : 1];
    if (front === -1 && open & OPEN.bottom) return WOOD[3];
    if ((open & OPEN.top && y === 1) || (open & OPEN.left && x === 1)) return WOOD[3];
    return chance(x >> 2, y) < 0.14 ? '#98623f' : WOOD[2];
  });

const flagstone = ([dark, middle, light]) =>
  new Picture(16).paint((x, y) =>
    x === 15 || y === 15 ? dark : x === 0 || y === 0 || chance(x, y) < 0.02 ? light : middle,
  );

/** Slats over a gap, through which a mouse shows. */
function gap(turned) {
  return new Picture(16).paint((x, y) => {
    const [along, across] = turned ? [y, x] : [x, y];
    if (along % 5 > 1 && across > 0 && across < 15) return '#1a102266';
    return WOOD[along % 5 === 0 ? 3 : 1];
  });
}

const GOODS = [
  (p) =>
    p
      .oval(8, 7, 4, 4.5, rounded(['#8f2048', '#d9425a', '#ffa3a8']))
      .rect(5, 1, 6, 2, '#fff4e0')
      .rect(6, 6, 4, 3, '#fff4e0'),
  (p) =>
    p
      .oval(8, 7, 6, 3.5, rounded(['#96502b', '#dd9a4e', '#ffdf9e']))
      .line(6, 5, 7, 7, '#fff4e0')
      .line(9, 5, 10, 7, '#fff4e0'),
  (p) =>
    p
      .oval(5, 8, 3, 3, rounded(COATS[2]))
      .oval(11, 7, 3, 3, rounded(COATS[0]))
      .dot(5, 4, WOOD[0])
      .dot(11, 3, WOOD[0]),
  (p) => p.oval(8, 7, 6, 4, '#b9c3ec').oval(8, 6.5, 5.5, 3.2, '#eef0ff').oval(8, 6.5, 3, 1.6, '#b9c3ec'),
];

const rug = ([, color]) =>
  new Picture(16).oval(8, 8, 8, 8, (u, v, x, y) =>
    Math.hypot(u, v) > 0.75 ? color : chance(x >> 1, y) < 0.3 ? WOOD[3] : '#f2d9a8',
  );

export function tilePicture() {
  const blank = new Picture(16);
  const floors = [flagstone(['#39405f', '#485273', '#515d80']), flagstone(['#39405f', '#414a6a', '#4a5577'])];
  const shade = new Picture(16).rect(0, 0, 16, 4, '#1a102255');
  const goods = GOODS.map((draw) => draw(new Picture(16)).outlined(INK));
  return Picture.grid(
    [
      ...times(16, shelf),
      ...floors,
      shade,
      gap(false),
      gap(true),
      blank,
      blank,
      blank,
      ...goods,
      ...COATS.map(rug),
    ],
    8,
  );
}

function mouse(coat, i) {
  const [hop, swing] = [i % 2, [0, 2, 0, -2][i]];
  return new Picture(32)
    .line(11, 18 - hop, 8, 17, '#ffc0c8')
    .line(8, 17, 7, 14 + swing / 2, '#ffc0c8')
    .rect(12 + swing, 20, 2, 1, '#ffc0c8')
    .rect(17 - swing, 20, 2, 1, '#ffc0c8')
    .oval(15, 16.5 - hop, 5, 4, rounded(coat))
    .stamp(
      15,
      9 - hop,
      { d: coat[0], m: coat[1], l: coat[2], p: '#ffc0c8', k: INK },
      '.ll..dd.. lppl.dd.. lpplmm... .llmmmm.. ..mmmkmm. ..mmmkmmp ...mllll.',
    );
}

const TABBY = { d: '#b0552b', m: '#f0923e', l: '#ffc27a', w: '#fff4e0', p: '#ff9fb0', k: INK };
const striped = (u, v, x) => (x % 4 === 1 && v < 0.1 ? TABBY.d : v > 0.6 ? TABBY.l : TABBY.m);
const FACE =
  'md......dm mpd....dpm mmmmdmdmmm mmmmmmmmmm mm12mmm12m mm34mmm34m lmmwwpwwml .lwwkwkww. ..wwwwww..';

function cat(i, eyes) {
  const [picture, swing] = [new Picture(32), [0, 2, 0, -2][i]];
  for (const [x, way, color] of [
    [11, -1, TABBY.d],
    [21, 1, TABBY.d],
    [8, 1, TABBY.m],
    [18, -1, TABBY.m],
  ])
    picture.rect(x + (way * swing) / 2, 17, 2, 4, color).rect(x + way * swing, 21, 3, 1, TABBY.w);
  for (const side of [0, 1])
    picture.line(6 + side, 13, 3 + side, 9, TABBY.m).line(3 + side, 9, 4 + side + swing / 2, 4, TABBY.d);
  picture.oval(15, 14.5 - (i % 2) * 0.6, 9, 4.6, striped);
  return picture.stamp(19, 5 + (i % 2), { ...TABBY, 1: eyes, 2: INK, 3: eyes, 4: INK }, FACE);
}

const nappingCat = (i) =>
  new Picture(32)
    .oval(14, 17 - i / 2, 10, 5 + i / 2, striped)
    .oval(11, 21, 7, 1.5, TABBY.d)
    .stamp(17, 13, { ...TABBY, 1: TABBY.m, 2: TABBY.m, 3: INK, 4: INK }, FACE)
    .stamp(24 + i, 5 - 2 * i, { z: '#ffffff' }, 'zzzz ..z. .z.. zzzz');

const wedge = (picture, left, top) =>
  picture.stamp(
    left,
    top,
    CHEESE,
    '......ll.. ...llllll. llllllllll mmdmmmmmmm mmmmmmddmm mdmmmmddmm dddddddddd',
  );
const stack = (count) =>
  times(count, (i) => i).reduce(
    (picture, i) =>
      picture.draw(
        new Picture(32).stamp(12 + (i % 2), 17 - 4 * i, CHEESE, '..llll llllll mmdmmm dmmmdm').outlined(INK),
      ),
    new Picture(32),
  );

/** A row of four for each of: the mice, a prowling cat, a chasing one, a nap and cheese, and loads of cheese. */
export function creaturePicture() {
  const alarm = new Picture(32).stamp(15, 11, { r: '#ff5a5f' }, 'rr rr rr rr .. rr');
  const frames = [
    ...COATS.flatMap((coat) => times(4, (i) => mouse(coat, i))),
    ...times(4, (i) => cat(i, '#c9ee74')),
    ...times(4, (i) => cat(i, '#ff5a5f')),
    ...times(2, nappingCat),
    wedge(new Picture(32), 11, 12),
    alarm,
  ];
  return Picture.grid([...frames.map((frame) => frame.outlined(INK)), ...times(4, (i) => stack(i + 1))], 4);
}
