import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Animator, boneOf, animatedPosition, Sprite, SpriteAnimator } from 'tickwright';
import { Recorder } from '../../../src/sim/replay/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { bundlePlayer, ENGINES } from '../../support/other-engines.ts';
import {
  cli,
  CORPUS,
  execute,
  plain,
  REPOSITORY,
  scratchFolder,
  scratchProject,
  writeFiles,
} from '../../support/projects.ts';
import { contentWith, hero, PUPPET_FILE, PUPPET_SETTINGS, theatre } from './puppet.ts';
import { troupe } from './troupe.ts';

// Each line that is marked must fail to compile, and no other may.
const RULES = `
import * as t from 'tickwright';
import { content } from '#content';

const gait = [{ clip: 'Idle', x: 0 }, { clip: 'Walk', x: 1.5 }];
export const Moves = t.stateMachine('Moves', {
  parameters: { pace: t.number(), grounded: t.boolean(true), attack: t.trigger() },
  states: { move: { clip: gait, x: 'pace' }, attack: { clip: 'Wave', loop: false }, fall: {} },
  transitions: [
    { to: 'fall', when: ({ grounded }) => !grounded },
    { from: ['fall', 'attack'], to: 'move', atEnd: true },
    { from: 'move', to: 'attack', on: 'attack', fade: 0.05 },
    { to: 'atack', after: 1 }, // !
    { from: 'mvoe', to: 'fall', after: 1 }, // !
    { to: 'fall', on: 'grounded' }, // !
    { to: 'fall', when: ({ pcae }) => pcae > 0 }, // !
  ],
});
t.stateMachine('Odd', { parameters: { on: t.boolean() }, states: { idle: { speed: 'on' } } }); // !
export const Bob = t.keyframes('Bob', {
  loop: true,
  events: [[0.5, 'top']],
  tracks: [
    t.track(t.Transform3, 'y', [[0, 0], [0.5, 4, t.ease.inOutSine]], { relative: true }),
    t.track(t.Transform3, [[0, { scale: { x: 1 } }], [1, { scale: { x: 2 } }, 'step']], { target: 'hand' }),
    t.track(t.Transform3, 'scale.w', [[0, 0]]), // !
    t.track(t.Transform3, 'y', [[0, 'up']]), // !
    t.track(t.Transform3, [[0, { w: 1 }]]), // !
  ],
});
t.track(t.Sprite, 'tint', [[0, '#fff'], [1, { a: 0 }]]);
t.track(t.Sprite, 'image', [[0, content.coin]]);
t.track(t.Sprite, 'image', [[0, content.knight]]); // !
t.track(t.MorphWeights, 'weights.2', [[0, 1]]);
t.track(t.Material, 'params.glow', [[0, 1]]);

export default t.rules({
  start(tick) {
    t.loadScene(tick, content.stage);
    const knight = tick.spawn(content.knight, Moves({ state: 'fall', pace: 1 }), Bob({ speed: 2 }));
    tick.write(knight, Moves).attack = true;
    tick.write(knight, Moves).state = 'fly'; // !
    tick.write(knight, Moves).atack = true; // !
    tick.spawn(t.Transform3, t.onBone(tick, knight, 'hand'));
    t.play(tick, tick.spawn(t.childOf(knight), t.AnimationLayer({ mask: ['chest'] })), gait, { x: 1 });
  },
  systems: [
    t.on('recover', t.ClipEnded, (tick, { entity }) => tick.isAlive(entity) && t.play(tick, entity, 'Idle')),
    t.system('reach', [Moves], (tick, _, knight) => void t.animatedPosition(tick, t.boneOf(tick, knight, 'hand'))),
    t.group('play', [t.animate]),
  ],
});
`;

async function stageProject(files) {
  const entities = [
    { id: 'a', prefab: 'knight', Animator: { clip: 'Walk', loop: false } },
    { id: 'b', parent: 'a', AnimationLayer: { clip: 'Wave', additive: true } },
    { id: 'c', prefab: 'knight', Moves: { state: 'attack' }, Bob: {} },
    { id: 'd', Sprite: { image: 'coin' }, SpriteAnimator: { to: 3, rate: 8 } },
  ];
  return scratchProject({
    'rules/index.ts': RULES.replaceAll(/^.*\/\/ !$/gm, ''),
    'content/knight.gltf': PUPPET_FILE.text(),
    'content/knight.gltf.json': PUPPET_SETTINGS,
    'content/coin.png': await plain(8, 2).png().toBuffer(),
    'content/coin.png.json': { grid: { width: 2, height: 2 } },
    'content/stage.scene.json': { version: 1, entities },
    ...files,
  });
}

