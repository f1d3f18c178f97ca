import { content } from '#content';
import {
  component,
  integer,
  list,
  map,
  number,
  string,
  struct,
  tuning,
  type Entity,
  type Frozen,
  type Outlook,
  type ValueOf,
} from 'tickwright';
import { canSee } from '../sensors/index.ts';
import { Place, roomAt, TOP_CLEARANCE } from '../site/index.ts';

const Stint = struct({
  from: number(0, { min: 0, max: 24, about: 'The hour at which it begins. It lasts until the next.' }),
  /** Several make a round, in no fixed order. None means home. */
  rooms: list(string()),
});

const Profile = struct({
  name: string(),
  role: string(),
  about: string(),
  clearance: integer(1, { min: 0, max: TOP_CLEARANCE }),
  /** In order of the hour. The last runs on past midnight. */
  schedule: list(Stint),
  /** By persona: what multiplies the trust that its letters earn. */
  likes: map(string(), number()),
});
export type Profile = Frozen<ValueOf<typeof Profile>>;

export const Staff = tuning(content.people, {
  people: map(string(), Profile),
  entrance: string('lobby'),
  lingerMinutes: integer(40, { min: 1, about: 'How long someone stays at one spot.' }),
  lockedOut: number(0, { min: 0, about: 'The signature of a door that stops someone.' }),
  allyTrust: number(60, { min: 0, max: 100 }),
});

/** It has a `Place` while it is in the building. */
export const Person = component('Person', { id: string(), trust: number(0, { min: 0, max: 100 }) });

export function profileOf(world: Outlook, person: Entity): Profile {
  return Staff.read(world).people.get(world.get(person, Person).id)!;
}

export function isAlly(world: Outlook, entity: Entity): boolean {
  const person = world.find(entity, Person);
  return person !== undefined && person.trust >= Staff.read(world).allyTrust;
}

/** The id of the room that someone is in. */
export function roomOf(world: Outlook, person: Entity): string | undefined {
  const place = world.find(person, Place);
  return place && roomAt(world, place)?.id;
}

export interface PersonStatus {
  readonly person: Entity;
  readonly id: string;
  readonly name: string;
  readonly role: string;
  readonly about: string;
  readonly clearance: number;
  /** From 0 to 100. */
  readonly trust: number;
  readonly ally: boolean;
  /** Anyone can tell this much from the office calendar. */
  readonly atWork: boolean;
  /** Only while one of the player's sensors shows them. */
  readonly seen?: { readonly column: number; readonly row: number; readonly room: string };
}

export function peopleOf(world: Outlook): PersonStatus[] {
  return world.all([Person]).map((person) => {
    const { id, trust } = world.get(person, Person);
    const { name, role, about, clearance } = profileOf(world, person);
    const place = world.find(person, Place);
    const seen =
      place && canSee(world, place)
        ? { column: place.column, row: place.row, room: roomAt(world, place)?.name ?? 'A doorway' }
        : undefined;
    return {
      person,
      id,
      name,
      role,
      about,
      clearance,
      trust,
      ally: isAlly(world, person),
      atWork: place !== undefined,
      seen,
    };
  });
}
