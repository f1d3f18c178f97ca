import { join } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { FileMemo } from './file-memo.ts';
import { ImporterTable, type Match } from './importer-table.ts';
import type { Importer } from './importer.ts';
import { nameFiles } from './names.ts';
import type { Problem } from './problems.ts';
import { CONTENT_FOLDER, STATE_FOLDER } from './project-folder.ts';
import { SettingsReader } from './settings.ts';
import { misnamedAmong, survey, type Source } from './sources.ts';

/** What is in `content/` at this moment, without cooking it, and what the names would be after a change. */
export class Inventory {
  /** By path. */
  readonly sources: ReadonlyMap<string, Source>;
  readonly table: ImporterTable;
  readonly #root: string;
  #settings: SettingsReader | undefined;

  constructor(root: string, importers: readonly Importer[]) {
    this.#root = root;
    this.table = new ImporterTable(importers);
    const memo = new FileMemo(join(root, STATE_FOLDER, 'files.memo'));
    const { sources } = survey(root, CONTENT_FOLDER, this.table, memo);
    this.sources = new Map(sources.map((source) => [source.path, source]));
  }

  get settings(): SettingsReader {
    return (this.#settings ??= new SettingsReader(this.#root, this.table.all));
  }

  /** The names, by path, that these would have as the only sources. It throws if two would clash. */
  namesOf(files: readonly (Match & { readonly path: string })[]): Map<string, string> {
    const misnamed = misnamedAmong(files);
    const problems: Problem[] = [];
    const named = nameFiles(
      files.filter(({ path }) => !misnamed.has(path)),
      `${CONTENT_FOLDER}/`,
      problems,
    );
    for (const { code, problem, remedy } of problems) fail(code, problem, remedy);
    return new Map(named.map(({ path, name }) => [path, name]));
  }
}
