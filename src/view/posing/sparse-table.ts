import { Runs, SlotSet } from '../../core/ecs/index.ts';
import type { Device } from '../gpu/index.ts';
import { Table, TABLE_WIDTH } from '../render/index.ts';

/** Sending this many untouched rows costs about as much as another call. */
const BRIDGED_ROWS = 3;

/** A table that sends each stretch of touched rows apart, and whose texture shrinks with it. */
export class SparseTable extends Table {
  readonly #rows = new SlotSet();
  readonly #runs = new Runs();

  /** It may replace the arrays. */
  resize(texels: number): void {
    this.reserve(texels - this.count);
    this.count = texels;
  }

  override touch(first: number, end: number): void {
    for (let row = (first / TABLE_WIDTH) | 0; row * TABLE_WIDTH < end; row++) this.#rows.add(row);
  }

  override upload(device: Device): number {
    const rows = Math.ceil(this.count / TABLE_WIDTH);
    const height = this.texture?.height ?? 0;
    if (height < rows || height >= 4 * Math.max(rows, 0.5)) this.release();
    if (!this.texture) {
      super.touch(0, this.count);
      const sent = super.upload(device);
      this.#rows.clear();
      return sent;
    }
    const { bounds, length } = this.#rows.runs(this.#runs);
    this.#rows.clear();
    let sent = 0;
    for (let run = 0; run < length && bounds[run]! < rows; run += 2) {
      const start = bounds[run]!;
      while (run + 2 < length && bounds[run + 2]! - bounds[run + 1]! <= BRIDGED_ROWS) run += 2;
      super.touch(start * TABLE_WIDTH, Math.min(bounds[run + 1]!, rows) * TABLE_WIDTH);
      sent += super.upload(device);
    }
    return sent;
  }
}
