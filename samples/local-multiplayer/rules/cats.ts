// A cat walks from the middle of one cell to the next, and at each it searches the grid again.

import {
  findPath,
  gridOfTiles,
  lineOfSight,
  number,
  oneOf,
  optional,
  readTiles,
  script,
  Sprite,
  SpriteAnimator,
  Transform2,
  Vec2,
  vec2,
  type Entity,
  type Grid,
  type Tick,
  type TileGrid,
  type Writing,
} from 'tickwright';
import { content } from '#content';
import { Cheese } from './cheese.ts';
import { Dazed, sendHome } from './mice.ts';
import { Mouse, Round, tell } from './state.ts';

/** In pixels, and pixels a second. */
const SIGHT = 104;
const REACH = 11;
const MOODS = {
  prowling: { speed: 36, frames: { from: 16, to: 19, rate: 7 } },
  chasing: { speed: 74, frames: { from: 20, to: 23, rate: 14 } },
  napping: { speed: 0, frames: { from: 24, to: 25, rate: 2 } },
};
/** In seconds: the moment that a mouse gets to react, and the nap after a catch. */
const CROUCH = 0.35;
const NAP = 3;

export const Cat = script(
  'Cat',
  {
    mood: oneOf(['napping', 'prowling', 'chasing']),
    /** Seconds for which it stays as it is. */
    rest: number(),
    /** The cheese that it means to look at, or where it last saw a mouse. */
    goal: optional(vec2()),
    /** The middle of the cell that it is stepping to. */
    step: optional(vec2()),
  },
  {
    update(tick, self, cat, dt) {
      self.rest -= dt;
      if (tick.get(Round).phase !== 'raiding') nap(self, 1);
      else if (self.rest <= 0) hunt(tick, self, cat, dt);
      Object.assign(tick.write(cat, SpriteAnimator), MOODS[self.mood].frames);
    },
  },
);

type Self = Writing<typeof Cat>;

function nap(self: Self, seconds: number): void {
  Object.assign(self, { mood: 'napping', rest: seconds, goal: null });
}

function hunt(tick: Tick, self: Self, cat: Entity, dt: number): void {
  const at = tick.write(cat, Transform2);
  const shelves = readTiles(tick, content.pantry, 'Shelves');
  // Every tile is a wall to a cat, so it can neither enter nor see through the gaps that mice use.
  const grid = gridOfTiles(shelves, { neighbors: 8 });

  const prey = nearestInSight(tick, at, shelves, grid);
  if (prey) {
    const { x, y } = tick.get(prey, Transform2);
    self.goal = { x, y };
    if (Vec2.distance(at, self.goal) < REACH) return pounce(tick, self, prey);
    if (self.mood !== 'chasing') {
      tell(tick, 'spot', prey);
      return void Object.assign(self, { mood: 'chasing', rest: CROUCH });
    }
  } else if (!self.goal) {
    const { x, y } = tick.get(tick.random.pick(tick.all([Cheese])), Transform2);
    Object.assign(self, { mood: 'prowling', goal: { x, y } });
  }

  if (!self.step) {
    const next = findPath(grid, shelves.cellAt(at), shelves.cellAt(self.goal!), { nearest: true })?.cells[1];
    if (!next) return void (self.goal = null);
    self.step = shelves.centerOf(next);
    if (self.step.x !== at.x) tick.write(cat, Sprite).flipX = self.step.x < at.x;
  }
  Vec2.moveToward(at, self.step, MOODS[self.mood].speed * dt, at);
  if (Vec2.distance(at, self.step) === 0) self.step = null;
}

function nearestInSight(tick: Tick, from: Vec2, shelves: TileGrid, grid: Grid): Entity | undefined {
  let [nearest, least]: [Entity | undefined, number] = [undefined, SIGHT];
  tick.each([Mouse, Transform2], (_, at, mouse) => {
    const [distance, cell] = [Vec2.distance(from, at), shelves.cellAt(at)];
    const hidden = shelves.tileAt(cell.column, cell.row) !== undefined;
    if (distance < least && !hidden && lineOfSight(grid, shelves.cellAt(from), cell))
      [nearest, least] = [mouse, distance];
  });
  return nearest;
}

function pounce(tick: Tick, self: Self, mouse: Entity): void {
  tell(tick, 'catch', mouse);
  sendHome(tick, mouse);
  tick.add(mouse, Dazed({ seconds: 1.5 }));
  nap(self, NAP);
}
