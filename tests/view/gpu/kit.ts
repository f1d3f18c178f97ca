import flat from './shaders/flat.wesl';
import textured from './shaders/textured.wesl';

export const SRGB = 'rgba8unorm-srgb';
export const NIGHT = [0.02, 0.03, 0.08, 1];
export const [RED, GREEN, BLUE, YELLOW, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 0, 255],
  [255, 255, 255, 255],
];

const over = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
export const OVER = { color: over, alpha: over };

/** 8×8 texels of the letter F, which shows any flip or turn. */
export function letter(ink, paper) {
  const rows = ['', ' ######', ' #', ' ####', ' #', ' #', ' #', ''];
  return new Uint8Array(
    rows.flatMap((row) => [...row.padEnd(8)].flatMap((cell) => (cell === '#' ? ink : paper))),
  );
}

/** The device with shorthands for a scene. It remembers what the scene makes, to destroy it afterwards. */
export function kitFor(device) {
  const made = [];
  const keep = (method) => (descriptor) => made[made.push(device[method](descriptor)) - 1];
  const [buffer, sampler, bindGroup, pipeline] = [
    'createBuffer',
    'createSampler',
    'createBindGroup',
    'createPipeline',
  ].map(keep);
  const texture = (descriptor) =>
    keep('createTexture')({ format: SRGB, width: 64, height: 64, ...descriptor });
  const group = (layout, resources) => bindGroup({ layout, resources });

  function quadPipeline(more) {
    const attributes = [
      { location: 0, format: 'float32x4', offset: 0 },
      { location: 1, format: 'unorm8x4', offset: 16 },
    ];
    const vertexLayouts = [{ stride: 20, step: 'instance', attributes }];
    return pipeline({
      shader: flat,
      colorFormats: [SRGB],
      topology: 'triangle-strip',
      vertexLayouts,
      ...more,
    });
  }

  /** Draws quads given as `[left, top, width, height, color]`. */
  function quads(pass, more, ...list) {
    const data = new Uint8Array(list.length * 20);
    for (const [index, quad] of list.entries()) {
      new Float32Array(data.buffer, index * 20, 4).set(quad.slice(0, 4));
      data.set(quad[4] ?? WHITE, index * 20 + 16);
    }
    pass.setPipeline(quadPipeline(more));
    pass.setVertexBuffer(0, buffer({ usage: 'vertex', data }));
    pass.draw(4, list.length);
  }

  function pictures(pass, { picture, reading, ...more }, ...list) {
    pass.setBindGroup(0, group(textured.groups[0], { picture, reader: sampler(reading) }));
    quads(pass, { shader: textured, ...more }, ...list);
  }

  function onCanvas(draw, { clear = NIGHT, depth } = {}) {
    const pass = device.beginPass({ colors: [{ texture: device.canvasTexture(), clear }], depth });
    draw(pass);
    pass.end();
  }

  const destroyAll = () => made.splice(0).forEach((object) => object.destroy());
  return {
    device,
    buffer,
    texture,
    sampler,
    group,
    pipeline,
    quadPipeline,
    quads,
    pictures,
    onCanvas,
    destroyAll,
  };
}
