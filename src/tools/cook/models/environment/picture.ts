import { fail } from '../../../../core/errors/index.ts';
import { LARGEST_HALF, floatToHalf } from '../../../../core/formats/index.ts';
import { MAX_SIDE } from '../../images/pixels.ts';

const MAX_PIXELS = (MAX_SIDE * MAX_SIDE) / 2;
const OPAQUE = floatToHalf(1);

/** A panorama as a decoder fills it in: `rgba16float` rows from the top, in linear light. */
export class Picture {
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
    this.pixels[at + 3] = OPAQUE;
    if (red > LARGEST_HALF || green > LARGEST_HALF || blue > LARGEST_HALF) this.clamped++;
  }

  /** One infinity or NaN would spread through every blurred copy of the picture. */
  #half(light: number): number {
    const value = light > 0 ? Math.min(light, LARGEST_HALF) : 0;
    if (value > this.brightest) this.brightest = value;
    return floatToHalf(value);
  }
}

export function refuse(path: string, reason: string, options?: ErrorOptions): never {
  const remedy = 'Export it again, or fetch it if it is kept in Git LFS.';
  return fail('environment-invalid', `${path} can't be read: ${reason}.`, remedy, options);
}
