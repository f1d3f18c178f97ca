import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { GREEN, kitFor, OVER, RED, SRGB } from './kit.ts';
import { probes } from './probes.ts';
import { scenes } from './scenes.ts';
import constants from './shaders/constants.wesl';
import squares from './shaders/squares.wesl';

let canvas;
let device;

/** Replaces the page's canvas and device. */
export async function start(backend, options) {
  device?.destroy();
  canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  document.body.replaceChildren(canvas);
  device = await { webgpu: createWebGpuDevice, webgl2: createWebGl2Device }[backend](canvas, options);
  return device.capabilities;
}

/** What the canvas shows when laid over a background. */
function shown(background = 'black') {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.fillStyle = background;
  context.fillRect(0, 0, width, height);
  context.drawImage(canvas, 0, 0);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

export async function draw(scene) {
  const kit = kitFor(device);
  await scenes[scene](kit);
  device.present();
  const onCanvas = shown();
  const data = new Uint8Array(await device.readPixels(device.canvasTexture()));
  kit.destroyAll();
  await device.idle();
  return { onCanvas, read: { ...onCanvas, data }, live: device.live };
}

export async function probe(name, ...parameters) {
  const kit = kitFor(device);
  const result = await probes[name](kit, ...parameters);
  kit.destroyAll();
  return result;
}

/** Half-covering white, then nothing, each over a red page. */
export function showThrough() {
  const { onCanvas, quads } = kitFor(device);
  onCanvas((pass) => quads(pass, { blend: OVER }, [0, 0, 1, 1, [128, 128, 128, 128]]), {
    clear: [0, 0, 0, 0],
  });
  device.present();
  return [...shown('red').data.subarray(0, 8)];
}

export function resize(width, height) {
  const { onCanvas, quads } = kitFor(device);
  Object.assign(canvas, { width, height });
  onCanvas((pass) => quads(pass, {}, [0, 0, 64, 32, RED], [0, 32, 64, 32, GREEN]));
  device.present();
  return [...shown().data];
}

/** Draws twice from one buffer, which is rewritten between the passes and destroyed before the frame ends. */
export async function rewriteBetweenPasses() {
  const { buffer, texture, quadPipeline } = kitFor(device);
  const [target, quad] = [texture({ width: 2, height: 1 }), buffer({ usage: 'vertex', size: 20 })];
  for (const [index, color] of [RED, GREEN].entries()) {
    device.writeBuffer(quad, 0, Float32Array.of(index * 32, 0, 32, 64));
    device.writeBuffer(quad, 16, new Uint8Array(color));
    const pass = device.beginPass({ colors: [{ texture: target }] });
    pass.setPipeline(quadPipeline());
    pass.setVertexBuffer(0, quad);
    pass.draw(4);
    pass.end();
  }
  const lastColor = device.readBuffer(quad);
  quad.destroy();
  return [[...new Uint8Array(await device.readPixels(target))], [...new Uint8Array(await lastColor, 16, 4)]];
}

export async function drawIntoTwoTargets() {
  const { texture, quads } = kitFor(device);
  const colorFormats = ['rgba16float', 'r32uint'];
  const [light, ids] = colorFormats.map((format) => texture({ format }));
  const pass = device.beginPass({
    colors: [
      { texture: light, clear: [-0.5, 0, 0, 0] },
      { texture: ids, clear: [7, 0, 0, 0] },
    ],
  });
  quads(pass, { colorFormats, fragmentEntry: 'pair' }, [4, 10, 8, 8, RED]);
  pass.end();
  const region = { x: 5, y: 9, width: 1, height: 2 };
  return [
    [...new Float32Array(await device.readPixels(light, region))],
    [...new Uint32Array(await device.readPixels(ids, region))],
  ];
}

export async function roundTripBitmap(bytes) {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  const bitmap = await createImageBitmap(new ImageData(new Uint8ClampedArray(bytes), 1), options);
  const results = [];
  for (const descriptor of [{ format: 'rgba8unorm' }, { format: SRGB, dimension: '2d-array', layers: 2 }]) {
    const texture = device.createTexture({ width: 1, height: bitmap.height, ...descriptor });
    const region = { layer: texture.layers - 1 };
    device.writeTexture(texture, bitmap, region);
    results.push([...new Uint8Array(await device.readPixels(texture, region))]);
  }
  return results;
}

export async function compute() {
  const { buffer, texture, group } = kitFor(device);
  const numbers = buffer({ usage: 'storage', data: Uint32Array.of(1, 2, 3, 4) });
  const plot = texture({ format: 'r32uint', width: 4, height: 1, storage: true });
  const added = buffer({ usage: 'uniform', data: new Uint32Array(65).fill(100, 64) });
  const groups = [group(squares.groups[0], { numbers, plot, added })];
  const pipeline = device.createComputePipeline({ shader: squares });
  device.dispatch({ pipeline, groups, offsets: [Uint32Array.of(256)], workgroups: [2] });
  return [
    [...new Uint32Array(await device.readBuffer(numbers))],
    [...new Uint32Array(await device.readPixels(plot))],
  ];
}

/** Goes on drawing with the device while it is being lost, once it is lost, and after it is replaced. */
export async function loseAndRecover() {
  const old = device;
  const kit = kitFor(old);
  const frame = async () => {
    await scenes.mips(kit);
    old.present();
  };
  await frame();
  const unfinished = Promise.all([old.readPixels(old.canvasTexture()), old.idle()]);
  old.simulateLoss();
  await frame();
  await old.lost;
  await Promise.all([unfinished, frame()]);
  device = await old.recover();
  await frame();
  kit.destroyAll();
  old.destroy();
  return { old: old.isLost, fresh: device.isLost, live: old.live };
}

export async function fallBack() {
  const spare = document.createElement('canvas');
  navigator.gpu.requestAdapter = async () => ({
    limits: {},
    features: new Set(),
    requestDevice: () => Promise.reject(new Error('refused')),
  });
  const first = await createWebGpuDevice(spare);
  delete navigator.gpu.requestAdapter;
  const second = await createWebGl2Device(spare);
  second.destroy();
  return [first?.backend ?? 'none', second.backend];
}

/** The names of the WebGL2 calls in a warm frame that repeats one draw. */
export function callsInFrame(draws, pools = 1) {
  const { buffer, quadPipeline, onCanvas } = kitFor(device);
  const pipeline = quadPipeline({ blend: OVER });
  const quads = Array.from({ length: pools }, () => buffer({ usage: 'vertex', size: 20 }));
  const frame = () => {
    device.writeBuffer(quads[0], 0, new Float32Array(5));
    onCanvas((pass) => {
      for (let count = 0; count < draws; count++) {
        pass.setPipeline(pipeline);
        pass.setVertexBuffer(0, quads[count % pools]);
        pass.draw(4);
      }
    });
    device.present();
  };
  frame();
  return callsIn(frame);
}

/** The result of a probe, and how many passes WebGPU drew from a bundle meanwhile. */
export async function countBundles(name, ...parameters) {
  const { prototype } = GPURenderPassEncoder;
  const { executeBundles } = prototype;
  let bundled = 0;
  prototype.executeBundles = function (bundles) {
    bundled++;
    executeBundles.call(this, bundles);
  };
  const result = await probe(name, ...parameters);
  prototype.executeBundles = executeBundles;
  return { result, bundled };
}

/** How many programs WebGL2 links for these changes to a pipeline. */
export function programsFor(variants) {
  const { pipeline, destroyAll } = kitFor(device);
  const base = { shader: constants, colorFormats: ['rgba32uint'] };
  const calls = callsIn(() => variants.forEach((variant) => pipeline({ ...base, ...variant })));
  destroyAll();
  return calls.filter((name) => name === 'linkProgram').length;
}

function callsIn(work) {
  const calls = [];
  const gl = canvas.getContext('webgl2');
  for (const name in gl) {
    const method = WebGL2RenderingContext.prototype[typeof gl[name] === 'function' && name];
    if (method) gl[name] = (...parameters) => (calls.push(name), method.apply(gl, parameters));
  }
  work();
  return calls.splice(0);
}
