// New files wait in the project's trash, from where a batch can add them and undoing can send them back.

import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '../../../../core/errors/index.ts';
import { checkPath, TRASH_FOLDER, type Operation } from '../../../authoring/index.ts';
import { MAX_SOURCE_BYTES, pathInProject, readLimited, writeAtomically } from '../../../cook/index.ts';
import { MOST_IMPORT_BYTES, MOST_IMPORT_FILES } from '../../line/assets.ts';
import { walk } from './project-files.ts';

export class Staging {
  readonly #root: string;
  readonly #name: string;
  readonly #folder: string;

  constructor(root: string, upload: string) {
    if (typeof upload !== 'string' || !/^[a-z\d]{1,40}$/i.test(upload))
      fail('upload-invalid', `${JSON.stringify(upload)} is no id for an import.`, 'Use letters and digits.');
    this.#root = root;
    this.#name = `import-${upload}`;
    this.#folder = `${TRASH_FOLDER}/${this.#name}`;
  }

  /** It throws if there are none, or too many. */
  list(): string[] {
    const isThere = statSync(pathInProject(this.#root, this.#folder), { throwIfNoEntry: false });
    const files = isThere ? walk(this.#root, this.#folder).files : [];
    const bytes = files.reduce((sum, file) => sum + statSync(join(this.#root, file)).size, 0);
    if (files.length === 0) fail('import-empty', 'There is nothing to import.', 'Choose some files.');
    if (files.length > MOST_IMPORT_FILES || bytes > MOST_IMPORT_BYTES)
      fail(
        'import-too-large',
        `An import may have ${MOST_IMPORT_FILES} files and ${MOST_IMPORT_BYTES / 2 ** 30} GiB.`,
        'Import fewer at a time.',
      );
    return files.map((file) => file.slice(this.#folder.length + 1));
  }

  read(path: string): Buffer {
    return readLimited(this.#file(path), path, MAX_SOURCE_BYTES);
  }

  write(path: string, data: string | Uint8Array): void {
    if (data.length > MAX_SOURCE_BYTES)
      fail(
        'file-too-large',
        `${path} is over ${MAX_SOURCE_BYTES / 2 ** 20} MiB.`,
        'Make it smaller, or split it.',
      );
    writeAtomically(this.#file(path), data);
  }

  adding(path: string, file: string): Operation {
    return { op: 'addFile', file, from: `${this.#name}/${path}` };
  }

  drop(): void {
    rmSync(pathInProject(this.#root, this.#folder), { recursive: true, force: true });
  }

  #file(path: string): string {
    checkPath(path);
    return pathInProject(this.#root, `${this.#folder}/${path}`);
  }
}
