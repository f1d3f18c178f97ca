import type { AssetHandle } from '../../core/assets/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import type { MapData, MapLevelData, MapObjectData, MapTileLayerData } from '../../core/formats/index.ts';
import type { Tick } from '../schedule/index.ts';
import { TileGrid } from './tile-grid.ts';

type Reader = Pick<Tick, 'read'>;

/** A `MapObject`, a `TileLayer`, or what `mapLevel` gives. */
interface LevelReference {
  readonly map: AssetHandle<'map'> | null;
  readonly level: string;
}

/** A level, or a map, which stands for its first. */
type LevelSource = LevelReference | AssetHandle<'map'>;

// These are keyed by frozen data and follow from it alone, so they are no state, and go when the asset does.
const grids = /* @__PURE__ */ new WeakMap<MapTileLayerData, TileGrid>();
const levelsByName = /* @__PURE__ */ new WeakMap<MapData, Map<string, MapLevelData>>();

export function readMap(tick: Reader, map: AssetHandle<'map'>): MapData {
  return tick.read<MapData>(map);
}

export function readLevel(tick: Reader, source: LevelSource): MapLevelData {
  const map = mapOf(source);
  const data = readMap(tick, map);
  if (!levelsByName.has(data))
    levelsByName.set(data, new Map(data.levels.map((level) => [level.name, level])));
  const levels = levelsByName.get(data)!;
  const name = 'level' in source ? source.level : (data.levels[0]?.name ?? '');
  return (
    levels.get(name) ??
    fail('level-unknown', `The map "${map.name}" has no level "${name}".`, suggest(name, [...levels.keys()]))
  );
}

/** The tiles of an entity's `TileLayer`, or those of a level's first tile layer with this name. */
export function readTiles(tick: Reader, layer: LevelReference & { readonly index: number }): TileGrid;
export function readTiles(tick: Reader, level: LevelSource, name: string): TileGrid;
export function readTiles(
  tick: Reader,
  source: LevelSource & { readonly index?: number },
  name?: string,
): TileGrid {
  const level = readLevel(tick, source);
  const layer =
    name === undefined
      ? level.layers[source.index!]
      : level.layers.find((one) => one.kind === 'tiles' && one.name === name);
  if (layer?.kind !== 'tiles') {
    const wanted = name ?? String(source.index);
    const known = level.layers.flatMap((one) => (one.kind === 'tiles' ? one.name : []));
    fail('layer-unknown', `The level "${level.name}" has no tile layer "${wanted}".`, suggest(wanted, known));
  }
  if (!grids.has(layer)) grids.set(layer, new TileGrid(layer, readMap(tick, mapOf(source)).tilesets));
  return grids.get(layer)!;
}

/** What the editor says of an entity with this `MapObject`. */
export function objectOf(tick: Reader, object: LevelReference & { readonly index: number }): MapObjectData {
  const level = readLevel(tick, object);
  return (
    level.objects[object.index] ??
    fail(
      'object-unknown',
      `The level "${level.name}" has no object ${object.index}.`,
      'Load the level again.',
    )
  );
}

function mapOf(source: LevelSource): AssetHandle<'map'> {
  const map = 'level' in source ? source.map : source;
  if (map?.kind !== 'map')
    fail('map-expected', 'Expected a map, or one of its levels.', 'Pass one from `content`.');
  return map;
}
