import { join } from 'node:path';
import { Hasher } from '../../core/schema/index.ts';
import { checkContent, compileProject } from '../build/load/index.ts';
import { cookProject, writeAtomically, type CookOptions } from '../cook/index.ts';
import { fuzz, type Failure, type FuzzOptions, type FuzzFindings } from './fuzz.ts';

const TESTS_FOLDER = 'tests';

/** A failure, with the replay and the test that were written for it. */
export interface SavedFailure extends Failure {
  /** The replay's path in the project. */
  readonly file: string;
  /** The text of a test, for a file in tests/, that fails until the game is mended. */
  readonly test: string;
}

/** What `fuzzProject` found. */
export interface FuzzResult extends FuzzFindings {
  readonly failures: readonly SavedFailure[];
}

/** Fuzzes a game's folder, and writes each failure's replay to tests/replays/. */
export async function fuzzProject(
  folder: string,
  options: FuzzOptions & CookOptions = {},
): Promise<FuzzResult> {
  const cooked = await cookProject(folder, options);
  const load = await compileProject(cooked);
  checkContent(cooked.root, await load());
  const result = await fuzz(load, options);
  return { ...result, failures: result.failures.map((failure) => save(cooked.root, failure)) };
}

function save(root: string, failure: Failure): SavedFailure {
  const { kind, invariant, field, system } = failure.fault;
  const title = invariant ?? (kind === 'nan' ? `${field} is never NaN` : `${system} does not throw`);
  const words = title
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.slice(0, 8) ?? [kind];
  // Named for its input too, so that a replay which a test already loads is never replaced by another.
  const { start, inputs, ticks } = failure.replay;
  const hasher = new Hasher();
  hasher.string(JSON.stringify([start, inputs, ticks]));
  const path = `replays/${words.join('-')}-${hasher.finish().slice(0, 6)}.json`;
  writeAtomically(join(root, TESTS_FOLDER, path), `${JSON.stringify(failure.replay)}\n`);
  const test = `import { checkReplay } from 'tickwright/check';
import { test } from 'vitest';
import project from '#project';
import replay from './${path}';

test(${JSON.stringify(title)}, () => checkReplay(project, replay));
`;
  return { ...failure, file: `${TESTS_FOLDER}/${path}`, test };
}
