import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Hazards from '../../../../lint/hazards.js';
import { ENGINE_ROOT } from '../../cook/index.ts';

/** The linter's own file. It ships beside dist/ and not in it, so it is loaded by its path. */
export const table: typeof Hazards = await import(
  /* @vite-ignore */ pathToFileURL(join(ENGINE_ROOT, 'lint/hazards.js')).href
);
