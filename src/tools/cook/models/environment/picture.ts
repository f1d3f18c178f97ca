import { fail } from '../../../../core/errors/index.ts';
import type { CookedEnvironment } from '../../../../core/formats/index.ts';
import { MAX_SIDE } from '../../images/pixels.ts';

const MAX_PIXELS = (MAX_SIDE * MAX_SIDE) / 2;
const HALF = { largest: 65504, smallestNormal: 1 / 16384, subnormalsInOne: 16777216, one: 0x3c00 };

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** Half-float pixels, as a decoder fills them in. */
export class Picture implements CookedEnvironment {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint16Array;
  /** The greatest channel, after clamping. */
  brightest = 0;
  /** How many pixels were too bright for a half float. */
  clamped = 0;

  constructor(path: string, width: number, height: number) {
    if (width < 1 || height < 1) refuse(path, 'it has no pixels');
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS) {
      const problem = `${path} is ${width}×${height}, and an environment may be as large as ${MAX_SIDE}×${MAX_PIXELS / MAX_SIDE}.`;
      fail('environment-too-large', problem, 'Scale it down.');
    }
    this.width = width;
    this.height = height;
    this.pixels = new Uint16Array(width * height * 4);
  }

  set(x: number, y: number, red: number, green: number, blue: number): void {
    const at = (y * this.width + x) * 4;
    this.pixels[at] = this.#half(red);
    this.pixels[at + 1] = this.#half(green);
    this.pixels[at + 2] = this.#half(blue);
    this.pixels[at + 3] = HALF.one;
    if (red > HALF.largest || green > HALF.largest || blue > HALF.largest) this.clamped++;
  }

  /** One infinity or NaN would spread through every blurred copy of the picture. */
  #half(light: number): number {
    const value = light > 0 ? Math.min(light, HALF.largest) : 0;
    if (value > this.brightest) this.brightest = value;
    if (value < HALF.smallestNormal) return Math.round(value * HALF.subnormalsInOne);
    float[0] = value;
    // Rounds 23 bits of fraction to 10, and moves the exponent's bias from 127 to 15.
    return ((floatBits[0]! + 0x1000) >>> 13) - ((127 - 15) << 10);
  }
}

export function refuse(path: string, reason: string, options?: ErrorOptions): never {
  const remedy = 'Export it again, or fetch it if it is kept in Git LFS.';
  return fail('environment-invalid', `${path} can't be read: ${reason}.`, remedy, options);
}
