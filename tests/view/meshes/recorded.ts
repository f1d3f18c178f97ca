import { MAX_ENTITIES } from '../../../src/core/ecs/index.ts';
import { childOf, Mesh, Transform3 } from '../../../src/index.ts';
import { rig } from './rig.ts';

export const at = (x = 0, y = 0, z = 0, more = {}) => Transform3({ x, y, z, ...more });
export const slot = (entity) => entity % MAX_ENTITIES;
export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** A rig that can say what a frame's shaders would have read. */
export function recorded(options) {
  const made = rig(options);

  async function wordsOf(draw, name) {
    return new Uint32Array(await made.device.readPixels(draw.bindings[name].resource));
  }

  /** Each instance that the passes of that name drew, in order. Ask before the next frame. */
  async function instances(frame, name = 'meshes') {
    const passes = frame.passes.filter(({ label }) => label.startsWith(name));
    const found = [];
    for (const draw of passes.flatMap(({ draws }) => draws).filter(({ bindings }) => bindings.items)) {
      const [list, items, matrices] = await Promise.all(
        ['instances', 'items', 'matrices'].map((table) => wordsOf(draw, table)),
      );
      for (const word of list.subarray(draw.firstInstance, draw.firstInstance + draw.instanceCount)) {
        const [place, record, redGreen, blueAlpha, joints, weights] = items.subarray((word >> 1) * 8);
        const rows = new Float32Array(matrices.buffer, (place >> 1) * 48, 12);
        found.push({
          draw,
          slot: place >> 1,
          receives: (place & 1) === 1,
          isBack: (word & 1) === 1,
          record,
          tint: [redGreen & 0xffff, redGreen >>> 16, blueAlpha & 0xffff, blueAlpha >>> 16].map(
            (channel) => Math.round(channel / 655.35) / 100,
          ),
          position: [rows[3], rows[7], rows[11]],
          joints: joints - 1,
          weights: weights - 1,
        });
      }
    }
    return found;
  }

  return Object.assign(made, {
    instances,
    /** Draws a frame, and gives the slots that one kind of pass drew. */
    async slots(name, ...viewpoints) {
      return (await instances(made.frame(...viewpoints), name)).map((each) => each.slot);
    },
    box: (...additions) => made.world.spawn(Transform3, Mesh, ...additions),
    child: (parent, ...additions) => made.world.spawn(Transform3, Mesh, childOf(parent), ...additions),
    /** Long enough for all that idles to be freed. */
    settle() {
      for (let frame = 0; frame < 8; frame++) made.frame();
    },
  });
}

export const passOf = (frame, name = 'meshes') => frame.passes.find(({ label }) => label === name);
export const meshDraws = (frame, name) => passOf(frame, name).draws.filter(({ bindings }) => bindings.items);

/** The labels of all that a frame uploaded. */
export const uploadsOf = (frame) => frame.uploads.map(({ buffer, texture }) => (buffer ?? texture).label);

/** 1 if a draw's first triangle is anticlockwise seen from +Z in its own space, and otherwise -1. */
export function windingOf(draw) {
  const [a, b, c] = draw.attribute('position');
  return Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
}
