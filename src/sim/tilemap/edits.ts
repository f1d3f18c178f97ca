import { CHUNK_SIDE } from '../../core/formats/index.ts';
import { list, map, number, string, struct } from '../../core/schema/index.ts';

/*
 * Only the cells that differ from the asset are state. A chunk's are one text, since a text is shared by every
 * snapshot and is the same text after a rewind. It holds three characters for each, in the order of the cells:
 * the cell's place in its chunk, and a 30-bit value in two halves.
 */

export interface TileEdits {
  /** The names of those that `tiles` counts, so that a save outlives a change in a map's tilesets. */
  readonly tilesets: readonly string[];
  /** By `chunkKey`. */
  readonly tiles: ReadonlyMap<number, string>;
  readonly values: ReadonlyMap<number, string>;
}

export const NO_EDITS: TileEdits = /* @__PURE__ */ (() => ({
  tilesets: [],
  tiles: Object.freeze(new Map()),
  values: Object.freeze(new Map()),
}))();

/** Above the characters that JSON escapes, and with any half added, below the surrogates. */
const ZERO = 0x100;
const RECORD = 3;
/** Cells are 32-bit, so chunks are 27-bit. */
const KEYS_PER_ROW = 0x8000000;

export function editsSchema() {
  return struct({
    tilesets: list(string()),
    tiles: map(number(), string()),
    values: map(number(), string()),
  });
}

/** Names the chunk that holds a cell. Keys ascend along a row, and then downwards. */
export function chunkKey(column: number, row: number): number {
  // Adding 0 turns −0 into 0.
  return Math.floor(row / CHUNK_SIDE) * KEYS_PER_ROW + Math.floor(column / CHUNK_SIDE) + 0;
}

/** Of the chunk's first cell. */
export function chunkRow(key: number): number {
  return Math.floor(key / KEYS_PER_ROW + 0.5) * CHUNK_SIDE;
}

export function chunkColumn(key: number): number {
  return key * CHUNK_SIDE - chunkRow(key) * KEYS_PER_ROW;
}

export function placeInChunk(column: number, row: number): number {
  return (Math.floor(row) & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (Math.floor(column) & (CHUNK_SIDE - 1));
}

/** The value that a chunk's text gives a cell, or -1. */
export function editAt(text: string, place: number): number {
  const at = seek(text, place);
  return text.charCodeAt(at) === ZERO + place ? valueAt(text, at) : -1;
}

/** The text with a cell's value, or with -1 for that, without the cell. */
export function withEdit(text: string, place: number, value: number): string {
  const at = seek(text, place);
  const end = text.charCodeAt(at) === ZERO + place ? at + RECORD : at;
  const record =
    value < 0 ? '' : String.fromCharCode(ZERO + place, ZERO + (value >> 15), ZERO + (value & 0x7fff));
  return text.slice(0, at) + record + text.slice(end);
}

export function eachEdit(text: string, visit: (place: number, value: number) => void): void {
  for (let at = 0; at + RECORD <= text.length; at += RECORD)
    visit(text.charCodeAt(at) - ZERO, valueAt(text, at));
}

/** A copy that stays as it is, whatever becomes of the component. */
export function keepEdits({ tilesets, tiles, values }: TileEdits): TileEdits {
  return { tilesets: [...tilesets], tiles: kept(tiles), values: kept(values) };
}

/** The keys of the chunks that may differ between what `keepEdits` gave and a layer's edits now, if any do. */
export function changedChunks(before: TileEdits, now: TileEdits): Set<number> | undefined {
  const { tilesets, tiles, values } = now;
  let isRenamed = false;
  for (let i = 0; i < tilesets.length && i < before.tilesets.length; i++)
    isRenamed ||= tilesets[i] !== before.tilesets[i];
  const changed = isRenamed
    ? new Set([...before.tiles.keys(), ...tiles.keys()])
    : addChanged(before.tiles, tiles, undefined);
  return addChanged(before.values, values, changed);
}

function addChanged(
  before: TileEdits['tiles'],
  now: TileEdits['tiles'],
  changed: Set<number> | undefined,
): Set<number> | undefined {
  if (before === now || before.size + now.size === 0) return changed;
  for (const [key, text] of now) if (before.get(key) !== text) (changed ??= new Set()).add(key);
  for (const key of before.keys()) if (!now.has(key)) (changed ??= new Set()).add(key);
  return changed;
}

function kept(chunks: TileEdits['tiles']): TileEdits['tiles'] {
  return Object.isFrozen(chunks) ? chunks : new Map(chunks);
}

/** Where the cell's record is, or would be. */
function seek(text: string, place: number): number {
  let low = 0;
  for (let high = Math.floor(text.length / RECORD); low < high;) {
    const middle = (low + high) >> 1;
    if (text.charCodeAt(middle * RECORD) < ZERO + place) low = middle + 1;
    else high = middle;
  }
  return low * RECORD;
}

function valueAt(text: string, at: number): number {
  return (((text.charCodeAt(at + 1) - ZERO) & 0x7fff) << 15) | ((text.charCodeAt(at + 2) - ZERO) & 0x7fff);
}
