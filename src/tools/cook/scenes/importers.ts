import type { AssetKind, ScenesEntry } from '../../../core/assets/index.ts';
import type { AuthoredEntity, EntityList } from '../../../core/formats/index.ts';
import { number, oneOf, optional, struct } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import { finishesOf } from '../finishes.ts';
import type { Importer, ImportJob } from '../importer.ts';
import { cookLight } from './light-file.ts';
import { checkNesting, componentsInPrefabs } from './nesting.ts';
import {
  componentsOf,
  exactJson,
  readEntities,
  readKeyframes,
  readTuning,
  splitScene,
  textsIn,
  valuesOf,
  type CellSettings,
} from '../../scene-files/index.ts';

/** A scene or a map that a field names is somewhere to go later. Loading it too would pull in the whole game. */
const NEEDED_KINDS: readonly AssetKind[] = [
  'image',
  'shader',
  'material',
  'model',
  'environment',
  'prefab',
  'tuning',
  'sound',
  'soundBank',
  'font',
  'emitter',
  'navmesh',
  'keyframes',
  'data',
];

/** Each is a file, and an entry of the manifest that every player downloads. */
const MOST_CELLS = 1 << 14;

const SCENE_SETTINGS = struct({
  cells: optional(
    struct({
      size: number(64, { about: "The length of a cell's side." }),
      axes: optional(oneOf(['xz', 'xy', 'xyz'])),
    }),
  ),
});

function cookEntities(job: ImportJob, kind: 'scene' | 'prefab'): ScenesEntry {
  const document = new JsonDocument(job.path, job.bytes, { collecting: true });
  const entities = readEntities(document, kind);
  checkNesting(job, document, entities);
  document.finish();
  const components = entities.flatMap(componentsOf);
  const groups = new Set(entities.flatMap(({ group }) => group || []));
  job.report({ entities: entities.length, ...(kind === 'scene' && { groups: [...groups] }) });
  const { cells } = job.settings as { cells?: CellSettings | null };
  const file = kind === 'scene' ? cookLight(job) : undefined;
  return {
    kind,
    ...(file && { file }),
    ...(cells ? cookCells(job, entities, cells) : dataOf(job, { entities })),
    components: [...new Set(components.map(([name]) => name))].sort(),
    ...finishesOf(JSON.stringify(components)),
  };
}

function dataOf(job: ImportJob, data: EntityList): Pick<ScenesEntry, 'data' | 'needs'> {
  return { data: job.emit('.json', exactJson(data)), needs: needsOf(job, valuesOf(data.entities)) };
}

function cookCells(
  job: ImportJob,
  entities: readonly AuthoredEntity[],
  { size, axes = null }: CellSettings,
): Partial<ScenesEntry> {
  if (!(size > 0))
    job.rejectSetting(['cells', 'size'], `a cell can't be ${size} wide.`, 'Give a size above 0.');
  const name = job.assetAt(job.path) ?? job.path;
  const { scene, cells } = splitScene(name, entities, { size, axes }, componentsInPrefabs(job));
  if (cells.size > MOST_CELLS)
    job.rejectSetting(
      ['cells', 'size'],
      `that makes ${cells.size} cells, over ${MOST_CELLS}.`,
      'Give a larger size.',
    );
  if (cells.size === 0 && entities.length > 0)
    job.warn('nothing lies in a cell. Only a root with a transform of its own does, with its descendants.');
  const largest = [...cells.values()].reduce((most, cell) => Math.max(most, cell.entities.length), 0);
  job.report({ cells: cells.size, largestCell: largest, outsideCells: scene.entities.length });
  const parts = Array.from(cells, ([cell, data]) => [
    cell,
    { kind: 'scene', ...dataOf(job, data), bundle: cell },
  ]);
  return { ...dataOf(job, scene), cells: { size, axes }, parts: Object.fromEntries(parts) };
}

function cookTuning(job: ImportJob): ScenesEntry {
  const document = new JsonDocument(job.path, job.bytes, { collecting: true });
  const values = readTuning(document);
  document.finish();
  job.report({ values: Object.keys(values).length });
  return { kind: 'tuning', data: job.emit('.json', exactJson({ values })), needs: needsOf(job, values) };
}

const keyframesImporter: Importer = {
  kind: 'keyframes',
  extensions: ['.keyframes.json'],
  version: 1,
  settings: struct({}),
  async cook(job) {
    const document = new JsonDocument(job.path, job.bytes, { collecting: true });
    const data = readKeyframes(document);
    document.finish();
    const keys = data.tracks.flatMap((track) => track.keys);
    job.report({ tracks: data.tracks.length, keys: keys.length, events: data.events?.length ?? 0 });
    return {
      kind: 'keyframes',
      data: job.emit('.json', exactJson(data)),
      needs: needsOf(
        job,
        keys.map(({ value }) => value),
      ),
      components: [...new Set(data.tracks.map(({ component }) => component))].sort(),
      ...finishesOf(JSON.stringify(data.tracks)),
    };
  },
};

/** The cooker has no schemas, so any text that is an asset's name counts. At worst that loads one too many. */
function needsOf(job: ImportJob, values: unknown): string[] {
  const texts = textsIn(values);
  texts.delete(job.assetAt(job.path) ?? '');
  return [...texts].filter((text) => NEEDED_KINDS.includes(job.kindOf(text)!)).sort();
}

function importerOf(kind: ScenesEntry['kind']): Importer {
  return {
    kind,
    extensions: [`.${kind}.json`],
    version: 4,
    settings: kind === 'scene' ? SCENE_SETTINGS : struct({}),
    cook: async (job) => (kind === 'tuning' ? cookTuning(job) : cookEntities(job, kind)),
  };
}

export const SCENE_IMPORTERS: readonly Importer[] = [
  importerOf('scene'),
  importerOf('prefab'),
  importerOf('tuning'),
  keyframesImporter,
];
