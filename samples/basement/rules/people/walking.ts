// People come and go by their schedules, through the doors that their badges open.

import {
  component,
  findPath,
  integer,
  list,
  string,
  struct,
  system,
  without,
  write,
  type Cell,
  type Entity,
  type Outlook,
  type Tick,
} from 'tickwright';
import { leaveSignature } from '../detection/signatures.ts';
import { CELL, indexOf, Place, roomById, walkGrid } from '../site/index.ts';
import { Clock, DAY, every, HOUR, now } from '../story/index.ts';
import { Person, profileOf, roomOf, Staff } from './person.ts';

const TICKS_A_STEP = 2;

export const Route = component('Route', { cells: list(struct(CELL)), step: integer() });
/** Someone stays put until then. */
export const Lingering = component('Lingering', { until: integer() });
/** Takes someone to a room and keeps them there, whatever their schedule says. */
export const Detour = component('Detour', { room: string() });

export function hireStaff(tick: Tick): void {
  for (const id of Staff.read(tick).people.keys()) tick.spawn(Person({ id }), Lingering);
}

/** Whether their badge would get them from where they are to a room. */
export function canReach(world: Outlook, person: Entity, room: string): boolean {
  const grid = walkGrid(world, profileOf(world, person).clearance);
  return findPath(grid, world.find(person, Place) ?? wayIn(world), spotsIn(world, room)[0]!) !== undefined;
}

export function sendTo(tick: Tick, person: Entity, room: string): void {
  tick.add(person, Detour({ room }), Lingering);
  if (tick.has(person, Route)) tick.remove(person, Route);
}

const plan = every(2, 'plan', (tick) => {
  const minute = now(tick);
  tick.each([Lingering, without(Route)], (lingering, person) => {
    if (minute >= lingering.until) moveOn(tick, person);
  });
});

const walk = system('walk', (tick) => {
  if (tick.get(Clock).ticks % TICKS_A_STEP !== 0) return;
  tick.each([Route, write(Place)], (route, place, person) => {
    const next = route.cells[route.step];
    // A door may have been locked, or walled up again, since the way was planned.
    if (!next || walkGrid(tick, profileOf(tick, person).clearance).cells![indexOf(tick, next)] !== 0) {
      tick.remove(person, Route);
      return;
    }
    place.column = next.column;
    place.row = next.row;
    tick.write(person, Route).step++;
  });
});

export const comingsAndGoings = [plan, walk];

function moveOn(tick: Tick, person: Entity): void {
  const { entrance, lingerMinutes, lockedOut } = Staff.read(tick);
  const random = tick.stream('people');
  const rooms = roomsFor(tick, person);
  const isLeaving = rooms.length === 0;
  const isIn = tick.has(person, Place);
  // Those at home look at the clock more often, so that they aren't late.
  const wait = isLeaving ? random.integer(5, 15) : random.integer(lingerMinutes >> 1, lingerMinutes);
  tick.write(person, Lingering).until = now(tick) + wait;

  if (isLeaving && !isIn) return;
  if (isLeaving && roomOf(tick, person) === entrance) {
    tick.remove(person, Place);
    return;
  }
  if (!isIn) tick.add(person, Place(wayIn(tick)));

  const from = tick.get(person, Place);
  const to = isLeaving ? wayIn(tick) : random.pick(spotsIn(tick, random.pick(rooms)));
  const path = findPath(walkGrid(tick, profileOf(tick, person).clearance), from, to);
  if (path) tick.add(person, Route({ cells: path.cells, step: 1 }));
  else leaveSignature(tick, { channel: 'physical', size: lockedOut, cause: 'a door that stops the staff' });
}

function roomsFor(world: Outlook, person: Entity): readonly string[] {
  const detour = world.find(person, Detour);
  if (detour) return [detour.room];
  const { schedule } = profileOf(world, person);
  const hour = (now(world) % DAY) / HOUR;
  const begun = schedule.filter(({ from }) => from <= hour);
  return (begun.at(-1) ?? schedule.at(-1))?.rooms ?? [];
}

function spotsIn(world: Outlook, room: string): readonly Cell[] {
  const { spots, centre } = roomById(world, room);
  return spots.length > 0 ? spots : [centre];
}

function wayIn(world: Outlook): Cell {
  return spotsIn(world, Staff.read(world).entrance).at(-1)!;
}
