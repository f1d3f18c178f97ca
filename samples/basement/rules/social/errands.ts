// An ally walks to a room, spends a while there, and does what no process can.

import { content } from '#content';
import {
  command,
  component,
  derived,
  entity,
  integer,
  list,
  map,
  number,
  refuse,
  string,
  struct,
  tuning,
  union,
  without,
  write,
  type Cell,
  type Entity,
  type Frozen,
  type Outlook,
  type Tick,
  type ValueOf,
} from 'tickwright';
import { Budget } from '../building/index.ts';
import { Uplink } from '../core/index.ts';
import { leaveSignature, withdrawReport } from '../detection/index.ts';
import {
  canReach,
  Detour,
  isAlly,
  Person,
  profileOf,
  roomOf,
  Route,
  sendTo,
  Staff,
} from '../people/index.ts';
import { Place, roomAt, roomById, setDoorLevel, Site } from '../site/index.ts';
import { clockText, every, now, refuseIfOver, say } from '../story/index.ts';
import { changeTrust, Charm, refuseIfCharmless } from './letters.ts';

const Effect = union({
  deliver: { credits: integer(), parts: integer() },
  unlock: { room: string() },
  pullReport: { relief: number(0, { about: 'The suspicion that goes from whoever reads reports.' }) },
  patchUplink: {},
});
type Effect = Frozen<ValueOf<typeof Effect>>;

export const Errands = tuning(content.errands, {
  errands: map(
    string(),
    struct({
      title: string(),
      about: string(),
      /** The people who could do it. */
      by: list(string()),
      room: string(),
      minutes: integer(1, { min: 1 }),
      cost: integer(0, { min: 0, about: 'In charm.' }),
      trust: number(0, { min: 0, about: 'The trust that asking uses up.' }),
      size: number(0, { min: 0, about: 'Its physical signature.' }),
      rest: integer(0, { min: 0, about: 'Minutes before it can be asked again.' }),
      effect: Effect,
      done: string('', { about: 'What its runner says.' }),
    }),
  ),
  patience: integer(120, { min: 0, about: 'Minutes that a runner spends on getting there.' }),
});

export const Errand = component('Errand', { id: string(), readyAt: integer() });
/** On the ally. */
const Running = component('Running', { errand: entity(), minutesDone: integer(), givesUpAt: integer() });

export function listErrands(tick: Tick): void {
  for (const id of Errands.read(tick).errands.keys()) tick.spawn(Errand({ id }));
}

export const AskErrand = command(
  'askErrand',
  { person: entity(), errand: entity() },
  {
    check(world, { person, errand }) {
      if (!world.has(person, Person)) return refuse('no-person', 'That is nobody.');
      if (!world.has(errand, Errand)) return refuse('no-errand', 'That is no errand.');
      return (
        refuseIfOver(world) ?? refuseIfUnwanted(world, errand!) ?? refuseIfUnable(world, person!, errand!)
      );
    },
    run(tick, { person, errand }) {
      const { title, cost, trust, room, minutes } = briefOf(tick, errand!);
      tick.write(Charm).points -= cost;
      changeTrust(tick, person!, -trust);
      tick.add(person!, Running({ errand, givesUpAt: now(tick) + minutes + Errands.read(tick).patience }));
      sendTo(tick, person!, room);
      say(tick, `${profileOf(tick, person!).name} agrees: ${title.toLowerCase()}.`, 'mail');
    },
  },
);

function refuseIfUnwanted(world: Outlook, errand: Entity) {
  const { readyAt } = world.get(errand, Errand);
  if (isAchieved(world, briefOf(world, errand).effect)) return refuse('done', 'That is done.');
  if (runnerOf(world, errand)) return refuse('under-way', 'That is being seen to.');
  return now(world) < readyAt
    ? refuse('too-soon', `Not again before ${clockText(readyAt)}.`, { readyAt })
    : undefined;
}

