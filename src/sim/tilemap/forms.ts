import { fail, suggest } from '../../core/errors/index.ts';
import {
  cellOutline,
  type MapAnnotated,
  type MapGridValue,
  type MapPoint,
  type MapShape,
} from '../../core/formats/index.ts';
import { cos, Mat2d, PI, sin } from '../../core/math/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import { convexParts, isSamePoint, snapped } from './convex.ts';
import type { TileGeometryOptions, TileSolid } from './geometry-types.ts';
import type { LayerCells, Plane } from './layer-cells.ts';
import { tileMatrix, tileSize, type Tile } from './tile.ts';

/** What is solid of one cell, from its `tileCorner`. */
export interface Form {
  /** Convex and anticlockwise, or the two ends of a line. */
  readonly pieces: readonly TileSolid[];
  /** Its one piece is the cell. */
  readonly isFull: boolean;
  /** How many cells it may reach beyond its own. */
  readonly overhang: number;
}

/** A round end has this many edges to a quarter turn. */
const QUARTER_EDGES = 4;
/** In pixels. A corner that was drawn this near to its tile's edge was meant to be on it. */
const NEAR_EDGE = 0.25;
/** In cells. Edges are merged no further than this from their own. */
const MOST_OVERHANG = 12;

/** Says what is solid of each kind of cell in a layer. */
export class Forms {
  readonly plane: Plane;
  /** Some form that has been asked for reaches beyond its cell. */
  overhangs = false;
  readonly #cells: LayerCells;
  readonly #only: readonly string[];
  readonly #shapesOnly: boolean;
  readonly #outline: readonly MapPoint[];
  readonly #known = new Map<number, Form | undefined>([[0, undefined]]);

  constructor(cells: LayerCells, { only = [], shapesOnly = false }: TileGeometryOptions) {
    this.plane = cells.data.values && !shapesOnly ? 'values' : 'tiles';
    this.#cells = cells;
    this.#only = [...only];
    this.#shapesOnly = shapesOnly;
    this.#outline = cellOutline(cells.data.grid);
    if (only.length > 0) this.#checkNames();
  }

  isFor({ only = [], shapesOnly = false }: TileGeometryOptions): boolean {
    const own = this.#only;
    return (
      shapesOnly === this.#shapesOnly &&
      only.length === own.length &&
      own.every((name, i) => only[i] === name)
    );
  }

  of(cell: number): Form | undefined {
    if (!this.#known.has(cell)) {
      const pieces =
        this.plane === 'values'
          ? this.#ofValue(cell)
          : this.#cells.stacks[cell]!.flatMap((tile) => this.#ofTile(tile));
      this.#known.set(cell, pieces.length > 0 ? this.#formOf(pieces) : undefined);
    }
    return this.#known.get(cell);
  }

