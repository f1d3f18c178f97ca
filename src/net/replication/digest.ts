import { Hasher } from '../../core/schema/index.ts';
import { BitWriter } from '../wire/index.ts';
import type { Cell } from './parts.ts';
import type { Scheme } from './scheme.ts';
import { LARGE, type State } from './shape.ts';

/** An id and a hash for each entity and resource, by id. Those of the two ends are equal once a client has caught up. */
export type Digest = [id: number, hash: string][];

/** Covers all but clips' progress, which the two ends have for different ticks. */
export function hashOf(state: State, large: ReadonlyMap<Cell, unknown> | undefined, scheme: Scheme): string {
  const { shape, lanes, boxes } = state;
  const hasher = new Hasher();
  const writer = new BitWriter();
  for (const { kind } of shape.parts) hasher.string(kind.name);
  hasher.numbers(lanes, 0, lanes.length);
  for (const [at, cell] of shape.cells.entries()) {
    const value = boxes[at] === LARGE ? large?.get(cell) : boxes[at]!.value;
    if (value !== undefined && (!cell.kind || cell.column >= 0))
      cell.codec.write(writer, value, scheme.verbatim);
  }
  const bytes = writer.finish();
  hasher.numbers(bytes, 0, bytes.length);
  return hasher.finish();
}
