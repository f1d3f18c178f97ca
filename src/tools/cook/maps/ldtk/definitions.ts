import type { MapImage, MapTileData, MapTileset } from '../../../../core/formats/index.ts';
import type { Json } from '../../../../core/schema/index.ts';
import type { Fields } from '../fields.ts';
import type { MapJob } from '../map-job.ts';

/** What the levels of an LDtk project share. */
export class Definitions {
  readonly map: MapJob;
  readonly tilesets: MapTileset[] = [];
  readonly enums: Record<string, string[]>;
  /** The name of each level in the cooked map, by its id. */
  readonly levelNames = new Map<string, string>();
  readonly #tilesetIndices = new Map<number, number>();
  readonly #layers: Map<number, Fields>;

  constructor(map: MapJob, defs: Fields) {
    this.map = map;
    this.#layers = new Map(defs.children('layers').map((layer) => [layer.integer('uid'), layer]));
    const enums = [...defs.children('enums'), ...defs.children('externalEnums')];
    this.enums = Object.fromEntries(
      enums.map((one) => [one.text('identifier'), one.children('values').map((value) => value.text('id'))]),
    );
    const enumNames = new Map(enums.map((one) => [one.raw('uid'), one.text('identifier')]));
    for (const tileset of defs.children('tilesets')) {
      this.#tilesetIndices.set(tileset.integer('uid'), this.tilesets.length);
      this.tilesets.push(
        readTileset(map, tileset, enumNames.get(tileset.raw('tagsSourceEnumUid')) ?? 'tags'),
      );
    }
  }

  layerOf(instance: Fields): Fields {
    const definition = this.#layers.get(instance.integer('layerDefUid'));
    return definition ?? instance.reject('layerDefUid', 'the project defines no such layer.');
  }

  tilesetIndex(from: Fields, key: string): number {
    return (
      this.#tilesetIndices.get(from.integer(key)) ?? from.reject(key, 'the project has no such tileset.')
    );
  }

  /** A rectangle of a tileset. LDtk leaves one behind when its tileset is deleted. */
  rectangle(rect: Fields): MapImage {
    const tileset = this.tilesets[this.#tilesetIndices.get(rect.integer('tilesetUid', 0)) ?? -1];
    const [x = 0, y = 0, width = 0, height = 0] = rect.has('srcRect')
      ? rect.each('srcRect', (list, at) => list.number(at))
      : ['x', 'y', 'w', 'h'].map((key) => rect.number(key));
    return { asset: tileset?.image?.asset ?? null, x, y, width, height };
  }
}

function readTileset(map: MapJob, tileset: Fields, tagName: string): MapTileset {
  const size = tileset.integer('tileGridSize', undefined, 1);
  const [margin, spacing] = [tileset.integer('padding', 0), tileset.integer('spacing', 0)];
  const width = tileset.integer('pxWid', 0);
  // LDtk's built-in icons have no file.
  const asset = tileset.has('relPath') ? map.image(tileset, 'relPath').asset : null;

  const tiles = new Map<number, Map<string, Json>>();
  const propertiesOf = (id: number): Map<string, Json> => tiles.get(id) ?? tiles.set(id, new Map()).get(id)!;
  for (const tag of tileset.children('enumTags')) {
    for (const id of tag.each('tileIds', (ids, at) => ids.integer(at))) {
      const properties = propertiesOf(id);
      if (!properties.has(tagName)) properties.set(tagName, []);
      (properties.get(tagName) as Json[]).push(tag.text('enumValueId'));
    }
  }
  for (const custom of tileset.children('customData'))
    propertiesOf(custom.integer('tileId')).set('data', custom.text('data'));

  const tags = tileset.each('tags', (list, at) => list.text(at));
  return {
    name: tileset.text('identifier'),
    class: '',
    properties: tags.length > 0 ? { tags } : {},
    image: { asset, x: 0, y: 0, width, height: tileset.integer('pxHei', 0) },
    tileWidth: size,
    tileHeight: size,
    // Unlike Tiled, LDtk counts a partial column.
    columns: Math.max(1, tileset.integer('__cWid', 0) || Math.ceil((width - 2 * margin) / (size + spacing))),
    margin,
    spacing,
    offset: { x: 0, y: 0 },
    tiles: Object.fromEntries(
      [...tiles].map(([id, all]): [number, MapTileData] => [
        id,
        { class: '', properties: Object.fromEntries(all) },
      ]),
    ),
    wangSets: [],
  };
}
