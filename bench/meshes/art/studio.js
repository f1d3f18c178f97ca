import { range } from '../../support/gltf.js';

const [WIDTH, HEIGHT] = [512, 256];

/** A dim blue dome with three warm, soft lamps, as a Radiance file. */
export function studio() {
  const pixels = range(WIDTH * HEIGHT, (at) => {
    const [u, v] = [(at % WIDTH) / WIDTH, Math.floor(at / WIDTH) / HEIGHT];
    const lamps = 5 * Math.max(0, Math.sin(6 * Math.PI * u)) ** 4 * Math.exp(-((10 * (v - 0.4)) ** 2));
    const dome = 0.6 - 0.5 * v;
    const light = [0.7 * dome + lamps, 0.8 * dome + 0.9 * lamps, dome + 0.7 * lamps];
    const exponent = Math.floor(Math.log2(Math.max(...light))) + 1;
    return [...light.map((value) => Math.floor((256 * value) / 2 ** exponent)), exponent + 128];
  });
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(pixels.flat())]);
}
