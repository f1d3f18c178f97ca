import { component, includeInactive, type World } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { clamp, lerp, lerpAngle, Quat } from '../../core/math/index.ts';
import { blob, number, type Entity } from '../../core/schema/index.ts';
import { clientSideOf, ownerOf } from '../authority/index.ts';
import type { AnyWorld, Tick } from '../schedule/index.ts';
import { checkPlayer, type TickWorld } from '../simulation/index.ts';
import { Teleported, Transform2, Transform3 } from '../transform/index.ts';

/** A position, a rotation (in 2D the first of its four is the angle), and 1 if the entity jumped there. */
const POSE = 8;
const ROTATION = 3;
const JUMPED = 7;

/** A ring of the poses that an entity ended the ticks from `first` to `last` with. */
const Past = /* @__PURE__ */ (() =>
  component('$Past', { first: number(), last: number(), poses: blob(Float64Array) }))();

/**
 * Runs a hit test against the world as a player saw it: the `targets` of `online({ rewind })` are where that player's
 * screen had them, but for the player's own. With no player, it is the acting one. On a client and offline it is the present.
 */
export function rewind<Result>(tick: Tick, test: (past: AnyWorld) => Result): Result;
export function rewind<Result>(tick: Tick, player: number | null, test: (past: AnyWorld) => Result): Result;
export function rewind(tick: Tick, ...rest: unknown[]): unknown {
  const world = tick as TickWorld & { readonly actor?: number };
  const test = rest.pop() as (past: AnyWorld) => unknown;
  const player =
    rest.length === 0 ? world.actor : rest[0] === null ? undefined : checkPlayer(rest[0] as number);
  const { online } = world.rules;
  if (online && !online.rewind) {
    const remedy = 'Say what can be hit, as in online({ rewind: { targets: [Health] } }).';
    fail('rewind-unset', 'rewind() was called, but no past poses are kept.', remedy);
  }
  const delay = (player !== undefined && world.viewDelays?.[player]) || 0;
  if (!online || !(delay > 0) || clientSideOf(world)) return test(world);

  const seen = world.number - Math.min(delay, online.rewind!.limit / world.dt);
  const targets = world
    .all([Past])
    .filter((entity) => ownerOf(world, entity) !== player && hasPose(world, entity));
  const present = new Float64Array(targets.length * POSE);
  targets.forEach((entity, i) => {
    readPose(world, entity, present, i * POSE);
    showPast(world, entity, seen, present.subarray(i * POSE));
  });
  try {
    return test(world);
  } finally {
    targets.forEach(
      (entity, i) => hasPose(world, entity) && blend(world, entity, present.subarray(i * POSE)),
    );
  }
}

/** Notes where each target ends this tick. */
export function keepPoses(world: TickWorld): void {
  const { targets, limit } = world.rules.online!.rewind ?? { targets: [], limit: 0 };
  const length = Math.ceil(limit / world.dt) + 1;
  const now = world.number;
  for (const kind of targets) {
    for (const entity of world.all([kind])) {
      if (!hasPose(world, entity)) continue;
      const kept = world.find(entity, Past);
      if (kept?.poses.length !== length * POSE || kept.last < now - 1)
        world.add(entity, Past({ first: now, poses: new Float64Array(length * POSE) }));
      const past = world.write(entity, Past);
      past.last = now;
      past.first = Math.max(past.first, now - length + 1);
      readPose(world, entity, past.poses, (now % length) * POSE);
    }
  }
  if (targets.length === 0) return;
  for (const entity of world.all([Past, includeInactive]))
    if (world.get(entity, Past).last !== now) world.remove(entity, Past);
}

function hasPose(world: World, entity: Entity): boolean {
  return world.has(entity, Transform3) || world.has(entity, Transform2);
}

function readPose(world: World, entity: Entity, into: Float64Array, at: number): void {
  const solid = world.find(entity, Transform3);
  const flat = solid ? undefined : world.get(entity, Transform2);
  into[at] = (solid ?? flat!).x;
  into[at + 1] = (solid ?? flat!).y;
  into[at + 2] = solid?.z ?? 0;
  into[at + ROTATION] = solid ? solid.rotation.x : flat!.rotation;
  into[at + ROTATION + 1] = solid?.rotation.y ?? 0;
  into[at + ROTATION + 2] = solid?.rotation.z ?? 0;
  into[at + ROTATION + 3] = solid?.rotation.w ?? 0;
  into[at + JUMPED] = Number(world.has(entity, Teleported));
}

/** One that wasn't there yet is put where it first was. */
function showPast(world: World, entity: Entity, seen: number, present: Float64Array): void {
  const { first, last, poses } = world.get(entity, Past);
  const poseAt = (tick: number): Float64Array =>
    tick > last ? present : poses.subarray((tick * POSE) % poses.length);
  const time = clamp(seen, first, last + 1);
  const before = Math.floor(time);
  const next = poseAt(before + 1);
  blend(world, entity, poseAt(before), next, next[JUMPED] ? 0 : time - before);
}

/** With no share, it is `from` exactly. */
function blend(world: World, entity: Entity, from: Float64Array, to = from, share = 0): void {
  const part = (i: number): number => (share > 0 ? lerp(from[i]!, to[i]!, share) : from[i]!);
  if (world.has(entity, Transform3)) {
    const at = world.write(entity, Transform3);
    [at.x, at.y, at.z] = [part(0), part(1), part(2)];
    at.rotation = share > 0 ? Quat.slerp(rotationOf(from), rotationOf(to), share) : rotationOf(from);
  } else {
    const at = world.write(entity, Transform2);
    [at.x, at.y] = [part(0), part(1)];
    at.rotation = share > 0 ? lerpAngle(from[ROTATION]!, to[ROTATION]!, share) : from[ROTATION]!;
  }
}

function rotationOf(pose: Float64Array): Quat {
  return { x: pose[ROTATION]!, y: pose[ROTATION + 1]!, z: pose[ROTATION + 2]!, w: pose[ROTATION + 3]! };
}
