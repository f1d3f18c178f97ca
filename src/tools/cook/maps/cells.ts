import {
  CHUNK_SIDE,
  encodeChunk,
  type MapArea,
  type MapChunk,
  type MapPlacement,
} from '../../../core/formats/index.ts';
import type { MapJob } from './map-job.ts';

interface OpenChunk {
  readonly column: number;
  readonly row: number;
  readonly cells: Uint32Array;
}

/** Gathers a layer's cells, and takes memory only near those that are set. */
export class ChunkWriter {
  readonly #map: MapJob;
  readonly #chunks = new Map<string, OpenChunk>();
  #last: OpenChunk | undefined;
  #left = Infinity;
  #top = Infinity;
  #right = -Infinity;
  #bottom = -Infinity;

  constructor(map: MapJob) {
    this.#map = map;
  }

  set(column: number, row: number, value: number): void {
    const left = Math.floor(column / CHUNK_SIDE) * CHUNK_SIDE;
    const top = Math.floor(row / CHUNK_SIDE) * CHUNK_SIDE;
    if (this.#last?.column !== left || this.#last.row !== top) this.#last = this.#open(left, top);
    this.#last.cells[(row - top) * CHUNK_SIDE + column - left] = value;
    this.#left = Math.min(this.#left, column);
    this.#top = Math.min(this.#top, row);
    this.#right = Math.max(this.#right, column + 1);
    this.#bottom = Math.max(this.#bottom, row + 1);
  }

  /** Around the cells that were set. */
  get bounds(): MapArea {
    if (!this.#last) return { column: 0, row: 0, columns: 0, rows: 0 };
    const [column, row] = [this.#left, this.#top];
    return { column, row, columns: this.#right - column, rows: this.#bottom - row };
  }

  finish(): MapChunk[] {
    return [...this.#chunks.values()]
      .toSorted((a, b) => a.row - b.row || a.column - b.column)
      .map(({ column, row, cells }) => ({ column, row, cells: encodeChunk(cells) }));
  }

  #open(column: number, row: number): OpenChunk {
    const key = `${column},${row}`;
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      this.#map.spend('chunks', 1);
      chunk = { column, row, cells: new Uint32Array(CHUNK_SIDE * CHUNK_SIDE) };
      this.#chunks.set(key, chunk);
    }
    return chunk;
  }
}

/** The distinct stacks of tiles in a layer. */
export class Palette<Key> {
  readonly stacks: MapPlacement[][] = [];
  readonly #cells = new Map<Key, number>();

  /** The cell value for the stack that `key` stands for. */
  cellOf(key: Key, stackOf: (key: Key) => MapPlacement[]): number {
    let cell = this.#cells.get(key);
    if (cell === undefined) this.#cells.set(key, (cell = this.stacks.push(stackOf(key))));
    return cell;
  }
}

/** Leaves out the defaults at the end. */
export function placement(
  tileset: number,
  id: number,
  flags: number,
  opacity = 1,
  x = 0,
  y = 0,
): MapPlacement {
  if (x !== 0 || y !== 0) return [tileset, id, flags, opacity, x, y];
  if (opacity !== 1) return [tileset, id, flags, opacity];
  return flags === 0 ? [tileset, id] : [tileset, id, flags];
}
