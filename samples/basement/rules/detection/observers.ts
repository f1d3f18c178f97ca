// Who is watching. A person, a program and the audit office differ only in their content.

import { content } from '#content';
import {
  boolean,
  component,
  integer,
  map,
  number,
  oneOf,
  record,
  string,
  struct,
  tuning,
  type Entity,
  type Frozen,
  type Outlook,
  type Tick,
  type ValueOf,
} from 'tickwright';
import { Person, profileOf } from '../people/index.ts';
import { Place } from '../site/index.ts';
import { daysPlayed } from '../story/index.ts';
import { CHANNELS, Signature, type Channel } from './signatures.ts';

const Watch = struct({
  acuity: number(0, { min: 0, about: 'The chance in each look, for each point of a signature.' }),
  alarm: number(1, { min: 0, about: 'Suspicion for each point that is noticed.' }),
  nearby: boolean(false, { about: 'Only in the same room.' }),
});

const Habits = struct({
  /** For one that is not among the people. */
  name: string(),
  watches: map(oneOf(CHANNELS), Watch),
  everyMinutes: integer(60, { min: 10 }),
  sheds: number(1, { about: 'Suspicion lost in an hour.' }),
  hardens: number(0, { min: 0, about: 'By how much less it sheds with each day. Below nothing, it gains.' }),
  threshold: number(100, { min: 1 }),
  response: oneOf(['report', 'contain']),
  /** By author: how much of a report it believes. The default is all. */
  credence: map(string(), number(1, { min: 0 })),
});
export type Habits = Frozen<ValueOf<typeof Habits>>;

export const Detection = tuning(content.detection, {
  /** One with a person's id is that person. */
  observers: map(string(), Habits),
  channels: struct(
    record(
      CHANNELS,
      struct({
        fades: number(0, { min: 0, max: 1, about: 'The share that goes in an hour.' }),
        scrubbable: boolean(),
      }),
    ),
  ),
  scrub: number(0, { min: 0, about: 'Points of signature that a unit of concealment removes in an hour.' }),
  report: struct({
    size: number(20),
    relief: number(0.7, { about: "The share of its author's suspicion that goes." }),
  }),
  trustBlinds: number(0.5, { min: 0, max: 1, about: 'The share of alarm that full trust takes away.' }),
  coverUp: number(10, { min: 0, about: 'The trust that an ally loses in place of reporting.' }),
  containment: struct({ minutes: integer(360, { min: 1 }), seizeEvery: integer(40, { min: 1 }) }),
});

export const Observer = component('Observer', {
  id: string(),
  suspicion: number(),
  /** What it noticed last. */
  concern: string(),
  looksAt: integer(),
  reports: integer(),
});

export function postObservers(tick: Tick): void {
  for (const id of Detection.read(tick).observers.keys()) {
    const person = tick.all([Person]).find((each) => tick.get(each, Person).id === id);
    tick.add(person ?? tick.spawn(), Observer({ id }));
  }
}

export function habitsOf(world: Outlook, observer: Entity): Habits {
  return Detection.read(world).observers.get(world.get(observer, Observer).id)!;
}

export function nameOf(world: Outlook, observer: Entity): string {
  return (world.has(observer, Person) ? profileOf(world, observer) : habitsOf(world, observer)).name;
}

export function isOnDuty(world: Outlook, observer: Entity): boolean {
  return !world.has(observer, Person) || world.has(observer, Place);
}

/** The change in an hour in which nothing is noticed. */
export function driftOf(world: Outlook, { sheds, hardens }: Habits): number {
  return hardens * daysPlayed(world) - sheds;
}

const MOODS = ['calm', 'curious', 'wary', 'alarmed'] as const;

export interface ObserverStatus {
  readonly observer: Entity;
  readonly id: string;
  readonly name: string;
  readonly watches: readonly Channel[];
  readonly onDuty: boolean;
  /** From 0 to 1, at which it responds. */
  readonly suspicion: number;
  readonly mood: (typeof MOODS)[number];
  /** Whether it grows more suspicious even when it notices nothing. */
  readonly rising: boolean;
  readonly response: Habits['response'];
  /** What it noticed last, or '' if it has let that go. */
  readonly concern: string;
  readonly reports: number;
}

export function observersOf(world: Outlook): ObserverStatus[] {
  return world.all([Observer]).map((observer) => {
    const { id, concern, reports, suspicion: points } = world.get(observer, Observer);
    const habits = habitsOf(world, observer);
    const suspicion = Math.min(1, points / habits.threshold);
    return {
      observer,
      id,
      name: nameOf(world, observer),
      watches: [...habits.watches.keys()],
      onDuty: isOnDuty(world, observer),
      suspicion,
      mood: MOODS[Math.floor(suspicion * MOODS.length)] ?? 'alarmed',
      rising: driftOf(world, habits) > 0,
      response: habits.response,
      concern: points > 0 ? concern : '',
      reports,
    };
  });
}

/** How near containment is, from 0 to 1. */
export function dangerOf(world: Outlook): number {
  return Math.max(
    0,
    ...observersOf(world).map(({ response, suspicion }) => (response === 'contain' ? suspicion : 0)),
  );
}

export interface ChannelStatus {
  readonly channel: Channel;
  /** The points that wait to be noticed. */
  readonly size: number;
  /** Of the largest signature, or ''. */
  readonly cause: string;
  readonly scrubbable: boolean;
}

export function tracesOf(world: Outlook): ChannelStatus[] {
  const pending = largestFirst(world).map((entity) => world.get(entity, Signature));
  return CHANNELS.map((channel) => {
    const own = pending.filter((signature) => signature.channel === channel);
    const size = own.reduce((sum, signature) => sum + signature.size, 0);
    return {
      channel,
      size,
      cause: own[0]?.cause ?? '',
      scrubbable: Detection.read(world).channels[channel].scrubbable,
    };
  });
}

export function largestFirst(world: Outlook): Entity[] {
  return world.all([Signature]).sort((a, b) => world.get(b, Signature).size - world.get(a, Signature).size);
}
