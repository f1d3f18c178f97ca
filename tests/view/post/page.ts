import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { sceneFormat, shaderPass } from '../../../src/view/post/index.ts';
import { kitFor, OVER } from '../gpu/kit.ts';
import painter from './paint.wesl';
import { passHandle, postRig } from './rig.ts';

let canvas;
let device;
let rig;
let painting;

export async function start(backend, without, passes) {
  device?.destroy();
  canvas = new OffscreenCanvas(1, 1);
  const create = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device }[backend];
  device = await create(canvas, { without, translucent: true });
  rig = await postRig(device, passes);
  painting = device.createPipeline({ shader: painter, colorFormats: [sceneFormat(device)], blend: OVER });
}

/**
 * Blends each layer, a flat list of premultiplied pixels, into the scene, and finishes it over `beneath`.
 * A pass is `[name, params, isAfterToneMap]`. Numbers that JSON lacks may be given in words.
 */
export async function draw({ width, height = 1, layers, beneath = [0, 0, 0, 0], settings = {}, ...options }) {
  const kit = kitFor(device);
  Object.assign(canvas, { width, height });
  kit.onCanvas(() => {}, { clear: beneath });
  const groups = layers.map((pixels) => {
    const light = kit.texture({ format: 'rgba32float', width: pixels.length / 4 / height, height });
    device.writeTexture(light, Float32Array.from(pixels, Number));
    return kit.group(painter.groups[0], { light });
  });
  function paint(pass) {
    pass.setPipeline(painting);
    for (const group of groups) {
      pass.setBindGroup(0, group);
      pass.draw(3);
    }
  }
  const passes = (settings.passes ?? []).map(([name, params, isLate]) => {
    const pass = shaderPass(passHandle(name), params);
    return isLate ? { afterToneMap: pass } : pass;
  });
  rig.frame({ ...settings, passes }, { paint, ...options });
  const page = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  page.fillStyle = 'blue';
  page.fillRect(0, 0, width, height);
  page.drawImage(canvas, 0, 0);
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  kit.destroyAll();
  if (rig.warnings.length > 0) throw new Error(rig.warnings[0].message);
  return { width, height, data, onBluePage: page.getImageData(0, 0, width, height).data };
}
