// The building itself: floors, walls, doors and furniture.
import { chance, Picture, times } from '../pixels/picture.js';

export const SIZE = 16;
export const INK = '#0a0e16';
export const tile = () => new Picture(SIZE);

const speckled = (seed, [dark, middle, light]) =>
  tile().paint((x, y) => {
    const roll = chance(seed, x, y);
    return roll < 0.06 ? dark : roll > 0.95 ? light : middle;
  });
const seamed = (picture, color) => picture.rect(0, 0, SIZE, 1, color).rect(0, 0, 1, SIZE, color);

const FLOORS = {
  concrete: (seed) => seamed(speckled(seed, ['#3b424f', '#414957', '#49525f']), '#3a414e'),
  raised: (seed) =>
    seamed(tile().paint('#3c5266'), '#2c3d4f')
      .rect(1, 1, 15, 1, '#456075')
      .rect(4, 4, 9, 9, (x, y) => seed === 0 && x % 2 === 0 && y % 2 === 0 && '#263545'),
  plate: () =>
    seamed(
      tile().paint((x, y) =>
        (x + (y % 8 < 4 ? y : -y) + 16) % 8 === 0 && y % 4 > 0 ? '#615850' : '#4c4540',
      ),
      '#3d3733',
    ),
  carpet: (seed) =>
    tile().paint((x, y) => ((seed % 2 ? x : y) % 2 && chance(seed, x, y) < 0.7 ? '#3a5058' : '#3f575f')),
  lino: () => tile().paint((x, y) => (((x >> 3) + (y >> 3)) % 2 ? '#6d6f66' : '#575e5c')),
  stone: (seed) => seamed(speckled(seed, ['#5d6068', '#64676f', '#70737a']), '#53565f'),
  boards: (seed) =>
    tile().paint((x, y) => {
      if (y % 4 === 0 || x === Math.floor(chance(seed, y >> 2) * 24)) return '#47362d';
      return chance(y >> 2, 7) < 0.5 ? '#5e4736' : '#664e3b';
    }),
};

/** The top of a wall has a rim on each side that is open: 1 above, 2 right, 4 below and 8 left. Below, its face shows. */
function wall(open) {
  const [rim, face] = ['#7e8ea6', open & 4 ? 7 : 0];
  const picture = tile().paint('#202838');
  if (open & 1) picture.rect(0, 0, SIZE, 1, rim);
  if (open & 2) picture.rect(15, 0, 1, SIZE, rim);
  if (open & 8) picture.rect(0, 0, 1, SIZE, rim);
  if (face)
    picture
      .rect(0, 9, SIZE, face, (x, y) => (y === 12 || x % 8 === (y < 12 ? 2 : 6) ? '#485569' : '#56657c'))
      .rect(0, 8, SIZE, 1, rim)
      .rect(0, 15, SIZE, 1, '#2a3342');
  return picture;
}

// Doors are grey, to be tinted by their level.
const doorAcross = tile()
  .rect(0, 5, SIZE, 10, '#3a3a3a')
  .rect(1, 6, 14, 8, '#c4c4c4')
  .rect(1, 6, 14, 1, '#ffffff')
  .rect(3, 8, 5, 3, '#6c6c6c')
  .rect(11, 10, 3, 1, '#2a2a2a');
const doorAlong = tile()
  .rect(5, 0, 6, SIZE, '#3a3a3a')
  .rect(6, 1, 4, 14, '#c4c4c4')
  .rect(6, 1, 1, 14, '#ffffff')
  .rect(11, 9, 1, 2, '#ffffff')
  .rect(4, 9, 1, 2, '#ffffff');

const stairs = tile().paint((_, y) => ['#8793a5', '#677386', '#5a6577', '#2c3442'][y % 4]);

const desk = (seed) =>
  tile()
    .rect(1, 4, 14, 8, '#a8845a')
    .rect(1, 4, 14, 1, '#c6a172')
    .rect(1, 12, 14, 1, '#6f5338')
    .rect(2, 13, 1, 2, '#4a3726')
    .rect(13, 13, 1, 2, '#4a3726')
    .rect(3 + seed * 3, 1, 7, 6, '#1c222c')
    .rect(4 + seed * 3, 2, 5, 3, seed ? '#5d87a8' : '#7fb0c9')
    .rect(4 + seed * 3, 9, 5, 2, '#d5d8dc')
    .rect(seed ? 2 : 11, 7, 3, seed ? 4 : 2, seed ? '#f0ead8' : '#c8544a')
    .outlined(INK);

const BOXES = ['#b99a66', '#8fa3b8', '#b3584e', '#d8d0b8'];
const shelves = (seed) =>
  tile()
    .rect(1, 1, 14, 14, '#5d6779')
    .rect(2, 3, 12, 11, (x, y) => {
      if (y % 4 === 2) return undefined;
      const roll = chance(seed, (x + 1) >> 1, (y + 1) >> 2);
      return roll < 0.2 || y % 4 === 3 ? '#1c222c' : BOXES[Math.floor(roll * 20) % BOXES.length];
    })
    .outlined(INK);

const tank = (seed) =>
  tile()
    .rect(7, 1, 2, 3, '#8793a5')
    .rect(2, 4, 12, 11, (x) => (x < 5 ? '#c9794a' : x < 11 ? '#a85c36' : '#7a3f26'))
    .rect(2, 12, 12, 1, '#5a2e1c')
    .oval(8, 8, 2, 2, seed ? '#e8e4d4' : '#c8443c')
    .outlined(INK);

const table = (seed) =>
  tile()
    .rect(1, 3, 14, 9, '#b8b2a2')
    .rect(1, 12, 14, 1, '#77715f')
    .rect(2, 13, 1, 2, '#4a4a4a')
    .rect(13, 13, 1, 2, '#4a4a4a')
    .rect(4 + 5 * seed, 5 + seed, 3, 3, seed ? '#c8544a' : '#5d87a8')
    .outlined(INK);

/** Arms reach the same four sides as a wall's rims. It is grey, to be tinted by its power. */
function cable(joined) {
  const picture = tile().rect(7, 7, 2, 2, '#ffffff');
  const arms = [
    [7, 0, 2, 7],
    [9, 7, 7, 2],
    [7, 9, 2, 7],
    [0, 7, 7, 2],
  ];
  arms.forEach(
    (arm, side) =>
      joined & (1 << side) && picture.rect(...arm, (x, y) => ((x + y) % 4 ? '#e6e6e6' : '#a8a8a8')),
  );
  if (joined !== 5 && joined !== 10) picture.rect(6, 6, 4, 4, '#ffffff');
  return picture.outlined('#202020');
}

const numbered = (name, count, make) => times(count, (i) => [`${name}-${i}`, make(i)]);

export const FABRIC = Object.fromEntries([
  ...Object.entries(FLOORS).flatMap(([name, make]) => numbered(name, 4, make)),
  ...numbered('wall', 16, wall),
  ...numbered('cable', 16, cable),
  ...Object.entries({ desk, shelves, tank, table }).flatMap(([name, make]) => numbered(name, 2, make)),
  ['door-across', doorAcross],
  ['door-along', doorAlong],
  ['stairs', stairs],
]);
