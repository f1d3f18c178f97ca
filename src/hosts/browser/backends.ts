import { fail } from '../../core/errors/index.ts';
import type { Device, DeviceOptions } from '../../view/gpu/index.ts';
import { BACKENDS, checkBackend, type BrowserBackend } from './options.ts';

/** Each back end is a chunk of its own, so a player downloads only the one that is used. */
async function tryBackend(
  backend: BrowserBackend,
  canvas: HTMLCanvasElement,
  options: DeviceOptions,
): Promise<Device | undefined> {
  if (backend === 'webgl2')
    return (await import('../../view/gpu/webgl2/index.ts')).createWebGl2Device(canvas, options);
  if (!('gpu' in navigator)) return undefined;
  return (await import('../../view/gpu/webgpu/index.ts')).createWebGpuDevice(canvas, options);
}

export async function createDevice(
  canvas: HTMLCanvasElement,
  forced: BrowserBackend | undefined,
  options: DeviceOptions,
): Promise<Device> {
  if (forced !== undefined) checkBackend(forced);
  const choices = forced ? [forced] : BACKENDS;
  for (const backend of choices) {
    const device = await tryBackend(backend, canvas, options);
    if (device) return device;
  }
  return fail(
    'gpu-unavailable',
    `This browser offers no ${choices.join(' or ')}.`,
    'Turn on its hardware acceleration, or update it.',
  );
}
