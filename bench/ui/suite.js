import { particleRows } from './particles.js';

export async function* rows(options) {
  yield* particleRows(options);
}
