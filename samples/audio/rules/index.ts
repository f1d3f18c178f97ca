import {
  actions,
  axis2,
  button,
  clamp,
  component,
  cos,
  event,
  integer,
  number,
  resource,
  rules,
  Shape,
  sin,
  SoundListener,
  SoundSource,
  system,
  tag,
  Transform2,
  vec2,
  Vec2,
  write,
  type Tick,
} from 'tickwright';
import { content } from '#content';

export const BELLS = 5;
export const HAILSTONES = 100;
export const FOUNTAIN = { x: -200, y: 10 };
export const CAVE = { x: 215, y: -55, radius: 62 };
const REACH = { x: 300, y: 115 };
const SPEED = 110;
const STRIDE = 34;

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: true }),
  hail: button({ keys: ['KeyH'], pad: 'west' }),
});

export const Walker = component('Walker', { walked: number() });
export const Bell = tag('Bell');
export const Bee = tag('Bee');
export const Garden = resource('Garden', { rung: integer() });

// The rules say what happened, and the view decides how it sounds.
export const Stepped = event('Stepped', {});
export const Rang = event('Rang', { at: vec2(), count: integer() });
export const Hailed = event('Hailed', { at: vec2() });

const anywhere = ({ random }: Tick) => ({
  x: random.range(-REACH.x, REACH.x),
  y: random.range(-REACH.y, REACH.y),
});

function plantBells(tick: Tick) {
  const look = Shape({ kind: 'polygon', points: BELL, fill: '#ffd45e', layer: 1 });
  for (let i = 0; i < BELLS; i++) tick.spawn(Bell, Transform2(anywhere(tick)), look);
}

const BELL = [
  [-8, -6],
  [8, -6],
  [5, -2],
  [4, 5],
  [0, 8],
  [-4, 5],
  [-5, -2],
].map(([x, y]) => ({ x: x!, y: y! }));

function start(tick: Tick) {
  const disc = (size: number, fill: `#${string}`, layer: number) =>
    Shape({ kind: 'ellipse', width: size, height: size, fill, layer });
  tick.spawn(Walker, Transform2, disc(16, '#fff4e0', 2), SoundListener);
  tick.spawn(
    Transform2(FOUNTAIN),
    disc(44, '#58b7e8', 0),
    SoundSource({ sound: content.sfx.fountain, loop: true, near: 40, range: 260 }),
  );
  tick.spawn(
    Bee,
    Transform2,
    disc(8, '#ff9d2e', 3),
    SoundSource({ sound: content.sfx.bee, loop: true, near: 20, range: 150 }),
  );
  plantBells(tick);
}

const walk = system('walk', [write(Walker), write(Transform2)], (tick, walker, at) => {
  const { move } = tick.input(Controls);
  at.x = clamp(at.x + move.x * SPEED * tick.dt, -REACH.x, REACH.x);
  at.y = clamp(at.y + move.y * SPEED * tick.dt, -REACH.y, REACH.y);
  walker.walked += Vec2.length(move) * SPEED * tick.dt;
  if (walker.walked < STRIDE) return;
  walker.walked -= STRIDE;
  tick.emit(Stepped, {});
});

const fly = system('fly', [Bee, write(Transform2)], (tick, at) => {
  at.x = 60 + 130 * cos(tick.time * 0.6);
  at.y = 30 + 60 * sin(tick.time * 1.2);
});

const ring = system('ring', [Bell, Transform2], (tick, at, bell) => {
  if (Vec2.distance(at, tick.get(tick.one([Walker]), Transform2)) > 16) return;
  const garden = tick.write(Garden);
  tick.emit(Rang, { at: { x: at.x, y: at.y }, count: ++garden.rung });
  tick.despawn(bell);
  if (garden.rung < BELLS) return;
  garden.rung = 0;
  plantBells(tick);
});

const hail = system('hail', (tick) => {
  if (!tick.input(Controls).hail.down || tick.number % 6 !== 0) return;
  for (let i = 0; i < HAILSTONES; i++) tick.emit(Hailed, { at: anywhere(tick) });
});

export default rules({ actions: Controls, start, systems: [walk, fly, ring, hail] });
