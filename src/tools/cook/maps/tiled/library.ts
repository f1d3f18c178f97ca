import { posix } from 'node:path';
import type { MapAnnotated, MapImage, MapPlacement, MapTileset } from '../../../../core/formats/index.ts';
import { placement } from '../cells.ts';
import { parseJsonFields, type Fields } from '../fields.ts';
import type { MapJob } from '../map-job.ts';
import { PropertyReader } from './properties.ts';
import { readTileset } from './tileset.ts';
import { parseXmlFields } from './xml.ts';

/** Turns a global tile id into a tile. `at` is blamed for one that no tileset has. */
export type GidReader = (gid: number, at: Fields, key: string) => MapPlacement;

export interface Template {
  readonly object: Fields;
  readonly readGid: GidReader;
}

export interface LoadedTileset {
  readonly data: MapTileset;
  /** Which point of a tile object its position gives, in fractions from the top left. */
  readonly alignment: readonly [number, number] | undefined;
  /** What tile objects inherit: each tile's own fields, by id. */
  readonly sources: ReadonlyMap<number, Fields>;
  /** Whether it has a tile of this id, as far as its file tells. */
  has(this: void, id: number): boolean;
}

export const GID_MASK = 0x0fffffff;

/** As in Tiled, the extension tells XML from JSON. */
export function parseTiled(path: string, bytes: Uint8Array, type: string): Fields {
  const isXml = !/\.(?:tmj|tsj|tj|json)$/i.test(path);
  const root = (isXml ? parseXmlFields : parseJsonFields)(path, bytes);
  if (root.text('type', type) !== type) root.expected('type', `a Tiled ${type}`);
  return root;
}

/** What the maps of one asset share: tilesets, templates and custom types, each read once. */
export class Library {
  readonly map: MapJob;
  readonly properties: PropertyReader;
  readonly tilesets: LoadedTileset[] = [];
  /** Whole images, by project path. Tiled goes by the size that one has now, whatever its files recorded. */
  readonly unmeasured: [path: string, image: { width: number; height: number }][] = [];
  readonly #tilesetIndices = new Map<string, number>();
  readonly #templates = new Map<string, Template>();

  constructor(map: MapJob) {
    this.map = map;
    this.properties = new PropertyReader(map, this.#projectTypes());
  }

  annotations(source: Fields): MapAnnotated {
    return this.properties.annotations([source]);
  }

  open(path: string, type: string): Fields {
    return parseTiled(path, this.map.read(path), type);
  }

  gidReader(references: readonly Fields[]): GidReader {
    const ranges = references
      .map((reference) => ({ first: reference.integer('firstgid', 1, 1), index: this.#tileset(reference) }))
      .toSorted((a, b) => b.first - a.first);
    return (gid, at, key) => {
      const number = gid & GID_MASK;
      const range =
        ranges.find(({ first }) => first <= number) ?? at.reject(key, `no tileset has tile ${number}.`);
      const id = number - range.first;
      const { data, has } = this.tilesets[range.index]!;
      if (!has(id))
        this.map.warn(
          `${at.file.path}: tiles are placed that the tileset "${data.name}" doesn't have. Erase them, or restore its tiles.`,
        );
      return placement(range.index, id, gid >>> 28);
    };
  }

  template(instance: Fields): Template {
    const path = this.map.resolve(instance, 'template');
    let template = this.#templates.get(path);
    if (!template) {
      const root = this.open(path, 'template');
      if (!root.has('object')) root.expected('object', 'an object');
      const readGid = this.gidReader(root.has('tileset') ? [root.child('tileset')] : []);
      this.#templates.set(path, (template = { object: root.child('object'), readGid }));
    }
    return template;
  }

  /** The image of a tileset, a tile or an image layer. Only a tile can be `cropped`. */
  image(holder: Fields, cropped = false): MapImage | undefined {
    if (!holder.has('image')) return undefined;
    if (holder.text('image') === '') {
      if (holder.has('imagewidth'))
        this.map.warn(`${holder.file.path}: an embedded image isn't drawn. Save it as a file.`);
      return undefined;
    }
    const { path, asset } = this.map.image(holder, 'image');
    const crop = (key: string): number => (cropped ? holder.integer(key, 0) : 0);
    const image = {
      asset,
      x: crop('x'),
      y: crop('y'),
      width: crop('width') || holder.integer('imagewidth', 0),
      height: crop('height') || holder.integer('imageheight', 0),
      transparent: holder.color('transparentcolor'),
    };
    if (path !== undefined && crop('width') * crop('height') === 0) this.unmeasured.push([path, image]);
    return image;
  }

  #tileset(reference: Fields): number {
    if (!reference.has('source')) return this.tilesets.push(readTileset(this, reference)) - 1;
    const path = this.map.resolve(reference, 'source');
    if (!this.#tilesetIndices.has(path))
      this.#tilesetIndices.set(path, this.tilesets.push(readTileset(this, this.open(path, 'tileset'))) - 1);
    return this.#tilesetIndices.get(path)!;
  }

  /** From the nearest `.tiled-project` in the asset's folder or above it. */
  #projectTypes(): Fields[] {
    for (let folder = posix.dirname(this.map.job.path); ; folder = posix.dirname(folder)) {
      const path = this.map.job.list(folder).find((file) => /\.tiled-project$/i.test(file));
      if (path !== undefined) return parseJsonFields(path, this.map.read(path)).children('propertyTypes');
      if (folder === '.') return [];
    }
  }
}
