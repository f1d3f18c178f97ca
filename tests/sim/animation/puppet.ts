import { animate, assetHandle, ClipEnded, ClipEvent, Quat, rules, spawnPrefab, system } from 'tickwright';
import { Mix, mixOf } from '../../../src/sim/animation/index.ts';
import { Content, originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { cookGltf, Gltf, rounded } from '../../tools/cook/models/support.ts';
import { sourceOf } from '../scene/staging.ts';

export { rounded };

export const about = (axis, angle) =>
  Object.values(Quat.fromAxisAngle({ x: 0, y: 0, z: 0, [axis]: 1 }, angle));

/** A glTF file from nodes, and clips as `{ name: [[node, path, times, values, interpolation]] }`. */
export function animatedGltf(nodes, clips) {
  const gltf = new Gltf().with({ nodes });
  const animations = Object.entries(clips).map(([name, tracks]) => ({
    name,
    samplers: tracks.map(([, path, times, values, interpolation]) => ({
      input: gltf.accessor('SCALAR', times),
      output: gltf.accessor(path === 'rotation' ? 'VEC4' : 'VEC3', values.flat()),
      interpolation,
    })),
    channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
  }));
  return gltf.with({ animations });
}

const NODES = [
  { name: 'hips', translation: [0, 1, 0], children: [1, 4] },
  { name: 'chest', translation: [0, 1, 0], children: [2, 3] },
  { name: 'hand', translation: [1, 0, 0] },
  { name: 'head', translation: [0, 1, 0] },
  { name: 'leg', translation: [0, -1, 0] },
];
const hips = (seconds, x, z) => [0, 'translation', [0, seconds], [0, 1, 0, x, 1, z]];
const turn = (node, seconds, axis, from, to) => [
  node,
  'rotation',
  [0, seconds],
  [about(axis, from), about(axis, to)],
];

export const PUPPET_FILE = animatedGltf(NODES, {
  Idle: [turn(3, 2, 'x', 0, 0.2)],
  Walk: [hips(1, 0, 1), turn(4, 1, 'x', 0, 1)],
  Run: [hips(0.5, 0, 2), turn(1, 0.5, 'x', 0.3, 0.6)],
  Turn: [hips(1, 0, 1), turn(0, 1, 'y', 0, Math.PI / 2)],
  Wave: [turn(1, 1, 'z', 0, Math.PI / 2), [2, 'scale', [0, 1], [2, 2, 2, 4, 2, 2]]],
  Pose: [[2, 'translation', [0], [3, 0, 0]]],
});

export const PUPPET_SETTINGS = {
  scene: null,
  events: [
    { clip: 'Walk', time: 0.75, name: 'right' },
    { clip: 'Walk', time: 0.25, name: 'left' },
    { clip: 'Run', time: 0.125, name: 'left' },
    { clip: 'Wave', time: 0, name: 'begin' },
    { clip: 'Wave', time: 1, name: 'finish' },
  ],
  rootMotion: { node: 'hips', axes: ['x', 'z', 'yaw'], clips: [] },
  bones: ['hand'],
};

export const cookedPuppet = await cookGltf(PUPPET_FILE, PUPPET_SETTINGS);
export const puppet = assetHandle('model', 'thing');
export const hero = assetHandle('image', 'hero');
export const grid = assetHandle('image', 'grid');

const tag = (frames, direction = 'forward', repeat = 0) => ({ frames, direction, repeat });
const HERO = {
  frames: [0.1, 0.1, 0.1, 0.1, 0.05, 0.2].map((duration, frame) => ({
    duration,
    ...(frame === 2 && { userData: { body: { text: 'step' }, shadow: { color: '#ff0000ff' } } }),
  })),
  tags: {
    run: tag([1, 2, 3]),
    back: tag([1, 2, 3], 'reverse'),
    sway: tag([1, 2, 3], 'pingpong'),
    bow: tag([1, 2, 3], 'pingpong_reverse', 3),
    hit: tag([4, 5], 'forward', 2),
  },
};

export function contentWith(files = {}) {
  const source = sourceOf({ 'thing.model': cookedPuppet.data, 'hero.image': HERO, ...files });
  source.manifest.assets.grid = { kind: 'image' };
  return new Content(source);
}

/** A game that animates after its other systems. `act` changes it as a system would, in a tick of its own. */
export function theatre({ files, tickRate = 60, systems = [animate] } = {}) {
  const waiting = [];
  const acts = system('acts', (tick) => waiting.splice(0).forEach((act) => act(tick)));
  const game = rules({ systems: [acts, systems] });
  const simulation = new Simulation(game, originOf(game), { content: contentWith(files), tickRate });
  const { world } = simulation;
  const events = [];
  const step = (ticks = 1) => {
    for (let i = 0; i < ticks; i++) events.push(...simulation.step().events);
  };
  return {
    simulation,
    world,
    events,
    step,
    act(change) {
      waiting.push(change);
      step();
    },
    spawn: (...additions) => spawnPrefab(world, puppet, ...additions),
    /** The names of the clip events since it was last asked, and "ended". */
    heard: () =>
      events
        .splice(0)
        .flatMap(({ kind, data }) => (kind === ClipEvent ? data.name : kind === ClipEnded ? 'ended' : [])),
    mixOf: (entity, lag = 0) => mixIn(simulation, entity, lag),
    /** Each clip as `[name, seconds, weight]`, rounded. */
    shown: (entity, lag = 0) =>
      mixIn(simulation, entity, lag).map(({ name, time, weight }) => [name, rounded(time), rounded(weight)]),
  };
}

export function mixIn({ world, tick, tickRate }, entity, lag) {
  const mix = new Mix();
  mixOf(world, entity, { read: (handle) => world.read(handle), tickRate, tick, lag }, mix);
  return Array.from({ length: mix.count }, (_, i) => ({
    name: cookedPuppet.data.clips[mix.clips[i]].name,
    time: mix.times[i],
    weight: mix.weights[i],
    layer: { ...mix.layerAt(mix.layers[i]) },
  }));
}

export const GAIT = [
  { clip: 'Run', x: 4 },
  { clip: 'Idle', x: 0 },
  { clip: 'Walk', x: 1 },
];
export const place = ({ x, y, z }) => rounded([x, y, z]);
