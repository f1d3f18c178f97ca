import type { WorldWriter } from '../../core/ecs/index.ts';
import { fail, suggest } from '../../core/errors/index.ts';
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  tileImage,
  TURN_120,
  type MapArea,
  type MapTileset,
} from '../../core/formats/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { TileLayer } from './components.ts';
import { chunkKey, NO_EDITS, placeInChunk, withEdit } from './edits.ts';
import { ID_SHIFT, TILESET_SHIFT, type LayerCells, type Plane } from './layer-cells.ts';
import { findLayer, liveState, type LevelSource } from './read.ts';
import { TileGrid } from './tile-grid.ts';
import type { Tile } from './tile.ts';

/** A tile to place. One that was read from a layer of the same map fits. */
export interface TileChoice extends Partial<Pick<Tile, 'flipX' | 'flipY' | 'flipDiagonal' | 'turns'>> {
  /** It can be left out if the map has only one. */
  readonly tileset?: string | MapTileset;
  readonly id: number;
}

const MOST_TILESETS = 255;
const MOST_IDS = 0x40000;
const MOST_VALUES = 0x40000000;
const MOST_CELLS_FILLED = 0x400000;

/** Changes a layer's cells, wherever they are. The changes are state, and go with the layer's entity. */
export class TileWriter extends TileGrid {
  readonly #tick: WorldWriter;
  readonly #entity: Entity;
  readonly #cells: LayerCells;

  constructor(tick: WorldWriter, entity: Entity, cells: LayerCells) {
    super(cells, liveState(tick, entity));
    this.#tick = tick;
    this.#entity = entity;
    this.#cells = cells;
  }

  /** Replaces the cell's whole stack. With no tile it empties the cell. */
  setTile(column: number, row: number, tile: TileChoice | null | undefined): void {
    this.fill({ column, row, columns: 1, rows: 1 }, tile);
  }

  /** Sets an IntGrid's number. The tiles that the editor's rules made of the old one stay. */
  setValue(column: number, row: number, value: number): void {
    this.fill({ column, row, columns: 1, rows: 1 }, value);
  }

  /** Sets a rectangle of cells to a tile, to none, or to an IntGrid's number. */
  fill(area: MapArea, content: TileChoice | number | null | undefined): void {
    if (typeof content === 'number') this.#set('values', area, this.#checkedValue(content));
    else this.#set('tiles', area, content ? this.#valueOf(content) : 0);
  }

  /** Puts back what the map has, in a rectangle of cells or else everywhere. */
  reset(area?: MapArea): void {
    if (area) for (const plane of ['tiles', 'values'] as const) this.#set(plane, area, -1);
    else
      this.#tick.write(this.#entity, TileLayer).edits = { tilesets: [], tiles: new Map(), values: new Map() };
  }

