import { BLUE, GREEN, letter, NIGHT, OVER, RED, SRGB, WHITE, YELLOW } from './kit.ts';
import cube from './shaders/cube.wesl';
import layers from './shaders/layers.wesl';
import offsets from './shaders/offsets.wesl';
import pulled from './shaders/pulled.wesl';
import shadow from './shaders/shadow.wesl';

const LINEAR = { magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' };

function cubeDrawer({ buffer, group, pipeline }) {
  const vertices = new DataView(new ArrayBuffer(24 * 16));
  const indices = [];
  for (let face = 0; face < 6; face++) {
    const [axis, sign] = [face >> 1, face & 1 ? -1 : 1];
    for (const [index, [u, v]] of [
      [-1, -1],
      [1, -1],
      [-1, 1],
      [1, 1],
    ].entries()) {
      const at = (face * 4 + index) * 16;
      [sign, u * sign, v].forEach((value, step) =>
        vertices.setFloat32(at + ((axis + step) % 3) * 4, value, true),
      );
      vertices.setInt8(at + 12 + axis, sign * 127);
    }
    indices.push(...[0, 1, 2, 2, 1, 3].map((corner) => face * 4 + corner));
  }
  const turn = [0.8, -0.28, 0.53, 0, 0, 0.88, 0.47, 0, -0.6, -0.376, 0.704, 0];
  const placements = new Float32Array(64 * 4);
  // The small red cube is drawn first and stands in front. The last is cut by the near plane.
  [
    [-0.5, -0.3, -3.2, 0.4, 1, 0.1, 0.1],
    [0, 0.1, -4.2, 0.8, 0.2, 0.4, 1],
    [1.5, -1.5, -4.5, 0.4, 1, 1, 1],
    [-0.38, 0.38, -1.08, 0.1, 1, 1, 0],
  ].forEach((rest, index) => placements.set([...turn, ...rest], index * 64));
  const attributes = [
    { location: 0, format: 'float32x3', offset: 0 },
    { location: 1, format: 'snorm8x4', offset: 12 },
  ];
  const resources = {
    placement: buffer({ usage: 'uniform', data: placements }),
    near: { buffer: buffer({ usage: 'uniform', data: new Float32Array(65).fill(1, 64) }), offset: 256 },
  };
  return (pass, more) => {
    pass.setVertexBuffer(0, buffer({ usage: 'vertex', data: new Uint8Array(vertices.buffer) }));
    pass.setIndexBuffer(buffer({ usage: 'index', data: new Uint16Array(indices) }), 'uint16');
    const bound = group(cube.groups[0], resources);
    const depth = { compare: 'greater', write: true };
    const common = {
      shader: cube,
      vertexLayouts: [{ stride: 16, attributes }],
      depthFormat: 'depth32float',
      depth,
    };
    for (const [index, cull] of ['back', 'back', 'front', 'none'].entries()) {
      pass.setPipeline(pipeline({ ...common, colorFormats: [SRGB], cull, ...more }));
      pass.setBindGroup(0, bound, Uint32Array.of(index * 256));
      pass.drawIndexed(36);
    }
  };
}

/** Each draws 64×64 pixels into the canvas texture, and is compared with the golden image of its name. */
export const scenes = {
  async quads({ device, texture, quads, pictures, onCanvas }) {
    const picture = texture({ width: 8, height: 8 });
    device.writeTexture(picture, letter(YELLOW, [40, 60, 160, 255]));
    const patch = new ImageData(new Uint8ClampedArray([...RED, 0, 188, 0, 128]), 1, 2);
    const bitmap = await createImageBitmap(patch, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
    device.writeTexture(picture, bitmap, { x: 6, y: 5 });
    const add = { srcFactor: 'one', dstFactor: 'one' };
    onCanvas((pass) => {
      pictures(pass, { picture, blend: OVER }, [0, 0, 32, 32], [16, 24, 32, 32, [128, 128, 128, 128]]);
      pictures(
        pass,
        {
          picture,
          blend: OVER,
          fragmentEntry: 'tiled',
          reading: { wrapU: 'mirror-repeat', wrapV: 'repeat' },
        },
        [32, 0, 32, 16],
      );
      quads(pass, { blend: { color: add, alpha: add } }, [40, 20, 20, 12, [90, 0, 0, 0]]);
      quads(pass, { colorMask: 2 }, [2, 48, 24, 12]);
    });
  },

  cubes(kit) {
    const depth = { texture: kit.texture({ format: 'depth32float' }), clear: 0, discard: true };
    kit.onCanvas(cubeDrawer(kit), { depth });
  },

  shadows(kit) {
    const { device, texture, sampler, group, pipeline, onCanvas } = kit;
    const shadows = texture({ format: 'depth32float', dimension: '2d-array', layers: 2 });
    const cast = device.beginPass({ colors: [], depth: { texture: shadows, layer: 1, clear: 0 } });
    cubeDrawer(kit)(cast, { colorFormats: [], fragmentEntry: null });
    cast.end();
    onCanvas((pass) => {
      pass.setPipeline(pipeline({ shader: shadow, colorFormats: [SRGB], topology: 'triangle-strip' }));
      pass.setBindGroup(
        0,
        group(shadow.groups[0], { shadows, depths: shadows, nearer: sampler({ compare: 'greater' }) }),
      );
      pass.draw(4);
    });
  },

  stencil({ texture, quads, onCanvas }) {
    const depthFormat = 'depth24plus-stencil8';
    const mark = { passOp: 'increment-clamp', back: { passOp: 'replace' } };
    const depth = { texture: texture({ format: depthFormat }), clear: 0, clearStencil: 1 };
    onCanvas(
      (pass) => {
        pass.setStencilReference(4);
        quads(
          pass,
          { depthFormat, stencil: mark, frontFace: 'cw', colorMask: 0 },
          [4, 4, 32, 24],
          [20, 16, 32, 24],
          [24, 44, -16, 12],
        );
        for (const [reference, color] of [
          [2, RED],
          [3, YELLOW],
          [4, BLUE],
        ]) {
          pass.setStencilReference(reference);
          quads(pass, { depthFormat, stencil: { compare: 'equal', writeMask: 0 } }, [0, 0, 64, 64, color]);
        }
      },
      { depth },
    );
  },

  multisampling(kit) {
    const { device, texture } = kit;
    const pass = device.beginPass({
      colors: [
        {
          texture: texture({ sampleCount: 4 }),
          clear: NIGHT,
          resolve: device.canvasTexture(),
          discard: true,
        },
      ],
      depth: { texture: texture({ format: 'depth32float', sampleCount: 4 }), clear: 0 },
    });
    cubeDrawer(kit)(pass, { sampleCount: 4 });
    pass.setScissor(0, 0, 1, 1);
    pass.end();
  },

  targets({ device, texture, quads, pictures, onCanvas }) {
    const format = device.capabilities.floatTargets ? 'rgba16float' : SRGB;
    const picture = texture({ format, width: 16, height: 16 });
    for (const [clear, quad] of [
      [
        [0, 0, 0.5, 1],
        [0, 0, 48, 16, RED],
      ],
      [undefined, [0, 0, 16, 32, [0, 128, 0, 128]]],
    ]) {
      const pass = device.beginPass({ colors: [{ texture: picture, clear }] });
      quads(pass, { colorFormats: [format], blend: OVER }, quad);
      pass.end();
    }
    onCanvas((pass) => pictures(pass, { picture }, [4, 8, 48, 48]));
  },

  viewports({ device, quads, onCanvas }) {
    onCanvas((pass) => {
      pass.setViewport(4, 8, 40, 24);
      quads(pass, { fragmentEntry: 'coordinates' }, [0, 0, 64, 64]);
      pass.setViewport(0, 0, 64, 64);
      pass.setScissor(24, 40, 36, 12);
      quads(pass, { fragmentEntry: 'coordinates' }, [0, 0, 64, 64]);
    });
    const next = device.beginPass({ colors: [{ texture: device.canvasTexture() }] });
    quads(next, {}, [2, 56, 6, 6]);
    next.end();
  },

  offsets({ device, buffer, pipeline, onCanvas }) {
    const HALVES = { 2: 0x4000, 12: 0x4a00, 18: 0x4c80, 34: 0x5040, 50: 0x5240 };
    const columns = [2, 18, 34, 50].flatMap((left) =>
      Array.from({ length: 4 }, () => [HALVES[left], HALVES[12]]).flat(),
    );
    const rows = new Int16Array([
      0,
      0,
      0,
      0,
      ...[2, 18, 34, 50].flatMap((top, row) => [-top, 12, 0, (row % 2) * 0x3ff0]),
    ]);
    const vertexLayouts = [
      { stride: 4, attributes: [{ location: 0, format: 'float16x2', offset: 0 }] },
      {
        stride: 8,
        step: 'instance',
        attributes: [
          { location: 1, format: 'sint16x2', offset: 0 },
          { location: 2, format: 'unorm10-10-10-2', offset: 4 },
        ],
      },
    ];
    const instances = buffer({ usage: 'vertex', size: rows.byteLength });
    device.writeBuffer(instances, 8, rows, 4);
    device.writeBuffer(instances, 0, rows, 0, 0);
    onCanvas((pass) => {
      pass.setPipeline(
        pipeline({
          shader: offsets,
          colorFormats: [SRGB],
          topology: 'triangle-strip',
          stripIndexFormat: 'uint32',
          vertexLayouts,
        }),
      );
      pass.setVertexBuffer(0, buffer({ usage: 'vertex', data: new Uint16Array(columns) }));
      pass.setVertexBuffer(1, instances, 8);
      pass.setIndexBuffer(buffer({ usage: 'index', data: Uint32Array.of(0, 0, 0, 1, 2, 3) }), 'uint32');
      pass.drawIndexed(4, 2, 2, 8, 2);
      pass.draw(4, 3, 4, 1);
      pass.drawIndexed(4, 1, 2, 12, 3);
      pass.draw(4, 4);
      pass.draw(0);
    });
  },

  mips({ device, texture, pictures, onCanvas }) {
    const picture = texture({ width: 8, height: 8, mipLevels: 'all' });
    device.writeTexture(picture, letter(WHITE, [120, 0, 0, 255]));
    device.generateMips(picture);
    device.writeTexture(picture, new Uint8Array(GREEN), { mipLevel: 3 });
    const grey = texture({ format: 'r8unorm', width: 3, height: 2 });
    device.writeTexture(grey, Uint8Array.of(255, 128, 64, 0, 32, 255));
    const small = texture({ width: 16, height: 16 });
    const shrunk = device.beginPass({ colors: [{ texture: small, clear: NIGHT }] });
    pictures(shrunk, { picture }, [0, 0, 32, 32], [36, 0, 16, 16], [36, 20, 8, 8], [48, 20, 4, 4]);
    shrunk.end();
    onCanvas((pass) => {
      pictures(pass, { picture: small }, [0, 0, 64, 64]);
      pictures(pass, { picture: grey, reading: { ...LINEAR, maxAnisotropy: 4 } }, [8, 40, 48, 16]);
    });
  },

  layers({ device, texture, sampler, group, pipeline, quads, onCanvas }) {
    const stack = texture({ dimension: '2d-array', width: 8, height: 8, layers: 3, mipLevels: 2 });
    const sky = texture({ dimension: 'cube', width: 8, height: 8 });
    for (const [layer, color] of [
      RED,
      GREEN,
      BLUE,
      YELLOW,
      [0, 255, 255, 255],
      [255, 0, 255, 255],
    ].entries()) {
      if (layer < 3) device.writeTexture(stack, letter(WHITE, color), { layer });
      device.writeTexture(sky, letter([0, 0, 0, 255], color), { layer });
    }
    device.generateMips(stack);
    for (const attachment of [
      { texture: stack, layer: 1, mipLevel: 1 },
      { texture: sky, layer: 4 },
    ]) {
      const pass = device.beginPass({ colors: [attachment] });
      quads(pass, {}, [0, 0, 48, 32, [128, 128, 128, 255]]);
      pass.end();
    }
    onCanvas((pass) => {
      pass.setPipeline(pipeline({ shader: layers, colorFormats: [SRGB], topology: 'triangle-strip' }));
      pass.setBindGroup(0, group(layers.groups[0], { stack, sky }));
      pass.setBindGroup(2, group(layers.groups[2], { reader: sampler() }));
      pass.draw(4);
    });
  },

  pulling({ device, texture, group, pipeline, onCanvas }) {
    const row = (format, data) => {
      const made = texture({ format, width: 3, height: 1 });
      device.writeTexture(made, data);
      return made;
    };
    const areas = row('rgba32uint', Uint32Array.of(0, 0, 64, 64, 0, 4, 20, 12, 0, 24, 12, 32));
    const shifts = row('r32uint', Uint32Array.of(100000, 100004, 100040));
    const colors = row('rgba32float', Float32Array.of(1, 1, 1, 1, 1, 0.25, 0, 1, 0, 0.5, 1, 1));
    onCanvas((pass) => {
      pass.setPipeline(pipeline({ shader: pulled, colorFormats: [SRGB], topology: 'triangle-strip' }));
      pass.setBindGroup(0, group(pulled.groups[0], { areas, shifts, colors }));
      pass.draw(4, 2, 0, 1);
    });
  },
};
