import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readJson } from './shell.js';

const RELATIVE_IMPORT = /\b(?:from|import)[\s(]*['"](\.[^'"]+)\.[jt]sx?['"]/g;

/** The package doesn't export `compileShader`, but docs/gpu.md's example of it is checked against its types. */
const IN_THE_MANUAL = './dist/tools/shaders/compile.d.ts';

/** The files of declarations in a built engine that its entry points lead to. No user's compiler opens the others. */
export function reachedDeclarations(dist) {
  const { exports, imports } = readJson('package.json');
  const entries = Object.values({ ...exports, ...imports }).flatMap(({ types }) => types ?? []);
  const reached = new Set(
    [...entries, IN_THE_MANUAL].map((entry) => join(dist, posix.relative('dist', entry))),
  );
  // The loop also meets what it adds.
  for (const file of reached) {
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    for (const [, path] of text.matchAll(RELATIVE_IMPORT)) reached.add(join(file, '..', `${path}.d.ts`));
  }
  return reached;
}
