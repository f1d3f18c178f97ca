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
} from '../../core/schema/index.ts';
import { findInside, namesInside } from '../scene/index.ts';
import { animated, type Stage } from './animate.ts';
import { addChannel, setChannel } from './channel.ts';
import { Playhead, playheadFields, progressFields, type Mark } from './playhead.ts';
import type { Track } from './track.ts';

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

const keyframeFields = (loop: boolean) => ({
  ...playheadFields(),
  loop: boolean(loop),
  /** The engine's record of the latest tick. */
  last: struct({
    ...progressFields(),
    /** Whether the tracks have been written, and for which time. */
    applied: boolean(),
    time: number(),
    /** The descendants that tracks name, once found. */
    targets: map(string(), entityField()),
  }),
});

export type Keyframes = Component<ReturnType<typeof keyframeFields>>;

const playhead = /* @__PURE__ */ new Playhead();

/** Declares a component that plays keyframe tracks on the entity that has it. */
export function keyframes(name: string, definition: KeyframesDefinition): Keyframes {
  const { tracks, loop = false, pingPong = false, events = [] } = definition ?? {};
  if (!Array.isArray(tracks as unknown) || !tracks.every((one) => one?.channels))
    fail('keyframes-invalid', `"${name}" has no list of tracks.`, 'Give { tracks: [track(…), …] }.');
  const times = events.map(([time]) => time);
  const { duration = Math.max(0, ...times, ...tracks.map((one) => one.duration)) } = definition;
  if (![duration, ...times].every((time) => time >= 0 && time <= duration && time < Infinity)) {
    const remedy = 'Give a duration of 0 or more seconds, and events within it.';
    fail('keyframes-invalid', `"${name}" lasts ${duration} s, with events at [${times.join(', ')}].`, remedy);
  }
  const cycle = pingPong ? 2 * duration : duration;
  const once = marksOf(events, duration, pingPong, false);
  const looping = marksOf(events, duration, pingPong, true);
  const placeOf = (time: number): number => (pingPong && time > duration ? cycle - time : time);
  const kind = component(name, keyframeFields(loop));
  const terms = [write(kind)] as const;

  // The new one knows nothing of the offsets that a play in progress has added, so they are taken back.
  kind.beforeReplacing = (stage: Stage, entity) => {
    const { last, ended } = stage.get(entity, kind);
    if (!last.applied || ended) return;
    for (const one of tracks) {
      const fields = one.relative && fieldsFor(stage, entity, kind, one);
      if (fields) for (const channel of one.channels) addChannel(channel, fields, null, placeOf(last.time));
    }
  };

  // So that a server can tell which fields its clients work out for themselves.
  Object.assign(kind, { tracks });

  return animated(kind, 'keyframes', (stage, stepOf) =>
    stage.each(terms, (player, entity) => {
      const { last } = player;
      playhead.cycle = cycle;
      playhead.length = player.loop ? Infinity : cycle;
      playhead.marks = player.loop ? looping : once;
      playhead.clip = name;
      const time = playhead.advance(stage, entity, player, last, stepOf(entity));
      const before = last.applied ? last.time : null;
      if (time === before) return;
      if (before === null) last.applied = true;
      last.time = time;
      for (const one of tracks) {
        const fields = fieldsFor(stage, entity, kind, one);
        if (!fields) continue;
        for (const channel of one.channels) {
          if (one.relative) addChannel(channel, fields, placeOf(time), before && placeOf(before));
          else setChannel(channel, fields, placeOf(time));
        }
      }
    }),
  );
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
function fieldsFor(stage: Stage, entity: Entity, own: Keyframes, { kind, target }: Track): Bag | undefined {
  if (kind.role === 'resource') return stage.write(kind as Resource);
  const holder = target === undefined ? entity : targetOf(stage, entity, own, target);
  if (!stage.isAlive(holder)) return undefined;
  if (stage.has(holder, kind as Component)) return stage.write(holder, kind as Component);
  const problem = `"${own.name}" has a track for ${kind.name}, which entity ${describeEntity(holder)} lacks.`;
  return fail('component-missing', problem, 'Add it, or give the track a target.');
}

function targetOf(stage: Stage, entity: Entity, own: Keyframes, name: string): Entity {
  const known = stage.get(entity, own).last.targets.get(name);
  if (known) return known;
  const found = findInside(stage, entity, name);
  if (found === null) {
    const names = namesInside(stage, entity);
    const problem = `"${own.name}" has a track for "${name}", which entity ${describeEntity(entity)} doesn't hold.`;
    const remedy = names.length > 0 ? suggest(name, names) : 'Name a descendant in its prefab or scene.';
    return fail('node-unknown', problem, remedy);
  }
  stage.write(entity, own).last.targets.set(name, found);
  return found;
}
