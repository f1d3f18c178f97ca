import { join } from 'node:path';
import { CONFIG_FILE } from '../../runtime/config/index.ts';
import { CACHE_FOLDER } from './cache.ts';
import { cookProject, type CookResult } from './cook.ts';
import { footprintOf } from './footprint.ts';
import { PROJECT_MODULE } from './project-folder.ts';
import { filesUnder } from './sources.ts';

/** Any file in these counts, whether or not something is known to read it. */
const FOLDERS = ['content', 'rules', 'view', 'public'];

/** For a process that asks often. While no file has changed, it gives the same result, for a look at their times. */
export class LatestCook {
  readonly #root: string;
  #last: { readonly result: CookResult; readonly footprint: string } | undefined;

  /** `root` is the project's real path. */
  constructor(root: string) {
    this.#root = root;
  }

  async get(): Promise<CookResult> {
    const started = Date.now();
    const last = this.#last;
    if (last?.footprint && last.footprint === this.#footprintOf(last.result, started)) return last.result;
    this.#last = undefined;
    const result = await cookProject(this.#root);
    // What failed may have done so for a passing reason.
    if (result.lasting && result.problems.length === 0)
      this.#last = { result, footprint: this.#footprintOf(result, started) };
    return result;
  }

  #footprintOf({ inputs }: CookResult, time: number): string {
    const root = this.#root;
    const paths = [
      CONFIG_FILE,
      PROJECT_MODULE,
      CACHE_FOLDER,
      ...FOLDERS.flatMap((one) => filesUnder(root, one)),
    ];
    return footprintOf([...inputs, ...paths.map((path) => join(root, path))], time);
  }
}
