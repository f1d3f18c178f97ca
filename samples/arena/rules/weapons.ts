// All of this is predicted, so a shot shows as the trigger is pulled. What it does to others is in damage.ts.
import {
  component,
  entity,
  event,
  on,
  Quat,
  rewind,
  system,
  timer,
  Transform3,
  Vec3,
  vec3,
  without,
  write,
  type Tick,
  type WorldReader,
} from 'tickwright';
import { castRay3, RigidCharacter3 } from 'tickwright/physics3';
import { content } from '#content';
import { eyeOf, Fighter, gazeOf, Intent } from './fighters.ts';

const RANGE = 80;
/** In radians, at most. */
const SPREAD = 0.014;
const ROCKET_SPEED = 26;
const BLAST_RADIUS = 4.5;

export const Cooling = timer('Cooling', { seconds: 0.125 });
export const Reloading = timer('Reloading', { seconds: 0.8 });
const Fuel = timer('Fuel', { seconds: 3, run: (tick: Tick, rocket) => tick.despawn(rocket) });
export const Rocket = component('Rocket', { by: entity(), launcher: entity() });

// `by` is a contender, which outlives its fighter.
export const Shot = event('Shot', { by: entity(), from: vec3(), to: vec3(), hit: entity() });
export const Launched = event('Launched', { by: entity(), at: vec3() });
export const Blast = event('Blast', { by: entity(), at: vec3() });

export const fire = system(
  'fire',
  [Fighter, Intent, without(Cooling)],
  (tick, { contender }, intent, fighter) => {
    if (!intent.fire) return;
    const from = eyeOf(tick, fighter);
    // The draw is keyed by player and tick, so the client and the server stray alike.
    const along = Vec3.normalize(Vec3.add(gazeOf(intent), tick.random.inSphere(SPREAD)));
    // The server tests the ray against where the others were on the shooter's screen.
    const cast = (past: WorldReader) => castRay3(past, from, along, { distance: RANGE, ignore: fighter });
    const hit = rewind(tick, cast, { origin: from, direction: along, radius: 2 });
    const to = Vec3.addScaled(from, along, hit?.distance ?? RANGE);
    tick.emit(Shot, { by: contender, from, to, hit: hit?.entity ?? null });
    tick.add(fighter, Cooling);
  },
);

export const launch = system(
  'launch',
  [write(Fighter), Intent, without(Reloading)],
  (tick, fighter, intent, launcher) => {
    if (!intent.launch || fighter.rockets === 0) return;
    const [by, at] = [fighter.contender, eyeOf(tick, launcher)];
    const rotation = Quat.lookAlong(gazeOf(intent));
    tick.spawn(content.prefabs.rocket, Transform3({ ...at, rotation }), Rocket({ by, launcher }), Fuel);
    tick.emit(Launched, { by, at });
    tick.add(launcher, Reloading);
    fighter.rockets--;
  },
);

export const fly = system('fly', [Rocket, write(Transform3)], (tick, { by, launcher }, at, rocket) => {
  const along = Vec3.rotate({ x: 0, y: 0, z: -1 }, at.rotation);
  const distance = ROCKET_SPEED * tick.dt;
  const hit = castRay3(tick, at, along, { distance, ignore: launcher });
  if (!hit) return void Vec3.addScaled(at, along, distance, at);
  tick.emit(Blast, { by, at: Vec3.addScaled(hit.point, hit.normal, 0.2) });
  tick.despawn(rocket);
});

/** Points away from a blast, and is 1 long at its heart and 0 at its edge. */
export function blowOf(blast: Vec3, point: Vec3): Vec3 {
  const strength = Math.max(0, 1 - Vec3.distance(blast, point) / BLAST_RADIUS);
  return Vec3.scale(Vec3.direction(blast, point), strength);
}

/** A client's query sees only its own fighter here, so a rocket jump needs no round trip. */
export const shove = on('shove', Blast, (tick, { at }) =>
  tick.each([write(RigidCharacter3)], ({ velocity }, fighter) => {
    Vec3.addScaled(velocity, blowOf(at, eyeOf(tick, fighter)), 15, velocity);
  }),
);
