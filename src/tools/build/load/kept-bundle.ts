import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  CONTENT_MODULE,
  ContentError,
  digest,
  ENGINE_ROOT,
  ENGINE_SPECIFIER,
  engineEntry,
  engineFile,
  PROJECT_MODULE,
  RUNS_FROM_SOURCE,
  stampOf,
  STATE_FOLDER,
  traceOnce,
  type CookResult,
  type Traced,
} from '../../cook/index.ts';
import type { LoadOptions } from './load-project.ts';

export interface CompileOptions extends Pick<LoadOptions, 'view' | 'companion'> {
  /** The caller has reported what is refused in the code, and wants it loaded all the same. */
  readonly reviewed?: boolean;
}

/** A game as one module for Node, with the files that went into it, less those that the cooker wrote. */
export interface Bundle extends Traced {
  readonly code: string;
}

/** An install rewrites the first, and a build in a clone the second. */
const ENGINE_MARKS = ['./package.json', './dist/.stamp'];

/** It is bundled again only if its code, its content or the engine has changed. */
export async function keptBundle(cooked: CookResult, options: CompileOptions): Promise<Bundle> {
  const { root, problems } = cooked;
  if (problems.length > 0) throw new ContentError(problems);
  const { view = false, companion, reviewed = false } = options;
  const store = join(
    root,
    STATE_FOLDER,
    `bundle-${digest(JSON.stringify([view, companion, reviewed]))}.trace`,
  );
  // By their text, since a cook has often only just written them.
  const cookedModules = (): string =>
    [CONTENT_MODULE, PROJECT_MODULE].map((path) => digest(readFileSync(join(root, path)))).join();
  const modules = cookedModules();
  const engine = ENGINE_MARKS.map((mark) => stampOf(engineFile(mark), Infinity));
  const question = JSON.stringify([ENGINE_ROOT, engine, root, modules, process.env['NODE_ENV']]);
  return traceOnce(store, question, async () => {
    const made = await (await import('./bundle-rules.ts')).bundleRules(cooked, options);
    // Nothing marks an edit to the engine's own source, and another process may have cooked meanwhile.
    return { ...made, lasting: made.lasting && !RUNS_FROM_SOURCE && cookedModules() === modules };
  });
}

export function engineAddress(specifier: string): string {
  return ENGINE_SPECIFIER.test(specifier) ? pathToFileURL(engineEntry(specifier)).href : specifier;
}
