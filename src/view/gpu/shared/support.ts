import type { Capabilities, DeviceOptions, Limits } from '../device.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export interface Support {
  readonly capabilities: Capabilities;
  readonly limits: Limits;
}

/** What a device offers, less what its options give up. */
export function restrict(offered: Support, { without = [], limits: wanted = {} }: DeviceOptions): Support {
  const capabilities = { ...offered.capabilities };
  for (const name of without) capabilities[name] = false;
  const limits = { ...offered.limits };
  for (const name of Object.keys(wanted) as (keyof Limits)[]) {
    const stricter = name === 'offsetAlignment' ? Math.max : Math.min;
    limits[name] = stricter(limits[name], wanted[name] ?? limits[name]);
  }
  return { capabilities, limits };
}
