import { describeTiming } from '../support/statistics.js';
import * as editing from './editing.js';
import * as growing from './growing.js';
import * as seeking from './seeking.js';

export async function* rows(options) {
  for (const part of [editing, seeking, growing]) yield* part.rows(options);
}

export const describe = (result) => ('tenth' in result ? growing.describe(result) : describeTiming(result));
