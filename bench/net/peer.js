// node peer.js bytes WORKLOAD, or node peer.js encode WORKLOAD VIEW_SIZE. It prints a result for each layout.

import { Decoder, Encoder, schema, StateView, t } from '@colyseus/schema';
import { CLIENTS, errorsOf, EXTENT, isInView, POSE, timeFrames, workloadOf } from './workloads.js';

const [measure, name, viewSize] = process.argv.slice(2);
const workload = workloadOf(name, measure);
const { frames, count, stride, warmUp } = workload;
// All views share it, and it shouldn't grow while it is timed.
Encoder.BUFFER_SIZE = 4 << 20;

const within = (max, bits) => t.quantized({ min: -max, max, bits });
const byComponent = (field) => ({
  fields: () => ({ qx: field(), qy: field(), qz: field(), qw: field() }),
  write(thing, poses, at) {
    thing.qx = poses[at];
    thing.qy = poses[at + 1];
    thing.qz = poses[at + 2];
    thing.qw = poses[at + 3];
  },
  read: ({ qx, qy, qz, qw }) => [qx, qy, qz, qw],
});

/** Ways to hold a rotation. The last isn't built in: it packs the three smallest components in 10 bits each. */
const LAYOUTS = {
  '8-bit quaternions': byComponent(() => within(1, 8)),
  '16-bit quaternions': byComponent(() => within(1, 16)),
  'smallest three': {
    fields: () => ({ turn: t.uint32() }),
    write(thing, poses, at) {
      let largest = 0;
      for (let i = 1; i < 4; i++) if (Math.abs(poses[at + i]) > Math.abs(poses[at + largest])) largest = i;
      const scale = Math.sign(poses[at + largest]) * Math.SQRT2;
      let packed = largest;
      for (let i = 0; i < 4; i++)
        if (i !== largest) packed = packed * 1024 + Math.round(511 * (1 + scale * poses[at + i]));
      thing.turn = packed;
    },
    read({ turn }) {
      const three = [20, 10, 0].map((shift) => (((turn >>> shift) & 1023) / 511 - 1) / Math.SQRT2);
      return three.toSpliced(turn >>> 30, 0, Math.sqrt(1 - Math.hypot(...three) ** 2));
    },
  },
};

function worldOf(layout, hasViews) {
  const position = () => within(EXTENT, 16);
  const Thing = schema({ x: position(), y: position(), z: position(), ...layout.fields() }, 'Thing');
  const State = schema({ things: hasViews ? t.map(Thing).view() : t.map(Thing) }, 'State');
  const state = new State();
  const encoder = new Encoder(state);
  const things = Array.from({ length: count }, () => new Thing());
  const move = (poses, every) => {
    for (let i = 0; i < count; i += every) {
      const thing = things[i];
      thing.x = poses[i * POSE];
      thing.y = poses[i * POSE + 1];
      thing.z = poses[i * POSE + 2];
      layout.write(thing, poses, i * POSE + 3);
    }
  };
  move(frames[0], 1);
  things.forEach((thing, i) => state.things.set(String(i), thing));
  return { State, encoder, things, move };
}

/** Of patches alone, with no header of any protocol. */
function bytes(layout) {
  const { State, encoder, move } = worldOf(layout, false);
  const decoder = new Decoder(new State());
  let total = 0;
  for (const [frame, poses] of frames.entries()) {
    move(poses, stride);
    const patch = encoder.encode();
    decoder.decode(patch);
    encoder.discardChanges();
    if (frame > warmUp) total += patch.length;
  }
  const errors = errorsOf(frames.at(-1), (i) => {
    const thing = decoder.state.things.get(String(i));
    return [thing.x, thing.y, thing.z, ...layout.read(thing)];
  });
  return { value: total / (frames.length - 1 - warmUp), errors };
}

/** Its setters round and track changes, so they are timed too, as the writing of our components is. */
function encode(layout) {
  const { encoder, things, move } = worldOf(layout, true);
  const views = Array.from({ length: CLIENTS }, (_, client) => {
    const view = new StateView();
    for (const [i, thing] of things.entries()) if (isInView(client, i, Number(viewSize))) view.add(thing);
    return view;
  });
  const value = timeFrames(workload, (poses) => {
    move(poses, stride);
    const cursor = { offset: 0 };
    encoder.encode(cursor);
    const sharedEnd = cursor.offset;
    for (const view of views) encoder.encodeView(view, sharedEnd, cursor);
    encoder.discardChanges();
  });
  return { value };
}

const run = measure === 'bytes' ? bytes : encode;
const wanted = Object.entries(LAYOUTS).filter(([layout]) => [undefined, layout].includes(process.argv[5]));
console.log(JSON.stringify(wanted.map(([layout, form]) => ({ layout, ...run(form) }))));
