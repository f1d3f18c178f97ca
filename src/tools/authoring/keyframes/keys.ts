// Changes to a keyframes file, as values. Each leaves keys and events in the order of their times.

import type { KeyData, KeyframesData, TrackData } from '../../../core/formats/index.ts';
import type { Json } from '../../../core/schema/index.ts';
import { sameJson } from '../document/json.ts';
import type { Operation } from '../operations/operations.ts';

/** Stands for the events, where a track's index is expected. */
export const EVENTS = -1;

/** A key or an event. */
export interface Spot {
  readonly lane: number;
  readonly index: number;
}

export type Timed = KeyData | NonNullable<KeyframesData['events']>[number];

/** The changed file, and where the keys that the change is about now lie. */
export interface KeyEdit {
  readonly data: KeyframesData;
  readonly spots: readonly Spot[];
}

export function itemsIn(data: KeyframesData, lane: number): readonly Timed[] {
  return (lane === EVENTS ? data.events : data.tracks[lane]?.keys) ?? [];
}

export function lanesOf({ tracks }: KeyframesData): number[] {
  return [...tracks.keys(), EVENTS];
}

export function lastTimeOf(data: KeyframesData): number {
  return lanesOf(data).reduce((last, lane) => itemsIn(data, lane).reduce(later, last), 0);
}

export function firstTimeOf(items: readonly Timed[]): number {
  return items.reduce((first, { time }) => Math.min(first, time), Infinity);
}

function later(last: number, { time }: Timed): number {
  return Math.max(last, time);
}

/** Gives a function that says where a key is among these, or -1, without a search. */
export function finderOf(spots: readonly Spot[]): (lane: number, index: number) => number {
  const lanes = new Map<number, Map<number, number>>();
  spots.forEach(({ lane, index }, at) => lanes.set(lane, (lanes.get(lane) ?? new Map()).set(index, at)));
  return (lane, index) => lanes.get(lane)?.get(index) ?? -1;
}

/** To the millisecond, so that files stay readable. */
export function roundedTime(seconds: number): number {
  return Math.max(0, Math.round(seconds * 1000) / 1000);
}

/** A key takes the place of one at its time, and keeps that one's easing unless it has its own. */
export function withItems(
  data: KeyframesData,
  added: readonly (readonly [lane: number, item: Timed])[],
): KeyEdit {
  const lanes = [...new Set(added.map(([lane]) => lane))];
  const lists = new Map(lanes.map((lane) => [lane, [...itemsIn(data, lane)]]));
  const byTime = new Map(
    lanes.map((lane) => [lane, new Map(itemsIn(data, lane).map(({ time }, at) => [time, at]))]),
  );
  const placed = added.map(([lane, item]) => {
    const list = lists.get(lane)!;
    const at = (lane === EVENTS ? undefined : byTime.get(lane)!.get(item.time)) ?? list.length;
    return [lane, (list[at] = { ...list[at], ...item })] as const;
  });
  const indices = new Map<Timed, number>();
  for (const list of lists.values())
    list.sort((a, b) => a.time - b.time).forEach((item, index) => indices.set(item, index));
  return {
    data: withLanes(data, (lane) => lists.get(lane)),
    spots: placed.map(([lane, item]) => ({ lane, index: indices.get(item) ?? -1 })),
  };
}

export function withoutItems(data: KeyframesData, spots: readonly Spot[]): KeyframesData {
  const find = finderOf(spots);
  return withLanes(data, (lane) => itemsIn(data, lane).filter((_, index) => find(lane, index) < 0));
}

/** They move together, and none goes before 0. One that lands on another key replaces it. */
export function withMoved(data: KeyframesData, spots: readonly Spot[], seconds: number): KeyEdit {
  const items = spots.map(({ lane, index }) => [lane, itemsIn(data, lane)[index]!] as const);
  const by = Math.max(seconds, -firstTimeOf(items.map(([, item]) => item)));
  const moved = items.map(
    ([lane, item]) => [lane, { easing: undefined, ...item, time: roundedTime(item.time + by) }] as const,
  );
  return withItems(withoutItems(data, spots), moved);
}

/** `change` is given a key's place among `spots`. Undefined takes a field away. */
export function withChanged(
  data: KeyframesData,
  spots: readonly Spot[],
  change: (at: number) => object,
): KeyframesData {
  const find = finderOf(spots);
  return withLanes(data, (lane) =>
    itemsIn(data, lane).map((item, index) => {
      const at = find(lane, index);
      return at < 0 ? item : { ...item, ...change(at) };
    }),
  );
}

/** What turns one into the other. The file's text changes only where they differ. */
export function operationsBetween(file: string, before: KeyframesData, after: KeyframesData): Operation[] {
  return (['loop', 'pingPong', 'duration', 'tracks', 'events'] as const).flatMap((key): Operation[] => {
    const value = after[key] as Json | undefined;
    return sameJson(before[key], value)
      ? []
      : [{ op: 'setJson', file, path: [key], ...(value !== undefined && { value }) }];
  });
}

/** A duration grows to hold the events. */
function withLanes(
  data: KeyframesData,
  listFor: (lane: number) => readonly Timed[] | undefined,
): KeyframesData {
  const tracks = data.tracks.map(
    (track, lane) => ({ ...track, keys: listFor(lane) ?? track.keys }) as TrackData,
  );
  const events = (listFor(EVENTS) ?? data.events ?? []) as NonNullable<KeyframesData['events']>;
  const duration = data.duration === undefined ? undefined : events.reduce(later, data.duration);
  return { ...data, duration, tracks, events: events.length > 0 ? events : undefined };
}
