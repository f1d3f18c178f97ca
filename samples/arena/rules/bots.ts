// Bots write the same Intent as players do. They run on the server alone, so a client can't tell what one plans.
import {
  clamp,
  component,
  entity,
  lerpAngle,
  Quat,
  system,
  timer,
  Vec3,
  vec3,
  wrapAngle,
  write,
  type Entity,
  type Tick,
} from 'tickwright';
import { castRay3, RigidCharacter3 } from 'tickwright/physics3';
import { eyeOf, Fighter, Intent, STEEPEST } from './fighters.ts';

const SIGHT = 30;
/** How fast its aim closes on a foe. It trails one who keeps moving. */
const REFLEX = 7;

/** `slip` is how far from its foe it aims. */
export const Bot = component('Bot', { foe: entity(), goal: vec3(), slip: vec3() });
export const Pondering = timer('Pondering', { seconds: 0.4, loop: true, run: ponder });

function ponder(tick: Tick, self: Entity): void {
  const [bot, eye] = [tick.write(self, Bot), eyeOf(tick, self)];
  const gapTo = (other: Entity) => Vec3.distance(eye, eyeOf(tick, other));
  const isInSight = (other: Entity) =>
    castRay3(tick, eye, Vec3.direction(eye, eyeOf(tick, other)), { distance: SIGHT, ignore: self })
      ?.entity === other;
  const others = tick.all([Fighter]).filter((other) => other !== self);
  bot.foe = others.toSorted((a, b) => gapTo(a) - gapTo(b)).find(isInSight) ?? null;
  bot.slip = Vec3.add(tick.random.inSphere(1.6), { x: 0, y: -0.5, z: 0 });

  const { velocity } = tick.get(self, RigidCharacter3);
  const isStuck = Math.hypot(velocity.x, velocity.z) < 2;
  if (isStuck || tick.random.chance(0.15))
    bot.goal = { x: tick.random.range(-18, 18), y: 0, z: tick.random.range(-18, 18) };
  const intent = tick.write(self, Intent);
  intent.jump = tick.random.chance(isStuck ? 0.5 : 0.08);
  intent.launch = bot.foe !== null && gapTo(bot.foe) > 7 && tick.random.chance(0.12);
}

export const think = system('think', [Bot, write(Intent)], (tick, { foe, goal, slip }, intent, self) => {
  const eye = eyeOf(tick, self);
  const hasFoe = tick.isAlive(foe);
  const way = Vec3.clampLength({ x: goal.x - eye.x, y: 0, z: goal.z - eye.z }, 0.8);
  const gaze = hasFoe ? Vec3.direction(eye, Vec3.add(eyeOf(tick, foe), slip)) : way;
  const yaw = Math.atan2(-gaze.x, -gaze.z);
  intent.yaw = wrapAngle(lerpAngle(intent.yaw, yaw, REFLEX * tick.dt));
  intent.pitch = clamp(Math.atan2(gaze.y, Math.hypot(gaze.x, gaze.z)), -STEEPEST, STEEPEST);
  intent.fire = hasFoe && Math.abs(wrapAngle(yaw - intent.yaw)) < 0.12;
  const { x, z } = Vec3.rotate(way, Quat.fromEuler(0, -intent.yaw, 0));
  intent.move = { x, y: -z };
});
