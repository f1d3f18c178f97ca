import type { AssetKind, ScenesEntry } from '../../../core/assets/index.ts';
import { RESERVED_KEYS, type AuthoredEntity } from '../../../core/formats/index.ts';
import { struct } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import { finishesOf } from '../finishes.ts';
import type { Importer, ImportJob } from '../importer.ts';
import { cookLight } from './light-file.ts';
import { checkNesting } from './nesting.ts';
import { exactJson, readEntities, readKeyframes, readTuning } from '../../scene-files/index.ts';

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

function cookEntities(job: ImportJob, kind: 'scene' | 'prefab'): ScenesEntry {
  const document = new JsonDocument(job.path, job.bytes, { collecting: true });
  const entities = readEntities(document, kind);
  checkNesting(job, document, entities);
  document.finish();
  const components = entities.flatMap(componentsOf);
  const groups = new Set(entities.flatMap(({ group }) => group || []));
  job.report({ entities: entities.length, ...(kind === 'scene' && { groups: [...groups] }) });
  const file = kind === 'scene' ? cookLight(job) : undefined;
  return {
    kind,
    ...(file && { file }),
    data: job.emit('.json', exactJson({ entities })),
    needs: needsOf(job, [entities.map(({ prefab }) => prefab), components.map(([, fields]) => fields)]),
    components: [...new Set(components.map(([name]) => name))].sort(),
    ...finishesOf(JSON.stringify(components)),
  };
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

function componentsOf(entity: AuthoredEntity): [name: string, fields: unknown][] {
  return [entity, ...Object.values(entity.overrides ?? {})].flatMap((changes) =>
    Object.entries(changes).filter(([key]) => !RESERVED_KEYS.includes(key)),
  );
}

/** The cooker has no schemas, so any text that is an asset's name counts. At worst that loads one too many. */
function needsOf(job: ImportJob, values: unknown): string[] {
  const texts = new Set<string>();
  const gather = (value: unknown): void => {
    if (typeof value === 'string') texts.add(value);
    else if (typeof value === 'object' && value !== null) Object.values(value).forEach(gather);
  };
  gather(values);
  texts.delete(job.assetAt(job.path) ?? '');
  if (texts.size === 0) return [];
  return NEEDED_KINDS.flatMap((kind) => job.assetsOf(kind).filter((name) => texts.has(name))).sort();
}

function importerOf(kind: ScenesEntry['kind']): Importer {
  return {
    kind,
    extensions: [`.${kind}.json`],
    version: 3,
    settings: struct({}),
    cook: async (job) => (kind === 'tuning' ? cookTuning(job) : cookEntities(job, kind)),
  };
}

export const SCENE_IMPORTERS: readonly Importer[] = [
  importerOf('scene'),
  importerOf('prefab'),
  importerOf('tuning'),
  keyframesImporter,
];
