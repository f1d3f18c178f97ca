import {
  actions,
  axis2,
  button,
  childOf,
  command,
  component,
  entity,
  event,
  group,
  integer,
  list,
  number,
  on,
  resource,
  rules,
  sin,
  stage,
  string,
  system,
  tag,
  teleport,
  Transform2,
  write,
} from '../../src/index.ts';

// A game that uses every part of the simulation's state: streams, events, groups, commands, lists and children.
export const Controls = actions({ move: axis2({ keys: 'wasd' }), fire: button({ keys: ['Space'] }) });
export const Ship = component('Ship', { player: integer(), log: list(string()) });
export const Bullet = component('Bullet', { life: integer(), drift: number() });
export const Trail = tag('Trail');
export const Score = resource('Score', { points: integer(), spent: list(integer()) });
export const Spent = event('Spent', { life: integer() });

export const SetPaused = command(
  'setPaused',
  { paused: integer(0, { min: 0, max: 1 }) },
  (tick, { paused }) => {
    if (tick.isPaused('play') === (paused === 1)) return 'no-change';
    if (paused) tick.pause('play');
    else tick.resume('play');
  },
);
export const Scuttle = command('scuttle', { target: entity() }, (tick, { target }) => tick.despawn(target));

export const racing = rules({
  actions: Controls,
  setup: { bonus: integer(0, { min: 0 }) },
  start(tick, { bonus }) {
    tick.write(Score).points = bonus;
  },
  join(tick, player) {
    tick.spawn(Ship({ player }), Transform2({ x: tick.random.range(-5, 5) }));
  },
  leave(tick, player) {
    tick.each([Ship], (ship, e) => ship.player === player && tick.despawn(e));
  },
  commands: [SetPaused, Scuttle],
  systems: group('play', [
    system('steer', [write(Ship), write(Transform2)], (tick, ship, at, e) => {
      const { move, fire } = tick.input(Controls, ship.player);
      at.x += move.x * tick.dt;
      at.y += move.y * tick.dt;
      if (at.x > 5) teleport(tick, e, { x: -5 });
      if (!fire.pressed) return;
      ship.log = [...ship.log.slice(-3), `fired at ${tick.number}`];
      const bullet = tick.spawn(
        Bullet({ life: tick.stream('life').integer(2, 30), drift: tick.random.next() }),
        Transform2(at),
      );
      tick.spawn(Trail, childOf(bullet));
    }),
    system('fly', [write(Bullet), write(Transform2)], (tick, bullet, at, e) => {
      at.x += sin(tick.time * bullet.drift);
      if (--bullet.life > 0) return;
      tick.emit(Spent, { life: tick.number });
      tick.despawn(e);
    }),
    stage('early', [
      on('score', Spent, (tick, { life }) => {
        tick.write(Score).points++;
        tick.write(Score).spent.push(life);
      }),
    ]),
  ]),
});

export const racingProject = {
  id: 'racing',
  name: 'Racing',
  tickRate: 60,
  fingerprint: 'one',
  rules: racing,
  manifest: { assets: {} },
  files: {},
};

export default racingProject;
