import { LARGEST_GLYPH } from '../../core/formats/index.ts';
import type { GlyphImage } from './atlas.ts';
import {
  boundaryOf,
  boundsOf,
  eachSpan,
  flatten,
  isInside,
  type Bounds,
  type Outline,
  type Segment,
} from './outline.ts';

// A multi-channel distance field, after Chlumský's thesis: the two edges at a corner share only one of red, green
// and blue, so the median of the three keeps the corner. Alpha has the true distance, for effects and small sizes.

/** In ems: how far from a letter its outline and blur can reach. */
export const REACH = 1 / 6;
/** How many texels the three channels span. glyph.wesl agrees. */
export const SHARP_SPAN = 6;
/** The lean of a made-up italic. */
const SLANT = 0.2;
const LEAST_TEXELS_PER_EM = 48;
const MOST_TEXELS_PER_EM = 120;
/** With fewer, a stroke's two sides disturb each other. */
const TEXELS_PER_STROKE = 3.2;
/** The cosine of the least turn that is a corner. */
const CORNER = 0.94;
/** Sets of channels. Any two share one. */
const PAIRS = [0b110, 0b101, 0b011];
const ALL = 0b111;

/** Undefined for an outline that encloses nothing. */
export function fieldOf(outline: Outline, slanted: boolean): GlyphImage | undefined {
  const flattenAt = (scale: number): Segment[] =>
    flatten(outline, [scale, 0, slanted ? SLANT * scale : 0, -scale, 0, 0]);
  let segments = flattenAt(LEAST_TEXELS_PER_EM);
  if (segments.length < 3) return undefined;
  const texelsPerEm = resolutionFor(segments);
  if (texelsPerEm !== LEAST_TEXELS_PER_EM) segments = flattenAt(texelsPerEm);
  const reach = Math.max(1, Math.round(texelsPerEm * REACH));
  const box = boundsOf(segments, reach);
  if (!(Math.max(box.width, box.height) <= LARGEST_GLYPH)) return undefined;
  const field = measure(segments, box, reach);
  mend(field, segments, box);
  const pixels = new Uint8ClampedArray(field.length);
  for (let i = 0; i < field.length; i++)
    pixels[i] = 255 * (0.5 + field[i]! / (i % 4 === 3 ? 2 * reach : SHARP_SPAN));
  return { ...box, texelsPerEm, reach, look: 'field', pixels: new Uint8Array(pixels.buffer) };
}

/** Thin strokes get more texels. It is a multiple of 6, so that the reach is whole. */
function resolutionFor(segments: readonly Segment[]): number {
  let twiceArea = 0;
  let perimeter = 0;
  for (const { ax, ay, bx, by } of segments) {
    twiceArea += ax * by - ay * bx;
    perimeter += Math.hypot(bx - ax, by - ay);
  }
  const wanted = Math.max(1, TEXELS_PER_STROKE / Math.abs(twiceArea / perimeter));
  const { width, height } = boundsOf(segments, LEAST_TEXELS_PER_EM * REACH + 2);
  const scale = Math.min(wanted, LARGEST_GLYPH / Math.max(width, height));
  return Math.min(MOST_TEXELS_PER_EM, Math.max(6, Math.floor((LEAST_TEXELS_PER_EM * scale) / 6) * 6));
}

/** The channels of each segment of a loop. */
function channelsOf(loop: readonly Segment[]): number[] {
  const { length } = loop;
  const isCorner = loop.map(({ ax, ay, bx, by }, i) => {
    const before = loop.at(i - 1)!;
    const [px, py] = [before.bx - before.ax, before.by - before.ay];
    return px * (bx - ax) + py * (by - ay) < CORNER * Math.hypot(px, py) * Math.hypot(bx - ax, by - ay);
  });
  const corners = isCorner.filter(Boolean).length;
  const first = isCorner.indexOf(true);
  const channels = loop.map(() => ALL);
  for (let i = 0, edge = -1; i < length && corners > 0; i++) {
    const at = (first + i) % length;
    if (isCorner[at]) edge++;
    if (corners === 1) channels[at] = [PAIRS[0]!, ALL, PAIRS[1]!][Math.floor((3 * i) / length)]!;
    else channels[at] = PAIRS[edge === corners - 1 && edge % 3 === 0 ? 1 : edge % 3]!;
  }
  return channels;
}

