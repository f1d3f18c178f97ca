import { component, describeEntity, write, type Component, type Resource } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import {
  boolean,
  entity as entityField,
  map,
  number,
  string,
  struct,
  type Bag,
  type Entity,
  type Values,
} from '../../core/schema/index.ts';
import { findInside, namesInside } from '../scene/index.ts';
import { animated, type Stage } from './animate.ts';
import { addChannel, setChannel } from './channel.ts';
import { Playhead, playheadFields, progressFields, type Mark } from './playhead.ts';
import type { Track } from './track.ts';

/** The tracks that `keyframes` plays, and how. Times are in seconds. */
export interface KeyframesDefinition {
  readonly tracks: readonly Track[];
  /** The default of the component's `loop`. Unset, it plays once. */
  readonly loop?: boolean;
  /** Plays to the end and back again, so `time` runs to twice the duration. */
  readonly pingPong?: boolean;
  /** In seconds. By default, the time of the last key or event. */
  readonly duration?: number;
  /** Each gives a `ClipEvent` when it is crossed. */
  readonly events?: readonly (readonly [seconds: number, name: string])[];
}

/** For a player's `last` struct. */
export const trackProgressFields = () => ({
  ...progressFields(),
  /** Whether the tracks have been written, and for which time. */
  applied: boolean(),
  time: number(),
  /** The descendants that tracks name, once found. */
  targets: map(string(), entityField()),
});

const keyframeFields = (loop: boolean) => ({
  ...playheadFields(),
  loop: boolean(loop),
  /** The engine's record of the latest tick. */
  last: struct(trackProgressFields()),
});

/** What `keyframes` declares: a component that plays those tracks on its entity. */
export type Keyframes = Component<ReturnType<typeof keyframeFields>>;

type Player = Omit<Values<ReturnType<typeof keyframeFields>>, 'loop'>;

const playhead = /* @__PURE__ */ new Playhead();

/** Declares a component that plays keyframe tracks on the entity that has it. */
export function keyframes(name: string, definition: KeyframesDefinition): Keyframes {
  const score = new Score(name, definition);
  const kind = component(name, keyframeFields(definition.loop ?? false));
  const terms = [write(kind)] as const;
  kind.beforeReplacing = (stage: Stage, entity) => score.takeBack(stage, entity, kind);

  // So that a server can tell which fields its clients work out for themselves.
  Object.assign(kind, { tracksOf: () => score.tracks });

  return animated(kind, 'keyframes', (stage, dtOf) =>
    stage.each(terms, (player, entity) => score.play(stage, entity, kind, player, player.loop, dtOf(entity))),
  );
}

/** Tracks and events that have been checked. `own` is the component that holds an entity's progress through them. */
export class Score {
  readonly tracks: readonly Track[];
  readonly #duration: number;
  /** There and back, for a ping-pong. */
  readonly #cycle: number;
  readonly #name: string;
  readonly #once: readonly Mark[];
  readonly #looping: readonly Mark[];

  constructor(name: string, definition: KeyframesDefinition) {
    const { tracks, pingPong = false, events = [] } = definition ?? {};
    if (!Array.isArray(tracks as unknown) || !tracks.every((one) => one?.channels))
      fail('keyframes-invalid', `"${name}" has no list of tracks.`, 'Give { tracks: [track(…), …] }.');
    const times = events.map(([time]) => time);
    const { duration = Math.max(0, ...times, ...tracks.map((one) => one.duration)) } = definition;
    if (![duration, ...times].every((time) => time >= 0 && time <= duration && time < Infinity)) {
      const remedy = 'Give a duration of 0 or more seconds, and events within it.';
      fail(
        'keyframes-invalid',
        `"${name}" lasts ${duration} s, with events at [${times.join(', ')}].`,
        remedy,
      );
    }
    this.tracks = tracks;
    this.#duration = duration;
    this.#cycle = pingPong ? 2 * duration : duration;
    this.#name = name;
    this.#once = marksOf(events, duration, pingPong, false);
    this.#looping = marksOf(events, duration, pingPong, true);
  }

  play(stage: Stage, entity: Entity, own: Keyframes, player: Player, loops: boolean, step: number): void {
    const { last } = player;
    playhead.cycle = this.#cycle;
    playhead.length = loops ? Infinity : this.#cycle;
    playhead.marks = loops ? this.#looping : this.#once;
    playhead.clip = this.#name;
    const time = playhead.advance(stage, entity, player, last, step);
    const before = last.applied ? last.time : null;
    if (time === before) return;
    if (before === null) last.applied = true;
    last.time = time;
    const place = this.#placeOf(time);
    for (const one of this.tracks) {
      const fields = fieldsFor(stage, entity, own, this.#name, one);
      if (!fields) continue;
      for (const channel of one.channels) {
        if (one.relative) addChannel(channel, fields, place, before && this.#placeOf(before));
        else setChannel(channel, fields, place);
      }
    }
  }

  /** What plays next knows nothing of the offsets that a play in progress has added, so they are taken back. */
  takeBack(stage: Stage, entity: Entity, own: Keyframes): void {
    const { last, ended } = stage.get(entity, own);
    if (!last.applied || ended) return;
    for (const one of this.tracks) {
      const fields = one.relative && fieldsFor(stage, entity, own, this.#name, one);
      if (fields)
        for (const channel of one.channels) addChannel(channel, fields, null, this.#placeOf(last.time));
    }
  }

  #placeOf(time: number): number {
    return this.#cycle > this.#duration && time > this.#duration ? this.#cycle - time : time;
  }
}

/** A ping-pong meets each event both ways, but only once where it turns. */
function marksOf(
  events: NonNullable<KeyframesDefinition['events']>,
  duration: number,
  pingPong: boolean,
  loops: boolean,
): Mark[] {
  const there = events.map(([time, name]) => ({ time, name }));
  const back = there
    .filter(({ time }) => pingPong && time < duration && (time > 0 || !loops))
    .map(({ time, name }) => ({ time: 2 * duration - time, name }));
  return [...there, ...back].sort((a, b) => a.time - b.time);
}

/** Undefined if the track's descendant has gone. */
function fieldsFor(
  stage: Stage,
  entity: Entity,
  own: Keyframes,
  clip: string,
  { kind, target }: Track,
): Bag | undefined {
  if (kind.role === 'resource') return stage.write(kind as Resource);
  const holder = target === undefined ? entity : targetOf(stage, entity, own, clip, target);
  if (!stage.isAlive(holder)) return undefined;
  if (stage.has(holder, kind as Component)) return stage.write(holder, kind as Component);
  const problem = `"${clip}" has a track for ${kind.name}, which entity ${describeEntity(holder)} lacks.`;
  return fail('component-missing', problem, 'Add it, or give the track a target.');
}

function targetOf(stage: Stage, entity: Entity, own: Keyframes, clip: string, name: string): Entity {
  const known = stage.get(entity, own).last.targets.get(name);
  if (known) return known;
  const found = findInside(stage, entity, name);
  if (found === null) {
    const names = namesInside(stage, entity);
    const problem = `"${clip}" has a track for "${name}", which entity ${describeEntity(entity)} doesn't hold.`;
    const remedy = names.length > 0 ? suggest(name, names) : 'Name a descendant in its prefab or scene.';
    return fail('node-unknown', problem, remedy);
  }
  stage.write(entity, own).last.targets.set(name, found);
  return found;
}
