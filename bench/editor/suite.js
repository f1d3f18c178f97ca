import * as editing from './editing.js';

export async function* rows(options) {
  for (const part of [editing]) yield* part.rows(options);
}
