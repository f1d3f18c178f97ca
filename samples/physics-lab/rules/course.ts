// The course runs along −Z, from the yard to the podium.
import { Quat, system, tag, timer, Transform3, tween, Vec3, write, type Entity, type Tick } from 'tickwright';
import { Collider3, Joint3, jointPosition3, RigidBody3 } from 'tickwright/physics3';
import { content } from '#content';
import { COLORS, Loose, Piece, solid, spawnCrate, spawnDeck, spawnFrame, type Triple } from './pieces.ts';
import { spawnGate } from './race.ts';

const { white, mint, sky, violet, pink, red, orange, yellow, steel } = COLORS;
const RAINBOW = [red, orange, yellow, mint, sky, violet];
const HAZARD = { tags: ['hazard'] };
const [ACROSS, ALONG] = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
];

const Pendulum = tag('Pendulum');

export function spawnCourse(tick: Tick) {
  for (const spawn of [yard, bridge, sweeper, ferries, seesaw, chute, podium]) spawn(tick);
}

/** Stacks to knock down, and stairs. */
function yard(tick: Tick) {
  spawnDeck(tick, [0, 0, -1], 16, 16, mint);
  spawnGate(tick, 0, [0, 0, 4], 0);
  for (let row = 0; row < 5; row++)
    for (let nth = 0; nth < 5 - row; nth++)
      spawnCrate(tick, [-6.4 + 0.86 * nth + 0.43 * row, 0.4 + 0.8 * row, -4], 0.8, RAINBOW[row]!);
  for (let row = 0; row < 8; row++) spawnCrate(tick, [6.5, 0.35 + 0.7 * row, -6.5], 0.7, RAINBOW[row % 6]!);
  for (let step = 1; step <= 5; step++)
    tick.spawn(
      ...solid('box', [0, 0.1 * step, -5.7 - 0.6 * step], [4, 0.2 * step, 0.6], step % 2 ? white : yellow),
    );
}

/** Planks on hinges, under wrecking balls. */
function bridge(tick: Tick) {
  let before: Entity = spawnDeck(tick, [0, 1, -11], 6, 4, sky);
  spawnGate(tick, 1, [0, 1, -11], 6);
  const planks = 12;
  // It is made already sagging, along a parabola, so that it has slack.
  const hingeAt = (nth: number) => Vec3.create(0, 0.9 - 2 * (nth / planks) * (1 - nth / planks), -13 - nth);
  for (let nth = 0; nth < planks; nth++) {
    const [near, far] = [hingeAt(nth), hingeAt(nth + 1)];
    const { y, z } = Vec3.lerp(near, far, 0.5);
    const plank = spawnFrame(
      tick,
      [0, y, z],
      { mass: 40, damping: 1 },
      solid('box', [0, 0, 0], [2.6, 0.2, 0.92], nth % 2 ? white : orange),
    );
    tick.write(plank, Transform3).rotation = Quat.between(ALONG, Vec3.direction(far, near));
    const half = Vec3.distance(near, far) / 2;
    tick.add(plank, Joint3({ type: 'hinge', axis: ACROSS, anchor: { z: half }, other: before }));
    if (nth === planks - 1)
      tick.spawn(Piece, Joint3({ type: 'hinge', axis: ACROSS, anchor: { z: -half }, body: plank }));
    before = plank;
  }

  [-16.5, -21.5].forEach((z, nth) => {
    for (const x of [-5.6, 5.6]) tick.spawn(...solid('cylinder', [x, 1, z], [0.5, 12, 0.5], violet));
    tick.spawn(...solid('box', [0, 7.2, z], [12, 0.5, 0.6], violet));
    const rod = solid('cylinder', [0, -2.4, 0], [0.1, 4.4, 0.1], steel);
    const ball = solid('sphere', [0, -5.2, 0], [1.7, 1.7, 1.7], red, HAZARD);
    const pendulum = spawnFrame(tick, [0, 6.9, z], { mass: 600, canSleep: false }, rod, ball);
    tick.write(pendulum, Transform3).rotation = Quat.fromAxisAngle(ALONG, nth ? 0.85 : -0.85);
    tick.add(
      pendulum,
      Pendulum,
      Joint3({ type: 'hinge', axis: ALONG, rest: Quat.create(), motor: { mode: 'speed' } }),
    );
  });
}

/** Pushes each pendulum the way that it is going, as one does a swing, while it hasn't the energy to reach its top. */
export const pump = system(
  'pump',
  [Pendulum, RigidBody3, write(Joint3)],
  (tick, { angularVelocity }, { motor }, pendulum) => {
    const rise = 5.2 * (1 - Math.cos(jointPosition3(tick, pendulum))) + (5.2 * angularVelocity.z) ** 2 / 40;
    motor.speed = angularVelocity.z < 0 ? -3 : 3;
    motor.maxForce = rise < 1.7 ? 3000 : 0;
  },
);

