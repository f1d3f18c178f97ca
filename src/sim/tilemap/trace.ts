import { CHUNK_SIDE, project, tileCorner, type MapGrid, type MapPoint } from '../../core/formats/index.ts';
import { isSamePoint, snapped, STEPS_PER_PIXEL } from './convex.ts';
import { chunkColumn, chunkKey, chunkRow } from './edits.ts';
import type { Form } from './forms.ts';
import type { TileSolid } from './geometry-types.ts';
import { Ends, joinEdges, type Path } from './paths.ts';

/** A chunk's cells, row by row. */
export interface Block {
  readonly forms: readonly (Form | undefined)[];
  /** The greatest of theirs. */
  readonly overhang: number;
}

/** The exposed edges of one chunk's cells. It follows from that chunk and the eight around it. */
export interface Tracing {
  readonly loops: readonly Path[];
  readonly open: readonly Path[];
  /** Of `open`. */
  readonly ends: Ends;
  readonly solids: readonly TileSolid[];
}

/** In pixels: a point this near to an edge is on it. */
const TOUCHING = 1 / STEPS_PER_PIXEL;
/** To the cell beyond each edge of a `cellOutline` with no stagger. */
const BEYOND_COLUMN = [0, 1, 0, -1];
const BEYOND_ROW = [1, 0, -1, 0];

/** The keys of a chunk and those around it, in ascending order. */
export function keysAround(key: number): number[] {
  const [column, row] = [chunkColumn(key), chunkRow(key)];
  return Array.from({ length: 9 }, (_, at) =>
    chunkKey(column + ((at % 3) - 1) * CHUNK_SIDE, row + (Math.floor(at / 3) - 1) * CHUNK_SIDE),
  );
}

/** `blocks` are those of `keysAround`. */
export function trace(grid: MapGrid, key: number, blocks: readonly (Block | undefined)[]): Tracing {
  const tracer = new Tracer(grid, key, blocks);
  for (let row = 0; row < CHUNK_SIDE; row++)
    for (let column = 0; column < CHUNK_SIDE; column++) tracer.addEdges(column, row);
  const { loops, open } = joinEdges(tracer.edges);
  return { loops, open, ends: new Ends(open), solids: tracer.solids() };
}

/** Columns and rows count from the chunk's first cell. */
class Tracer {
  readonly edges: Path[] = [];
  readonly #grid: MapGrid;
  readonly #left: number;
  readonly #top: number;
  readonly #blocks: readonly (Block | undefined)[];
  readonly #overhang: number;
  /** Fractions of an edge that other pieces cover, in pairs. */
  readonly #covered: [from: number, to: number][] = [];

  constructor(grid: MapGrid, key: number, blocks: readonly (Block | undefined)[]) {
    this.#grid = grid;
    this.#left = chunkColumn(key);
    this.#top = chunkRow(key);
    this.#blocks = blocks;
    this.#overhang = Math.max(...blocks.map((block) => block?.overhang ?? 0));
  }

  addEdges(column: number, row: number): void {
    const form = this.#formAt(column, row);
    if (!form) return;
    const hasSides = form.isFull && !this.#grid.stagger;
    for (let index = 0; index < form.pieces.length; index++) {
      const { points, oneWay } = form.pieces[index]!;
      for (let side = 0; side < points.length; side++) {
        const from = points[side]!;
        const to = points[(side + 1) % points.length]!;
        if (oneWay && to.x >= from.x) continue;
        const beyond = hasSides && this.#formAt(column + BEYOND_COLUMN[side]!, row + BEYOND_ROW[side]!);
        if (beyond && beyond.isFull && (oneWay || !beyond.pieces[0]!.oneWay)) continue;
        this.#addExposed(column, row, form, index, from, to);
      }
    }
  }

