import type { EffectContext } from '../effects/index.ts';
import type { GpuBuffer } from '../gpu/index.ts';
import { uniforms } from '../post/index.ts';

/** Camera space has Y down and Z ahead. */
const AXIS_SIGNS = [1, -1, -1, 0];

/** The `Lens` of lens.wesl, for an effect whose own texels are `stride` pixels across. */
export function lensOf(context: EffectContext, stride: number): GpuBuffer {
  const { width, height } = context;
  const { view, projection, near } = context.viewpoint;
  const at = (index: number): number => projection[index]!;
  const toCamera = Array.from(view, (value, index) => value * AXIS_SIGNS[index % 4]!);
  const depth = [10, 11, 14, 15].map(at);
  const pitch = [2 / (at(0) * width), 2 / (at(5) * height)];
  const texels = sizeAt(context, stride);
  const values = [...toCamera, ...depth, width, height, ...pitch, stride, near, texels.width, texels.height];
  return uniforms(context, [lensOf, stride], values);
}

/** The size of an effect's own targets. */
export function sizeAt({ width, height }: EffectContext, stride: number): { width: number; height: number } {
  return { width: Math.ceil(width / stride), height: Math.ceil(height / stride) };
}
