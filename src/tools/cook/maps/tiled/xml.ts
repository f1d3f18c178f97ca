// Rewrites Tiled's XML into the shape of its JSON, so that one reader serves both. Values stay text.

import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { fail } from '../../../../core/errors/index.ts';
import { formatPath } from '../../../../core/schema/index.ts';
import { textOf } from '../../../../runtime/config/index.ts';
import { Fields, MAX_NESTING, RESAVE, type SourceFile } from '../fields.ts';

type Shaped = Record<string, unknown>;

/** Where in the text an object came from. */
const OFFSET = Symbol('offset');

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
/** Elements that repeat, and the list that JSON has for them. */
const LISTS = new Map([
  ['map tileset', 'tilesets'],
  ['tileset tile', 'tiles'],
  ['objectgroup object', 'objects'],
  ['wangset wangcolor', 'colors'],
  ['wangset wangtile', 'wangtiles'],
]);

export function parseXmlFields(path: string, bytes: Uint8Array): Fields {
  const text = textOf(path, bytes);
  const file: SourceFile = {
    path,
    reject(at, holder, code, problem, remedy) {
      const lines = text.slice(0, (holder as { [OFFSET]?: number })[OFFSET] ?? 0).split('\n');
      const place = `${path}:${lines.length}:${lines.at(-1)!.length + 1}`;
      return fail(code, `${place} ${formatPath('', at).slice(1)}: ${problem}`, remedy);
    },
  };
  try {
    const root = parseXml(text, { includeOffsets: true }).root!;
    return new Fields(file, { ...shape(root, 0), type: root.name });
  } catch (cause) {
    if (cause instanceof XmlError) {
      const reason = cause.message.replace(/ \(line [^]*/, '');
      fail('xml-syntax', `${path}:${cause.line}:${cause.column} ${reason}.`, RESAVE, { cause });
    }
    if (!(cause instanceof RangeError)) throw cause;
    return fail('value-too-deep', `${path} is nested over ${MAX_NESTING} deep.`, 'Flatten it.', { cause });
  }
}

function elementsOf({ children }: XmlElement, name?: string): XmlElement[] {
  const elements = children.filter((child) => child instanceof XmlElement);
  return name === undefined ? elements : elements.filter((child) => child.name === name);
}

function attributesOf(element: XmlElement): Shaped {
  return { ...element.attributes, [OFFSET]: element.start };
}

function shape(element: XmlElement, depth: number): Shaped {
  if (depth > MAX_NESTING) throw new RangeError('Too deep');
  const shaped = attributesOf(element);
  const append = (key: string, item: Shaped): void => {
    if (!Array.isArray(shaped[key])) shaped[key] = [];
    (shaped[key] as Shaped[]).push(item);
  };
  const inner = (child: XmlElement): Shaped => shape(child, depth + 1);

  for (const child of elementsOf(element)) {
    const { name, attributes } = child;
    const list = LISTS.get(`${element.name} ${name}`);
    if (list) append(list, inner(child));
    else if (LAYER_TYPES.has(name) && element.name !== 'tile')
      append('layers', { ...inner(child), type: LAYER_TYPES.get(name) });
    else if (name === 'properties' || name === 'animation' || name === 'wangsets')
      shaped[name] = elementsOf(child).map(inner);
    else if (name === 'ellipse' || name === 'point' || name === 'capsule') shaped[name] = true;
    else if (name === 'polygon' || name === 'polyline') shaped[name] = pointsOf(child);
    else if (name === 'text') shaped.text = { ...attributesOf(child), text: child.text };
    else if (name === 'data') Object.assign(shaped, dataOf(child));
    else if (name === 'image') {
      const { source = '', width, height, trans } = attributes;
      Object.assign(shaped, {
        image: source,
        imagewidth: width,
        imageheight: height,
        transparentcolor: trans,
      });
    } else if (name === 'item') append('value', inner(child));
    else shaped[name] = inner(child);
  }

  if (element.name === 'property' || element.name === 'item')
    shaped.value ??= shaped.type === 'class' ? shaped.properties : element.text || undefined;
  if (element.name === 'wangtile') shaped.wangid = wangIdOf(element.attributes.wangid ?? '');
  return shaped;
}

function pointsOf(element: XmlElement): Shaped[] {
  return (element.attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',');
    return { x, y, [OFFSET]: element.start };
  });
}

/** Before Tiled 1.5 it was one hexadecimal number, with the top edge in its lowest digit. */
function wangIdOf(text: string): (string | number)[] {
  if (!text.startsWith('0x')) return text.split(',');
  return Array.from({ length: 8 }, (_, index) => (Number(text) >>> (4 * index)) & 15);
}

function dataOf(data: XmlElement): Shaped {
  const { encoding, compression } = data.attributes;
  const cellsOf = (holder: XmlElement): unknown =>
    encoding ? holder.text : elementsOf(holder, 'tile').map(({ attributes }) => Number(attributes.gid ?? 0));
  const chunks = elementsOf(data, 'chunk').map((chunk) => ({ ...attributesOf(chunk), data: cellsOf(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) };
}
