import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '../../../../core/errors/index.ts';
import { pathInProject, STATE_FOLDER, writeAtomically } from '../../../cook/index.ts';
import type { EditorServer } from '../api.ts';

const FOLDER = `${STATE_FOLDER}/thumbnails`;
const MOST_BYTES = 2 ** 20;
/** One that is still wanted after this is simply drawn again. */
const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

/** Keeps the pictures that pages draw, since a page's own storage is lost when the port changes. */
export function keepThumbnails({ root, answer }: EditorServer): void {
  const fileOf = (key: string): string =>
    /^[\da-f]{8,64}$/.test(key)
      ? pathInProject(root, `${FOLDER}/${key}.png`)
      : fail('thumbnail-invalid', 'A thumbnail has no such key.', 'Give a hash in hexadecimal.');

  answer('assets.thumbnail', (key) => (existsSync(fileOf(key)) ? { bytes: readFileSync(fileOf(key)) } : {}));
  answer('assets.keepThumbnail', ({ key, bytes }) => {
    if (bytes.length <= MOST_BYTES) writeAtomically(fileOf(key), bytes);
  });

  const folder = pathInProject(root, FOLDER);
  for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
    const file = join(folder, entry.name);
    if (entry.isFile() && Date.now() - statSync(file).mtimeMs > KEEP_MS) rmSync(file);
  }
}
