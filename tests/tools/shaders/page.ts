import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';

/** WebGL2 throws if it refuses the shader, and WebGPU reports it on the console. */
export async function warm(backend, shader) {
  const device = await { webgpu: createWebGpuDevice, webgl2: createWebGl2Device }[backend](
    new OffscreenCanvas(1, 1),
  );
  device.createPipeline({ shader, colorFormats: ['rgba8unorm'] });
  await device.idle();
  device.destroy();
}
