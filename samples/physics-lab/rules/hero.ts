import {
  Animator,
  childOf,
  component,
  ContactBegan,
  event,
  hitStop,
  MeshGroup,
  number,
  onContact,
  play,
  Quat,
  system,
  tag,
  timer,
  Transform3,
  Vec2,
  Vec3,
  vec3,
  without,
  write,
  type Entity,
  type Tick,
} from 'tickwright';
import { applyForce3, Collider3, Limb, Ragdoll, RigidBody3, RigidCharacter3 } from 'tickwright/physics3';
import { content } from '#content';
import { Controls } from './controls.ts';
import { Bystander, Down, knockDown, Rising } from './dummies.ts';
import { COLORS, Loose, Piece, solid } from './pieces.ts';

export const RUN = 6;
const JUMP = 7.5;
const MASS = 60;
/** A jump still counts for this long after leaving the ground, or before reaching it. */
const GRACE = 0.12;
const GAIT = [
  { clip: 'Idle', x: 0 },
  { clip: 'Run', x: RUN },
];

export const Hero = component('Hero', { sinceGround: number(), sinceJump: number(1) });
/** A trigger round the hero, which feels a hazard just before the capsule would stop it dead. */
const Aura = tag('Aura');
export const Struck = event('Struck', { point: vec3() });
const Spent = timer('Spent', { seconds: 5, run: (tick: Tick, ball) => tick.despawn(ball) });
const Reloading = timer('Reloading', { seconds: 0.3 });

export function spawnHero(tick: Tick) {
  const at = Transform3({ z: 4, rotation: Quat.fromEuler(0, Math.PI, 0) });
  const look = [MeshGroup({ tint: COLORS.yellow }), Animator({ clip: 'Idle' })];
  const hero = tick.spawn(content.dummy, Piece, Hero, at, ...look, Ragdoll({ mass: MASS, fade: 0.25 }));
  const aura = Collider3({ shape: 'capsule', radius: 0.55, height: 1.7, offset: { y: 0.85 }, trigger: true });
  tick.spawn(childOf(hero), Aura, Transform3, aura);
  stand(tick, hero);
}

/** On its feet, the hero is a capsule. */
function stand(tick: Tick, hero: Entity) {
  const capsule = Collider3({ shape: 'capsule', radius: 0.32, height: 1.66, offset: { y: 0.85 } });
  tick.add(hero, capsule, RigidCharacter3({ stepHeight: 0.3, strength: 2500 }));
}

function fall(tick: Tick, hero: Entity, velocity: Partial<Vec3>) {
  if (!tick.has(hero, RigidCharacter3)) return;
  tick.remove(hero, RigidCharacter3);
  tick.remove(hero, Collider3);
  knockDown(tick, hero, velocity);
}

export const steer = system(
  'steer',
  [write(Hero), write(Transform3), without(Down)],
  (tick, hero, at, entity) => {
    if (!tick.has(entity, RigidCharacter3)) stand(tick, entity);
    if (tick.has(entity, Rising)) return;
    const character = tick.write(entity, RigidCharacter3);
    const { velocity, grounded } = character;
    const { move, bearing, jump, dive } = tick.input(Controls);
    const heading = bearing + Math.atan2(move.x, -move.y);
    const pace = Vec2.length(move) * RUN;
    const wanted = { x: Math.sin(heading) * pace, y: velocity.y, z: Math.cos(heading) * pace };
    Vec3.moveToward(velocity, wanted, (grounded ? 45 : 18) * tick.dt, velocity);
    if (pace > 0) Quat.rotateToward(at.rotation, Quat.fromEuler(0, heading, 0), 14 * tick.dt, at.rotation);

    hero.sinceGround = grounded ? 0 : hero.sinceGround + tick.dt;
    hero.sinceJump = jump.pressed ? 0 : hero.sinceJump + tick.dt;
    if (hero.sinceGround < GRACE && hero.sinceJump < GRACE) {
      velocity.y = JUMP;
      hero.sinceGround = hero.sinceJump = GRACE;
    }
    if (hero.sinceGround < GRACE)
      play(tick, entity, GAIT, { x: Math.hypot(velocity.x, velocity.z), fade: 0.12 });
    else play(tick, entity, 'Leap');
    if (dive.pressed) fall(tick, entity, Vec3.rotate({ x: 0, y: grounded ? 5 : 2, z: 3 }, at.rotation));
  },
);

