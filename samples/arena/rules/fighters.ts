// A fighter is one life's body. It does what its Intent says, whether a player or a bot wrote that.
import {
  boolean,
  clamp,
  component,
  entity,
  event,
  integer,
  number,
  Owner,
  Quat,
  system,
  Transform3,
  Vec2,
  vec2,
  Vec3,
  vec3,
  wrapAngle,
  write,
  type Entity,
  type WorldReader,
} from 'tickwright';
import { RigidCharacter3 } from 'tickwright/physics3';
import { Controls } from './controls.ts';

export const EYE_HEIGHT = 1.55;
export const FULL_HEALTH = 100;
export const STEEPEST = 1.5;
const RUN = 8;
const JUMP = 8;

export const Fighter = component('Fighter', {
  contender: entity(),
  health: integer(FULL_HEALTH),
  rockets: integer(2),
  pitch: number(0, { min: -STEEPEST, max: STEEPEST }),
});
/** It needn't replicate: the prefab has it, and a client writes its own anew in each tick. */
export const Intent = component('Intent', {
  move: vec2(),
  yaw: number(),
  pitch: number(),
  jump: boolean(),
  fire: boolean(),
  launch: boolean(),
});
/** Whoever steps on it leaves at this velocity. */
export const JumpPad = component('JumpPad', { velocity: vec3() });
export const Flung = event('Flung', { at: vec3() });

export const eyeOf = (world: WorldReader, fighter: Entity): Vec3 =>
  Vec3.add(world.get(fighter, Transform3), { x: 0, y: EYE_HEIGHT, z: 0 });

export const gazeOf = ({ pitch, yaw }: { pitch: number; yaw: number }): Vec3 =>
  Vec3.rotate({ x: 0, y: 0, z: -1 }, Quat.fromEuler(pitch, yaw, 0));

export const obey = system('obey', [Owner, write(Intent)], (tick, { player }, intent) => {
  const { move, look, jump, fire, launch } = tick.input(Controls, player);
  intent.move = move;
  intent.yaw = wrapAngle(look.x);
  intent.pitch = clamp(look.y, -STEEPEST, STEEPEST);
  intent.jump = jump.down;
  intent.fire = fire.down;
  intent.launch = launch.down;
});

export const run = system(
  'run',
  [Intent, write(Fighter), write(Transform3), write(RigidCharacter3)],
  (tick, { move, yaw, pitch, jump }, fighter, at, { velocity, grounded, ground }) => {
    fighter.pitch = pitch;
    at.rotation = Quat.fromEuler(0, yaw, 0);
    const wanted = Vec3.rotate({ x: move.x * RUN, y: velocity.y, z: -move.y * RUN }, at.rotation);
    const grip = grounded ? 70 : 12 * Vec2.length(move);
    Vec3.moveToward(velocity, wanted, grip * tick.dt, velocity);
    if (grounded && jump) velocity.y = JUMP;

    const pad = tick.find(ground, JumpPad);
    if (!pad) return;
    Vec3.copy(pad.velocity, velocity);
    tick.emit(Flung, { at });
  },
);
