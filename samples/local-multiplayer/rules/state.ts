// What the rules share, and what they tell the view.

import {
  component,
  event,
  integer,
  number,
  oneOf,
  resource,
  Transform2,
  type Entity,
  type Tick,
  type ValueOf,
  type WorldReader,
} from 'tickwright';

export const SEATS = 4;
export const MOST_CARRIED = 4;

export const Round = resource('Round', {
  phase: oneOf(['waiting', 'counting', 'raiding', 'over']),
  /** Whole seconds that are left of the count or the raid. */
  seconds: integer(),
});

export const Mouse = component('Mouse', { player: integer(), carried: integer(), stored: integer() });
export const Nest = component('Nest', { player: integer(0, { min: 0, max: SEATS - 1 }) });

/** Something that a player's mouse did or suffered, for the view to answer. */
export const Happened = event('Happened', {
  what: oneOf(['join', 'dash', 'take', 'store', 'bump', 'spot', 'catch']),
  player: integer(),
  x: number(),
  y: number(),
});

export type Happening = ValueOf<typeof Happened.schema>['what'];

export function tell(tick: Tick, what: Happening, mouse: Entity): void {
  const { x, y } = tick.get(mouse, Transform2);
  tick.emit(Happened, { what, player: tick.get(mouse, Mouse).player, x, y });
}

export const mouseOf = (world: WorldReader, player: number): Entity | undefined =>
  world.all([Mouse]).find((mouse) => world.get(mouse, Mouse).player === player);

export const playersOf = (world: WorldReader): number[] =>
  world
    .all([Mouse])
    .map((mouse) => world.get(mouse, Mouse).player)
    .sort();

/** The players who have stored the most. */
export function leadersOf(world: WorldReader): number[] {
  const mice = world.all([Mouse]).map((mouse) => world.get(mouse, Mouse));
  const most = Math.max(...mice.map(({ stored }) => stored));
  return mice.filter(({ stored }) => stored === most).map(({ player }) => player);
}
