// Writes Tiled's XML.
import { saveFile } from './picture.js';

export function element(name, attributes = {}, ...children) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const head = [name, ...given.map(([key, value]) => `${key}="${value}"`)].join(' ');
  const body = children.flat().filter(Boolean).join('\n');
  return body ? `<${head}>\n${body.replace(/^(?= *<)/gm, ' ')}\n</${name}>` : `<${head}/>`;
}

/** A value of `{ object: id }` refers to another object. */
export function properties(values = {}) {
  const TYPES = { boolean: 'bool', number: 'float', object: 'object' };
  const each = Object.entries(values).map(([name, value]) =>
    element('property', { name, type: TYPES[typeof value], value: value.object ?? value }),
  );
  return each.length > 0 && element('properties', {}, each);
}

/** `image` has the picture's `source`, `width` and `height`. */
export function tileset(name, size, image, ...children) {
  const columns = image.width / size;
  const counts = { tilecount: (columns * image.height) / size, columns };
  const attributes = { version: '1.8', name, tilewidth: size, tileheight: size, ...counts };
  return element('tileset', attributes, element('image', image), ...children);
}

/** `cells` are rows of gids. */
export function tileLayer(attributes, cells, values) {
  const data = element('data', { encoding: 'csv' }, cells.map((row) => row.join(',')).join(',\n'));
  return element(
    'layer',
    { ...attributes, width: cells[0].length, height: cells.length },
    properties(values),
    data,
  );
}

export function map(attributes, ...children) {
  const grid = { orientation: 'orthogonal', renderorder: 'right-down', tilewidth: 16, tileheight: 16 };
  return element('map', { version: '1.8', ...grid, infinite: 0, ...attributes }, ...children);
}

export const saveXml = (file, root) => saveFile(file, `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`);
