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
  return Math.max(0, ...lanesOf(data).flatMap((lane) => itemsIn(data, lane).map(({ time }) => time)));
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
  const lists = new Map<number, Timed[]>();
  const placed = added.map(([lane, item]) => {
    const list = lists.get(lane) ?? [...itemsIn(data, lane)];
    const at = lane === EVENTS ? -1 : itemsIn(data, lane).findIndex(({ time }) => time === item.time);
    const made = { ...list[at], ...item };
    list[at < 0 ? list.length : at] = made;
    lists.set(lane, list);
    return [lane, made] as const;
  });
  for (const list of lists.values()) list.sort((a, b) => a.time - b.time);
  return {
    data: withLanes(data, (lane) => lists.get(lane)),
    spots: placed.map(([lane, item]) => ({ lane, index: lists.get(lane)!.indexOf(item) })),
  };
}

export function withoutItems(data: KeyframesData, spots: readonly Spot[]): KeyframesData {
  return withLanes(data, (lane) =>
    itemsIn(data, lane).filter(
      (_, index) => !spots.some((spot) => spot.lane === lane && spot.index === index),
    ),
  );
}

/** They move together, and none goes before 0. One that lands on another key replaces it. */
export function withMoved(data: KeyframesData, spots: readonly Spot[], seconds: number): KeyEdit {
  const items = spots.map(({ lane, index }) => [lane, itemsIn(data, lane)[index]!] as const);
  const by = Math.max(seconds, ...items.map(([, { time }]) => -time));
  const moved = items.map(
    ([lane, item]) => [lane, { easing: undefined, ...item, time: roundedTime(item.time + by) }] as const,
  );
  return withItems(withoutItems(data, spots), moved);
}

/** Undefined takes a field away. */
export function withChanged(
  data: KeyframesData,
  spots: readonly Spot[],
  change: (spot: Spot) => object,
): KeyframesData {
  return withLanes(data, (lane) =>
    itemsIn(data, lane).map((item, index) => {
      const spot = spots.find((one) => one.lane === lane && one.index === index);
      return spot ? { ...item, ...change(spot) } : item;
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
  const duration =
    data.duration === undefined ? undefined : Math.max(data.duration, ...events.map(({ time }) => time));
  return { ...data, duration, tracks, events: events.length > 0 ? events : undefined };
}
