import type { Writing } from '../../../core/ecs/index.ts';
import { clamp, moveToward, Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { Tick } from '../../schedule/index.ts';
import type { Platformer, TopDown } from '../components.ts';
import { Jumped } from '../events.ts';
import { NOISE } from '../geometry/tolerance.ts';
import type { Character } from './walker.ts';

type Runner = Writing<typeof Platformer>;

/** It is also called while time stands still, so that a press during a hit-stop isn't lost. */
export function notePress(runner: Runner): void {
  if (runner.jump && !runner.wasHeld) runner.bufferLeft = Math.max(runner.bufferTime, 2 * NOISE);
  runner.wasHeld = runner.jump;
}

/** Sets a platformer's velocity for the end of a step, and returns how far it rises in it. */
export function steerPlatformer(
  tick: Tick,
  entity: Entity,
  runner: Runner,
  character: Character,
  seconds: number,
): number {
  const { velocity, grounded } = character;
  const target = clamp(runner.move, -1, 1) * runner.speed;
  const braking = target * velocity.x < 0 || Math.abs(target) < Math.abs(velocity.x);
  const time = grounded ? (braking ? runner.stopTime : runner.startTime) : runner.airTime;
  velocity.x = moveToward(velocity.x, target, changeOf(runner.speed, Math.abs(velocity.x), seconds, time));

  const takeOff = (2 * runner.jumpHeight) / runner.riseTime;
  jumpIfAsked(tick, entity, runner, character, takeOff);
  runner.bufferLeft = Math.max(0, runner.bufferLeft - seconds);
  if (!grounded) runner.coyoteLeft = Math.max(0, runner.coyoteLeft - seconds);

  const from = velocity.y;
  runner.jumping &&= from > 0;
  const weight = from <= 0 ? runner.fallGravity : runner.jumping && !runner.jump ? runner.releaseGravity : 1;
  const gravity = (takeOff / runner.riseTime) * weight * character.gravityScale;
  velocity.y = Math.max(from - gravity * seconds, Math.min(from, -runner.maxFall * takeOff));
  return ((from + velocity.y) * seconds) / 2;
}

function jumpIfAsked(
  tick: Tick,
  entity: Entity,
  runner: Runner,
  character: Character,
  takeOff: number,
): void {
  const { velocity, grounded } = character;
  if (grounded) runner.airJumpsLeft = runner.airJumps;
  // What a spring has thrown up hasn't just run off a ledge.
  if (grounded || velocity.y > 0) runner.coyoteLeft = velocity.y > 0 ? 0 : runner.coyoteTime;
  const inAir = !grounded && runner.coyoteLeft <= NOISE;
  if (runner.bufferLeft <= NOISE || (inAir && runner.airJumpsLeft <= 0)) return;
  if (inAir) runner.airJumpsLeft--;
  velocity.y = Math.max(velocity.y, takeOff + Math.max(0, character.groundVelocity.y));
  runner.jumping = true;
  runner.bufferLeft = runner.coyoteLeft = 0;
  tick.emit(Jumped, { entity, inAir });
}

const target: Vec2 = { x: 0, y: 0 };

export function steerTopDown(
  walker: Writing<typeof TopDown>,
  { velocity }: Character,
  seconds: number,
): void {
  Vec2.scale(Vec2.clampLength(walker.move, 1, target), walker.speed, target);
  const speed = Vec2.length(velocity);
  const time = Vec2.length(target) < speed - NOISE ? walker.stopTime : walker.startTime;
  Vec2.moveToward(velocity, target, changeOf(walker.speed, speed, seconds, time), velocity);
}

/** What is flung faster than it can go slows down sooner, and so does one whose top speed has been set to 0. */
function changeOf(topSpeed: number, speed: number, seconds: number, time: number): number {
  return time > 0 ? (Math.max(topSpeed, speed) * seconds) / time : Infinity;
}
