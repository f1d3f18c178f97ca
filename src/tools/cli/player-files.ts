import { lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { fail, messageOf, TickwrightError } from '../../core/errors/index.ts';
import { MAX_SAVE_BYTES } from '../../sim/save/index.ts';
import type { TerminalFiles } from '../../view/terminal/index.ts';
import { readLimited, writeAtomically } from '../cook/index.ts';

/** The disk, for a terminal view. */
export const playerFiles: TerminalFiles = {
  readFile: async (path, { maxBytes = MAX_SAVE_BYTES } = {}) =>
    withFile(path, (file) => new Uint8Array(readLimited(file, path, maxBytes))),
  writeFile: async (path, data, { overwrite = false } = {}) =>
    withFile(path, (file) => {
      if (!overwrite && lstatSync(file, { throwIfNoEntry: false }))
        fail('file-exists', `${path} is there already.`, 'Give another name.');
      writeAtomically(file, data);
    }),
};

/** No shell has seen a path that was typed into a game, so its `~` is still there. */
function withFile<Result>(path: string, use: (file: string) => Result): Result {
  if (path === '') fail('file-missing', 'The path is empty.', 'Give the name of a file.');
  try {
    return use(path.replace(/^~(?=[\\/]|$)/, homedir));
  } catch (cause) {
    if (cause instanceof TickwrightError) throw cause;
    const remedy = 'Check the path, and that you may use it.';
    throw new TickwrightError('file-unusable', `${messageOf(cause)}.`, remedy, { cause });
  }
}
