import { describe, expect, test } from 'vitest';
import { encodeWorld } from '../../../src/core/ecs/index.ts';
import { rules } from '../../../src/index.ts';
import { Journal } from '../../../src/runtime/reload/index.ts';
import { Playback, Recorder } from '../../../src/sim/replay/index.ts';
import { carryWorld, SaveFile, writeSave } from '../../../src/sim/save/index.ts';
import { originOf, Simulation } from '../../../src/sim/simulation/index.ts';
import { checkScenes, cookProject } from '../../../src/tools/cook/index.ts';
import { scratchProject } from '../../support/projects.ts';
import { DIMENSIONS, SOLID } from './dimensions.ts';
import { stage } from './kit.ts';
import { meddle } from './meddling.ts';
import project, { Tally, yard } from './yard.ts';

const PROVENANCE = { project: 'yard', fingerprint: 'yard' };

function played(ticks, from = originOf(yard, { seed: 1 })) {
  const simulation = new Simulation(yard, from);
  for (let tick = 0; tick < ticks; tick++) simulation.step();
  return simulation;
}

const imageOf = (world, d) => world.get(world.findKind(`$Rapier${d.name[0]}`)).state.freeze().images[0];

test('a run that is restored, forked and queried at every tick equals one that never was', () => {
  const straight = played(0);
  let bent = played(0);
  let snapshot;
  for (let tick = 0; tick < 140; tick++) {
    snapshot = bent.snapshot(snapshot);
    for (const d of DIMENSIONS) {
      bent.world.spawn(d.at(0, 1), d.box(3, 1), d.RigidBody);
      d.overlapShape(bent.world, { width: 9 }, { x: 0, y: 1 });
    }
    bent.step();
    bent.restore(snapshot);
    if (tick % 20 === 7) bent = bent.fork();
    for (const d of DIMENSIONS) d.castRayAll(bent.world, { x: -30, y: 0.6 }, { x: 1, y: 0 });
    expect(bent.step().events).toEqual(straight.step().events);
    if (bent.hash() !== straight.hash())
      expect.fail(`Tick ${tick}: ${straight.world.diff(bent.world).message}`);
  }
  for (const count of Object.values(straight.world.get(Tally).toJSON())) expect(count).toBeGreaterThan(50);
});

test("a fork of the world answers queries, and leaves the game's alone", () => {
  const { world, run } = stage(SOLID);
  const ball = world.spawn(SOLID.at(0, 0), SOLID.ball(1));
  run(1);
  const fork = world.fork();
  expect([fork.hash(), fork.diff(world)]).toEqual([world.hash(), undefined]);
  fork.write(ball, SOLID.Transform).x = 5;
  expect([world, fork].map((each) => SOLID.overlapPoint(each, { x: 5, y: 0 }))).toEqual([[], [ball]]);
});

describe('rebuilt bodies', () => {
  test('agree between two loads of a save, which holds nothing of the library', () => {
    const saved = played(80);
    const bytes = writeSave(saved.world, project, { tick: 80, time: 0, summary: null });
    const load = () => new SaveFile(bytes, project, 'slot').revive().snapshot;
    expect(played(0, load()).world.diff(saved.world).field).toBe('$Rapier2.state.steps');
    expect(Object.keys(encodeWorld(saved.world).resources.$Rapier3.state[0])).toEqual([
      'a',
      'b',
      'bodyA',
      'bodyB',
      'trigger',
    ]);
    const reused = played(40);
    reused.restore(load());
    for (let tick = 0; tick < 40; tick++) reused.step();
    expect(played(40, load()).hash()).toBe(reused.hash());
    expect(played(40, carryWorld(saved.world, yard, yard).snapshot).hash()).toBe(reused.hash());
  });

  test.each(DIMENSIONS)('keep their contacts and their joints as they were made, in $name', (d) => {
    const { world, simulation, run, at, floor, events, ended } = stage(d);
    floor();
    const boxes = [0, 3].map((x) => world.spawn(d.at(x, 0.5), d.box(1, 1), d.RigidBody));
    const flap = world.spawn(
      d.at(9, 9),
      d.box(2, 0.2),
      d.RigidBody,
      d.hinge({ anchor: { x: -1 }, min: -0.5 }),
    );
    run(200);
    world.despawn(boxes[1]);
    simulation.restore(carryWorld(world, simulation.rules, simulation.rules).snapshot);
    events.length = 0;
    run(60);
    expect([events.length, ended()[0].b, d.angleOf(at(flap))]).toEqual([
      1,
      boxes[1],
      expect.closeTo(-0.5, 2),
    ]);
  });

  test("verify a recording that starts in mid-game, while development's own changes nothing and promises nothing", () => {
    const simulation = played(60);
    const journal = new Journal(simulation);
    const hash = simulation.hash();
    const kept = journal.complete(journal.record(PROVENANCE).replay());
    expect([simulation.hash(), new Playback(yard, kept, PROVENANCE).verifying]).toEqual([hash, false]);
    const recorder = new Recorder(simulation, PROVENANCE);
    for (let tick = 0; tick < 40; tick++) recorder.step();
    const playback = new Playback(yard, JSON.parse(JSON.stringify(recorder.replay())), PROVENANCE);
    playback.seek(40);
    expect([playback.verifying, playback.divergence, playback.simulation.hash()]).toEqual([
      true,
      undefined,
      simulation.hash(),
    ]);
  });
});

