// A large value is sent as what differs from the last that the same client was sent: its new length, and then runs of
// items, each after the count of those that are kept. Lists, blobs, strings and maps have items; anything else is one.

import { compareValues } from '../../core/schema/index.ts';
import { malformed, type BitReader, type BitWriter, type References } from '../wire/index.ts';
import type { Cell } from './parts.ts';

/** A run ends at this many equal items, since fewer cost less than starting another. */
const LONGEST_GAP = 2;
const SEQUENCES = ['list', 'blob', 'string', 'map'];

interface Items extends ArrayLike<unknown> {
  slice(start: number, end: number): Items;
}

function itemsOf({ schema }: Cell, value: unknown): Items {
  if (value === undefined) return [];
  if (!SEQUENCES.includes(schema.kind)) return [value];
  return value instanceof Map ? [...value] : (value as Items);
}

function valueOf({ schema }: Cell, items: Items): unknown {
  if (!SEQUENCES.includes(schema.kind)) return items[0];
  return schema.kind === 'map' ? new Map(items as [unknown, unknown][]) : items;
}

/** `old` is undefined if there was none. Gives whether anything differs. */
export function writePatch(
  writer: BitWriter,
  cell: Cell,
  value: unknown,
  old: unknown,
  references: References,
): boolean {
  const items = itemsOf(cell, value);
  const kept = itemsOf(cell, old);
  const isKept = (i: number): boolean => i < kept.length && !compareValues(items[i], kept[i]);
  let done = 0;
  writer.uint(items.length, 8);
  for (let start = 0; start < items.length; start++) {
    if (isKept(start)) continue;
    let end = start + 1;
    for (let i = end; i < items.length && i < end + LONGEST_GAP; i++) if (!isKept(i)) end = i + 1;
    writer.uint(start - done + 1, 3);
    cell.codec.write(writer, valueOf(cell, items.slice(start, end)), references);
    start = done = end;
  }
  writer.uint(0, 3);
  return done > 0 || items.length !== kept.length;
}

export function readPatch(reader: BitReader, cell: Cell, old: unknown, references: References): unknown {
  const kept = itemsOf(cell, old);
  const length = reader.uint(8);
  const pieces: Items[] = [];
  let done = 0;
  const add = (piece: Items): void => void (pieces.push(piece), (done += piece.length));
  const keep = (end: number): void =>
    end <= done
      ? undefined
      : end <= kept.length
        ? add(kept.slice(done, end))
        : malformed('A patch does not fit.');
  for (let skipped; (skipped = reader.uint(3) - 1) >= 0;) {
    keep(done + skipped);
    add(itemsOf(cell, cell.codec.read(reader, references)));
  }
  keep(length);
  if (done !== length || length === 0) malformed('A patch does not fit.');
  if (cell.schema.kind === 'string') return (pieces as string[]).join('');
  if (cell.schema.kind !== 'blob') return valueOf(cell, (pieces as unknown[][]).flat());
  const whole = new (pieces[0]!.constructor as typeof Uint8Array)(length);
  pieces.reduce((at, piece) => (whole.set(piece as Uint8Array, at), at + piece.length), 0);
  return whole;
}
