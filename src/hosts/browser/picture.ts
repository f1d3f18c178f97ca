import { Color } from '../../core/math/index.ts';
import type { Device } from '../../view/gpu/index.ts';

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** sRGB with straight alpha: RGBA rows, top first. */
  readonly pixels: Uint8Array;
}

/** The last frame that was drawn. */
export async function capture(device: Device): Promise<Picture> {
  const texture = device.canvasTexture();
  const pixels = new Uint8Array(await device.readPixels(texture));
  // The texture holds colours that were multiplied by alpha in linear light.
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3]! / 255;
    for (let i = at; i < at + 3 && alpha > 0 && alpha < 1; i++) {
      pixels[i] = Math.round(
        255 * Color.channelFromLinear(Math.min(1, Color.channelToLinear(pixels[i]! / 255) / alpha)),
      );
    }
  }
  return { width: texture.width, height: texture.height, pixels };
}
