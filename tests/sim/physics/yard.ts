// A game with some of everything, in both dimensions at once, for the tests that compare whole runs.
import {
  Animator,
  assetHandle,
  childOf,
  component,
  ContactBegan,
  ContactEnded,
  ContactStayed,
  hitStop,
  integer,
  Mesh,
  number,
  on,
  resource,
  rules,
  sin,
  Skin,
  spawnPrefab,
  system,
  Transform3,
} from '../../../src/index.ts';
import { getUp, goLimp, Ragdoll, ragdolls } from '../../../src/physics3.ts';
import { DIMENSIONS } from './dimensions.ts';

const Crate = component('Crate', { due: integer() });
export const Tally = resource('Tally', {
  began: integer(),
  ended: integer(),
  stayed: integer(),
  slept: integer(),
  sum: number(),
});

function build(tick, d) {
  tick.spawn(d.at(0, -0.5), d.box(60, 1));
  tick.spawn(d.at(-8, 0, 0.3), d.box(6, 1));
  tick.spawn(d.at(0, 2), d.box(4, 1, { trigger: true }));
  for (let nth = 0; nth < 3; nth++) tick.spawn(d.at(12, 0.5 + nth), d.box(1, 1), d.RigidBody);
  let other = null;
  for (let nth = 0; nth < 4; nth++)
    other = tick.spawn(
      d.at(3 + nth, 5),
      d.box(0.8, 0.2),
      d.RigidBody,
      d.hinge({ other, anchor: { x: -0.5 }, min: -1, max: 1 }),
    );
  const mill = tick.spawn(
    d.at(-2, 1.5),
    d.box(2, 0.2),
    d.RigidBody,
    d.hinge({ motor: { mode: 'speed', speed: 2 } }),
  );
  tick.spawn(d.at(1, 0, 0.4, 0.5), d.ball(0.4), childOf(mill));
  const rack = tick.spawn(d.at(-20, 1, 0.2, 2, 1));
  const outer = tick.spawn(d.at(0, 2, 0.5), d.box(1, 1), d.RigidBody, childOf(rack));
  tick.spawn(d.at(0, 2), d.box(1, 1), d.RigidBody, childOf(outer));
  tick.spawn(d.at(-14, 0.2), d.box(3, 0.4), d.RigidBody({ type: 'kinematic', velocity: { x: 0.5 } }));
  const capsule = d.Collider({ shape: 'capsule', radius: 0.3, height: 1.6 });
  tick.spawn(d.at(-14, 1.3), capsule, d.RigidCharacter({ stepHeight: 0.3 }));
  if (d.name === '2D') return;
  const heights = Array.from({ length: 64 }, (_, nth) => 0.2 + 0.2 * sin(nth));
  tick.spawn(d.at(0, 0), d.Collider({ shape: 'heightfield', width: 6, depth: 6, heights }));
}

function play(tick, d) {
  const { random } = tick;
  if (tick.number % 4 === 0) {
    const shape = random.chance(0.5) ? d.box(0.5, 0.4) : d.ball(0.3, { bounce: 0.5 });
    const crate = tick.spawn(
      d.at(random.range(-4, 5), 6, random.next()),
      shape,
      d.RigidBody({ velocity: { y: -8 } }),
      Crate({ due: tick.number + 70 }),
    );
    d.applyImpulse(tick, crate, { x: 1, y: 0, z: 0.2 }, { x: 0, y: 6.2, z: 0 });
  }
  for (const crate of tick.all([Crate, d.RigidBody])) {
    const left = tick.get(crate, Crate).due - tick.number;
    if (left === 0) tick.despawn(crate);
    else if (left === 30 && random.chance(0.3)) hitStop(tick, 0.1, crate);
    else if (left === 20) tick.write(crate, d.Collider).friction = 0.1;
  }
  const walker = tick.write(tick.one([d.RigidCharacter]), d.RigidCharacter);
  walker.velocity.x = tick.number > 20 ? 6 : 0;
  if (walker.grounded && tick.number % 50 === 0) walker.velocity.y = 4;
  const tally = tick.write(Tally);
  tally.sum += d.castRay(tick, { x: random.range(-4, 5), y: 9, z: 0 }, { x: 0, y: -1, z: 0 })?.distance ?? 0;
  tick.each([d.RigidBody], (body) => void (tally.slept += +body.asleep));
}

/** A runner goes through each mode. */
function tumble(tick) {
  const at = Transform3({ x: 20 });
  const dummy =
    tick.first([Ragdoll]) ??
    tick.spawn(assetHandle('model', 'thing'), at, Animator({ clip: 'Run' }), Ragdoll);
  if (tick.number === 5) tick.write(dummy, Ragdoll).mode = 'kinematic';
  if (tick.number === 10) tick.write(dummy, Ragdoll).mode = 'driven';
  if (tick.number === 30) goLimp(tick, dummy, { x: 2, z: 1 });
  if (tick.number === 90) getUp(tick, dummy);
}

const yardWith = (...systems) =>
  rules({
    start: (tick) => DIMENSIONS.forEach((d) => build(tick, d)),
    systems: [
      DIMENSIONS.map((d) => [system(`play ${d.name}`, (tick) => play(tick, d)), d.physics]),
      on('began', ContactBegan, (tick, { speed, point, normal }) => {
        tick.write(Tally).began++;
        tick.write(Tally).sum += speed + point.x + normal.y;
      }),
      on('stayed', ContactStayed, (tick) => void tick.write(Tally).stayed++),
      on('ended', ContactEnded, (tick) => void tick.write(Tally).ended++),
      systems,
    ],
  });

export const yard = yardWith();

const project = {
  id: 'yard',
  fingerprint: 'yard',
  rules: yard,
  tickRate: 60,
  manifest: { assets: {} },
  files: {},
};
export default project;

/** The same with a ragdoll, whose model is the `thing` of a content source. */
export const withRagdoll = (source) => ({
  ...project,
  ...source,
  // The model names these, and a bundle would leave them out.
  kept: [Mesh, Skin],
  spawnPrefab,
  rules: yardWith(ragdolls, system('tumble', tumble)),
});
