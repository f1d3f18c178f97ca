import { forEachCubeTexel, halfToFloat, visitFacePoint } from '../../../../core/formats/index.ts';
import type { Picture } from './picture.ts';

/** Along a texel's side. Only the few texels at the poles, where a panorama's pixels are slivers, would want more. */
const MOST_SAMPLES = 24;
const SAMPLES_TO_A_PIXEL = 1.5;

/** Four floats to a texel, the last 0. The panorama's middle faces +X, and +Z is to the right of that. */
export function cubeOf({ width, height, pixels }: Picture, side: number): Float32Array {
  const cube = new Float32Array(24 * side * side);
  const values = Float32Array.from({ length: 0x7c00 }, (_, bits) => halfToFloat(bits));
  function addPixel(column: number, row: number, to: number, share: number): void {
    const from = 4 * (Math.min(Math.max(row, 0), height - 1) * width + ((column + width) % width));
    cube[to]! += values[pixels[from]!]! * share;
    cube[to + 1]! += values[pixels[from + 1]!]! * share;
    cube[to + 2]! += values[pixels[from + 2]!]! * share;
  }
  let weight = 0;
  function addSample(x: number, y: number, z: number, texel: number): void {
    const across = (Math.atan2(z, x) / (2 * Math.PI) + 0.5) * width - 0.5;
    const down = (Math.acos(y) / Math.PI) * height - 0.5;
    const column = Math.floor(across);
    const row = Math.floor(down);
    const right = across - column;
    const lower = down - row;
    addPixel(column, row, 4 * texel, weight * (1 - right) * (1 - lower));
    addPixel(column + 1, row, 4 * texel, weight * right * (1 - lower));
    addPixel(column, row + 1, 4 * texel, weight * (1 - right) * lower);
    addPixel(column + 1, row + 1, 4 * texel, weight * right * lower);
  }

  // Samples lie closer than the pixels do, so that a sun of one pixel is neither missed nor counted twice.
  forEachCubeTexel(side, (_, y, __, texel, solidAngle) => {
    const pixel = Math.min((2 * Math.PI * Math.sqrt(1 - y * y)) / width, Math.PI / height);
    const most = Math.max(MOST_SAMPLES, Math.ceil(Math.max(width, 2 * height) / side));
    const count = Math.min(Math.ceil((SAMPLES_TO_A_PIXEL * Math.sqrt(solidAngle)) / pixel), most);
    const face = Math.floor(texel / (side * side));
    const row = Math.floor(texel / side) % side;
    weight = 1 / (count * count);
    for (let j = 0.5; j < count; j++)
      for (let i = 0.5; i < count; i++) {
        const across = (2 * ((texel % side) + i / count)) / side - 1;
        const down = (2 * (row + j / count)) / side - 1;
        visitFacePoint(face, across, down, texel, 0, addSample);
      }
  });
  return cube;
}

/** Calls `visit` with the place of each texel of a cube, and that of the one that holds it in a cube of half the side. */
export function forEachChild(side: number, visit: (child: number, parent: number) => void): void {
  // Faces have an even number of rows, so all six can be taken as one tall picture.
  for (let row = 0; row < 6 * side; row++)
    for (let column = 0; column < side; column++)
      visit(row * side + column, (row >> 1) * (side / 2) + (column >> 1));
}

export function halved(cube: Float32Array, side: number): Float32Array {
  const half = new Float32Array(cube.length / 4);
  forEachChild(side, (child, parent) => {
    for (let channel = 0; channel < 3; channel++)
      half[4 * parent + channel]! += cube[4 * child + channel]! / 4;
  });
  return half;
}