/** A bar on a motor, to jump. */
function sweeper(tick: Tick) {
  spawnDeck(tick, [0, 1, -26.5], 6, 3, sky);
  spawnGate(tick, 2, [0, 1, -26.3], 6);
  spawnDeck(tick, [0, 0.98, -33], 11, 11, yellow, 'cylinder');
  const hub = solid('cylinder', [0, 0.25, 0], [1.4, 1.2, 1.4], violet);
  const arms = [-4.5, -3.5, -2.5, -1.2, 1.2, 2.5, 3.5, 4.5].map((x, nth) =>
    solid(
      'box',
      [x, 0, 0],
      [Math.abs(x) < 2 ? 1.6 : 1, 0.36, 0.36],
      (nth + Number(x > 0)) % 2 ? white : red,
      HAZARD,
    ),
  );
  const bar = spawnFrame(tick, [0, 1.38, -33], { mass: 500 }, hub, ...arms);
  tick.add(bar, Joint3({ type: 'hinge', motor: { mode: 'speed', speed: 1.4 } }));
}

/** Kinematic platforms, which carry what stands on them. */
function ferries(tick: Tick) {
  [-41, -45.2].forEach((z, nth) => {
    const x = nth ? 2.5 : -2.5;
    const ferry = tick.spawn(
      ...solid('box', [x, 0.75, z], [3.4, 0.5, 3], pink),
      RigidBody3({ type: 'kinematic' }),
    );
    tween(tick, ferry, Transform3, {
      to: { x: -x },
      seconds: 2.4,
      easing: 'inOutSine',
      loop: true,
      pingPong: true,
    });
  });
}

/** A hinge with limits, which a spring levels. */
function seesaw(tick: Tick) {
  spawnDeck(tick, [0, 1, -49.5], 6, 3, sky);
  spawnGate(tick, 3, [0, 1, -49.5], 6);
  const plank = spawnFrame(tick, [0, 0.85, -55.3], { mass: 150 }, solid('box', [0, 0, 0], [3, 0.3, 8], mint));
  const motor = { mode: 'target', stiffness: 12, damping: 5 } as const;
  tick.add(plank, Joint3({ type: 'hinge', axis: ACROSS, min: -0.22, max: 0.22, motor }));
  tick.spawn(...solid('cylinder', [0, -2.3, -55.3], [0.8, 5.6, 0.8], violet));
  for (const x of [-1, 1]) spawnCrate(tick, [x, 1.35, -55.3], 0.7, orange);
}

const Rockfall = timer('Rockfall', { seconds: 1.7, loop: true, run: dropBoulder });
const Crumble = timer('Crumble', { seconds: 3.1, run: (tick: Tick, boulder) => tick.despawn(boulder) });

/** The chute's sidecar gives it a collider of its own triangles. */
function chute(tick: Tick) {
  spawnDeck(tick, [0, 1, -61.5], 6, 4, sky);
  spawnGate(tick, 4, [0, 1, -61], 6);
  tick.spawn(content.chute, Piece, Transform3({ y: 1, z: -63.5 }));
  tick.spawn(Piece, Rockfall);
}

/** All boulders share one cooked hull, and each has its own size. */
function dropBoulder(tick: Tick) {
  const size = tick.random.range(1, 1.6);
  tick.spawn(
    content.boulder,
    Piece,
    Loose,
    Crumble,
    Transform3({ x: tick.random.range(-2, 2), y: 8, z: -76, scale: { x: size, y: size, z: size } }),
    Collider3({ shape: 'hull', model: content.boulder, bounce: 0.2, ...HAZARD }),
    RigidBody3({ mass: 120, velocity: { z: 2 } }),
  );
}

/** Saloon doors, and a wall to burst through. */
function podium(tick: Tick) {
  spawnDeck(tick, [0, 4, -84], 12, 13, mint);
  spawnGate(tick, 5, [0, 4, -86], 7);
  for (const side of [-1, 1]) {
    const post: Triple = [side * 2.2, 5.1, -79.5];
    tick.spawn(...solid('box', [side * 4.15, 4.9, post[2]], [3.7, 1.8, 0.3], violet));
    const door = spawnFrame(
      tick,
      post,
      { mass: 8 },
      solid('box', [-side * 1.1, 0, 0], [2, 1.6, 0.15], yellow),
    );
    tick.add(
      door,
      Joint3({ type: 'hinge', min: -1.8, max: 1.8, motor: { mode: 'target', stiffness: 20, damping: 2 } }),
    );
  }
  for (let row = 0; row < 3; row++)
    for (let nth = 0; nth < 6 - row; nth++)
      spawnCrate(
        tick,
        [-1.9 + 0.76 * nth + 0.38 * row, 4.35 + 0.7 * row, -83.5],
        0.7,
        RAINBOW[(nth + row) % 6]!,
      );
}
