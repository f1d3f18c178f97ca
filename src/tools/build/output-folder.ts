import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { isInside, writeAtomically } from '../cook/index.ts';

/** Lists what the last build wrote, one path a line. Nothing else in the folder is ever deleted. */
const LEDGER = '.tickwright-build';

/** Refuses a folder that holds anything but an earlier build. */
export function checkOutputFolder(folder: string): void {
  if (!existsSync(folder) || existsSync(join(folder, LEDGER))) return;
  const remedy = 'Give --out a new or empty folder.';
  if (!statSync(folder).isDirectory()) fail('output-taken', `${folder} is not a folder.`, remedy);
  if (readdirSync(folder).length > 0)
    fail('output-taken', `${folder} holds files that no build put there.`, remedy);
}

/** Writes files in the order given, then deletes those of the last build that are no longer needed. */
export function writeOutputFolder(folder: string, files: ReadonlyMap<string, string | Uint8Array>): void {
  checkOutputFolder(folder);
  const ledger = join(folder, LEDGER);
  const earlier = existsSync(ledger) ? readFileSync(ledger, 'utf8').split(/\r?\n/).filter(Boolean) : [];
  // Written first, so that an interrupted build still leaves a folder that the next one can tidy.
  writeAtomically(ledger, [...new Set([...earlier, ...files.keys()])].join('\n'));
  for (const [path, data] of files) writeAtomically(join(folder, path), data);
  for (const path of earlier) {
    const file = join(folder, path);
    if (files.has(path) || !statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    if (isInside(realpathSync(folder), realpathSync(dirname(file)))) rmSync(file);
  }
  writeAtomically(ledger, [...files.keys()].join('\n'));
}
