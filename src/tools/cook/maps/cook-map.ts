import { posix } from 'node:path';
import type { MapsEntry } from '../../../core/assets/index.ts';
import { fail, suggest } from '../../../core/errors/index.ts';
import { RESERVED_KEYS, type MapData } from '../../../core/formats/index.ts';
import type { ImportJob } from '../importer.ts';
import type { MapDraft } from './draft.ts';
import { entitiesOf, type EntityContext } from './entities.ts';
import { MapJob } from './map-job.ts';
import { Prefabs } from './prefabs.ts';

export type MapSettings = Pick<EntityContext, 'anchor' | 'colliders'>;

export async function cookMap(
  job: ImportJob<MapSettings>,
  read: (map: MapJob) => MapDraft | Promise<MapDraft>,
): Promise<MapsEntry> {
  const map = new MapJob(job);
  const asset = job.assetAt(job.path) ?? posix.parse(job.path).name;
  const draft = await read(map);
  const context = { map, asset, prefabs: new Prefabs(map), tilesets: draft.tilesets, ...job.settings };
  const levels = draft.levels.map((level) => ({ ...level, entities: entitiesOf(level, context) }));
  const text = JSON.stringify({ ...draft, levels } satisfies MapData, (key, value: unknown) => {
    // One text of a template is written again for each of its instances.
    map.spend('characters once cooked', key.length + (typeof value === 'string' ? value.length : 1));
    return value;
  });

  const entities = levels.flatMap((level) => level.entities);
  const layers = levels.flatMap((level) => level.layers);
  const tileLayers = layers.flatMap((layer) => (layer.kind === 'tiles' ? layer.name : []));
  for (const name of context.colliders.filter((wanted) => !tileLayers.includes(wanted)))
    fail(
      'layer-unknown',
      `${job.path} has no tile layer "${name}" to collide with.`,
      suggest(name, tileLayers),
    );
  const unmatched = levels.flatMap(({ objects }) =>
    objects.flatMap((object) =>
      object.class === '' || context.prefabs.named(object.class) ? [] : object.class,
    ),
  );
  job.report({
    levels: levels.length,
    tiles: map.tiles,
    layers: layers.length,
    objects: levels.reduce((sum, { objects }) => sum + objects.length, 0),
    instances: entities.filter((entity) => 'prefab' in entity).length,
    levelNames: levels.map(({ name }) => name),
    orientations: distinct(layers.flatMap((layer) => (layer.kind === 'tiles' ? layer.grid.orientation : []))),
    tilesets: draft.tilesets.map(({ name }) => name),
    classesWithoutPrefab: distinct(unmatched),
  });
  const components = distinct(entities.flatMap(Object.keys)).filter((key) => !RESERVED_KEYS.includes(key));
  return { kind: 'map', data: job.emit('.json', text), needs: distinct(map.needs), components };
}

function distinct(names: Iterable<string>): string[] {
  return [...new Set(names)].toSorted();
}
