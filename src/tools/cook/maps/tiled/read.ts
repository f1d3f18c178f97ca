import { posix } from 'node:path';
import type { MapPoint, MapTileset } from '../../../../core/formats/index.ts';
import { UniqueNames, type LevelDraft, type MapDraft } from '../draft.ts';
import { parseJsonFields, type Fields } from '../fields.ts';
import type { MapJob } from '../map-job.ts';
import { readLevel } from './level.ts';
import { Library, parseTiled } from './library.ts';

export function readTiledMap(map: MapJob): Promise<MapDraft> {
  const { path, bytes } = map.job;
  const root = parseTiled(path, bytes, 'map');
  const library = new Library(map);
  return finish(library, [readLevel(library, root, posix.parse(path).name, { x: 0, y: 0 })]);
}

export function readTiledWorld(map: MapJob): Promise<MapDraft> {
  const world = parseJsonFields(map.job.path, map.job.bytes);
  if (!world.has('maps') && !world.has('patterns')) world.expected('maps', 'a list');
  const library = new Library(map);
  const listed = world.children('maps').map((entry): Placed => ({
    path: map.resolve(entry, 'fileName'),
    at: { x: entry.number('x', 0), y: -entry.number('y', 0) },
  }));
  const placed = [...listed, ...world.children('patterns').flatMap((pattern) => matchesOf(map, pattern))];
  const names = new UniqueNames();
  const levels = placed.map(({ path, at }) =>
    readLevel(library, library.open(path, 'map'), names.take(posix.parse(path).name), at),
  );
  return finish(library, levels);
}

interface Placed {
  readonly path: string;
  readonly at: MapPoint;
}

/** The maps beside the world whose names fit a pattern, whose two groups capture the position. */
function matchesOf({ job }: MapJob, pattern: Fields): Placed[] {
  const expression = expressionOf(pattern);
  const along = (axis: string, captured: string | undefined): number =>
    (Number(captured) || 0) * pattern.number(`multiplier${axis}`, 1) + pattern.number(`offset${axis}`, 0);
  return job.list(posix.dirname(job.path)).flatMap((path) => {
    const match = expression.exec(posix.basename(path));
    // A loose pattern also fits a map's sidecar, backup or exported picture.
    if (!match || !/(?<!\.(?:tmx|tmj|json))\.(?:tmx|tmj|json|xml)$/i.test(path)) return [];
    return [{ path, at: { x: along('X', match[1]), y: -along('Y', match[2]) } }];
  });
}

function expressionOf(pattern: Fields): RegExp {
  const source = pattern.text('regexp');
  const remedy = String.raw`Write one like "map_(-?\\d+)_(-?\\d+)\\.tmx".`;
  if (/(?<!\\)\)[*+{]/.test(source) || source.split(/[*+{]/).length > 7)
    pattern.reject('regexp', 'repeats so much that matching might never end.', remedy);
  try {
    if (new RegExp(`${source}|`).exec('')!.length === 3) return new RegExp(source);
  } catch {
    pattern.reject('regexp', 'is not a regular expression.', remedy);
  }
  return pattern.reject('regexp', 'needs two groups, for x and y.', remedy);
}

async function finish(library: Library, levels: LevelDraft[]): Promise<MapDraft> {
  const resized = new Set<object>();
  for (const [path, image] of library.unmeasured) {
    const { default: sharp } = await import('sharp');
    const bytes = library.map.read(path);
    try {
      const size = (await sharp(bytes).metadata()).autoOrient;
      if (size.width !== image.width) resized.add(image);
      Object.assign(image, size);
    } catch {
      if (image.width * image.height === 0)
        library.map.warn(`${path} can't be measured. Save the map again in Tiled, which records its size.`);
    }
  }
  const tilesets = library.tilesets.map(({ data }) => ({ ...data, columns: columnsOf(data, resized) }));
  return { levels, tilesets, enums: library.properties.enums };
}

function columnsOf({ image, columns, margin, spacing, tileWidth }: MapTileset, resized: Set<object>): number {
  if (!image) return 0;
  if (columns > 0 && !resized.has(image)) return columns;
  return Math.max(1, Math.floor((image.width - margin + spacing) / (tileWidth + spacing)));
}
