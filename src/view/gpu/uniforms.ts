import type { Device } from './device.ts';
import type { GpuBuffer } from './resources.ts';

const copies = /* @__PURE__ */ new WeakMap<GpuBuffer, Float32Array>();

/**
 * Writes floats to the start of a buffer, unless it holds them already, and returns how many bytes went. Nothing else
 * may write to that buffer.
 */
export function writeIfChanged(
  device: Device,
  buffer: GpuBuffer,
  values: ArrayLike<number>,
  count: number = values.length,
): number {
  let held = copies.get(buffer);
  if (!held) copies.set(buffer, (held = new Float32Array(buffer.size / 4).fill(NaN)));
  let at = 0;
  while (at < count && Math.fround(values[at]!) === held[at]) at++;
  if (at === count) return 0;
  for (; at < count; at++) held[at] = values[at]!;
  device.writeBuffer(buffer, 0, held, 0, count);
  return count * 4;
}
