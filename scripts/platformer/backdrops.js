// What lies behind a level. Each picture is as high as a level, and joins itself from side to side.
import { chance, Picture, times } from '../pixels/picture.js';

const [WIDTH, HEIGHT] = [480, 288];
const blank = () => new Picture(WIDTH, HEIGHT);
const thrice = (x, draw) => [x - WIDTH, x, x + WIDTH].forEach(draw);

/** A line of hills from about −1 to 1, out of waves that fit the width so many times. */
const hills =
  (seed, counts, wave = Math.sin) =>
  (x) =>
    counts.reduce(
      (sum, count, i) => sum + wave(2 * Math.PI * ((x * count) / WIDTH + chance(seed, i))) / (i + 1.5),
      0,
    );
const zigzag = (angle) => Math.asin(Math.sin(angle)) / (Math.PI / 2);

function sky(name, { sky: bands, clouds }) {
  const picture = blank().paint((x, y) => {
    const place = ((y - 50) / 180) * bands.length + ((x + y) % 2) * 0.14;
    return bands[Math.max(0, Math.min(bands.length - 1, Math.floor(place)))];
  });
  if (name !== 'meadow')
    times(90, (i) =>
      picture.dot(chance(i, 1) * WIDTH, chance(i, 2) * 160, name === 'summit' ? '#ffe9f0' : '#3b7f96'),
    );
  if (name === 'summit') picture.oval(230, 188, 25, 25, '#ffc99a').oval(230, 188, 21, 21, '#fff0c2');
  if (name === 'meadow') picture.oval(250, 136, 16, 16, '#cdeef0').oval(250, 136, 12, 12, '#fffbe0');
  for (let cloud = 0; clouds && cloud < 7; cloud++) {
    const [center, base] = [cloud * 69 + chance(cloud, 3) * 30, 105 + Math.round(chance(cloud, 4) * 75)];
    const squat = name === 'summit' ? 0.35 : 0.8;
    for (const [color, lift] of [
      [clouds[0], 0],
      [clouds[1], 3],
    ])
      times(5, (puff) => {
        const radius = 13 - 3 * Math.abs(puff - 2) + chance(cloud, puff) * 5;
        thrice(center + (puff - 2) * 11 - lift / 2, (x) =>
          picture.oval(
            x,
            base - 2,
            radius - lift / 2,
            radius * squat,
            (u, v, _, y) => y < base - lift && color,
          ),
        );
      });
  }
  return picture;
}

function mountains(name, { far: [shade, lit, snow] }) {
  const ridge = hills(name.length + 3, [4, 7, 17, 41], zigzag);
  const top = (x) => 200 - 34 * ridge(x);
  return blank().paint((x, y) => {
    if (y < top(x)) return undefined;
    const along = x + (y - top(x)) * 0.5 + 2 * zigzag(y / 2);
    const facesSun = top(along + 5) < top(along - 5);
    if (y < 190 + 3 * zigzag(x / 2)) return facesSun ? snow : lit;
    return facesSun && y < 226 + ((x + y) % 2) * 6 ? lit : shade;
  });
}

function woods(name, [shade, lit], level, size) {
  const swell = hills(level, [2, 5]);
  const top = (x) => level - 11 * swell(x);
  const picture = blank();
  times(Math.round(420 / size), (i) => {
    const [center, radius] = [Math.round(chance(i, level) * WIDTH), size * (0.6 + chance(i, 7) * 0.6)];
    thrice(center, (cx) => {
      const foot = Math.round(top(center));
      if (name === 'meadow') {
        picture.rect(cx - 1, foot - 6, 2, 9, shade);
        picture.oval(cx, foot - radius, radius, radius * 0.9, (u, v) => (u + v < -0.35 ? lit : shade));
      } else {
        const tall = Math.round(radius * 3);
        picture.rect(cx - 20, foot - tall, 40, tall + 4, (x, y) => {
          const down = y - foot + tall;
          return Math.abs(x - cx) <= down * 0.25 + (down % 5) * 0.5 && (x < cx ? lit : shade);
        });
      }
    });
  });
  return picture.paint((x, y) => y >= top(x) && shade);
}

/** Rock hangs from the roof and rises from the floor, and meets in pillars. */
function cavern([shade, lit, crystal], gap, seed) {
  const teeth = hills(seed, [5, 11, 23, 48], zigzag);
  const picture = blank().paint((x, y) => {
    const inside = (at) =>
      Math.abs(y - 185) - gap + 44 * Math.max(-0.2, teeth(at + (y < 185 ? 0 : 3))) ** 3 + 16 * teeth(at) > 0;
    return inside(x) && (inside(x - 3) ? shade : lit);
  });
  for (let i = 0; crystal && i < 60; i++) {
    const [x, y] = [Math.round(chance(i, 5) * (WIDTH - 4)), Math.round(chance(i, 6) * HEIGHT)];
    if (picture.at(x, y)) picture.stamp(x, y, { c: crystal, l: lit }, i % 3 ? 'c' : '.l. lcl lcl .l.');
  }
  return picture;
}

/** From the back, each with the share of the camera's movement that it shows. */
export function backdrops(name, theme) {
  const inCave = name === 'hollow';
  return [
    ['sky', 0.04, sky(name, theme)],
    ['far', 0.15, inCave ? cavern(theme.far, 34, 1) : mountains(name, theme)],
    ['middle', 0.3, inCave ? cavern(theme.middle, 54, 2) : woods(name, theme.middle, 236, 6)],
    ['near', 0.5, inCave ? cavern(theme.near, 74, 3) : woods(name, theme.near, 256, 11)],
  ].map(([part, parallax, picture]) => ({ part, parallax, picture }));
}
