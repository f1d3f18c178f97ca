import type { MapArea, MapPoint } from '../../../core/formats/index.ts';
import type { Operation } from '../operations/operations.ts';
import {
  cropped,
  layerIds,
  lineEndOf,
  pathFrom,
  rowsText,
  SOLID_PROPERTY,
  tilesetFields,
  type FileLayer,
  type LayerChanges,
  type MapFile,
  type Sheet,
  type TilesetReference,
} from './map-file.ts';
import { elementsIn, type XmlElement } from './xml-elements.ts';
import { attributesText, XmlText, type Splice } from './xml-text.ts';

interface XmlLayer extends FileLayer {
  readonly element: XmlElement;
  readonly data: XmlElement | undefined;
}

const LAYERS = ['layer', 'objectgroup', 'imagelayer', 'group'];

/** A `.tmx`. */
export class XmlMap implements MapFile {
  readonly path: string;
  readonly columns: number;
  readonly rows: number;
  readonly isInfinite: boolean;
  readonly layers: XmlLayer[] = [];
  readonly tilesets: readonly TilesetReference[];
  readonly #text: XmlText;
  readonly #root: XmlElement;
  /** Layers of every kind. */
  readonly #all: XmlElement[];
  readonly #nextId: number;

  constructor(path: string, text: string, root: XmlElement) {
    this.#root = root;
    this.#text = new XmlText(text);
    this.path = path;
    this.columns = numberIn(root, 'width');
    this.rows = numberIn(root, 'height');
    this.isInfinite = numberIn(root, 'infinite') === 1;
    this.tilesets = elementsIn(root, 'tileset').map((tileset) => ({
      firstGid: numberIn(tileset, 'firstgid') || 1,
      source: tileset.attributes.source,
    }));
    this.#all = layersIn(root);
    this.#nextId = Math.max(
      1,
      numberIn(root, 'nextlayerid'),
      ...this.#all.map((one) => numberIn(one, 'id') + 1),
    );
    const idOf = layerIds();
    for (const element of this.#all) {
      const id = idOf(numberIn(element, 'id'));
      if (element.name !== 'layer') continue;
      const [data] = elementsIn(element, 'data');
      const name = element.attributes.name ?? '';
      this.layers.push({ element, data, id, name, cells: data && this.#cellsOf(element, data) });
    }
  }

  get nextLayerId(): string {
    return `layer-${this.#nextId}`;
  }

  setCells({ data }: XmlLayer, cells: Uint32Array): Operation[] {
    const inside = this.#text.inside(data!);
    let at = 0;
    const text = inside.text.replace(/\d+/g, (old) =>
      cells[at++] === Number(old) ? old : `${cells[at - 1]}`,
    );
    return text === inside.text ? [] : this.#spliced([{ ...inside, text }]);
  }

  setLayer({ element, data }: XmlLayer, { name, visible, solid }: LayerChanges): Operation[] {
    const changes = {
      ...(name !== undefined && { name }),
      ...(visible !== undefined && { visible: visible ? undefined : 0 }),
    };
    const splices = [this.#text.setAttributes(element, changes)];
    return this.#spliced(solid === undefined ? splices : [...splices, this.#setSolid(element, data!, solid)]);
  }

  addLayer(name: string): Operation[] {
    const { columns: width, rows: height } = this;
    const rows = this.#rowsOf(new Uint32Array(width * height), width);
    const lines = [
      `<layer${attributesText({ id: this.#nextId, name, width, height })}>`,
      ` <data encoding="csv">${rows}</data>`,
      '</layer>',
    ];
    return this.#spliced([
      this.#text.setAttributes(this.#root, { nextlayerid: this.#nextId + 1 }),
      this.#text.beside(elementsIn(this.#root, 'tileset', ...LAYERS).at(-1)!, 'after', lines),
    ]);
  }

  removeLayer({ element }: XmlLayer): Operation[] {
    return this.#spliced([this.#text.remove(element)]);
  }

  resize(area: MapArea, shift: MapPoint): Operation[] {
    const text = this.#text;
    const size = { width: area.columns, height: area.rows };
    const moved = (element: XmlElement, x: string, y: string): Splice =>
      text.setAttributes(element, {
        ...(shift.x !== 0 && { [x]: numberIn(element, x) + shift.x }),
        ...(shift.y !== 0 && { [y]: numberIn(element, y) + shift.y }),
      });
    return this.#spliced([
      text.setAttributes(this.#root, size),
      ...this.layers.flatMap(({ element, data, cells }) => [
        text.setAttributes(element, size),
        { ...text.inside(data!), text: this.#rowsOf(cropped(cells!, this.columns, area), area.columns) },
      ]),
      ...this.#all.flatMap((layer) =>
        layer.name === 'imagelayer'
          ? moved(layer, 'offsetx', 'offsety')
          : elementsIn(layer, 'object').map((object) => moved(object, 'x', 'y')),
      ),
    ]);
  }

  addTileset(sheet: Sheet, firstGid: number): Operation[] {
    const { image, width, height } = sheet;
    const lines = [
      `<tileset${attributesText(tilesetFields(sheet, firstGid))}>`,
      ` <image${attributesText({ source: pathFrom(this.path, image), width, height })}/>`,
      '</tileset>',
    ];
    return this.#spliced([this.#text.beside(elementsIn(this.#root, ...LAYERS)[0]!, 'before', lines)]);
  }

  #setSolid(layer: XmlElement, data: XmlElement, solid: boolean): Splice {
    const attributes = { name: SOLID_PROPERTY, type: 'bool', value: String(solid) };
    const line = `<property${attributesText(attributes)}/>`;
    const [list] = elementsIn(layer, 'properties');
    const properties = list ? elementsIn(list, 'property') : [];
    const own = properties.find((property) => property.attributes.name === SOLID_PROPERTY);
    if (own) return { start: own.start, end: own.end, text: line };
    if (properties.length > 0) return this.#text.beside(properties.at(-1)!, 'after', [line]);
    const lines = ['<properties>', ` ${line}`, '</properties>'];
    if (!list) return this.#text.beside(data, 'before', lines);
    return { start: list.start, end: list.end, text: lines.join(this.#text.leadOf(list)) };
  }

  #cellsOf(layer: XmlElement, data: XmlElement): Uint32Array | undefined {
    const { text } = this.#text.inside(data);
    const isPlaced =
      numberIn(layer, 'width') === this.columns && !numberIn(layer, 'x') && !numberIn(layer, 'y');
    if (!isPlaced || data.attributes.encoding !== 'csv' || /[^\d,\s]/.test(text)) return undefined;
    const numbers = text.match(/\d+/g) ?? [];
    return numbers.length === this.columns * this.rows ? Uint32Array.from(numbers, Number) : undefined;
  }

  #rowsOf(cells: Uint32Array, columns: number): string {
    const lineEnd = lineEndOf(this.#text.source);
    return rowsText(cells, columns, ',', lineEnd) + lineEnd;
  }

  #spliced(splices: readonly Splice[]): Operation[] {
    return [{ op: 'setText', file: this.path, text: this.#text.with(splices) }];
  }
}

function numberIn({ attributes }: XmlElement, name: string): number {
  return Number(attributes[name] ?? 0);
}

function layersIn(holder: XmlElement): XmlElement[] {
  return elementsIn(holder, ...LAYERS).flatMap((layer) => [layer, ...layersIn(layer)]);
}
