import type { Cell, Outlook } from 'tickwright';
import { peopleOf, Staff, type PersonStatus } from '../rules/people/index.ts';
import { AskErrand, Charm, errandsOf, personasOf, reactionOf, WriteTo } from '../rules/social/index.ts';
import { action, type Action, type Panel, type Row, type Tone } from './shape.ts';

/** Someone whom a sensor shows. */
export interface Figure {
  readonly key: string;
  readonly name: string;
  readonly cell: Cell;
  readonly tone: Tone;
}

export function figuresOf(world: Outlook): Figure[] {
  return peopleOf(world).flatMap(({ id, name, seen, ally }) =>
    seen ? [{ key: id, name, cell: seen, tone: ally ? 'good' : 'mail' }] : [],
  );
}

function approaches(world: Outlook, { person, id }: PersonStatus): Action[] {
  const letters = personasOf(world).map(({ persona, name, about, cost }) => {
    const reaction = reactionOf(world, person, persona);
    const label = `Write as ${name}${reaction ? ` (${reaction})` : ''}`;
    return { ...action(world, label, WriteTo, { person, persona }, `${cost} charm`), detail: about };
  });
  const errands = errandsOf(world)
    .filter(({ by, achieved }) => by.includes(id) && !achieved)
    .map(({ errand, title, about, cost }) => ({
      ...action(world, title, AskErrand, { person, errand }, `${cost} charm`),
      detail: about,
    }));
  return [...letters, ...errands];
}

export function personRow(world: Outlook, status: PersonStatus): Row {
  const { id, name, role, about, clearance, trust, ally, atWork, seen } = status;
  const errand = errandsOf(world).find(({ runner }) => runner === status.person);
  const doing = errand ? 'on errand' : atWork ? 'at work' : 'at home';
  return {
    key: `person ${id}`,
    label: name,
    value: `${doing} · ${Math.floor(trust)}`,
    tone: ally ? 'good' : atWork ? 'plain' : 'muted',
    bar: { fraction: trust / 100 },
    detail: `${role}, clearance ${clearance}. ${about}`,
    cell: seen,
    actions: approaches(world, status),
  };
}

function personaRows(world: Outlook): Row[] {
  return personasOf(world).map(({ persona, name, about, cover }) => ({
    key: `persona ${persona}`,
    label: name,
    value: `cover ${Math.floor(cover)}`,
    bar: { fraction: cover / 100 },
    detail: `${about} Each letter thins its cover.`,
  }));
}

export const peoplePanel: Panel = {
  id: 'people',
  title: 'People',
  sections: (world) => [
    {
      title: `Trust · ${Staff.read(world).allyTrust} makes an ally`,
      rows: peopleOf(world).map((status) => personRow(world, status)),
    },
    { title: `Personas · ${Math.floor(world.get(Charm).points)} charm`, rows: personaRows(world) },
  ],
};
