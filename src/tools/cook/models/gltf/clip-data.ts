import { suggest } from '../../../../core/errors/index.ts';
import type { ModelClip, ModelData, ModelDataTrack, ModelTrack } from '../../../../core/formats/index.ts';
import type { Path } from '../../../../core/schema/index.ts';
import { widthOf } from '../../../../sim/animation/index.ts';
import type { ImportJob } from '../../importer.ts';
import type { SceneNode } from './nodes.ts';
import { extractMotion, type MotionAxis } from './root-motion.ts';

/** What a sidecar can ask to be put in a model's data. An empty list of clips means all. */
export interface ClipSettings {
  readonly events?: readonly { readonly clip: string; readonly time: number; readonly name: string }[];
  readonly rootMotion?: {
    readonly node: string;
    readonly axes: readonly MotionAxis[];
    readonly clips: readonly string[];
  } | null;
  readonly bones?: readonly string[];
  readonly boneClips?: readonly string[];
}

/** An event may lie this far past the end, since tools show a duration rounded. */
const ROUNDING_SECONDS = 0.01;

/** The clips for the view, without any root motion, and what the rules can read of them. `limbs` are bones too. */
export function prepareClips(
  job: ImportJob<ClipSettings>,
  read: readonly ModelClip[],
  nodes: readonly SceneNode[],
  limbs: readonly SceneNode[],
): { clips: ModelClip[]; data: Pick<ModelData, 'clips' | 'bones'> } {
  const { events = [], rootMotion, bones: boneNames = [], boneClips = [] } = job.settings;
  const clipNamed = finderOf(job, 'clip', read, ({ name }) => name);
  const nodeNamed = finderOf(job, 'node', nodes, ({ field }) => field.name);
  const chosen = (names: readonly string[], at: Path): readonly ModelClip[] =>
    names.length > 0 ? names.map((name, i) => clipNamed(name, [...at, i])) : read;

  events.forEach(({ clip, time, name }, i) => {
    const { duration } = clipNamed(clip, ['events', i, 'clip']);
    if (name === '') job.rejectSetting(['events', i], 'the event has no name.', 'Give it one.');
    if (time > duration + ROUNDING_SECONDS)
      job.rejectSetting(
        ['events', i, 'time'],
        `"${clip}" lasts only ${short(duration)} s.`,
        'Give a time within it.',
      );
  });
  const root = rootMotion && nodeNamed(rootMotion.node, ['rootMotion', 'node']);
  const travelling = rootMotion ? chosen(rootMotion.clips, ['rootMotion', 'clips']) : [];
  const extracted = read.map((clip) =>
    root && travelling.includes(clip) ? extractMotion(clip, root, rootMotion.axes) : undefined,
  );
  if (root && !extracted.some(Boolean))
    job.warn(
      `No clip moves the node "${rootMotion.node}" along ${rootMotion.axes.join(', ')}, so there is no root motion.`,
    );

  const bones = new Set([...boneNames.map((name, i) => nodeNamed(name, ['bones', i])), ...limbs]);
  for (const { parent } of bones) if (parent) bones.add(parent);
  const boneIndices = new Set(Array.from(bones, ({ field }) => field.index));
  const posed = chosen(boneClips, ['boneClips']);
  const clips = read.map((clip, i) => extracted[i]?.clip ?? clip);

  const described = clips.map(({ name, duration, tracks }, i) => {
    const marks = events
      .filter(({ clip }) => clip === name)
      .map((event) => ({ time: Math.min(event.time, duration), name: event.name }))
      .toSorted((a, b) => a.time - b.time);
    const motion = extracted[i]?.motion;
    const movesBone = ({ node, property }: ModelTrack): boolean =>
      boneIndices.has(node) && property !== 'weights';
    return {
      name,
      duration,
      ...(marks.length > 0 && { events: marks }),
      ...(motion && { motion: { times: motion.times, values: motion.values.map(short) } }),
      ...(bones.size > 0 && posed.includes(read[i]!) && { tracks: tracks.filter(movesBone).map(compact) }),
    };
  });
  return { clips, data: { clips: described, ...(bones.size > 0 && { bones: [...boneIndices] }) } };
}

/** Looks up what a setting names. A name that the model lacks is the sidecar's mistake. */
export function finderOf<Item>(
  job: Pick<ImportJob, 'rejectSetting'>,
  what: string,
  items: readonly Item[],
  nameOf: (item: Item) => string,
): (name: string, at: Path) => Item {
  return (name, at) => {
    const known = items.map(nameOf);
    if (name !== '' && known.includes(name)) return items[known.indexOf(name)]!;
    const named = known.filter(Boolean);
    const remedy = named.length > 0 ? suggest(name, named) : `The file names no ${what}s.`;
    return job.rejectSetting(at, `the model has no ${what} "${name}".`, remedy);
  };
}

/** About as many digits as a 32-bit float holds. In full, its text would be three times as long. */
export function short(value: number): number {
  return Math.abs(value) < 1e-6 ? 0 : Number(value.toPrecision(6));
}

/** Exporters key every bone in every frame, so many tracks never change. */
function compact(track: ModelTrack): ModelDataTrack {
  const width = widthOf(track);
  const values = Array.from(track.values, short);
  const isStill = track.interpolation !== 'cubic' && values.every((value, i) => value === values[i % width]);
  if (isStill) return { ...track, times: [0], values: values.slice(0, width) };
  // A step's time stays exact, so that the rules and the view jump in the same tick.
  const times = Array.from(track.times, track.interpolation === 'step' ? Number : short);
  return { ...track, times, values };
}
