import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readState, stampOf, writeState } from './file-memo.ts';
import { digest } from './files.ts';

/** What the bundler found out, and the files that it read to do so. */
export interface Traced {
  /** Absolute. */
  readonly files: readonly string[];
  /** False if the answer rests on more than those files and their neighbours' names, as a glob's does. */
  readonly lasting: boolean;
}

/** What a package manager rewrites when it changes where an import leads. */
const INSTALL_MARKS = ['.package-lock.json', '.modules.yaml', '.yarn-state.yml', '.yarn-integrity'];

/** Loading the bundler takes longer than a whole cook with nothing changed, so its answers are kept in `store`. */
export async function traceOnce<Result extends Traced>(
  store: string,
  question: string,
  trace: () => Promise<Result>,
): Promise<Result> {
  const [asked, footprint, kept] = readState<[string, string, Result]>(store) ?? [];
  if (kept && asked === question && footprint && footprint === footprintOf(kept.files, Date.now()))
    return kept;
  const started = Date.now();
  const result = await trace();
  if (result.lasting) writeState(store, [question, footprintOf(result.files, started), result]);
  return result;
}

/** Whether a script may import files that it doesn't name. */
export function importsByPattern(code: string): boolean {
  return /import\.meta\.glob|\bimport\s*\(\s*(?:[^'"\s]|['"][^'"]*['"]\s*\+)/.test(code);
}

/** Covers the files, and all that decides which file an import means. It is empty if one changed after `time`. */
export function footprintOf(files: readonly string[], time: number): string {
  const holders = new Set(files.map((file) => dirname(file)));
  const folders = new Set(holders);
  for (const folder of folders) folders.add(dirname(folder));
  const settings = [...folders].flatMap((folder) => [
    join(folder, 'package.json'),
    ...INSTALL_MARKS.map((mark) => join(folder, 'node_modules', mark)),
  ]);
  try {
    const stamps = [...files, ...settings].map((file) => stampOf(file, time));
    // A new `a.ts` takes over from `a.js` beside it, and from `a/index.ts`.
    const shadows = [...holders].map((folder) => [
      readdirSync(folder).filter((name) => !name.startsWith('.')),
      ['.ts', '.js'].map((extension) => stampOf(folder + extension, time)),
    ]);
    return stamps.includes(undefined) ? '' : digest(JSON.stringify([stamps, shadows]));
  } catch {
    return '';
  }
}
