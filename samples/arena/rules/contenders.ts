// A contender is a line on the scoreboard: a player's or a bot's. It gets a new fighter for each life.
import {
  command,
  component,
  integer,
  optional,
  Owner,
  Quat,
  string,
  system,
  tag,
  timer,
  Transform3,
  Vec3,
  type Entity,
  type Tick,
  type WorldReader,
} from 'tickwright';
import { content } from '#content';
import { Bot, Pondering } from './bots.ts';
import { Fighter, Intent } from './fighters.ts';
import { Round } from './match.ts';

export const SEATS = 16;
const NAMES = 'Ember Tide Moss Iris Flax Coral Frost Lime Plum Rust Jade Rose Cobalt Sand Ash Pearl'.split(
  ' ',
);

export const Contender = component('Contender', {
  /** Null for a bot. */
  player: optional(integer()),
  name: string(),
  coat: integer(0, { min: 0, max: SEATS - 1 }),
  kills: integer(),
  deaths: integer(),
});
export const SpawnPoint = tag('SpawnPoint');
export const Respawning = timer('Respawning', { seconds: 2.5, run: spawnFighter });

export const contenderOf = (world: WorldReader, player: number | null): Entity | undefined =>
  world.all([Contender]).find((one) => world.get(one, Contender).player === player);

export const fighterOf = (world: WorldReader, contender: Entity): Entity | undefined =>
  world.all([Fighter]).find((one) => world.get(one, Fighter).contender === contender);

/** Seats a player, or with null a bot. */
export function enter(tick: Tick, player: number | null): void {
  const taken = tick.all([Contender]).map((one) => tick.get(one, Contender).coat);
  const coat = Math.max(
    0,
    NAMES.findIndex((_, nth) => !taken.includes(nth)),
  );
  spawnFighter(tick, tick.spawn(Contender({ player, coat, name: NAMES[coat]! })));
}

export function withdraw(tick: Tick, player: number | null): void {
  const contender = contenderOf(tick, player)!;
  const fighter = fighterOf(tick, contender);
  if (fighter) tick.despawn(fighter);
  tick.despawn(contender);
}

/** It starts as far from the others as it can, and faces the middle. */
function spawnFighter(tick: Tick, contender: Entity): void {
  const placeOf = (entity: Entity) => tick.get(entity, Transform3);
  const others = tick.all([Fighter]).map(placeOf);
  const room = (point: Vec3) => Math.min(15, ...others.map((other) => Vec3.distance(point, other)));
  const points = tick.random.shuffle(tick.all([SpawnPoint]).map(placeOf));
  const { x, y, z } = points.reduce((best, point) => (room(point) > room(best) ? point : best));
  const yaw = Math.atan2(x, z);
  const { player } = tick.get(contender, Contender);
  const mind = player === null ? [Bot, Pondering, Intent({ yaw })] : [Owner({ player })];
  const at = Transform3({ x, y, z, rotation: Quat.fromEuler(0, yaw, 0) });
  tick.spawn(content.prefabs.fighter, at, Fighter({ contender }), ...mind);
}

/** Bots make up the numbers, and give way as players come. */
export const fillSeats = system('fillSeats', (tick) => {
  const spare = Math.max(tick.get(Round).crowd, tick.players.length) - tick.count([Contender]);
  if (spare > 0) enter(tick, null);
  if (spare < 0) withdraw(tick, null);
});

export const Rename = command('rename', { name: string('', { maxLength: 12 }) }, (tick, { name }, player) => {
  if (!name.trim()) return 'blank';
  tick.write(contenderOf(tick, player)!, Contender).name = name.trim();
  return undefined;
});
