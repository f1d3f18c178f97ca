import { join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { cookFile } from '../../../../src/tools/cook/index.ts';
import { readPng } from '../../../support/golden.ts';
import { scratchProject } from '../../../support/projects.ts';

export const CLEAR = [0, 0, 0, 0];
export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];

export function painted(width, height, paint) {
  const data = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) data.set(paint(i % width, Math.floor(i / width)), i * 4);
  return { width, height, data };
}

export const pixelAt = ({ width, data }, x, y) => [
  ...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4),
];

export const pngOf = ({ width, height, data }) =>
  sharp(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();

/** The colour of a clear pixel doesn't count. */
export const visible = (picture) =>
  painted(picture.width, picture.height, (x, y) =>
    pixelAt(picture, x, y)[3] ? pixelAt(picture, x, y) : CLEAR,
  );

/** A frame as it was before it was packed. */
function unpacked(page, { x, y, width, height, rotated, trim }) {
  const [wide, tall] = rotated ? [height, width] : [width, height];
  return painted(trim?.width ?? wide, trim?.height ?? tall, (across, down) => {
    const [u, v] = [across - (trim?.x ?? 0), down - (trim?.y ?? 0)];
    if (u < 0 || v < 0 || u >= wide || v >= tall) return CLEAR;
    return rotated ? pixelAt(page, x + tall - 1 - v, y + u) : pixelAt(page, x + u, y + v);
  });
}

export async function cookAt(file) {
  const cooked = await cookFile(file);
  const { entry } = cooked;
  const page = await readPng(cooked.read(entry.file));
  return {
    ...cooked,
    page,
    data: entry.data && cooked.json(entry.data),
    frame: (index) => unpacked(page, entry.frames[index]),
  };
}

/** Cooks the first of these files of `content/`. */
export function cookFirst(files) {
  const root = scratchProject(
    Object.fromEntries(Object.entries(files).map(([name, data]) => [`content/${name}`, data])),
  );
  return cookAt(join(root, 'content', Object.keys(files)[0]));
}

export async function expectRefusal(files, code, words) {
  const error = await cookFirst(files).then(
    () => ({}),
    (thrown) => thrown,
  );
  expect(error.code, error.message).toBe(code);
  expect(error.message).toContain(Object.keys(files)[0]);
  if (words) expect(error.message).toMatch(words);
}

/** Gives whole numbers below its argument. */
export function seeded(seed) {
  return (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

export function damaged(bytes, random) {
  const copy = Buffer.from(bytes);
  for (let left = 1 + random(3); left > 0; left--)
    copy[random(copy.length)] = [0, 1, 255, random(256)][random(4)];
  return random(8) === 0 ? copy.subarray(0, random(copy.length)) : copy;
}