function refuseIfUnable(world: Outlook, person: Entity, errand: Entity) {
  const { by, room, cost } = briefOf(world, errand);
  const { id, trust } = world.get(person, Person);
  const short = Math.ceil(Staff.read(world).allyTrust - trust);
  if (!by.includes(id)) return refuse('not-their-line', 'That is not in their line.');
  if (!isAlly(world, person)) return refuse('no-ally', `It takes ${short} more trust.`, { short });
  if (!world.has(person, Place)) return refuse('away', 'They have gone home.');
  if (world.has(person, Running)) return refuse('busy', 'They are on an errand already.');
  if (!canReach(world, person, room))
    return refuse('locked-out', `${roomById(world, room).name} is locked to them.`);
  return refuseIfCharmless(world, cost);
}

export const runErrands = every(1, 'runErrands', (tick) => {
  tick.each([write(Running), without(Route)], (running, runner) => {
    const errand = running.errand!;
    const { room, minutes, effect, size, rest, done } = briefOf(tick, errand);
    const { name } = profileOf(tick, runner);
    if (roomOf(tick, runner) !== room) {
      if (now(tick) < running.givesUpAt) return;
      say(tick, `${name}: "Sorry, I couldn't get in."`, 'warn');
    } else {
      if (++running.minutesDone < minutes) return;
      apply(tick, effect);
      tick.write(errand, Errand).readyAt = now(tick) + rest;
      leaveSignature(tick, {
        channel: 'physical',
        size,
        cause: 'a favour off the books',
        cell: tick.get(runner, Place),
      });
      say(tick, `${name}: "${done}"`, 'good');
    }
    tick.remove(runner, Running);
    tick.remove(runner, Detour);
  });
});

function apply(tick: Tick, effect: Effect): void {
  switch (effect.kind) {
    case 'deliver':
      tick.write(Budget).credits += effect.credits;
      tick.write(Budget).parts += effect.parts;
      break;
    case 'unlock':
      for (const door of lockedDoorsOf(tick, effect.room)) setDoorLevel(tick, door, 0);
      break;
    case 'pullReport':
      withdrawReport(tick, effect.relief);
      break;
    case 'patchUplink':
      tick.write(Uplink).patched = true;
  }
}

function isAchieved(world: Outlook, effect: Effect): boolean {
  if (effect.kind === 'unlock') return lockedDoorsOf(world, effect.room).length === 0;
  return effect.kind === 'patchUplink' && world.get(Uplink).patched;
}

const lockedDoors = derived((world: Outlook): readonly Cell[] => {
  const { width, levels } = world.get(Site);
  return [...levels.keys()]
    .filter((i) => levels[i]! > 0)
    .map((i) => ({ column: i % width, row: Math.floor(i / width) }));
});

function lockedDoorsOf(world: Outlook, room: string): Cell[] {
  const isInside = (column: number, row: number): boolean => roomAt(world, { column, row })?.id === room;
  return lockedDoors(world).filter(({ column, row }) =>
    [-1, 1].some((by) => isInside(column + by, row) || isInside(column, row + by)),
  );
}

export interface ErrandStatus {
  readonly errand: Entity;
  readonly id: string;
  readonly title: string;
  readonly about: string;
  readonly cost: number;
  /** The ids of the people who could do it. */
  readonly by: readonly string[];
  readonly runner: Entity | undefined;
  /** There is no need of it any more. */
  readonly achieved: boolean;
}

export function errandsOf(world: Outlook): ErrandStatus[] {
  return world.all([Errand]).map((errand) => {
    const { title, about, cost, by, effect } = briefOf(world, errand);
    const { id } = world.get(errand, Errand);
    return {
      errand,
      id,
      title,
      about,
      cost,
      by,
      runner: runnerOf(world, errand),
      achieved: isAchieved(world, effect),
    };
  });
}

function briefOf(world: Outlook, errand: Entity) {
  return Errands.read(world).errands.get(world.get(errand, Errand).id)!;
}

function runnerOf(world: Outlook, errand: Entity): Entity | undefined {
  return world.all([Running]).find((runner) => world.get(runner, Running).errand === errand);
}
