// How a file's tracks meet the entities of a document. `root` is the path of the entity that plays them.

import { baseNameOf } from '../../../core/assets/index.ts';
import type { Component } from '../../../core/ecs/index.ts';
import { TickwrightError } from '../../../core/errors/index.ts';
import type { TrackData } from '../../../core/formats/index.ts';
import { Color, Quat } from '../../../core/math/index.ts';
import {
  isBag,
  number,
  NumberSchema,
  StructSchema,
  type Json,
  type Schema,
} from '../../../core/schema/index.ts';
import { KeyframePlayer, schemaAt, trackOf, type Track } from '../../../sim/animation/index.ts';
import { findInside } from '../../../sim/scene/index.ts';
import { valueAt } from '../document/json.ts';
import type { Preview } from '../preview/preview.ts';

export type TrackPlace = Omit<TrackData, 'keys'>;

const ANY_NUMBER = number();
/** What is left are numbers, and values that step. */
const UNKEYED_KINDS = ['entity', 'map', 'blob', 'params', 'union', 'recursive'];
/** A player's own progress, and which part of a map a layer shows. */
const UNKEYED_FIELDS = ['last', 'ended', 'edits'];

const playable = new WeakMap<TrackData, { readonly findKind: Preview['findKind']; readonly track: Track }>();

/** The entity itself, or its nearest ancestor, that has a `KeyframePlayer`. */
export function playerAbove(preview: Preview, path: string | null): string | undefined {
  for (; path !== null; path = preview.parentOf(path)) {
    const entity = preview.entityOf(path);
    if (entity === null) break;
    if (preview.world.has(entity, KeyframePlayer)) return path;
  }
  return undefined;
}

/** The path of the entity whose field a track moves. */
export function holderOf(preview: Preview, root: string, { target }: TrackPlace): string | undefined {
  const entity = preview.entityOf(root);
  const found = entity === null || target === undefined ? entity : findInside(preview.world, entity, target);
  return found === null ? undefined : preview.pathOf(found);
}

/** What a track calls an entity: its name, which its copies share, or failing that its id. */
export function targetFor(preview: Preview, root: string, path: string): string | undefined {
  if (path === root) return undefined;
  const inner = path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
  const names = [preview.describe(path)?.name, baseNameOf(path)];
  return (
    names.find((target) => target && holderOf(preview, root, { component: '', target }) === path) ?? inner
  );
}

/** By component: the fields that can have a track, each struct before its parts. */
export function keyableFields(preview: Preview, path: string): Map<string, string[]> {
  const within = (schema: Schema, above: string): string[] =>
    Object.entries<Schema>(schema instanceof StructSchema && schema.kind !== 'quat' ? schema.fields : {})
      .filter(([name, { kind }]) => !UNKEYED_FIELDS.includes(name) && !UNKEYED_KINDS.includes(kind))
      .flatMap(([name, field]) => [above + name, ...within(field, `${above}${name}.`)]);
  const components = Object.entries(preview.componentsOf(path)).filter(
    ([name]) => name !== KeyframePlayer.name,
  );
  const entries = components.map(([name, values]) => {
    const { schema } = preview.findKind(name)!;
    // A material's parameters are whatever it has been given.
    const params = schema.fields.params?.kind === 'params' ? Object.keys(values.params ?? {}) : [];
    return [name, [...within(schema, ''), ...params.map((param) => `params.${param}`)]] as const;
  });
  return new Map(
    entries.filter(([, fields]) => fields.length > 0).map(([name, fields]) => [name, [...fields]]),
  );
}

/** For editing a key. An offset has no range, and a material's parameter is a number or nothing that a form can show. */
export function keySchemaOf(preview: Preview, track: TrackData): Schema | undefined {
  const schema = schemaOf(preview, track);
  if (schema?.kind === 'params') return typeof track.keys[0]?.value === 'number' ? ANY_NUMBER : undefined;
  return track.relative && schema instanceof NumberSchema ? number(0, { unit: schema.options.unit }) : schema;
}

/** A track of numbers or vectors as offsets from the document's value, or the reverse. It moves the field as before. */
export function withRelative(
  preview: Preview,
  root: string,
  track: TrackData,
  relative: boolean,
): TrackData | undefined {
  const path = holderOf(preview, root, track);
  const { kind = '' } = schemaOf(preview, track) ?? {};
  const rest =
    path === undefined
      ? undefined
      : valueAt(preview.unposed(() => preview.componentsOf(path))[track.component], stepsOf(track));
  if (rest === undefined || !/^(?:number|float32|integer|vec\d)$/.test(kind)) return undefined;
  const shifted = (value: Json, by: Json | undefined): Json => {
    if (typeof value === 'number') return shortened(value + (relative ? -1 : 1) * Number(by ?? 0));
    return isBag(value)
      ? Object.fromEntries(
          Object.entries(value).map(([axis, part]) => [axis, shifted(part as Json, valueAt(by, [axis]))]),
        )
      : value;
  };
  const keys = track.keys.map((key) => ({ ...key, value: shifted(key.value, rest) }));
  return { ...track, relative: relative || undefined, keys };
}

/** Undefined if the rules have no such field. */
function schemaOf(preview: Preview, track: TrackPlace): Schema | undefined {
  const kind = preview.findKind(track.component);
  try {
    return kind && schemaAt(kind, stepsOf(track));
  } catch (thrown) {
    if (thrown instanceof TickwrightError) return undefined;
    throw thrown;
  }
}

/** What the field shows now, in a file's form. A relative track's keys start from no offset. */
export function presentValue(preview: Preview, root: string, track: TrackPlace): Json | undefined {
  const path = holderOf(preview, root, track);
  const steps = stepsOf(track).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  const value = path === undefined ? undefined : valueAt(preview.componentsOf(path)[track.component], steps);
  const kind = schemaOf(preview, track)?.kind;
  if (value === undefined || kind === undefined) return undefined;
  if (track.relative) return kind === 'quat' ? { ...Quat.create() } : mapNumbers(value, () => 0);
  if (kind === 'color' && typeof value === 'object') return Color.toHex(value as unknown as Color);
  return mapNumbers(value, shortened);
}

/** As `trackOf`. That reads every key, which is too much for each move of the playhead. */
export function playableOf({ findKind }: Preview, data: TrackData): Track {
  if (playable.get(data)?.findKind !== findKind)
    playable.set(data, { findKind, track: trackOf(data, findKind) });
  return playable.get(data)!.track;
}

/** Why a run couldn't play this track on this entity. */
export function trackProblem(preview: Preview, root: string, track: TrackData): string | undefined {
  try {
    if (track.keys.length > 0) playableOf(preview, track);
  } catch (thrown) {
    if (thrown instanceof TickwrightError) return `${thrown.problem} ${thrown.remedy}`;
    throw thrown;
  }
  const kind = preview.findKind(track.component);
  if (kind?.role === 'resource') return undefined;
  const path = holderOf(preview, root, track);
  if (path === undefined) return `${preview.labelOf(root)} holds nothing called "${track.target}".`;
  const has = kind && preview.world.has(preview.entityOf(path)!, kind as Component);
  return has ? undefined : `${preview.labelOf(path)} has no ${track.component}.`;
}

/** Without the digits that a 32-bit float adds. */
function shortened(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(7));
}

function stepsOf({ field }: TrackPlace): string[] {
  return field ? field.split('.') : [];
}

function mapNumbers(value: Json, change: (value: number) => number): Json {
  if (typeof value === 'number') return change(value);
  if (Array.isArray(value)) return value.map((item: Json) => mapNumbers(item, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapNumbers(item, change)]));
}
