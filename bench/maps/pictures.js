import sharp from 'sharp';

/** Of 255, in any channel. Our blending goes through linear light, and back. */
export const ROUNDING = 1;
const THUMBNAIL = 320;
const COLUMNS = 6;
const CAPTION = 16;

const opened = ({ width, height, pixels }) => sharp(pixels, { raw: { width, height, channels: 4 } });
export const encode = (picture) => opened(picture).png().toBuffer();

/** The share of the pixels that differ by more than rounding, and the most that any does. Colours are premultiplied first. */
export function compare(first, second) {
  const [a, b] = [first.pixels, second.pixels];
  const pixels = Buffer.alloc(a.length, Uint8Array.of(0, 0, 0, 255));
  let [differing, most] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    let gap = Math.abs(a[at + 3] - b[at + 3]);
    for (let channel = at; channel < at + 3; channel++)
      gap = Math.max(gap, Math.round(Math.abs(a[channel] * a[at + 3] - b[channel] * b[at + 3]) / 255));
    most = Math.max(most, gap);
    if (gap <= ROUNDING) continue;
    differing++;
    pixels.set([255, Math.min(gap * 3, 255)], at);
  }
  return { percent: (400 * differing) / a.length, most, picture: { ...first, pixels } };
}

export function isBlank({ pixels }) {
  return pixels.every((value, at) => value === pixels[at % 4]);
}

export async function thumbnail(name, picture) {
  const small = opened(picture).resize(THUMBNAIL, THUMBNAIL - CAPTION, {
    fit: 'contain',
    background: '#0000',
  });
  return { name, input: await small.png().toBuffer() };
}

export function contactSheet(thumbnails) {
  const [width, height] = [COLUMNS * THUMBNAIL, Math.ceil(thumbnails.length / COLUMNS) * THUMBNAIL];
  const placed = thumbnails.map(({ name, input }, at) => ({
    name: name.slice(-50).replaceAll(/[<&]/g, ' '),
    input,
    left: (at % COLUMNS) * THUMBNAIL,
    top: Math.floor(at / COLUMNS) * THUMBNAIL + CAPTION,
  }));
  const captions = placed.map(({ name, left, top }) => `<text x="${left + 2}" y="${top - 4}">${name}</text>`);
  const style = 'font-family="sans-serif" font-size="11" fill="#fff"';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ${style}>${captions.join('')}</svg>`;
  return sharp({ create: { width, height, channels: 3, background: '#444' } })
    .composite([...placed, { input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}
