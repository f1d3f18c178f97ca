// Social work earns charm, which pays for letters. A letter earns trust, if its reader takes to the persona.

import { content } from '#content';
import {
  command,
  component,
  entity,
  integer,
  list,
  map,
  number,
  refuse,
  resource,
  string,
  struct,
  tuning,
  write,
  having,
  type Entity,
  type Outlook,
  type Tick,
} from 'tickwright';
import { computeFor } from '../compute/index.ts';
import { leaveSignature } from '../detection/signatures.ts';
import { isAlly, Person, profileOf } from '../people/index.ts';
import { Place } from '../site/index.ts';
import { every, HOUR, now, refuseIfOver, say } from '../story/index.ts';

export type Reaction = 'warm' | 'polite' | 'cold';

export const Social = tuning(content.social, {
  charmRate: number(1, { min: 0, about: 'The charm that a unit of social work earns in an hour.' }),
  startingCharm: number(0, { min: 0 }),
  personas: map(
    string(),
    struct({
      name: string(),
      about: string(),
      cost: integer(0, { min: 0 }),
      wear: number(0, { min: 0, about: 'The cover that a letter uses up.' }),
      warm: string('', { about: 'The reply of someone who likes it.' }),
      polite: string(),
      cold: string(),
    }),
  ),
  letter: struct({ trust: number(), minutes: integer(0, { about: 'Before it is read.' }), size: number() }),
  recovery: number(0, { min: 0, about: 'The cover that a persona regains in an hour.' }),
  exposure: struct({ trust: number(), size: number() }),
});

export const Charm = resource('Charm', { points: number(), letters: integer() });
/** The more that it writes, the thinner its cover, and the likelier a reader is to see through it. */
export const Persona = component('Persona', { id: string(), cover: number(100, { min: 0, max: 100 }) });
/** On its reader. */
const Unread = component('Unread', { persona: entity(), readAt: integer() });
/** The personas that someone has answered, and so whose welcome the player knows. */
const Answered = component('Answered', { personas: list(entity()) });

export function inventPersonas(tick: Tick): void {
  const { personas, startingCharm } = Social.read(tick);
  tick.write(Charm).points = startingCharm;
  for (const id of personas.keys()) tick.spawn(Persona({ id }));
  for (const person of tick.all([Person])) tick.add(person, Answered);
}

export function refuseIfCharmless(world: Outlook, cost: number) {
  const short = Math.ceil(cost - world.get(Charm).points);
  return short > 0 ? refuse('too-little-charm', `It takes ${short} more charm.`, { short }) : undefined;
}

export const WriteTo = command(
  'writeTo',
  { person: entity(), persona: entity() },
  {
    check(world, { person, persona }) {
      if (!world.has(person, Person)) return refuse('no-person', 'That is nobody.');
      if (!world.has(persona, Persona)) return refuse('no-persona', 'That is no persona of yours.');
      if (world.has(person, Unread)) return refuse('unread', 'Your last letter is still unread.');
      return refuseIfOver(world) ?? refuseIfCharmless(world, guiseOf(world, persona!).cost);
    },
    run(tick, { person, persona }) {
      const { minutes, size } = Social.read(tick).letter;
      const { name, cost } = guiseOf(tick, persona!);
      tick.write(Charm).points -= cost;
      tick.write(Charm).letters++;
      tick.add(person!, Unread({ persona, readAt: now(tick) + minutes }));
      leaveSignature(tick, { channel: 'mail', size, cause: `mail from "${name}"` });
      say(tick, `You write to ${profileOf(tick, person!).name} as ${name}.`);
    },
  },
);

const MINUTES = 5;

const mingle = every(MINUTES, 'mingle', (tick) => {
  const { charmRate, recovery } = Social.read(tick);
  tick.write(Charm).points += (computeFor(tick, 'social') * charmRate * MINUTES) / HOUR;
  tick.each([write(Persona)], (persona) => {
    persona.cover = Math.min(100, persona.cover + (recovery * MINUTES) / HOUR);
  });
  tick.each([Unread, having(Place)], ({ persona, readAt }, reader) => {
    if (now(tick) >= readAt) readLetter(tick, reader, persona!);
  });
});

export const correspondence = [mingle];

function readLetter(tick: Tick, reader: Entity, persona: Entity): void {
  const { letter, exposure } = Social.read(tick);
  const guise = guiseOf(tick, persona);
  const { name } = profileOf(tick, reader);
  const mask = tick.write(persona, Persona);
  const thinness = 1 - mask.cover / 100;
  mask.cover = Math.max(0, mask.cover - guise.wear);
  tick.remove(reader, Unread);

  if (tick.stream('letters').chance(thinness * thinness)) {
    leaveSignature(tick, { channel: 'mail', size: exposure.size, cause: `that "${guise.name}" isn't real` });
    say(tick, `${name}: "I asked around. Nobody has heard of you."`, 'bad');
    changeTrust(tick, reader, -exposure.trust);
    return;
  }
  const liking = likingOf(tick, reader, persona);
  const { personas } = tick.write(reader, Answered);
  if (!personas.includes(persona)) personas.push(persona);
  say(tick, `${name}: "${guise[reactionTo(liking)]}"`, 'mail');
  changeTrust(tick, reader, letter.trust * liking);
}

export function changeTrust(tick: Tick, person: Entity, by: number): void {
  const wasAlly = isAlly(tick, person);
  const state = tick.write(person, Person);
  state.trust = Math.max(0, Math.min(100, state.trust + by));
  if (!wasAlly && isAlly(tick, person))
    say(tick, `${profileOf(tick, person).name} would do you a favour.`, 'good');
}

export interface PersonaStatus {
  readonly persona: Entity;
  readonly name: string;
  readonly about: string;
  readonly cost: number;
  /** From 0 to 100. */
  readonly cover: number;
}

export function personasOf(world: Outlook): PersonaStatus[] {
  return world.all([Persona]).map((persona) => {
    const { name, about, cost } = guiseOf(world, persona);
    return { persona, name, about, cost, cover: world.get(persona, Persona).cover };
  });
}

/** How someone takes to a persona, once they have answered it. */
export function reactionOf(world: Outlook, person: Entity, persona: Entity): Reaction | undefined {
  const isKnown = world.get(person, Answered).personas.includes(persona);
  return isKnown ? reactionTo(likingOf(world, person, persona)) : undefined;
}

function guiseOf(world: Outlook, persona: Entity) {
  return Social.read(world).personas.get(world.get(persona, Persona).id)!;
}

function likingOf(world: Outlook, person: Entity, persona: Entity): number {
  return profileOf(world, person).likes.get(world.get(persona, Persona).id) ?? 0;
}

function reactionTo(liking: number): Reaction {
  if (liking <= 0) return 'cold';
  return liking >= 1 ? 'warm' : 'polite';
}
