import type { Device } from '../device.ts';
import type { GpuBuffer, GpuObject, Texture } from '../resources.ts';
import type { BaseDevice } from './device.ts';
import { textureBytes } from './formats.ts';

/** What an object was filled from, so that a tool can say whose memory it is. Set it only under `DEVELOPMENT`. */
export const origins: WeakMap<GpuObject, object> = /* @__PURE__ */ new WeakMap();

export interface Holding {
  readonly object: Texture | GpuBuffer;
  readonly bytes: number;
  readonly origin: object | undefined;
}

/** The textures and buffers that `live` counts. */
export function holdingsOf(device: Device): Holding[] {
  return ([...(device as BaseDevice).objects] as (Texture | GpuBuffer)[]).flatMap((object) => {
    const bytes =
      'usage' in object
        ? object.size
        : 'mipLevels' in object && object.label !== 'canvas'
          ? textureBytes(object)
          : 0;
    return bytes > 0 ? [{ object, bytes, origin: origins.get(object) }] : [];
  });
}
