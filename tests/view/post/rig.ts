import { assetHandle } from '../../../src/core/assets/index.ts';
import { createLog } from '../../../src/core/log/index.ts';
import { viewpointOf } from '../../../src/view/cameras/index.ts';
import { FrameGraph } from '../../../src/view/graph/index.ts';
import { DEFAULT_POST, loadPostShaders, Post, sceneFormat } from '../../../src/view/post/index.ts';

export const passHandle = (name) => assetHandle('pass', name);

/** A `Post` on any device. `shaders` holds cooked passes by name. */
export async function postRig(device, shaders = {}) {
  const warnings = [];
  const log = createLog({ sink: { write: (record) => warnings.push(record) } });
  const graph = new FrameGraph(device);
  const post = new Post(
    device,
    await loadPostShaders(device.backend),
    { get: ({ name }) => shaders[name] },
    log,
  );

  /** One frame, whose scene is what `paint` draws. Its depth is 0.25 everywhere. */
  function frame(settings, { paint = () => {}, area, lens, more, raw = false } = {}) {
    const output = graph.adopt(device.canvasTexture());
    area ??= { left: 0, top: 0, width: output.width, height: output.height };
    const { width, height } = area;
    const color = graph.create({ format: sceneFormat(device), width, height });
    const depth = graph.create({ format: 'depth32float', width, height });
    graph.addPass({ name: 'scene', colors: [{ target: color }], draw: paint });
    graph.addPass({ name: 'depth', depth: { target: depth, clear: 0.25 }, draw() {} });
    const background = { r: 0, g: 0, b: 0, a: 0 };
    const viewpoint = { ...viewpointOf({}, { background, ...lens }, area), ...more };
    const scene = { color, depth: () => depth, viewpoint, time: 0.5 };
    const picture = viewpoint.pictureOf && device.createTexture({ format: color.format, width, height });
    post.finish(
      graph,
      scene,
      picture ? graph.adopt(picture) : output,
      area,
      { ...DEFAULT_POST, ...settings },
      raw,
    );
    graph.run();
    picture?.destroy();
    graph.endFrame();
    post.endFrame();
    device.present();
  }

  function destroy() {
    post.destroy();
    graph.destroy();
  }
  return { post, frame, warnings, destroy };
}
