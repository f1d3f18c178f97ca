import {
  actions,
  axis2,
  button,
  clamp,
  component,
  group,
  integer,
  oneOf,
  resource,
  rules,
  Sprite,
  system,
  tag,
  teleport,
  Transform2,
  vec2,
  Vec2,
  write,
  type Tick,
} from 'tickwright';
import { content } from '#content';

export const GOAL = 8;
/** How far from the middle things may go, in pixels. */
const REACH = { x: 152, y: 72 };
const MOTH_SPEED = 90;

export const Controls = actions({
  move: axis2({ keys: ['wasd', 'arrows'], pad: 'leftStick', touch: true }),
  again: button({ keys: ['Space'], pad: 'south', touch: true }),
});

export const Moth = tag('Moth');
export const Spark = tag('Spark');
export const Bat = component('Bat', { velocity: vec2({}, { unit: 'px/s' }) });
export const Round = resource('Round', { sparks: integer(), state: oneOf(['playing', 'won', 'lost']) });

function begin(tick: Tick) {
  for (const kind of [Moth, Spark, Bat]) tick.despawnAll([kind]);
  tick.reset(Round);
  tick.spawn(Moth, Transform2, Sprite({ image: content.moth, layer: 1 }));
  tick.spawn(Spark, Transform2({ x: 60 }), Sprite({ image: content.spark }));
  tick.resume('play');
}

function end(tick: Tick, state: 'won' | 'lost') {
  tick.write(Round).state = state;
  tick.pause('play');
}

const steer = system('steer', [Moth, write(Transform2)], (tick, at) => {
  const { move } = tick.input(Controls);
  at.x = clamp(at.x + move.x * MOTH_SPEED * tick.dt, -REACH.x, REACH.x);
  at.y = clamp(at.y + move.y * MOTH_SPEED * tick.dt, -REACH.y, REACH.y);
});

const gather = system('gather', [Spark, Transform2], (tick, at, spark) => {
  if (Vec2.distance(at, tick.get(tick.one([Moth]), Transform2)) > 10) return;
  if (++tick.write(Round).sparks === GOAL) return end(tick, 'won');
  // Each spark wakes a bat, on the far side from the moth.
  const velocity = Vec2.scale(tick.random.direction2(), 50);
  tick.spawn(
    Bat({ velocity }),
    Transform2({ x: at.x > 0 ? -REACH.x : REACH.x }),
    Sprite({ image: content.bat }),
  );
  teleport(tick, spark, { x: tick.random.range(-REACH.x, REACH.x), y: tick.random.range(-REACH.y, REACH.y) });
});

const hunt = system('hunt', [write(Bat), write(Transform2)], (tick, { velocity }, at) => {
  at.x += velocity.x * tick.dt;
  at.y += velocity.y * tick.dt;
  if (Math.abs(at.x) > REACH.x && at.x * velocity.x > 0) velocity.x *= -1;
  if (Math.abs(at.y) > REACH.y && at.y * velocity.y > 0) velocity.y *= -1;
  if (Vec2.distance(at, tick.get(tick.one([Moth]), Transform2)) < 9) end(tick, 'lost');
});

const flap = system('flap', [write(Sprite)], (tick, sprite) => {
  sprite.frame = Math.floor(tick.time * 8) % 2;
});

const restart = system('restart', (tick) => {
  if (tick.isPaused('play') && tick.input(Controls).again.pressed) begin(tick);
});

export default rules({
  actions: Controls,
  start: begin,
  systems: [group('play', [steer, gather, hunt, flap]), restart],
});
