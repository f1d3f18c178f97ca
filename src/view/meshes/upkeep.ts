import type { Log, LogFields } from '../../core/log/index.ts';
import { TABLE_WIDTH, type Table } from '../render/index.ts';

/** How long a GPU object is kept that nothing needs, in case something soon does. */
export const IDLE_FRAMES = 4;

/** Gives back the memory of a table that holds far less than it did. Its next upload makes a new texture. */
export function shrink(table: Table, texels: number = table.count): void {
  const rows = 2 ** Math.ceil(Math.log2(Math.max(1, texels / TABLE_WIDTH)));
  if (rows < (table.texture?.height ?? 0)) table.release();
  if (table.ints.length <= rows * TABLE_WIDTH * 8) return;
  table.release();
  table.ints = table.ints.slice(0, rows * TABLE_WIDTH * 4);
  table.floats = new Float32Array(table.ints.buffer);
}

export function warn(log: Log, code: string, message: string, fields?: LogFields): void {
  log.warnOnce(`${message} [${code}]`, { code, ...fields });
}