test('a project that animates from a scene and from code passes check, and its names are typed', async () => {
  const paths = {
    tickwright: [join(REPOSITORY, 'dist/index.d.ts')],
    '#content': ['./.tickwright/content.ts'],
  };
  const tsconfig = {
    extends: join(REPOSITORY, 'tsconfig.base.json'),
    compilerOptions: { paths },
    include: ['rules'],
  };
  const cwd = await stageProject({ 'tsconfig.json': tsconfig });
  const { json } = await cli(cwd, 'check', '--json');
  expect(json.problems).toEqual([]);

  writeFiles(cwd, { 'rules/index.ts': RULES });
  const compiler = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
  const { stdout } = await execute(process.execPath, [compiler], { cwd });
  const marked = RULES.split('\n').flatMap((line, index) => (line.endsWith('// !') ? index + 1 : []));
  const refused = new Set(Array.from(stdout.matchAll(/^.+?\((\d+),/gm), ([, line]) => Number(line)));
  expect([...refused], stdout).toEqual(marked);
});

test("a sidecar's mistakes are placed, with suggestions", async () => {
  const sidecars = {
    a: { events: [{ clip: 'Wlak', name: 'step' }] },
    b: { events: [{ clip: 'Run', time: 12, name: 'step' }] },
    c: { rootMotion: { node: 'hip' } },
    d: { bones: ['hand', 'heed'] },
    e: { bones: ['hand'], boneClips: ['idle'] },
  };
  const files = Object.entries(sidecars).flatMap(([name, sidecar]) => [
    [`content/${name}.gltf`, PUPPET_FILE.text()],
    [`content/${name}.gltf.json`, sidecar],
  ]);
  const { code, stderr } = await cli(scratchProject(Object.fromEntries(files)), 'cook');
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /a\.gltf\.json:1:\d+ events\[0]\.clip: the model has no clip "Wlak"\. Did you mean "Walk"/,
  );
  expect(stderr).toContain('events[0].time: "Run" lasts only 0.5 s.');
  expect(stderr).toContain('rootMotion.node: the model has no node "hip". Did you mean "hips"?');
  expect(stderr).toContain('bones[1]: the model has no node "heed". Did you mean "head"?');
  expect(stderr).toContain('boneClips[0]: the model has no clip "idle". Did you mean "Idle"?');
});

test('a game that plays only sprite clips ships no other kind of animation', async () => {
  const cwd = scratchProject({
    'rules/index.ts': `import { rules, SpriteAnimator } from 'tickwright';
export default rules({ start: (tick) => void tick.spawn(SpriteAnimator) });`,
  });
  expect((await cli(cwd, 'build')).code).toBe(0);
  const scripts = readdirSync(join(cwd, 'dist'), { recursive: true }).filter((file) => file.endsWith('.js'));
  const code = scripts.map((file) => readFileSync(join(cwd, 'dist', file), 'utf8')).join('');
  const marks = ['pingpong_reverse', 'weightStep', 'StateEntered', 'track-invalid', 'bone-not-cooked'];
  expect(marks.filter((mark) => code.includes(mark))).toEqual(['pingpong_reverse']);
});

test.for(ENGINES)('a recording verifies in a shipping build on $name', async (engine, { skip }) => {
  skip(!engine.installed);
  const content = contentWith();
  const simulation = new Simulation(troupe, originOf(troupe, { seed: 5 }), { content });
  const recorder = new Recorder(simulation, { project: 'troupe', fingerprint: 'one' });
  for (let tick = 0; tick < 600; tick++) recorder.step({});
  const folder = scratchFolder({
    'project.js': `import { spawnPrefab } from 'tickwright';
import { troupe } from ${JSON.stringify(join(import.meta.dirname, 'troupe.ts'))};
export default { ...${JSON.stringify(content.source)}, id: 'troupe', fingerprint: 'one', rules: troupe, spawnPrefab };`,
  });
  const player = await bundlePlayer(join(folder, 'project.js'), recorder.replay());
  expect(engine.run(player)).toEqual({ verifying: true, divergence: null, hash: simulation.hash() });
});

describe.skipIf(!CORPUS)('the corpus', () => {
  async function dataOf(path, sidecar) {
    const name = `content/thing${path.slice(path.lastIndexOf('.'))}`;
    const cwd = scratchProject({ [name]: readFileSync(join(CORPUS, path)), [`${name}.json`]: sidecar });
    await cli(cwd, 'cook');
    const cache = join(cwd, '.tickwright');
    const [, file] = /\\"data\\":\\"(.+?)\\"/.exec(readFileSync(join(cache, 'project.ts'), 'utf8'));
    const found = readdirSync(cache, { recursive: true }).find((one) => one.endsWith(file));
    return JSON.parse(readFileSync(join(cache, found), 'utf8'));
  }

  test("the knight's dodge carries him forward, and his sword hand swings", async () => {
    const sidecar = { rootMotion: { node: 'root' }, bones: ['handslot.r'] };
    const data = await dataOf('gltf/KayKitKnight/Knight.glb', sidecar);
    const { world, spawn, step } = theatre({ files: { 'thing.model': data } });
    const dodger = spawn(Animator({ clip: 'Dodge_Forward', loop: false }));
    const fighter = spawn(Animator({ clip: '1H_Melee_Attack_Chop', loop: false }));
    const hand = boneOf(world, fighter, 'handslot.r');
    const heights = Array.from({ length: 70 }, () => (step(), animatedPosition(world, hand).y));
    expect(animatedPosition(world, dodger).z).toBeGreaterThan(0.2);
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(0.4);
  });

  test("each of an Aseprite file's tags shows its frames", async () => {
    const data = await dataOf('aseprite/asefile/layers_and_tags.aseprite', {});
    expect(Object.keys(data.tags)).not.toEqual([]);
    for (const [clip, { frames }] of Object.entries(data.tags)) {
      const { world, step } = theatre({ files: { 'hero.image': data } });
      const sprite = world.spawn(Sprite({ image: hero }), SpriteAnimator({ clip }));
      const shown = Array.from({ length: 60 }, () => (step(), world.get(sprite, Sprite).frame));
      expect(new Set(shown)).toEqual(new Set(frames));
    }
  });
});
