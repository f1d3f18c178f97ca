// Each event is heard once, however often a client runs its tick again.
import { damp, Material, Mesh, PointLight, Quat, Transform3, tween, Vec3, type Entity } from 'tickwright';
import { burst, openAudio, shakeCamera, type Frame3 } from 'tickwright/view';
import { content } from '#content';
import { Killed } from '../rules/damage.ts';
import { eyeOf, Fighter, Flung } from '../rules/fighters.ts';
import { Round } from '../rules/match.ts';
import { Collected } from '../rules/pickups.ts';
import { Blast, Launched, Shot } from '../rules/weapons.ts';
import { coatOf, COLORS, type Hex, type Me } from './look.ts';

/** From the eye of whoever shoots: the rifle on this screen is held closer than the others' are. */
const [OWN_MUZZLE, MUZZLE] = [
  { x: 0.27, y: -0.27, z: -1 },
  { x: 0.4, y: -0.33, z: -1 },
];

export const vignette = { pain: 0 };

export function showEffects(frame: Frame3, me: Me): void {
  const { sounds, effects } = content;
  const audio = openAudio(frame);
  audio.playMusic(content.dusk, { volume: 0.6 });
  /** Your own sounds are in your ears, and the others' are where they happen. */
  const heard = (by: Entity | null, at: Vec3) => (by === me.contender ? {} : { at });

  function flash(at: Vec3, color: Hex, intensity: number, seconds: number) {
    const lamp = frame.spawn(Transform3(at), PointLight({ color, intensity, range: Math.sqrt(intensity) }));
    tween(frame, lamp, PointLight, { to: { intensity: 0 }, seconds, despawn: true });
  }

  function trace(from: Vec3, to: Vec3, tint: Hex) {
    const rotation = Quat.lookAlong(Vec3.direction(from, to));
    const scale = { x: 0.018, y: 0.018, z: Vec3.distance(from, to) };
    const beam = frame.spawn(
      Transform3({ ...Vec3.lerp(from, to, 0.5), rotation, scale }),
      Mesh({ castShadows: false }),
      Material({ color: '#000', emissive: tint, emissiveStrength: 7 }),
    );
    tween(frame, beam, Transform3, {
      to: { ...to, scale: Vec3.create() },
      seconds: 0.12,
      easing: 'inQuad',
      despawn: true,
    });
  }

  frame.subscribe(Shot, ({ by, from, to, hit }) => {
    const [isMine, tint] = [by === me.contender, coatOf(frame, by)];
    const muzzle = Vec3.add(
      from,
      Vec3.rotate(isMine ? OWN_MUZZLE : MUZZLE, Quat.lookAlong(Vec3.direction(from, to))),
    );
    trace(muzzle, to, tint);
    flash(muzzle, tint, 6, 0.08);
    burst(frame, effects.sparks, { ...Vec3.moveToward(to, from, 0.15), tint });
    audio.play(sounds, 'shot', heard(by, from));
    if (isMine && frame.game.has(hit, Fighter)) audio.play(sounds, 'hit');
  });
  frame.subscribe(Launched, ({ by, at }) => audio.play(sounds, 'launch', heard(by, at)));
  frame.subscribe(Flung, ({ at }) => audio.play(sounds, 'fling', { at }));
  frame.subscribe(Blast, ({ at }) => {
    burst(frame, effects.blast, at);
    flash(at, COLORS.rockets, 160, 0.4);
    audio.play(sounds, 'blast', { at });
    const fighter = me.fighter ?? null;
    const distance = frame.game.isAlive(fighter) ? Vec3.distance(at, eyeOf(frame.game, fighter)) : Infinity;
    if (distance < 12) shakeCamera(frame, { strength: 0.04 / (1 + distance / 3), seconds: 0.35 });
  });
  frame.subscribe(Collected, ({ by, gives, at }) => {
    burst(frame, effects.sparks, { ...at, y: at.y + 1, tint: COLORS[gives], amount: 3 });
    audio.play(sounds, 'collect', heard(by, at));
  });
  frame.subscribe(Killed, ({ by, victim, at }) => {
    burst(frame, effects.wreck, { ...at, y: at.y - 0.5, tint: coatOf(frame, victim) });
    audio.play(sounds, 'wreck', heard(victim, at));
    if (by === me.contender && by !== victim) audio.play(sounds, 'kill');
  });
  frame.subscribe(
    (game) => game.get(Round).phase,
    () => audio.play(sounds, 'round'),
  );

  let healthBefore = 0;
  frame.eachFrame(() => {
    const health = frame.game.find(me.fighter ?? null, Fighter)?.health ?? 0;
    const isHurt = health > 0 && health < healthBefore;
    vignette.pain = isHurt ? 1 : damp(vignette.pain, 0, 5, frame.dt);
    if (isHurt) audio.play(sounds, 'hurt');
    healthBefore = health;
  });
}
