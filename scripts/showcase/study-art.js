// Draws the study's floor, rug and decals as SVG, and works out its colour grade.
import { cos, PI, sin, smoothstep, TAU } from 'tickwright';

const round = (number) => Math.round(number * 10) / 10;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('\n');
const polar = (radius, angle) => `${round(radius * sin(angle))},${round(-radius * cos(angle))}`;
const svg = (side, ...parts) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="-256 -256 512 512">\n${parts.join('\n')}\n</svg>\n`;
const ring = (radius, width, color) =>
  `<circle r="${radius}" fill="none" stroke="${color}" stroke-width="${width}"/>`;
const square = (half, paint) =>
  `<rect x="${-half}" y="${-half}" width="${2 * half}" height="${2 * half}" ${paint}/>`;
const diamond = (x, y, radius, color) =>
  `<path d="M${x - radius},${y}l${radius},${-radius} ${radius},${radius} ${-radius},${radius}z" fill="${color}"/>`;

/** From 0 to 1, with no pattern that the eye finds. */
export const scatter = (i) => (((sin(i * 12.9898) * 43758.5453) % 1) + 1) % 1;

const tiles = svg(
  256,
  square(256, 'fill="#2f3d44"'),
  diamond(0, 0, 256, '#8d877b'),
  diamond(0, 0, 252, '#ddd3c0'),
);

const rug = svg(
  256,
  square(256, 'fill="#c2301f"'),
  square(232, 'fill="none" stroke="#e9b04d" stroke-width="8"'),
  square(206, 'fill="none" stroke="#27365c" stroke-width="24"'),
  ...['#e9b04d', '#9c2018', '#27365c', '#efe0c0'].map((color, i) =>
    diamond(0, 0, [130, 118, 62, 26][i], color),
  ),
  times(4, (i) => diamond(i & 1 ? 135 : -135, i & 2 ? 135 : -135, 30, '#e9b04d')),
);

const point = (angle, length, width) =>
  [-1, 1]
    .map((side) => {
      const color = side < 0 ? '#f7d07a' : '#a8702a';
      return `<path d="M0,0 ${polar(length, angle)} ${polar(width, angle + (side * PI) / 4)}z" fill="${color}"/>`;
    })
    .join('');

const compass = svg(
  512,
  '<circle r="200" fill="#1d2c4a"/>',
  ring(200, 10, '#e5b65c'),
  ring(168, 3, '#e5b65c'),
  times(4, (i) => point((i + 0.5) * (PI / 2), 160, 36)),
  times(4, (i) => point(i * (PI / 2), 250, 50)),
);

const starAt = (i) => polar(205 * Math.sqrt(scatter(i + 1)), i * 2.4);
const FIGURES = [
  [3, 11, 24, 16, 37],
  [5, 13, 26, 34, 21],
  [2, 10, 23, 31],
  [4, 12, 25, 33, 20],
  [1, 9, 22, 14],
];
const chart = svg(
  512,
  '<circle r="250" fill="#14244d"/>',
  ring(247, 8, '#e5b65c'),
  ring(222, 3, '#e5b65c'),
  times(3, (i) => ring(55 * (i + 1), 1.5, '#4c68a8')),
  times(
    12,
    (i) => `<path d="M${polar(55, (i / 12) * TAU)} ${polar(222, (i / 12) * TAU)}" stroke="#4c68a8"/>`,
  ),
  times(36, (i) => {
    const angle = (i / 36) * TAU;
    return `<path d="M${polar(222, angle)} ${polar(246, angle)}" stroke="#e5b65c" stroke-width="3"/>`;
  }),
  ...FIGURES.map(
    (stars) => `<path d="M${stars.map(starAt).join(' ')}" fill="none" stroke="#e5b65c" stroke-width="2"/>`,
  ),
  times(70, (i) => `<circle transform="translate(${starAt(i)})" r="${round(6 - i / 16)}" fill="#fff3d0"/>`),
);

/** A little more contrast, with cool shadows and warm highlights. */
function grade(size) {
  const lines = ['TITLE "Late afternoon"', `LUT_3D_SIZE ${size}`];
  for (let i = 0; i < size * size * size; i++) {
    const color = [i % size, Math.floor(i / size) % size, Math.floor(i / size / size)].map(
      (step) => step / (size - 1),
    );
    const luma = 0.21 * color[0] + 0.72 * color[1] + 0.07 * color[2];
    const warmth = 0.25 * luma * (1 - luma) * (2 * luma - 0.8);
    const graded = color.map((value, channel) => {
      const steeper = value + 0.22 * (smoothstep(0, 1, value) - value);
      return Math.min(Math.max(steeper + warmth * [1, 0.1, -1.2][channel], 0), 1);
    });
    lines.push(graded.map((value) => value.toFixed(3)).join(' '));
  }
  return `${lines.join('\n')}\n`;
}

/** By the name of the file. */
export const ART = {
  'tiles.svg': tiles,
  'rug.svg': rug,
  'compass.svg': compass,
  'chart.svg': chart,
  'afternoon.cube': grade(9),
};
