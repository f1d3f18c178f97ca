import { FrameGraph } from '../../../src/view/graph/index.ts';
import constants from './shaders/constants.wesl';
import halve from './shaders/halve.wesl';
import numbered from './shaders/numbered.wesl';

function drawInto(device, attachment, draw) {
  const pass = device.beginPass({ colors: [{ clear: [0, 0, 0, 0], ...attachment }] });
  draw(pass);
  pass.end();
}

function cover(device, attachment, pipeline, groups) {
  drawInto(device, attachment, (pass) => {
    pass.setPipeline(pipeline);
    for (const [index, group] of groups.entries()) if (group) pass.setBindGroup(index, group);
    pass.draw(3);
  });
}

const words = async (device, texture) => [...new Uint32Array(await device.readPixels(texture))];
const ONE_TEXEL = { width: 1, height: 1 };

/** Each draws with a kit, and gives numbers. */
export const probes = {
  async constants({ device, buffer, texture, group, pipeline }, variants) {
    const target = texture({ format: 'rgba32uint', ...ONE_TEXEL });
    const table = texture({ format: 'r32uint', ...ONE_TEXEL });
    device.writeTexture(table, Uint32Array.of(30));
    const light = buffer({ usage: 'uniform', data: Uint32Array.of(4, 0, 0, 0) });
    const groups = [group(constants.groups[0], { light }), undefined, group(constants.groups[2], { table })];
    const seen = [];
    for (const values of variants) {
      const variant = pipeline({ shader: constants, colorFormats: ['rgba32uint'], constants: values });
      cover(device, { texture: target }, variant, groups);
      const texel = await device.readPixels(target);
      seen.push([...new Uint32Array(texel, 0, 3), ...new Float32Array(texel, 12)]);
    }
    return seen;
  },

  /** Draws the same points for `frames`, changes one thing, and so on. Gives the last picture of each stretch. */
  async repeats({ device, buffer, texture, pipeline }, frames, stretches) {
    const target = texture({ format: 'r32uint', width: 4, height: 1 });
    const depths = texture({ format: 'depth32float', width: 4, height: 1 });
    const points = pipeline({
      shader: numbered,
      colorFormats: ['r32uint'],
      depthFormat: 'depth32float',
      topology: 'point-list',
      vertexLayouts: [{ stride: 4, attributes: [{ location: 0, format: 'float32', offset: 0 }] }],
    });
    const columns = buffer({ usage: 'vertex', data: Float32Array.of(0.5, 2.5, 4.5, 6.5) });
    const indices = buffer({ usage: 'index', data: Uint32Array.of(0, 1, 2, 3) });
    const seen = [];
    // Ends any frame that an earlier probe left open.
    device.present();
    for (const { firsts, instance = 10, lastDraw = true, scissor } of stretches) {
      for (let frame = 0; frame < frames; frame++) {
        const colors = [{ texture: target, clear: [0, 0, 0, 0] }];
        const pass = device.beginPass({ colors, depth: { texture: depths, clear: 0 } });
        pass.setPipeline(points);
        pass.setVertexBuffer(0, columns);
        pass.setIndexBuffer(indices, 'uint32');
        pass.multiDrawIndexed(Int32Array.of(1, 1), Int32Array.from(firsts), 0, 2, instance);
        if (scissor) pass.setScissor(0, 0, 3, 1);
        if (lastDraw) pass.drawIndexed(1, 1, 3, 0, 30);
        pass.end();
        device.present();
      }
      seen.push(await words(device, target));
    }
    return seen;
  },

  /** Two pools of vertices and indices, a multi-draw from each, and then a plain draw. */
  async multiDraw({ device, buffer, texture, pipeline }) {
    const target = texture({ format: 'r32uint', width: 8, height: 1 });
    const vertexLayouts = [{ stride: 4, attributes: [{ location: 0, format: 'float32', offset: 0 }] }];
    const points = pipeline({
      shader: numbered,
      colorFormats: ['r32uint'],
      topology: 'point-list',
      vertexLayouts,
    });
    const pools = [
      [Float32Array.of(0, 1, 2, 3), Uint16Array.of(3, 2, 1, 0), 'uint16'],
      [Float32Array.of(4, 5, 6, 7), Uint32Array.of(0, 1, 2, 3), 'uint32'],
    ].map(([columns, indices, format]) => {
      const buffers = [buffer({ usage: 'vertex', data: columns }), buffer({ usage: 'index', data: indices })];
      return (pass) => (pass.setVertexBuffer(0, buffers[0]), pass.setIndexBuffer(buffers[1], format));
    });
    drawInto(device, { texture: target }, (pass) => {
      pass.setPipeline(points);
      pools[0](pass);
      pass.multiDrawIndexed(Int32Array.of(9, 2, 0, 1), Int32Array.of(9, 2, 0, 0), 1, 3, 10);
      // Making a buffer of indices must not disturb those that are bound.
      buffer({ usage: 'index', data: new Uint32Array(4) });
      pools[1](pass);
      pass.multiDrawIndexed(Int32Array.of(1, 1), Int32Array.of(3, 0), 0, 2, 20);
      pass.multiDrawIndexed(Int32Array.of(1), Int32Array.of(1), 0, 0, 40);
      pools[0](pass);
      pass.drawIndexed(1, 1, 1, 0, 30);
    });
    return words(device, target);
  },

  /** Fills each level of a texture from the one before, and then reads it whole and in part. */
  async mipRanges({ device, texture, sampler, group, pipeline }) {
    const format = 'rgba8unorm';
    const source = texture({ format, width: 8, height: 8, mipLevels: 4 });
    const target = texture({ format, ...ONE_TEXEL });
    const reading = (bound) => [group(halve.groups[0], { source: bound, reader: sampler() })];
    const [halving, coarsest] = ['halve', 'coarsest'].map((fragmentEntry) =>
      pipeline({ shader: halve, fragmentEntry, colorFormats: [format] }),
    );
    device.writeTexture(source, new Uint8Array(256).fill(240));
    for (let level = 1; level < 4; level++)
      cover(
        device,
        { texture: source, mipLevel: level },
        halving,
        reading({ texture: source, mipLevel: level - 1 }),
      );
    const read = async (bound) => {
      cover(device, { texture: target }, coarsest, reading(bound));
      return new Uint8Array(await device.readPixels(target))[0];
    };
    const seen = [await read(source), await read({ texture: source, mipLevel: 1, mipLevels: 2 })];
    device.generateMips(source);
    return [...seen, await read(source)];
  },

  async manyTextures({ device, texture, sampler, group, pipeline }, shader) {
    const resources = {};
    for (const [index, { name, kind }] of shader.groups.flat().entries()) {
      resources[name] = kind === 'sampler' ? sampler() : texture({ format: 'r8unorm', ...ONE_TEXEL });
      if (kind === 'texture') device.writeTexture(resources[name], Uint8Array.of(index + 1));
    }
    const target = texture({ format: 'r32uint', ...ONE_TEXEL });
    const groups = shader.groups.map((layout) => group(layout, resources));
    cover(device, { texture: target }, pipeline({ shader, colorFormats: ['r32uint'] }), groups);
    return (await words(device, target))[0];
  },

  /** Runs frames until the graph has times, if the device can take them. */
  async timings({ device }) {
    const graph = new FrameGraph(device);
    graph.timed = true;
    const isWaiting = () => device.capabilities.timestamps && graph.timings[0].ms === undefined;
    do {
      const target = graph.adopt(device.canvasTexture());
      for (const name of ['first', 'second'])
        graph.addPass({ name, colors: [{ target, clear: [0, 0, 0, 1] }], draw() {} });
      graph.run();
      graph.endFrame();
      device.present();
      await new Promise((resolve) => setTimeout(resolve, 10));
    } while (isWaiting());
    graph.destroy();
    return { timings: graph.timings, isTimed: device.capabilities.timestamps };
  },
};
