import { list, oneOf, string, struct } from '../../../core/schema/index.ts';
import type { Importer } from '../importer.ts';
import type { MapSettings } from './cook-map.ts';

const common = {
  kind: 'map',
  version: 3,
  settings: struct({ anchor: oneOf(['center', 'origin']), colliders: list(string()) }),
} as const;

const tiledMap: Importer<MapSettings> = {
  ...common,
  extensions: ['.tmx', '.tmj', '.json', '.xml'],
  // Tiled sorts a map's keys, and these come early enough that a file cut short is still claimed, and reported.
  claims: (text) =>
    /^\s*</.test(text)
      ? /<map\s[^<>]*\btilewidth\s*=/.test(text)
      : /"layers"\s*:/.test(text) && /"(?:infinite|tilewidth)"\s*:/.test(text),
  async cook(job) {
    const [{ cookMap }, { readTiledMap }] = await Promise.all([
      import('./cook-map.ts'),
      import('./tiled/read.ts'),
    ]);
    return cookMap(job, readTiledMap);
  },
};

const tiledWorld: Importer<MapSettings> = {
  ...common,
  extensions: ['.world'],
  async cook(job) {
    const [{ cookMap }, { readTiledWorld }] = await Promise.all([
      import('./cook-map.ts'),
      import('./tiled/read.ts'),
    ]);
    return cookMap(job, readTiledWorld);
  },
};

const ldtkProject: Importer<MapSettings> = {
  ...common,
  extensions: ['.ldtk', '.json'],
  claims: (text) => /"jsonVersion"\s*:/.test(text) && /"defaultGridSize"\s*:/.test(text),
  async cook(job) {
    const [{ cookMap }, { readLdtk }] = await Promise.all([
      import('./cook-map.ts'),
      import('./ldtk/read.ts'),
    ]);
    return cookMap(job, readLdtk);
  },
};

export const MAP_IMPORTERS: readonly Importer[] = [ldtkProject, tiledMap, tiledWorld];
