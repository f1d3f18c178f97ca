import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';

const deviceOf = (backend) =>
  ({ webgpu: createWebGpuDevice, webgl2: createWebGl2Device })[backend](new OffscreenCanvas(1, 1));

/** WebGL2 throws if it refuses the shader, and WebGPU reports it on the console. */
export async function warm(backend, shader) {
  const device = await deviceOf(backend);
  device.createPipeline({ shader, colorFormats: ['rgba8unorm'] });
  await device.idle();
  device.destroy();
}

/** The four whole numbers that a shader writes to one pixel. */
export async function evaluate(backend, shader) {
  const device = await deviceOf(backend);
  const texture = device.createTexture({ format: 'rgba32uint', width: 1, height: 1 });
  const pass = device.beginPass({ colors: [{ texture }] });
  pass.setPipeline(device.createPipeline({ shader, colorFormats: [texture.format] }));
  pass.draw(3);
  pass.end();
  const numbers = [...new Uint32Array(await device.readPixels(texture))];
  device.destroy();
  return numbers;
}