  #set(plane: Plane, { column, row, columns, rows }: MapArea, value: number): void {
    const isWhole = [column, row, column + columns, row + rows].every((edge) => (edge | 0) === edge);
    if (!isWhole || columns < 0 || rows < 0 || columns * rows > MOST_CELLS_FILLED) {
      const problem = `${columns} × ${rows} cells at (${column}, ${row}) can't be set.`;
      this.#refuse('cell-invalid', problem, `Give whole numbers, and at most ${MOST_CELLS_FILLED} cells.`);
    }
    const cells = this.#cells;
    const { edits } = this.#tick.write(this.#entity, TileLayer);
    const chunks = edits[plane];
    const wanted = value < 0 ? -1 : cells.cellOf(plane, edits, value);
    for (let y = row; y < row + rows; y++) {
      for (let x = column; x < column + columns; x++) {
        const authored = cells.at(plane, NO_EDITS, x, y);
        const isAsAuthored =
          plane === 'values' ? authored === wanted : areAlike(cells.stacks[authored]!, cells.stacks[wanted]);
        const key = chunkKey(x, y);
        const text = withEdit(chunks.get(key) ?? '', placeInChunk(x, y), isAsAuthored ? -1 : value);
        if (text === '') chunks.delete(key);
        else chunks.set(key, text);
      }
    }
  }

  #checkedValue(value: number): number {
    if (!this.data.values)
      this.#refuse('layer-without-values', 'It is no IntGrid.', 'Give a tile, as { id }.');
    if (!Number.isInteger(value) || value < 0 || value >= MOST_VALUES)
      this.#refuse('tile-invalid', `It can't hold ${value}.`, `Give a whole number below ${MOST_VALUES}.`);
    return value + 0;
  }

  #valueOf({ tileset, id, flipX, flipY, flipDiagonal, turns = 0 }: TileChoice): number {
    const name = this.#nameOf(tileset);
    const found = this.#cells.tilesets.get(name)!;
    const exists = found.image?.height === 0 || tileImage(found, id) !== undefined || id in found.tiles;
    if (!Number.isInteger(id) || id < 0 || id >= MOST_IDS || !exists)
      this.#refuse(
        'tile-unknown',
        `The tileset "${name}" has no tile ${id}.`,
        'Give the id that the editor shows.',
      );
    const { isHexagonal } = this.#cells;
    if (isHexagonal ? flipDiagonal || (turns & 3) !== turns : turns !== 0) {
      const remedy = isHexagonal
        ? 'Give turns from 0 to 3, and no flipDiagonal.'
        : 'Use flipDiagonal, not turns.';
      this.#refuse('tile-invalid', "A tile can't be turned so on this grid.", remedy);
    }
    const { tilesets } = this.#tick.write(this.#entity, TileLayer).edits;
    if (!tilesets.includes(name)) {
      if (tilesets.length === MOST_TILESETS)
        this.#refuse(
          'tile-invalid',
          `It has been given tiles of ${MOST_TILESETS} tilesets.`,
          'Reset it first.',
        );
      tilesets.push(name);
    }
    const flips = (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0);
    const turning = (flipDiagonal || turns & 1 ? FLIP_DIAGONAL : 0) | (turns & 2 ? TURN_120 : 0);
    return ((tilesets.indexOf(name) + 1) << TILESET_SHIFT) | (id << ID_SHIFT) | flips | turning;
  }

  #nameOf(wanted: TileChoice['tileset']): string {
    const { tilesets } = this.#cells;
    for (const [name, tileset] of tilesets)
      if (wanted === undefined ? tilesets.size === 1 : wanted === tileset || wanted === name) return name;
    const names = [...tilesets.keys()];
    if (wanted === undefined)
      this.#refuse('tileset-unknown', 'The tile names no tileset.', `Give one of: ${names.join(', ')}.`);
    // One of another map stands for this map's of its name.
    if (typeof wanted !== 'string') return this.#nameOf(String(wanted.name));
    return this.#refuse('tileset-unknown', `Its map has no tileset "${wanted}".`, suggest(wanted, names));
  }

  #refuse(code: string, problem: string, remedy: string): never {
    fail(code, `The layer "${this.data.name}" can't be changed so. ${problem}`, remedy);
  }
}

/** Changes the tiles of a layer's entity, or of a loaded level's first tile layer with this name. */
export function writeTiles(tick: WorldWriter, layer: Entity): TileWriter;
export function writeTiles(tick: WorldWriter, level: LevelSource, name: string): TileWriter;
export function writeTiles(tick: WorldWriter, source: Entity | LevelSource, name?: string): TileWriter {
  const { cells, entity } = findLayer(tick, source, name);
  if (entity === undefined) {
    const problem = `No entity was found for the layer "${cells.data.name}", so it can't be changed.`;
    fail(
      'layer-not-loaded',
      problem,
      "Load its level first. Pass the layer's entity, or the level and its name.",
    );
  }
  return new TileWriter(tick, entity, cells);
}

function areAlike(authored: readonly Tile[], placed: readonly Tile[] | undefined): boolean {
  if (authored.length !== placed?.length) return false;
  const [a, b] = [authored[0], placed[0]];
  if (!a || !b) return true;
  const isTurnedAlike = a.flipX === b.flipX && a.flipY === b.flipY && a.flipDiagonal === b.flipDiagonal;
  const isPlain = a.opacity === 1 && a.offset.x === 0 && a.offset.y === 0;
  return a.tileset === b.tileset && a.id === b.id && a.turns === b.turns && isTurnedAlike && isPlain;
}