  /** Full cells are merged into the largest rectangles that come to hand. */
  solids(): TileSolid[] {
    const solids: TileSolid[] = [];
    const taken = new Uint8Array(CHUNK_SIDE * CHUNK_SIDE);
    this.#blocks[4]!.forms.forEach((form, at) => {
      if (!form || taken[at]) return;
      const [column, row] = [at % CHUNK_SIDE, Math.floor(at / CHUNK_SIDE)];
      if (form.isFull && !this.#grid.stagger) {
        solids.push(this.#takeRectangle(column, row, form.pieces[0]!.oneWay, taken));
        return;
      }
      const corner = this.#cornerOf(column, row);
      for (const { points, oneWay } of form.pieces)
        if (points.length > 2)
          solids.push({ points: points.map(({ x, y }) => snapped(corner.x + x, corner.y + y)), oneWay });
    });
    return solids;
  }

  #takeRectangle(left: number, top: number, oneWay: boolean, taken: Uint8Array): TileSolid {
    const fits = (from: number, to: number, row: number): boolean => {
      for (let column = from; column < to; column++) {
        const form = this.#formAt(column, row);
        if (taken[row * CHUNK_SIDE + column] || !form?.isFull || form.pieces[0]!.oneWay !== oneWay)
          return false;
      }
      return true;
    };
    let [right, bottom] = [left + 1, top + 1];
    while (right < CHUNK_SIDE && fits(right, right + 1, top)) right++;
    while (bottom < CHUNK_SIDE && fits(left, right, bottom)) bottom++;
    for (let row = top; row < bottom; row++) taken.fill(1, row * CHUNK_SIDE + left, row * CHUNK_SIDE + right);
    const at = (column: number, row: number): MapPoint => {
      const { x, y } = project(this.#grid, this.#left + column, this.#top + row);
      return snapped(x, y);
    };
    return { points: [at(left, bottom), at(right, bottom), at(right, top), at(left, top)], oneWay };
  }

  /** Adds the parts of a piece's edge that no other piece covers. */
  #addExposed(column: number, row: number, form: Form, index: number, from: MapPoint, to: MapPoint): void {
    const { oneWay } = form.pieces[index]!;
    const corner = this.#cornerOf(column, row);
    const covered = this.#covered;
    const reach = 1 + form.overhang + this.#overhang;
    covered.length = 0;
    for (let y = row - reach; y <= row + reach; y++) {
      for (let x = column - reach; x <= column + reach; x++) {
        const other = this.#formAt(x, y);
        if (!other || (other.isFull && form.isFull && !this.#grid.stagger)) continue;
        const otherCorner = this.#cornerOf(x, y);
        const shift = { x: corner.x - otherCorner.x, y: corner.y - otherCorner.y };
        other.pieces.forEach((piece, at) => {
          const order = y - row || x - column || at - index;
          if (order === 0 || piece.points.length < 3 || (piece.oneWay && !oneWay)) return;
          const part = coveredPart(from, to, shift, piece.points, piece.oneWay === oneWay ? order < 0 : true);
          if (part) covered.push(part);
        });
      }
    }
    covered.sort((a, b) => a[0] - b[0]).push([1, 1]);
    const at = (fraction: number): MapPoint =>
      snapped(corner.x + from.x + (to.x - from.x) * fraction, corner.y + from.y + (to.y - from.y) * fraction);
    let done = 0;
    for (const [start, end] of covered) {
      const points = start > done && ([at(done), at(start)] as const);
      if (points && !isSamePoint(...points)) this.edges.push({ points, oneWay });
      done = Math.max(done, end);
    }
  }

  #formAt(column: number, row: number): Form | undefined {
    const block = this.#blocks[((row >> 5) + 1) * 3 + (column >> 5) + 1];
    return block?.forms[(row & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (column & (CHUNK_SIDE - 1))];
  }

  #cornerOf(column: number, row: number): MapPoint {
    return tileCorner(this.#grid, this.#left + column, this.#top + row);
  }
}

/**
 * The fractions of an edge, moved by `shift`, between which a convex piece covers it. Where the piece has the very same
 * edge, one of the two must stay: the piece's, if it `prevails`.
 */
function coveredPart(
  from: MapPoint,
  to: MapPoint,
  shift: MapPoint,
  corners: readonly MapPoint[],
  prevails: boolean,
): [from: number, to: number] | undefined {
  let [start, end] = [0, 1];
  for (let side = 0; side < corners.length; side++) {
    const a = corners[side]!;
    const b = corners[(side + 1) % corners.length]!;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const margin = TOUCHING * (Math.abs(dx) + Math.abs(dy));
    // How far inside this side each end lies, times the side's length.
    const first = dx * (from.y + shift.y - a.y) - dy * (from.x + shift.x - a.x);
    const last = dx * (to.y + shift.y - a.y) - dy * (to.x + shift.x - a.x);
    if (Math.abs(first) <= margin && Math.abs(last) <= margin) {
      if (!prevails && dx * (to.x - from.x) + dy * (to.y - from.y) > 0) return undefined;
    } else if (first <= margin && last <= margin) return undefined;
    else if (first < -margin) start = Math.max(start, first / (first - last));
    else if (last < -margin) end = Math.min(end, first / (first - last));
  }
  return start < end ? [start, end] : undefined;
}
