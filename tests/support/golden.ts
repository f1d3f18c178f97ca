import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import pixelmatch from 'pixelmatch';
import sharp from 'sharp';

const inTests = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Decodes a PNG, given as a path or as bytes such as a screenshot's, to `{ width, height, data }`. */
export async function readPng(png) {
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8Array(data) };
}

async function writePng(path, { width, height, data }) {
  mkdirSync(dirname(path), { recursive: true });
  await sharp(data, { raw: { width, height, channels: 4 } })
    .png({ compressionLevel: 9 })
    .toFile(path);
}

const updated = new Set();

/**
 * Compares `{ width, height, data }` (RGBA rows, top first) with `tests/golden/NAME.png`. The default
 * threshold lets a grey differ by about 3 of 255. With `UPDATE_GOLDEN=1` the first picture of each name is
 * written and later ones are compared with it, so back ends that disagree still fail.
 */
export async function expectGolden(name, picture, { threshold = 0.01, allowedPixels = 0 } = {}) {
  const { width, height } = picture;
  const actual = { width, height, data: new Uint8Array(picture.data) };
  const path = inTests(`golden/${name}.png`);
  if (process.env.UPDATE_GOLDEN === '1' && !updated.has(name)) {
    updated.add(name);
    return writePng(path, actual);
  }
  const mismatch = async (problem) => {
    await writePng(inTests(`output/${name}.actual.png`), actual);
    return new Error(`${problem} Look at tests/output/${name}.*.png; UPDATE_GOLDEN=1 accepts the picture.`);
  };
  if (!existsSync(path)) throw await mismatch(`There is no golden image "${name}".`);
  const golden = await readPng(path);
  if (golden.width !== width || golden.height !== height) {
    throw await mismatch(`"${name}" is ${width}×${height}, not ${golden.width}×${golden.height}.`);
  }
  const diff = new Uint8Array(width * height * 4);
  const differing = pixelmatch(golden.data, actual.data, diff, width, height, { threshold, includeAA: true });
  if (differing <= allowedPixels) return;
  await writePng(inTests(`output/${name}.diff.png`), { width, height, data: diff });
  throw await mismatch(`${differing} pixels differ from the golden image "${name}".`);
}
