import {
  writeIfChanged,
  type BindingResource,
  type Blend,
  type GpuBuffer,
  type Pipeline,
  type RenderPass,
} from '../gpu/index.ts';
import type { PassTools } from './game-pass.ts';

const over = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;
export const OVER: Blend = { color: over, alpha: over };

const BILINEAR = { magFilter: 'linear', minFilter: 'linear' } as const;

/** Draws a shader with one bind group over the viewport. Its sampler, if it has one, is named `bilinear`. */
export function cover(
  { device, keep }: PassTools,
  pass: RenderPass,
  pipeline: Pipeline,
  given: Readonly<Record<string, BindingResource | undefined>>,
): void {
  const layout = pipeline.descriptor.shader.groups[0]!;
  const resources = { ...given, bilinear: keep([BILINEAR], () => device.createSampler(BILINEAR)) };
  const key = [layout, ...Object.values(resources)];
  pass.setPipeline(pipeline);
  pass.setBindGroup(
    0,
    keep(key, () => device.createBindGroup({ layout, resources })),
  );
  pass.draw(3);
}

/** A buffer that holds these floats until it is next asked for. It is written only when they change. */
export function uniforms(
  { device, keep }: PassTools,
  key: readonly unknown[],
  values: readonly number[],
): GpuBuffer {
  const buffer = keep(key, () =>
    device.createBuffer({ label: 'pass', usage: 'uniform', size: 4 * values.length }),
  );
  writeIfChanged(device, buffer, values);
  return buffer;
}
