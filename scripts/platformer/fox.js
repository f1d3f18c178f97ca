// The hero, put together from parts for each pose.
import { Picture, times } from '../pixels/picture.js';
import { INK } from './themes.js';

const SIZE = 24;
const FUR = {
  o: '#f07f2e',
  l: '#ffab4f',
  r: '#c4502b',
  d: '#6b2f35',
  p: '#ffc0a8',
  w: '#fff4e0',
  k: INK,
  s: '#2fc4b2',
  t: '#1c8590',
};
const HEAD = `
  .dd....dd....
  .opd...opd...
  .oppo..oppo..
  .oooollllloo.
  roooolllllloo
  rooooo1ooo1o.
  rooooo2ooo2ok
  wwrooowwwwwww
  .wwwwwwwwwww.
  ...wwwwwww...`;

/** Feet and the hand are `[x, y]` from where they rest, and `tail` is the angle at which it is held up. */
function pose({
  bob = 0,
  lean = 0,
  near = [0, 0],
  far = [0, 0],
  hand = [0, 0],
  tail = 0.5,
  scarf = 2,
  shut = false,
}) {
  const picture = new Picture(SIZE);
  const hip = 19 + bob;
  const leg = (x, [dx, dy], color) => {
    for (const side of [0, 1]) picture.line(x + side, hip, x + side + dx, 21 + dy, color);
    picture.rect(x + dx, 22 + dy, 3, 1, FUR.d);
  };
  for (const [along, radius, color] of [
    [7, 1.7, FUR.w],
    [5.6, 2.4, FUR.w],
    [3.6, 2.5, FUR.o],
    [1.2, 1.6, FUR.r],
  ])
    picture.oval(9.5 - along * Math.cos(tail), hip + 0.5 - along * Math.sin(tail), radius, radius, color);
  leg(12, far, FUR.r);
  picture.stamp(9, hip - 3, FUR, 'roowww rooww. rooww. .rooo.');
  leg(9, near, FUR.o);
  picture.line(11, hip - 2, 11 + hand[0], hip - 1 + hand[1], FUR.r).dot(11 + hand[0], hip + hand[1], FUR.d);
  picture.line(9, hip - 4, 5, hip - 4 + scarf, FUR.s).line(9, hip - 3, 6, hip - 3 + scarf, FUR.t);
  picture.stamp(6 + lean, hip - 14, { ...FUR, 1: shut ? FUR.o : INK, 2: INK }, HEAD);
  return picture.stamp(8 + lean, hip - 4, FUR, 'tsssssss').outlined(INK);
}

function stride(i) {
  const angle = (i / 6) * 2 * Math.PI;
  const foot = (at) => [Math.round(3 * Math.cos(at)), Math.round(Math.min(0, 2.4 * Math.sin(at)))];
  const hand = [Math.round(-2 * Math.cos(angle)), -1];
  const flutter = Math.sin(2 * angle);
  return pose({
    bob: i % 3 ? -1 : 0,
    lean: 1,
    near: foot(angle),
    far: foot(angle + Math.PI),
    hand,
    tail: 0.2 + 0.15 * flutter,
    scarf: Math.round(flutter) - 1,
  });
}

/** Each clip's milliseconds a frame, and its frames. */
const CLIPS = {
  idle: [
    170,
    times(8, (i) =>
      pose({ bob: (i >> 1) % 2, tail: 0.55 + 0.2 * Math.sin((i * Math.PI) / 2), shut: i === 6 }),
    ),
  ],
  run: [70, times(6, stride)],
  rise: [100, [pose({ bob: -1, near: [-2, 0], far: [2, -2], hand: [3, -3], tail: -0.2, scarf: 3 })]],
  fall: [
    90,
    times(2, (i) =>
      pose({ bob: -1, near: [-1, -1], far: [2, 0], hand: [-3, -3], tail: 0.8 + 0.15 * i, scarf: -3 + i }),
    ),
  ],
  hurt: [100, [pose({ lean: -1, near: [-3, -2], far: [3, -2], hand: [-3, -3], tail: 1, shut: true })]],
  cheer: [
    160,
    times(2, (i) =>
      pose({
        bob: -2 * i,
        near: [0, -2 * i],
        far: [0, -2 * i],
        hand: [4, -3],
        tail: 0.5 + 0.4 * i,
        shut: true,
      }),
    ),
  ],
};

/** The picture, and its description in the form that Aseprite exports. */
export function foxSheet(image) {
  const [pictures, frames, frameTags] = [[], [], []];
  for (const [name, [duration, poses]] of Object.entries(CLIPS)) {
    frameTags.push({ name, from: frames.length, to: frames.length + poses.length - 1, direction: 'forward' });
    poses.forEach((picture, i) => {
      frames.push({
        filename: `${name}-${i}`,
        frame: { x: frames.length * SIZE, y: 0, w: SIZE, h: SIZE },
        duration,
      });
      pictures.push(picture);
    });
  }
  const picture = Picture.grid(pictures);
  return { picture, sheet: { frames, meta: { image, size: { w: picture.width, h: SIZE }, frameTags } } };
}