export const throwBall = system(
  'throwBall',
  [Hero, Transform3, without(Down), without(Reloading)],
  (tick, _, at, hero) => {
    if (!tick.input(Controls).throw.down) return;
    const { x, y, z } = Vec3.add(at, Vec3.rotate({ x: 0, y: 1.1, z: 0.9 }, at.rotation));
    const velocity = Vec3.rotate({ x: 0, y: 3, z: 20 }, at.rotation);
    const ball = solid('sphere', [x, y, z], [0.55, 0.55, 0.55], COLORS.steel, { bounce: 0.4 });
    tick.spawn(...ball, Loose, Spent, RigidBody3({ mass: 14, velocity, bullet: true }));
    tick.add(hero, Reloading);
  },
);

/** The bridge sags and the seesaw tips under the hero. */
export const weighDown = system(
  'weighDown',
  [Hero, RigidCharacter3, Transform3],
  (tick, _, { ground }, at) => {
    const body = tick.isAlive(ground) ? tick.parentOf(ground) : null;
    if (tick.has(body, RigidBody3)) applyForce3(tick, body!, { x: 0, y: -20 * MASS, z: 0 }, at);
  },
);

export const struck = onContact('struck', ContactBegan, Aura, 'hazard', (tick, aura, hazard) => {
  const hero = tick.parentOf(aura)!;
  const point = Vec3.add(tick.get(hero, Transform3), { x: 0, y: 0.8, z: 0 });
  const { velocity, angularVelocity } = tick.get(hazard, RigidBody3);
  const swirl = Vec3.cross(angularVelocity, Vec3.subtract(point, tick.get(hazard, Transform3)));
  // A pendulum's and a boulder's velocity is that of their bulk. The bar's middle stands still.
  const blow = Vec3.length(velocity) > 0.1 ? Vec3.copy(velocity) : swirl;
  if (Vec3.length(blow) < 1.5 || tick.has(hero, Down)) return;
  fall(tick, hero, { x: blow.x, y: 5, z: blow.z });
  tick.emit(Struck, { point });
  hitStop(tick, 0.06);
});

/** A character only leans on what it walks into. At a run, the hero sends it flying. */
export const barge = onContact('barge', ContactBegan, Aura, null, (tick, aura, other, { b }) => {
  const velocity = tick.find(tick.parentOf(aura), RigidCharacter3)?.velocity;
  if (!velocity || Math.hypot(velocity.x, velocity.z) < RUN / 2) return;
  const blow = { x: 1.4 * velocity.x, y: 3, z: 1.4 * velocity.z };
  const dummy = tick.find(other, Limb)?.ragdoll ?? null;
  if (tick.find(b, Collider3)?.tags.includes('crate')) tick.write(other, RigidBody3).velocity = blow;
  else if (tick.has(dummy, Bystander) && !tick.has(dummy, Down))
    knockDown(tick, dummy!, Vec3.scale(blow, 0.7));
});

/** Muscles cost far more than clips, so a bystander has them only while something could hit it. */
export const rouse = system('rouse', (tick) => {
  const threats = [Vec3.copy(tick.get(tick.one([Hero]), Transform3))];
  tick.each([Loose, RigidBody3, Transform3], ({ velocity }, at) => {
    if (Vec3.length(velocity) > 1) threats.push(Vec3.copy(at));
  });
  tick.each(
    [Bystander, Transform3, write(Ragdoll), without(Down), without(Rising)],
    ({ clip }, at, ragdoll, dummy) => {
      ragdoll.mode = threats.some((threat) => Vec3.distance(threat, at) < 3.5) ? 'driven' : 'animated';
      play(tick, dummy, clip);
    },
  );
});
