// The server alone says who is hurt.
import {
  entity,
  event,
  on,
  oneOf,
  system,
  teleport,
  Transform3,
  Vec3,
  vec3,
  type Entity,
  type Tick,
} from 'tickwright';
import { applyImpulse3, RigidBody3 } from 'tickwright/physics3';
import { Contender, Respawning } from './contenders.ts';
import { eyeOf, Fighter, FULL_HEALTH } from './fighters.ts';
import { Round } from './match.ts';
import { Blast, blowOf, Shot } from './weapons.ts';

const SHOT_DAMAGE = 12;
const BLAST_DAMAGE = 95;
/** The height below which things are lost in the clouds. */
export const ABYSS = -20;

const CAUSES = ['shot', 'blast', 'fall'] as const;
export const Killed = event('Killed', { by: entity(), victim: entity(), cause: oneOf(CAUSES), at: vec3() });

function hurt(
  tick: Tick,
  fighter: Entity,
  damage: number,
  by: Entity | null,
  cause: (typeof CAUSES)[number],
) {
  const isFighting = tick.get(Round).phase === 'fighting';
  if (!isFighting && cause !== 'fall') return;
  if ((tick.write(fighter, Fighter).health -= Math.round(damage)) > 0) return;

  const victim = tick.get(fighter, Fighter).contender!;
  tick.emit(Killed, { by, victim, cause, at: eyeOf(tick, fighter) });
  tick.despawn(fighter);
  tick.add(victim, Respawning);
  if (!isFighting) return;
  tick.write(victim, Contender).deaths++;
  if (by !== victim && tick.isAlive(by)) tick.write(by, Contender).kills++;
}

export const strike = on('strike', Shot, (tick, { by, from, to, hit }) => {
  if (tick.has(hit, Fighter)) hurt(tick, hit!, SHOT_DAMAGE, by, 'shot');
  else if (tick.has(hit, RigidBody3)) applyImpulse3(tick, hit!, Vec3.scale(Vec3.direction(from, to), 25), to);
});

export const scatter = on('scatter', Blast, (tick, { by, at }) => {
  tick.each([Fighter], ({ contender }, fighter) => {
    const strength = Vec3.length(blowOf(at, eyeOf(tick, fighter)));
    if (strength > 0)
      hurt(tick, fighter, strength * BLAST_DAMAGE * (contender === by ? 0.3 : 1), by, 'blast');
  });
  tick.each([RigidBody3, Transform3], (_, place, body) => {
    const blow = blowOf(at, place);
    if (Vec3.length(blow) > 0) applyImpulse3(tick, body, Vec3.scale(blow, 180), Vec3.lerp(place, at, 0.1));
  });
});

export const fall = system('fall', [Fighter, Transform3], (tick, _, at, fighter) => {
  if (at.y < ABYSS) hurt(tick, fighter, FULL_HEALTH, null, 'fall');
});

/** What is knocked overboard drops back in. */
export const salvage = system('salvage', [RigidBody3, Transform3], (tick, _, at, body) => {
  if (at.y >= ABYSS) return;
  teleport(tick, body, { x: tick.random.sign() * 11, y: 14, z: tick.random.range(-8, 8) });
  tick.write(body, RigidBody3).velocity = Vec3.create();
});
