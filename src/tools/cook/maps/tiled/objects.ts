import {
  project,
  tileImage,
  type MapGrid,
  type MapPlacement,
  type MapPoint,
  type MapShape,
  type MapText,
} from '../../../../core/formats/index.ts';
import { cos, radians, sin } from '../../../../core/math/index.ts';
import type { Fields } from '../fields.ts';
import { GID_MASK, type GidReader, type Library } from './library.ts';

/** Where objects stand. */
export interface Ground {
  readonly grid: MapGrid;
  readonly origin: MapPoint;
  readonly readGid?: GidReader;
}

const MARKED_SHAPES = ['polygon', 'polyline', 'text', 'ellipse', 'capsule', 'point'] as const;

export function readShape(library: Library, object: Fields, ground: Ground): MapShape {
  const template = object.has('template') ? library.template(object) : undefined;
  const holderOf = (key: string): Fields => (template && !object.has(key) ? template.object : object);
  const number = (key: string, initial = 0): number => holderOf(key).number(key, initial);

  const gid = holderOf('gid').integer('gid', 0);
  const readGid = holderOf('gid') === object ? ground.readGid : template?.readGid;
  const tile = gid & GID_MASK ? readGid?.(gid, holderOf('gid'), 'gid') : undefined;
  const shape = tile ? 'tile' : (markOf(object) ?? (template && markOf(template.object)) ?? 'rectangle');
  const outline = tile
    ? tileOutline(library, tile, ground.grid, number('width'), number('height'))
    : outlineOf(shape, holderOf(shape), ground.grid, number('width'), number('height'));
  library.map.spend('objects, points and properties', 1 + (outline.points?.length ?? 0));

  const offset = onScreen(ground.grid, object.number('x', 0), object.number('y', 0));
  const origin = {
    x: ground.origin.x + (ground.grid.originX ?? 0) + offset.x,
    y: ground.origin.y + offset.y,
  };
  const rotation = -radians(number('rotation'));
  const { center, ...size } = outline;
  const sources = [tile && library.tilesets[tile[0]]!.sources.get(tile[1]), template?.object, object];
  return {
    name: holderOf('name').text('name', ''),
    ...library.properties.annotations(
      sources.filter((source) => source !== undefined),
      ['type', 'class'],
    ),
    shape,
    x: origin.x + center.x * cos(rotation) - center.y * sin(rotation),
    y: origin.y + center.x * sin(rotation) + center.y * cos(rotation),
    ...size,
    rotation,
    origin,
    visible: holderOf('visible').flag('visible', true),
    opacity: number('opacity', 1),
    tile,
    text: shape === 'text' ? readText(holderOf('text').child('text')) : undefined,
  };
}

function markOf(object: Fields): MapShape['shape'] | undefined {
  return MARKED_SHAPES.find((mark) => object.has(mark) && object.raw(mark) !== false);
}

/** A step in Tiled's object coordinates, as a step in the world. Isometric ones count both axes in cell heights. */
function onScreen(grid: MapGrid, x: number, y: number): MapPoint {
  if (!isSlanted(grid)) return { x, y: -y };
  const unit = grid.orientation === 'isometric' ? grid.cellHeight : grid.cellWidth;
  return project({ ...grid, originX: 0 }, x / unit, y / grid.cellHeight);
}

function isSlanted({ orientation }: MapGrid): boolean {
  return orientation === 'isometric' || orientation === 'oblique';
}

interface Outline {
  /** From the object's origin, before rotation. */
  readonly center: MapPoint;
  readonly width: number;
  readonly height: number;
  readonly points?: MapPoint[];
}

function outlineOf(
  shape: MapShape['shape'],
  holder: Fields,
  grid: MapGrid,
  width: number,
  height: number,
): Outline {
  const sizeless = { center: { x: 0, y: 0 }, width: 0, height: 0 };
  if (shape === 'point') return sizeless;
  if (shape === 'polygon' || shape === 'polyline') {
    const points = holder
      .children(shape)
      .map((point) => onScreen(grid, point.number('x'), point.number('y')));
    return { ...sizeless, points };
  }
  const [right, down] = [width / 2, height / 2];
  if (shape === 'text' || !isSlanted(grid)) return { center: { x: right, y: -down }, width, height };
  const corner = (x: number, y: number): MapPoint => onScreen(grid, x * right, y * down);
  const points = [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)];
  return { center: corner(1, 1), width, height, points };
}

/** Tile objects stand upright on every grid. Old maps give them no size. */
function tileOutline(
  library: Library,
  [index, id]: MapPlacement,
  grid: MapGrid,
  wide: number,
  high: number,
): Outline {
  const { data, alignment } = library.tilesets[index]!;
  const image = data.image ? undefined : tileImage(data, id);
  const [tileWidth, tileHeight] = [
    image?.width || data.tileWidth || 1,
    image?.height || data.tileHeight || 1,
  ];
  const [width, height] = [wide || tileWidth, high || tileHeight];
  const [alignX, alignY] = alignment ?? [grid.orientation === 'isometric' ? 0.5 : 0, 1];
  const center = {
    x: (0.5 - alignX) * width + (data.offset.x * width) / tileWidth,
    y: (alignY - 0.5) * height + (data.offset.y * height) / tileHeight,
  };
  return { center, width, height };
}

function readText(text: Fields): MapText {
  return {
    text: text.text('text', ''),
    font: text.text('fontfamily', 'sans-serif'),
    size: text.number('pixelsize', 16),
    color: text.color('color') ?? '#000000ff',
    wrap: text.flag('wrap'),
    bold: text.flag('bold'),
    italic: text.flag('italic'),
    underline: text.flag('underline'),
    strikeout: text.flag('strikeout'),
    kerning: text.flag('kerning', true),
    alignX: text.choice('halign', ['left', 'center', 'right', 'justify']),
    alignY: text.choice('valign', ['top', 'center', 'bottom']),
  };
}
