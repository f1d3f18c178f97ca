import {
  actions,
  axis,
  Body2,
  button,
  Character2,
  collide,
  Collider2,
  component,
  entity,
  event,
  integer,
  number,
  online,
  Owner,
  predict,
  rules,
  system,
  Transform2,
  Transform3,
  write,
} from '../../../src/index.ts';
import { simulateOnline } from '../../../src/tools/testing/index.ts';

export const Controls = actions({ move: axis({}), fire: button({}) });
export const Hero = component('Hero', { ammo: integer(100), shot: entity() });
export const Bullet = component('Bullet', { life: number(1.5) });
export const Fired = event('Fired', { bullet: entity() });
export const SPEED = 6;

export const walk = system('walk', [write(Transform2), Hero], (tick, at) => {
  at.x += tick.input(Controls).move * SPEED * tick.dt;
});

export const fire = system('fire', [Transform2, write(Hero)], (tick, at, hero) => {
  if (!tick.input(Controls).fire.pressed || hero.ammo === 0) return;
  hero.ammo--;
  hero.shot = tick.spawn(Bullet, Transform2({ x: at.x, rotation: tick.random.range(-1, 1) }));
  tick.emit(Fired, { bullet: hero.shot });
});

export const fly = system('fly', [write(Transform2), write(Bullet)], (tick, at, bullet, self) => {
  at.y += 10 * tick.dt;
  if ((bullet.life -= tick.dt) <= 0) tick.despawn(self);
});

/** Heroes who walk and shoot, with no collision system. */
export function shooter({ predicted = [], systems = [], replicate = [Fired], start, parts = [] } = {}) {
  return rules({
    actions: Controls,
    start,
    join: (tick, player) => void tick.spawn(Owner({ player }), Hero, Transform2, ...parts),
    systems: [predict([walk, fire, fly, ...predicted]), systems],
    online: online({ replicate: [Transform2, Hero, Bullet, ...replicate] }),
  });
}

/** A match whose first client's clock has settled, with the client, and its hero there and on the server. */
export async function matchOf(game, options = {}) {
  const match = await simulateOnline(game, { clients: 1, latency: 150, ...options });
  match.step(45);
  const [client] = match.clients;
  const heroOn = ({ world }) => world.all([Hero]).find((hero) => world.get(hero, Owner).player === 0);
  return { match, client, server: match.server, hero: heroOn(client), original: heroOn(match.server) };
}

export const ownCollision = {
  name: 'collide',
  step: collide,
  Transform: Transform2,
  Character: Character2,
  Body: Body2,
  box: (width, height) => Collider2({ width, height }),
  figure: Collider2({ width: 0.8, height: 1 }),
};

export function rapier2({ physics2, RigidBody2, RigidCharacter2 }) {
  const figure = Collider2({ shape: 'capsule', radius: 0.4, height: 1 });
  return {
    ...ownCollision,
    name: 'physics2',
    step: physics2,
    Character: RigidCharacter2,
    Body: RigidBody2,
    figure,
  };
}

export function rapier3({ physics3, Collider3, RigidBody3, RigidCharacter3 }) {
  return {
    name: 'physics3',
    step: physics3,
    Transform: Transform3,
    Character: RigidCharacter3,
    Body: RigidBody3,
    box: (width, height) => Collider3({ width, height, depth: width }),
    figure: Collider3({ shape: 'capsule', radius: 0.4, height: 1 }),
  };
}

/** A character on a floor, in one of the collision systems above. `furnish` adds to the level, and `unpredicted` run first. */
export function yard({ step, Transform, Character, box, figure }, furnish, unpredicted = []) {
  const run = system('run', [write(Character)], (tick, character) => {
    const { move, fire: jump } = tick.input(Controls);
    character.velocity.x = move * 3;
    if (jump.pressed && character.grounded) character.velocity.y = 4;
  });
  return rules({
    actions: Controls,
    start(tick) {
      tick.spawn(Transform({ y: -0.5 }), box(80, 1));
      furnish(tick);
    },
    join(tick, player) {
      tick.spawn(Owner({ player }), Hero, Transform({ y: 0.52 }), figure, Character({ stepHeight: 0.3 }));
    },
    systems: [unpredicted, predict([run, step])],
    online: online({ replicate: [Hero] }),
  });
}

/** What `read` gives after each of some steps. */
export function trace(match, steps, read) {
  return Array.from({ length: steps }, (_, step) => (match.step(), read(step)));
}

/** How fast what `read` gives changes in each of the client's ticks, of which a step may run none or two. */
export function speedsOf(match, steps, read) {
  const values = new Map(trace(match, steps, () => [match.clients[0].tick, read()]));
  const ticks = changesOf([...values.keys()]);
  return changesOf([...values.values()]).map((change, i) => change / ticks[i]);
}

export function changesOf(values) {
  return values.slice(1).map((value, i) => value - values[i]);
}
