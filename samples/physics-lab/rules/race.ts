import {
  boolean,
  component,
  ContactBegan,
  event,
  integer,
  number,
  onContact,
  Quat,
  resource,
  system,
  teleport,
  Transform3,
  vec3,
  type Tick,
} from 'tickwright';
import { Collider3, getUp, Ragdoll, RigidCharacter3 } from 'tickwright/physics3';
import { Down } from './dummies.ts';
import { Hero } from './hero.ts';
import { Loose, Piece, type Triple } from './pieces.ts';

export const SEA_LEVEL = -4;
export const FINISH = 5;

/** The clock runs from the first gate to the last. */
export const Race = resource('Race', {
  gate: integer(),
  seconds: number(),
  falls: integer(),
  done: boolean(),
});
export const Best = resource('Best', { seconds: number() });
export const Gate = component('Gate', { number: integer(), width: number() });
export const Passed = event('Passed', { number: integer(), point: vec3() });
export const Splashed = event('Splashed', { point: vec3() });

export function spawnGate(tick: Tick, nth: number, [x, y, z]: Triple, width: number) {
  const sensor = Collider3({ width: width + 2, height: 5, depth: 1, offset: { y: 2.5 }, trigger: true });
  tick.spawn(Piece, Gate({ number: nth, width }), Transform3({ x, y, z }), sensor);
}

export const keepTime = system('keepTime', (tick) => {
  const { gate, done } = tick.get(Race);
  if (gate > 0 && !done) tick.write(Race).seconds += tick.dt;
});

export const passGate = onContact('passGate', ContactBegan, Hero, Gate, (tick, _, gate) => {
  const { number: nth } = tick.get(gate, Gate);
  if (nth <= tick.get(Race).gate) return;
  const race = Object.assign(tick.write(Race), { gate: nth, done: nth === FINISH });
  if (race.done) tick.write(Best).seconds = Math.min(race.seconds, tick.get(Best).seconds || Infinity);
  tick.emit(Passed, { number: nth, point: tick.get(gate, Transform3) });
});

/** What falls in the sea is lost, but the hero goes back to the last gate. */
export const sink = system('sink', [Piece, Transform3], (tick, at, entity) => {
  const isHero = tick.has(entity, Hero);
  if (at.y > SEA_LEVEL || !(isHero || tick.has(entity, Loose))) return;
  tick.emit(Splashed, { point: at });
  if (!isHero) return tick.despawn(entity);

  if (tick.get(entity, Ragdoll).mode === 'limp') getUp(tick, entity);
  if (tick.has(entity, Down)) tick.remove(entity, Down);
  if (tick.has(entity, RigidCharacter3)) tick.write(entity, RigidCharacter3).velocity = { x: 0, y: 0, z: 0 };
  const gate = tick.all([Gate]).find((one) => tick.get(one, Gate).number === tick.get(Race).gate)!;
  const { x, y, z } = tick.get(gate, Transform3);
  teleport(tick, entity, { x, y: y + 1, z });
  tick.write(entity, Transform3).rotation = Quat.fromEuler(0, Math.PI, 0);
  tick.write(Race).falls++;
});