describe.each(DIMENSIONS)('in $name', (d) => {
  test('no way of changing a world makes it matter whether it was restored', () => {
    const game = rules({
      start: (tick) => void tick.spawn(d.box(99, 1)),
      systems: [meddle(d), d.physics, { ...meddle(d), name: 'after' }],
    });
    const [straight, bent] = [0, 1].map(() => new Simulation(game, originOf(game, { seed: 4 })));
    for (let tick = 0; tick < 250; tick++) {
      bent.restore(bent.snapshot());
      d.overlapPoint(bent.world, { x: 0, y: 1 });
      expect([bent.step().events, bent.hash()]).toEqual([straight.step().events, straight.hash()]);
    }
  });

  test("touching bodies that are replaced in every tick leave Rapier's memory as large as it was", () => {
    const { world, simulation, run } = stage(d);
    let row = [];
    function sizeAfter(ticks) {
      for (let tick = 0; tick < ticks; tick++) {
        for (const body of row) world.despawn(body);
        row = Array.from({ length: 10 }, (_, nth) => world.spawn(d.at(nth / 20, 0), d.ball(1), d.RigidBody));
        run(1);
      }
      simulation.snapshot();
      return imageOf(world, d).length;
    }
    const early = sizeAfter(30);
    expect(sizeAfter(300)).toBe(early);
  });

  test("10,000 restores leave Rapier's memory as large as it was", () => {
    const { world, simulation, run, floor } = stage(d);
    floor();
    world.spawn(d.at(0, 0.5), d.box(1, 1), d.RigidBody);
    run(2);
    const snapshot = simulation.snapshot();
    const sizes = new Set();
    for (let round = 1; round <= 10_000; round++) {
      // Now and then the future that is thrown away is large enough to grow the memory.
      const count = round % 2500 === 1 ? 300 : +(round % 10 === 0);
      for (let nth = 0; nth < count; nth++) world.spawn(d.at(nth * 2, 2), d.box(1, 1), d.RigidBody);
      simulation.step();
      if (round % 1000 === 0) sizes.add(imageOf(world, d).length);
      simulation.restore(snapshot);
    }
    expect(sizes.size).toBe(1);
  });
});

test('a snapshot copies static geometry once, and a tick or a hash never does', () => {
  const d = SOLID;
  const { world, simulation, run } = stage(d);
  const heights = Array.from({ length: 101 * 101 }, (_, nth) => Math.sin(nth) / 10);
  // Mirrored, it becomes a mesh of 20,000 triangles.
  world.spawn(d.at(0, 0, 0, -1, 1), d.Collider({ shape: 'heightfield', width: 100, depth: 100, heights }));
  world.spawn(d.at(0, 0.6), d.ball(0.5), d.RigidBody);
  run(5);
  const first = imageOf(world, d);
  run(5, () => simulation.hash());
  expect(first.byteLength).toBeGreaterThan(2e6);
  expect(imageOf(world, d).byteLength).toBeLessThan(first.byteLength / 10);
});

test('a prefab with a body is refused in a game that would ship without physics', async () => {
  const root = scratchProject({
    'content/crate.prefab.json': { version: 1, entities: [{ id: 'a', Transform3: {}, RigidBody3: {} }] },
  });
  const { manifest } = await cookProject(root);
  expect(checkScenes(root, { manifest, rules: rules({}) })).toMatchObject([
    {
      file: 'content/crate.prefab.json',
      code: 'system-missing',
      remedy: expect.stringContaining('tickwright/physics3'),
    },
  ]);
  expect(checkScenes(root, { manifest, rules: yard })).toEqual([]);
});
