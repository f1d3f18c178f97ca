import * as editing from './editing.js';
import * as seeking from './seeking.js';

export async function* rows(options) {
  for (const part of [editing, seeking]) yield* part.rows(options);
}
