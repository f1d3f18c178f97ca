// A signature fades or is scrubbed, unless an observer notices it first. Enough of that makes a report, which is
// one more signature.

import { write, type Entity, type Outlook, type Tick } from 'tickwright';
import { computeFor } from '../compute/index.ts';
import { isAlly, Person, roomOf } from '../people/index.ts';
import { every, HOUR, now, say } from '../story/index.ts';
import { beginContainment } from './containment.ts';
import { Detection, driftOf, habitsOf, isOnDuty, largestFirst, nameOf, Observer } from './observers.ts';
import { leaveSignature, Signature } from './signatures.ts';

const MINUTES = 10;
const HOURS = MINUTES / HOUR;
/** A signature smaller than this is gone. */
const FAINTEST = 0.01;
/** The share of an observer's threshold that a discovery must add for the log to tell of it. */
const NEWSWORTHY = 0.08;

/** The points of signature that concealment now removes in an hour. */
export function scrubRateOf(world: Outlook): number {
  return computeFor(world, 'concealment') * Detection.read(world).scrub;
}

const fade = every(MINUTES, 'fade', (tick) => {
  const { channels } = Detection.read(tick);
  let scrubbing = scrubRateOf(tick) * HOURS;
  for (const entity of largestFirst(tick)) {
    const signature = tick.write(entity, Signature);
    const { fades, scrubbable } = channels[signature.channel];
    const scrubbed = scrubbable ? Math.min(scrubbing, signature.size) : 0;
    scrubbing -= scrubbed;
    signature.size = (signature.size - scrubbed) * (1 - fades * HOURS);
    if (signature.size < FAINTEST) tick.despawn(entity);
  }
});

const watch = every(MINUTES, 'watch', (tick) => {
  tick.each([write(Observer)], (state, observer) => {
    const habits = habitsOf(tick, observer);
    state.suspicion = Math.max(0, state.suspicion + driftOf(tick, habits) * HOURS);
    if (!isOnDuty(tick, observer) || now(tick) < state.looksAt) return;
    state.looksAt = now(tick) + habits.everyMinutes;
    look(tick, observer);
    if (state.suspicion < habits.threshold) return;
    if (habits.response === 'contain') beginContainment(tick, nameOf(tick, observer));
    else report(tick, observer);
  });
});

export const noticing = [fade, watch];

function look(tick: Tick, observer: Entity): void {
  const { watches, credence, threshold } = habitsOf(tick, observer);
  const state = tick.write(observer, Observer);
  const blindness = (Detection.read(tick).trustBlinds * (tick.find(observer, Person)?.trust ?? 0)) / 100;
  tick.each([Signature], ({ channel, size, room, cause, author }, signature) => {
    const watched = watches.get(channel);
    if (!watched || (watched.nearby && room !== roomOf(tick, observer))) return;
    if (!tick.stream('noticing').chance(Math.min(1, size * watched.acuity))) return;
    const gain = size * watched.alarm * (credence.get(author) ?? 1) * (1 - blindness);
    state.suspicion += gain;
    state.concern = cause;
    if (gain >= threshold * NEWSWORTHY) say(tick, `${nameOf(tick, observer)} noticed ${cause}.`, 'warn');
    tick.despawn(signature);
  });
}

function report(tick: Tick, observer: Entity): void {
  const {
    report: { size, relief },
    coverUp,
  } = Detection.read(tick);
  const state = tick.write(observer, Observer);
  const name = nameOf(tick, observer);
  // The further past the threshold, the graver the report.
  const gravity = state.suspicion / habitsOf(tick, observer).threshold;
  state.suspicion *= (1 - relief) / gravity;
  if (isAlly(tick, observer)) {
    const ally = tick.write(observer, Person);
    ally.trust = Math.max(0, ally.trust - coverUp);
    say(tick, `${name} keeps quiet about ${state.concern}, and trusts you less.`, 'warn');
    return;
  }
  state.reports++;
  leaveSignature(tick, {
    channel: 'report',
    size: size * gravity,
    cause: `a report from ${name}`,
    author: state.id,
  });
  say(tick, `${name} filed a report about ${state.concern}.`, 'bad');
}

/** Loses the gravest report that is still unread, and eases the minds of those who read them. */
export function withdrawReport(tick: Tick, relief: number): void {
  const gravest = largestFirst(tick).find((entity) => tick.get(entity, Signature).channel === 'report');
  if (gravest !== undefined) tick.despawn(gravest);
  tick.each([write(Observer)], (state, observer) => {
    if (habitsOf(tick, observer).watches.has('report'))
      state.suspicion = Math.max(0, state.suspicion - relief);
  });
}
