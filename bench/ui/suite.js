import { labelRows } from './labels.js';
import { linesweeperRows } from './linesweeper.js';
import { particleRows } from './particles.js';

export async function* rows(options) {
  yield* labelRows(options);
  yield* particleRows(options);
  yield* linesweeperRows(options);
}