  #checkNames(): void {
    const { data, tilesets } = this.#cells;
    const known =
      this.plane === 'values'
        ? (data.legend ?? []).flatMap(({ value, name, group }) => [String(value), name, group ?? ''])
        : [...tilesets.values()].flatMap(({ tiles }) => Object.values(tiles).flatMap(namesOf));
    for (const name of this.#only) {
      if (known.includes(name) || (this.plane === 'values' && /^\d+$/.test(name))) continue;
      const what = this.plane === 'values' ? 'value or group' : 'class or tag of tiles';
      const names = [...new Set(known)].filter((one) => one !== '');
      fail(
        'tile-name-unknown',
        `The layer "${data.name}" has no ${what} named "${name}".`,
        suggest(name, names),
      );
    }
  }

  #ofValue(value: number): TileSolid[] {
    const entry: Partial<MapGridValue> = this.#cells.data.legend?.find((one) => one.value === value) ?? {};
    const names = [String(value), entry.name ?? '', entry.group ?? ''];
    return this.#isChosen(names) ? [{ points: this.#outline, oneWay: names.some(meansOneWay) }] : [];
  }

  #ofTile(tile: Tile): TileSolid[] {
    if (tile.properties['solid'] === false || !this.#isChosen(namesOf(tile))) return [];
    const shapes = tile.shapes?.filter(({ shape }) => shape !== 'point' && shape !== 'text') ?? [];
    if (shapes.length === 0)
      return this.#shapesOnly ? [] : [{ points: this.#outline, oneWay: isOneWay(tile) }];
    const matrix = tileMatrix(tile, this.#cells.data.grid);
    const size = tileSize(tile);
    return shapes.flatMap((shape) => {
      const pose = Mat2d.compose(shape, shape.rotation, { x: 1, y: 1 });
      const points = cornersOf(shape).map((corner) => {
        const { x, y } = Mat2d.transformPoint(pose, corner);
        const placed = Mat2d.transformPoint(matrix, { x: tidied(x, size.x / 2), y: tidied(y, size.y / 2) });
        return snapped(placed.x, placed.y);
      });
      const oneWay = isOneWay(shape) || isOneWay(tile);
      const parts = shape.shape === 'polyline' ? linesOf(points) : convexParts(points);
      return parts.map((part) => ({ points: part, oneWay }));
    });
  }

  #formOf(pieces: TileSolid[]): Form {
    const outline = this.#outline;
    const fillsCell = ({ points }: TileSolid): boolean =>
      points.length === outline.length &&
      points.every((point) => outline.some((own) => isSamePoint(own, point)));
    if (pieces.every(fillsCell)) {
      const oneWay = pieces.every((piece) => piece.oneWay);
      return { pieces: [{ points: outline, oneWay }], isFull: true, overhang: 0 };
    }
    const { orientation } = this.#cells.data.grid;
    const cell = Rect.fromPoints(outline);
    const all = Rect.union(Rect.fromPoints(pieces.flatMap(({ points }) => points)), cell);
    const beyond = (all.width - cell.width) / cell.width + (all.height - cell.height) / cell.height;
    // On other grids, a cell's box covers some of its neighbours, and they lie closer.
    const overhang = Math.ceil(orientation === 'orthogonal' ? beyond : 2 * beyond + 1);
    this.overhangs ||= overhang > 0;
    return { pieces, isFull: false, overhang: Math.min(overhang, MOST_OVERHANG) };
  }

  #isChosen(names: readonly string[]): boolean {
    return this.#only.length === 0 || this.#only.some((name) => names.includes(name));
  }
}

/** Its class, and the tags that LDtk lists. */
function namesOf({ class: name, properties }: MapAnnotated): string[] {
  const tags = Object.values(properties).flatMap((value) => (Array.isArray(value) ? value : []));
  return [name, ...tags.map(String)];
}

function isOneWay(holder: MapAnnotated): boolean {
  const flags = Object.keys(holder.properties).filter((name) => holder.properties[name] === true);
  return [...flags, ...namesOf(holder)].some(meansOneWay);
}

/** LDtk forces a style on names. */
function meansOneWay(name: string): boolean {
  return /^one[-_ ]?way$/i.test(name);
}

function tidied(coordinate: number, edge: number): number {
  return Math.abs(Math.abs(coordinate) - edge) <= NEAR_EDGE ? Math.sign(coordinate) * edge : coordinate;
}

function linesOf(points: readonly MapPoint[]): MapPoint[][] {
  return points.slice(1).flatMap((to, at) => (isSamePoint(points[at]!, to) ? [] : [[points[at]!, to]]));
}

function cornersOf({ shape, points, width, height }: MapShape): readonly MapPoint[] {
  const [right, up] = [width / 2, height / 2];
  const isRound = shape === 'ellipse' || shape === 'capsule';
  if (points && !isRound) return points;
  const radius = Math.min(right, up);
  const [roundX, roundY] = shape === 'ellipse' ? [right, up] : isRound ? [radius, radius] : [0, 0];
  const corners: MapPoint[] = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    const x = (right - roundX) * (quarter === 0 || quarter === 3 ? 1 : -1);
    const y = (up - roundY) * (quarter < 2 ? 1 : -1);
    for (let edge = 0; edge <= (isRound ? QUARTER_EDGES : 0); edge++) {
      const angle = ((quarter + edge / QUARTER_EDGES) * PI) / 2;
      corners.push({ x: x + roundX * cos(angle), y: y + roundY * sin(angle) });
    }
  }
  if (!points || radius === 0) return corners;
  // On a slanted grid `points` is the box: top left, bottom left, bottom right and top right.
  const [topLeft, bottomLeft, bottomRight] = points as [MapPoint, MapPoint, MapPoint];
  const slant = Mat2d.create(
    (bottomRight.x - bottomLeft.x) / width,
    (bottomRight.y - bottomLeft.y) / width,
    (topLeft.x - bottomLeft.x) / height,
    (topLeft.y - bottomLeft.y) / height,
  );
  return corners.map((corner) => Mat2d.transformPoint(slant, corner));
}