/** Four distances for each texel, positive inside. */
function measure(segments: readonly Segment[], box: Bounds, reach: number): Float32Array {
  const { left, top, width, height } = box;
  const field = new Float32Array(width * height * 4);
  /** Squared. */
  const nearest = new Float64Array(field.length).fill(reach * reach);
  for (const loop of boundaryOf(segments)) {
    const channels = channelsOf(loop);
    loop.forEach((segment, i) => spread(segment, channels[i]!, box, reach, field, nearest));
  }
  const inside = new Uint8Array(width);
  for (let y = 0; y < height; y++) {
    inside.fill(0);
    eachSpan(segments, top + y + 0.5, (from, to) =>
      inside.fill(1, Math.ceil(from - left - 0.5), Math.ceil(to - left - 0.5)),
    );
    for (let x = 0, at = y * width * 4; x < width; x++, at += 4) {
      const sign = inside[x] ? 1 : -1;
      const distance = (field[at + 3] = sign * Math.sqrt(nearest[at + 3]!));
      for (let i = at; i < at + 3; i++) {
        const found = nearest[i]! < reach * reach ? field[i]! : sign * reach;
        field[i] = Math.max(-SHARP_SPAN / 2, Math.min(SHARP_SPAN / 2, found));
      }
      if (median(field[at]!, field[at + 1]!, field[at + 2]!) * distance < 0) field.fill(distance, at, at + 3);
    }
  }
  return field;
}

/** Offers a segment to the texels around it. A channel takes the distance to its line, which runs on past its ends. */
function spread(
  { ax, ay, bx, by }: Segment,
  channels: number,
  { left, top, width, height }: Bounds,
  reach: number,
  field: Float32Array,
  nearest: Float64Array,
): void {
  const length = Math.hypot(bx - ax, by - ay);
  const ux = (bx - ax) / length;
  const uy = (by - ay) / length;
  const firstX = Math.max(0, Math.floor(Math.min(ax, bx) - left - reach));
  const endX = Math.min(width, Math.ceil(Math.max(ax, bx) - left + reach));
  const endY = Math.min(height, Math.ceil(Math.max(ay, by) - top + reach));
  for (let y = Math.max(0, Math.floor(Math.min(ay, by) - top - reach)); y < endY; y++) {
    const py = top + y + 0.5 - ay;
    for (let x = firstX, at = (y * width + x) * 4; x < endX; x++, at += 4) {
      const px = left + x + 0.5 - ax;
      const along = px * ux + py * uy;
      const across = ux * py - uy * px;
      const beyond = along < 0 ? along : along > length ? along - length : 0;
      // Of two segments that meet at the nearest point, the one that is more squarely faced wins.
      const squared = across * across + beyond * beyond * 1.0001;
      if (squared < nearest[at + 3]!) nearest[at + 3] = squared;
      if (squared > SHARP_SPAN * SHARP_SPAN) continue;
      for (let channel = 0; channel < 3; channel++) {
        if (!((channels >> channel) & 1) || squared >= nearest[at + channel]!) continue;
        nearest[at + channel] = squared;
        field[at + channel] = across;
      }
    }
  }
}

/** Where blending neighbours would put a speck on the wrong side of the edge, they fall back to the true distance. */
function mend(field: Float32Array, segments: readonly Segment[], { left, top, width, height }: Bounds): void {
  const row = width * 4;
  const blend = (at: number, u: number, v: number): number =>
    (field[at]! * (1 - u) + field[at + 4]! * u) * (1 - v) +
    (field[at + row]! * (1 - u) + field[at + row + 4]! * u) * v;
  const crosses = (at: number): boolean => {
    const side = field[at]! > 0;
    return field[at + 4]! > 0 !== side || field[at + row]! > 0 !== side || field[at + row + 4]! > 0 !== side;
  };
  for (let round = 0, mended = true; mended && round < 4; round++) {
    mended = false;
    for (let y = 0; y < height - 1; y++) {
      for (let x = 0, at = y * row; x < width - 1; x++, at += 4) {
        if (Number(crosses(at)) + Number(crosses(at + 1)) + Number(crosses(at + 2)) === 0) continue;
        for (let sample = 1; sample < 16; sample++) {
          const u = (sample & 3) / 4;
          const v = (sample >> 2) / 4;
          const sharp = median(blend(at, u, v), blend(at + 1, u, v), blend(at + 2, u, v));
          const plain = blend(at + 3, u, v);
          if (sharp * plain >= 0 || Math.abs(sharp - plain) < 0.15) continue;
          if (isInside(segments, left + x + 0.5 + u, top + y + 0.5 + v) === sharp > 0) continue;
          // The one that is furthest from the edge has the least of a corner to lose.
          const [worst] = [at, at + 4, at + row, at + row + 4]
            .filter((i) => field[i] !== field[i + 1] || field[i] !== field[i + 2])
            .sort((a, b) => Math.abs(field[b + 3]!) - Math.abs(field[a + 3]!));
          if (worst === undefined) break;
          field.fill(
            Math.max(-SHARP_SPAN / 2, Math.min(SHARP_SPAN / 2, field[worst + 3]!)),
            worst,
            worst + 3,
          );
          mended = true;
        }
      }
    }
  }
}

function median(a: number, b: number, c: number): number {
  return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
}
