import wipe from '../../../src/view/lights/wipe.wesl';
import shader from './probe.wesl';
import { Box3, createLog, Frustum, Mat4, memorySink, Quat, Transform3, Vec3 } from '../../../src/index.ts';
import { World } from '../../../src/core/ecs/index.ts';
import { viewpointOf } from '../../../src/view/cameras/index.ts';
import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { FrameGraph } from '../../../src/view/graph/index.ts';
import { DEFAULT_SHADOWS, Lights } from '../../../src/view/lights/index.ts';
import { Places } from '../../../src/view/posing/index.ts';

export const v = (x = 0, y = 0, z = 0) => ({ x, y, z });
export const vectorOf = (numbers) => v(...numbers);
export const at = (x, y, z) => Transform3({ x, y, z });
export const aimed = (position, forward) => Transform3({ ...position, rotation: Quat.lookAlong(forward) });
export const boxAt = (centre, sides) => Box3.fromCenter(centre, sides);
export const eye = (position, lookAt, lens = {}, [width, height] = [1920, 1080]) =>
  viewpointOf({ position, lookAt }, lens, { left: 0, top: 0, width, height });

/** `Lights` over two worlds on the null device, with casters that are only a box and a list of changes. */
export function rig({ box = boxAt(v(), v(20, 4, 20)), shadows = {}, defaultSun = false, limits } = {}) {
  const device = createNullDevice({ limits });
  const sink = memorySink();
  const log = createLog({ sink });
  const source = { model() {}, read() {}, tickRate: 60, tick: () => 0, log };
  const worlds = [true, false].map((ticks) => {
    const world = new World();
    return { world, places: new Places(world, ticks, source) };
  });
  const graph = new FrameGraph(device);
  const pipeline = device.createPipeline({ shader, colorFormats: ['rgba8unorm-srgb'] });
  device.canvasTexture();
  const before = { ...device.live };
  const lights = new Lights(device, shader.groups[1], { wipe }, log);
  const settings = { ...DEFAULT_SHADOWS, ...shadows };
  const scene = { box, receivers: undefined, changes: [] };
  let drawn;
  const casters = {
    bounds: () => scene.box,
    receiverBounds: () => scene.receivers ?? scene.box,
    changedIn({ eye: from, view, projection }) {
      const frustum = Frustum.fromMatrix(Mat4.multiply(projection, view));
      return scene.changes.some((point) => Frustum.contains(frustum, Vec3.subtract(point, from)));
    },
    gather: (sights, layers) =>
      sights.map(({ eye: from, view, projection }) => ({
        isEmpty: false,
        draw: () => drawn.push(structuredClone({ eye: from, view, projection, layers })),
      })),
  };

  /** Draws a frame. For each viewpoint it gives a mesh's draw, and the sights of the maps that were drawn. */
  function frame(...viewpoints) {
    for (const { places } of worlds) places.sync();
    lights.collect(worlds, defaultSun, settings);
    const sights = viewpoints.map((viewpoint) => {
      drawn = [];
      const { group, reads } = lights.prepare(graph, viewpoint, casters);
      const draw = (pass) => {
        pass.setPipeline(pipeline);
        pass.setBindGroup(1, group);
        pass.draw(3);
      };
      graph.addPass({
        name: 'probe',
        reads,
        colors: [{ target: graph.adopt(device.canvasTexture()) }],
        draw,
      });
      graph.run();
      return drawn;
    });
    graph.endFrame();
    device.present();
    scene.changes = [];
    const probes = device.frame.draws.filter((draw) => draw.pipeline === pipeline);
    return probes.map((draw, nth) => ({ draw, drawn: sights[nth], viewpoint: viewpoints[nth] }));
  }

  return {
    device,
    lights,
    scene,
    settings,
    before,
    frame,
    world: worlds[0].world,
    places: worlds[0].places,
    own: worlds[1].world,
    passes: () => device.frame.passes.filter(({ label }) => label !== 'probe'),
    codes: () => sink.records.map(({ fields }) => fields.code),
  };
}

/** A point that a viewpoint sees, from clip coordinates and a depth. */
export function pointSeen({ eye: from, view, projection, isOrthographic }, x, y, depth) {
  const scale = isOrthographic ? 1 : depth;
  const shift = (axis) => (isOrthographic ? -projection[12 + axis] : projection[8 + axis]);
  const local = [((x + shift(0)) * scale) / projection[0], ((y + shift(1)) * scale) / projection[5], -depth];
  const along = (axis) => local.reduce((sum, part, row) => sum + part * view[axis * 4 + row], 0);
  return Vec3.add(from, v(along(0), along(1), along(2)));
}

export function randomDirection(random) {
  return Vec3.normalize(v(random.normal(), random.normal(), random.normal()));
}
