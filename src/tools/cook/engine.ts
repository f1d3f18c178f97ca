import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fail, suggest } from '../../core/errors/index.ts';

type Target = string | Readonly<Record<string, string>>;

interface EnginePackage {
  readonly version: string;
  readonly exports: Readonly<Record<string, Target>>;
  readonly imports: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly engines: Readonly<Record<string, string>>;
  readonly devDependencies: Readonly<Record<string, string>>;
}

const thisFile = fileURLToPath(import.meta.url);

/** The folder of the copy of the engine that is running. */
export const ENGINE_ROOT: string = resolve(thisFile, '../../../..');

export const ENGINE_PACKAGE: EnginePackage = JSON.parse(
  readFileSync(join(ENGINE_ROOT, 'package.json'), 'utf8'),
);

/** True in the engine's own tests, which run its TypeScript without building it. */
export const RUNS_FROM_SOURCE: boolean = thisFile.endsWith('.ts');

/** The running copy's file for a path in its package.json, such as `./dist/index.js`. */
export function engineFile(target: string): string {
  return join(ENGINE_ROOT, RUNS_FROM_SOURCE ? target.replace(/^\.\/dist\/(.+)\.js$/, 'src/$1.ts') : target);
}

export const ENGINE_SPECIFIER: RegExp = /^tickwright(?:\/|$)/;

/** The running copy's file for `tickwright` or one of its subpaths. */
export function engineEntry(specifier: string): string {
  const { exports } = ENGINE_PACKAGE;
  const target = exports[specifier.replace('tickwright', '.')];
  if (target === undefined) {
    const known = Object.keys(exports).map((subpath) => subpath.replace('.', 'tickwright'));
    fail('import-unknown', `The engine has no entry point "${specifier}".`, suggest(specifier, known));
  }
  return engineFile(typeof target === 'string' ? target : target.default!);
}

/** Compares the three numbers of two versions. Text that is no version is never later. */
export function isLaterRelease(version: string, than: string): boolean {
  const [one, other] = [version, than].map((text) => /(\d+)\.(\d+)\.(\d+)/.exec(text)?.slice(1).map(Number));
  return (one?.map((part, i) => part - other![i]!).find(Boolean) ?? 0) > 0;
}
