// What the hero and the bystanders share: falling down, and getting up again.
import {
  Animator,
  component,
  ContactBegan,
  MeshGroup,
  number,
  onContact,
  play,
  Quat,
  string,
  system,
  timer,
  Transform3,
  write,
  type ColorInit,
  type Entity,
  type Tick,
  type Vec3,
} from 'tickwright';
import { getUp, goLimp, Limb, Ragdoll } from 'tickwright/physics3';
import { content } from '#content';
import { COLORS, Loose, Piece, type Triple } from './pieces.ts';

/** A blow that is slower than this, in m/s, only makes a dummy sway. */
const HARD_BLOW = 3.5;

/** It stands by its muscles, so it gives when it is pushed. */
export const Bystander = component('Bystander', { clip: string('Idle') });
export const Down = component('Down', { seconds: number() });
export const Rising = timer('Rising', { seconds: 0.8 });

const PLACES: readonly (readonly [Triple, color: ColorInit, clip: string])[] = [
  [[3.6, 0, -2.2], COLORS.pink, 'Idle'],
  [[2.8, 0, -3.4], COLORS.sky, 'Idle'],
  [[4.4, 0, -3.4], COLORS.white, 'Cheer'],
  [[0, 4, -88.5], COLORS.pink, 'Cheer'],
];

export function spawnDummies(tick: Tick) {
  for (const [[x, y, z], tint, clip] of PLACES) {
    const at = Transform3({ x, y, z, rotation: Quat.fromEuler(0, -x / 10, 0) });
    const ragdoll = Ragdoll({ mass: 40, balance: 0.8 });
    tick.spawn(
      content.dummy,
      Piece,
      Loose,
      at,
      MeshGroup({ tint }),
      Bystander({ clip }),
      Animator({ clip }),
      ragdoll,
    );
  }
}

export function knockDown(tick: Tick, dummy: Entity, velocity?: Partial<Vec3>) {
  if (tick.has(dummy, Rising)) tick.remove(dummy, Rising);
  tick.add(dummy, Down);
  goLimp(tick, dummy, velocity);
}

export const topple = onContact(
  'topple',
  ContactBegan,
  Limb,
  null,
  (tick, limb, other, { speed, trigger }) => {
    const dummy = tick.get(limb, Limb).ragdoll;
    const isItsOwn = tick.find(other, Limb)?.ragdoll === dummy;
    if (speed < HARD_BLOW || trigger || isItsOwn || tick.has(dummy, Down)) return;
    if (tick.has(dummy, Bystander)) knockDown(tick, dummy!);
  },
);

export const recover = system('recover', [write(Down), Ragdoll], (tick, down, { speed }, dummy) => {
  down.seconds += tick.dt;
  // The longer that it has lain, the less still it has to be, so a slope or a ferry can't keep it down.
  const patience = tick.has(dummy, Bystander) ? 3 : 0.9;
  if (speed > 2 * (down.seconds - patience)) return;
  tick.remove(dummy, Down);
  const side = getUp(tick, dummy);
  play(tick, dummy, side === 'front' ? 'RiseFromFront' : 'RiseFromBack', { loop: false, fade: 0, time: 0 });
  tick.add(dummy, Rising);
});
