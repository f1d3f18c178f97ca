// node ours.js bytes WORKLOAD, node ours.js encode WORKLOAD VIEW_SIZE, or node ours.js pile, which prints a workload.

import { copy, online, Quat, replicate, rules, system, Transform3, write } from 'tickwright';
import { Collider3, physics3, RigidBody3 } from 'tickwright/physics3';
// A room can't be run without its transport, for which the peer's figure has no counterpart.
import { Replicator } from '../../dist/net/replication/replicator.js';
import { BitWriter } from '../../dist/net/wire/bit-writer.js';
// These are from 'tickwright/testing', whose entry point also brings Chromium's driver, which can't be bundled.
import { simulateOnline } from '../../dist/tools/testing/simulate-online.js';
import { simulate } from '../../dist/tools/testing/simulate.js';
import { CLIENTS, errorsOf, EXTENT, isInView, POSE, RATE, timeFrames, workloadOf } from './workloads.js';

const [measure, name, viewSize] = process.argv.slice(2);
const STEP = (2 * EXTENT) / 65_536;
/** Its worst error, of half this, is less than that of ten bits for each of the three smallest components. */
const TURN = 0.006;
const ROUND_TRIP_MS = 100;
const PAYLOAD_BYTES = 1150;
/** Each frame has this many ids for its packets. */
const PACKETS = 64;

function projectOf({ frames, count, stride }, playing, interest) {
  const precision = { x: STEP, y: STEP, z: STEP, rotation: TURN };
  const move = system('move', (tick) => {
    const poses = frames[playing.frame];
    const every = playing.frame === 0 ? 1 : stride;
    if (every > 1) {
      for (let i = 0; i < count; i += every) {
        const [x, y, z, ...turn] = poses.subarray(i * POSE, (i + 1) * POSE);
        Object.assign(tick.write(tick.entityAt(i), Transform3), { x, y, z, rotation: Quat.create(...turn) });
      }
      return;
    }
    tick.columns([write(Transform3)], ({ x, y, z, rotation }, start, end) => {
      for (let i = start, at = start * POSE; i < end; i++) {
        x[i] = poses[at++];
        y[i] = poses[at++];
        z[i] = poses[at++];
        rotation.x[i] = poses[at++];
        rotation.y[i] = poses[at++];
        rotation.z[i] = poses[at++];
        rotation.w[i] = poses[at++];
      }
    });
  });
  const game = rules({
    start: (tick) => Array.from({ length: count }, () => tick.spawn(Transform3)),
    systems: [move],
    online: online({
      replicate: [replicate(Transform3, { precision })],
      sendRate: RATE,
      bytesPerSecond: Infinity,
      interest,
    }),
  });
  return {
    id: 'net',
    name: '',
    fingerprint: '',
    tickRate: RATE,
    rules: game,
    manifest: { assets: {} },
    files: {},
  };
}

const posesIn = (world, terms) =>
  world.all(terms).map((entity) => {
    const { x, y, z, rotation } = copy(world.get(entity, Transform3));
    return [x, y, z, rotation.x, rotation.y, rotation.z, rotation.w];
  });

/** Of whole packets from a room, with every header of ours. */
async function bytes(workload) {
  const { frames, warmUp } = workload;
  const playing = { frame: 0 };
  const match = await simulateOnline(projectOf(workload, playing), { clients: 1, latency: ROUND_TRIP_MS });
  match.step(2 * RATE);
  let before = 0;
  for (playing.frame = 1; playing.frame < frames.length; playing.frame++) {
    match.step();
    if (playing.frame === warmUp) before = match.server.stats.bytesOut;
  }
  const value = (match.server.stats.bytesOut - before) / (frames.length - 1 - warmUp);
  playing.frame--;
  const shown = posesIn(match.step(RATE).clients[0].world, [Transform3]);
  return { value, errors: errorsOf(frames.at(-1), (i) => shown[i]) };
}

/** Clients acknowledge two to five updates late, so they share fewer baselines than if they were in step. */
async function encode(workload) {
  const playing = { frame: 0 };
  const size = Number(viewSize);
  let first;
  const interest =
    size < workload.count ? (_, player, entity) => isInView(player, (entity - first) | 0, size) : undefined;
  const { simulation } = (await simulateOnline(projectOf(workload, playing, interest), { clients: 0 }))
    .server;
  first = simulation.world.first([Transform3]);
  const replicator = new Replicator(simulation);
  const feeds = Array.from({ length: CLIENTS }, (_, player) =>
    replicator.open(player, { sendReliable() {} }),
  );
  const writer = new BitWriter(PAYLOAD_BYTES);
  // How many packets each client was sent, by frame.
  const sent = [];
  const value = timeFrames(workload, (_, frame) => {
    playing.frame = frame;
    simulation.step();
    replicator.capture();
    for (const [client, feed] of feeds.entries()) {
      const late = frame - 2 - (client % 4);
      for (let part = 0; part < (sent[late]?.[client] ?? 0); part++) feed.acked(late * PACKETS + part);
      let parts = 0;
      for (let more = true; more; writer.finish())
        more = feed.write(writer.reset(), frame * PACKETS + parts++);
      (sent[frame] ??= [])[client] = parts;
    }
  });
  if (feeds[5].digest().length < size) throw new Error('A client was sent too few entities.');
  return { value };
}

/** 500 boxes fall into a heap, over six seconds. None sleeps. */
async function pile() {
  const game = await simulate(
    rules({
      start(tick) {
        tick.spawn(Transform3({ y: -0.5 }), Collider3({ width: 200, height: 1, depth: 200 }));
        for (let i = 0; i < 500; i++) {
          const angle = () => tick.random.next() * 6.28;
          const [x, z, y] = [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)].map(
            (n) => n * 1.8 + tick.random.next() / 20,
          );
          const rotation = Quat.fromEuler(angle(), angle(), angle());
          tick.spawn(Transform3({ x, y: y + 2, z, rotation }), Collider3, RigidBody3({ canSleep: false }));
        }
      },
      systems: [physics3],
    }),
  );
  return Array.from({ length: 6 * RATE }, () => posesIn(game.step(60 / RATE).world, [RigidBody3]).flat());
}

const result =
  measure === 'pile' ? await pile() : await { bytes, encode }[measure](workloadOf(name, measure));
console.log(JSON.stringify(result));
