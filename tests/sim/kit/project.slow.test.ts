import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Recorder } from '../../../src/sim/replay/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { bundlePlayer, ENGINES } from '../../support/other-engines.ts';
import { execute, REPOSITORY, scratchFolder } from '../../support/projects.ts';
import { fair } from './fair.ts';

/** What the manual's examples take for granted. */
const GIVEN = `
import { actions, asset, boolean, button, collide, command, component, ContactBegan, entity, group } from 'tickwright';
import { integer, number, resource, rules, script, sequence, sequenceStep, Sprite, string, tag } from 'tickwright';
import { timer, Transform2, Transform3, tween, type Entity, type Tick } from 'tickwright';
import { system, without, type AssetHandle, type StepList, type Steps, type WorldReader, type Writing } from 'tickwright';
import { followCamera2, shakeCamera, type Frame, type Frame3 } from 'tickwright/view';
const Hero = tag('Hero');
const Score = resource('Score', { points: integer() });
const Speech = component('Speech', { text: string() });
const Controls = actions({ skip: button(), fire: button() });
declare const content: { bomb: AssetHandle<'prefab'> };
`;

// Each line that is marked must fail to compile, and no other may.
const USES = `
declare const [tick, frame, frame3, one]: [Tick, Frame<typeof Controls.spec>, Frame3, Entity];
tween(tick, one, Sprite, { to: { tint: '#f00', pivot: { x: 1 }, frame: 3 }, seconds: 1, easing: 'outBack' });
tween(frame, one, Transform3, { by: { rotation: { w: 1 } }, seconds: 1 });
tween(frame3, Score, { from: { points: 0 }, seconds: 1 });
tween(tick, one, Transform2, { to: { z: 1 }, seconds: 1 }); // !
tween(tick, one, Sprite, { to: { flipX: true }, seconds: 1 }); // !
tween(tick, one, Sprite, { to: { image: null }, seconds: 1 }); // !
tween(tick, one, Speech, { to: { text: 'a' }, seconds: 1 }); // !
tween(tick, one, Transform2, { to: { x: 1 }, seconds: 1, easing: 'outQaud' }); // !
tween(tick, Transform2, { to: { x: 1 }, seconds: 1 }); // !
timer('Roll', { seconds: 1, run: (now) => now.random.next() });
timer('Toast', { seconds: 1, run: (now: Frame, toast) => now.despawn(toast) });
followCamera2(frame, () => frame.game.all([Hero]), { camera: { player: 1 } }).deadZone.width = 2;
shakeCamera(frame3);
tick.spawn(Patrol({ speed: 1 }), Toll({ gate: one }), Lift);
tick.spawn(Patrol({ sped: 1 })); // !
tick.get(one, Toll).label.toUpperCase();
script('Odd', { skin: asset('image') }, { update: (_, self) => self.skni }); // !
Coin.on(ContactBegan, (_, contact) => contact.c); // !
const census = (world: WorldReader) => world.count([Hero]);
[tick, tick.fork(), frame.game].forEach((world) => census(world));
const Sulk = script('Sulk', { rest: number() }, { update: (_, self) => nap(self) }).on(ContactBegan, (_, __, self) => nap(self));
function nap(self: Writing<typeof Sulk>): void { self.rest = 1; }
const rest = ({ wait }: Steps): StepList => [wait(1), say({ text: 'Zzz' })];
const rise = ({ wait }: Steps<{ rise: number }>): StepList => wait((_, self) => self.rise);
sequence('Bare', {}, rest);
sequence('Rich', { rise: number(), mood: string() }, (steps) => [rest(steps), rise(steps), steps.call((_, self) => self.label)]);
sequence('Poor', { mood: string() }, (steps) => rise(steps)); // !
sequence('Odd', { mood: string() }, ({ wait, branch, call, command: sent, tween: change }) => [
  say((_, self) => ({ text: self.mood })),
  branch((now) => (now.random.chance(0.5) ? 'calm' : 'angry'), { calm: [], angry: wait(1) }),
  branch((now) => (now.random.chance(0.5) ? 'calm' : 'angry'), { calm: [] }), // !
  say({ txet: '' }), // !
  call((_, self) => self.modo), // !
  sent(Answer, (_, { pyas }) => pyas), // !
  change(Sprite, { to: { tnit: '#fff' }, seconds: 1 }), // !
]);
`;

function examplesOf(page) {
  const manual = readFileSync(join(REPOSITORY, `docs/${page}.md`), 'utf8');
  return Array.from(manual.matchAll(/^```ts\r?\n(.+?)^```/gms), ([, code]) => code);
}

test("the manual's scripts compile with no casts, and misspellings don't", async () => {
  const examples = examplesOf('scripts');
  const source = [GIVEN, examplesOf('kit')[0], examples.pop(), ...examples, USES].join('');
  const paths = { tickwright: ['index'], 'tickwright/view': ['view'] };
  for (const names of Object.values(paths)) names[0] = join(REPOSITORY, `dist/${names[0]}.d.ts`);
  const cwd = scratchFolder({
    'uses.mts': source,
    'tsconfig.json': JSON.stringify({
      extends: join(REPOSITORY, 'tsconfig.base.json'),
      compilerOptions: { paths },
    }),
  });
  const tsc = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
  const { stdout } = await execute(process.execPath, [tsc], { cwd });
  const marked = source.split('\n').flatMap((line, index) => (line.endsWith('// !') ? index + 1 : []));
  const refused = new Set(Array.from(stdout.matchAll(/^.+?\((\d+),/gm), ([, line]) => Number(line)));
  expect([...refused], stdout).toEqual(marked);
});

test('a recording verifies in a shipping build on every engine that is installed', async () => {
  const simulation = new Simulation(fair, originOf(fair, { seed: 5 }));
  const recorder = new Recorder(simulation, { project: 'fair', fingerprint: 'fair' });
  const ring = { name: 'ring', player: 0, args: {} };
  for (let tick = 0; tick < 240; tick++) recorder.step({ commands: tick % 50 === 9 ? [ring] : [] });
  const player = await bundlePlayer(join(import.meta.dirname, 'fair.ts'), recorder.replay());
  for (const { name, run } of ENGINES.filter(({ installed }) => installed))
    expect(run(player), name).toEqual({ verifying: true, divergence: null, hash: simulation.hash() });
});
