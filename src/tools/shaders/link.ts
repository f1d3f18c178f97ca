import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { WeslAST } from 'wesl/core';
import { fail, messageOf, TickwrightError } from '../../core/errors/index.ts';

/** A file's path, or a path with the text to take in place of what is on disk. */
export type ShaderSource = string | { readonly file: string; readonly text: string };

export interface LinkRequest {
  /** The module with the entry points. */
  readonly root: ShaderSource;
  /** Modules that any other can import by name: with `{ custom: 'glow.wesl' }`, `import custom::shade;`. */
  readonly modules?: Readonly<Record<string, ShaderSource>>;
  /** For `@if`. A condition that is left out is false. */
  readonly conditions?: Readonly<Record<string, boolean>>;
  /** Hears of each file that the shader depends on, even when compiling then fails. */
  readonly onFile?: (file: string) => void;
}

/** Throws an error that names the author's file, line and column for an offset into the linked text. */
export type Refuse = (offset: number, code: string, problem: string, remedy: string) => never;

export interface Linked {
  readonly file: string;
  readonly wgsl: string;
  readonly refuse: Refuse;
  /** The attributes of the variable declared at an offset, with those that linking drops as not WGSL's. */
  readonly attributesAt: (offset: number) => string[];
  /** The name at an offset as its author wrote it, since linking changes one that clashes. */
  readonly nameAt: (offset: number) => string;
}

/** Where the engine's shaders are. The package build copies their sources to the same place under dist/. */
export const VIEW_FOLDER = resolve(fileURLToPath(import.meta.url), '../../../view');

export const MEND_SHADER = 'Correct the shader.';

/** No import can spell these, so they never clash with an author's names. */
const ROOT_PACKAGE = '<root>';
const ABSOLUTE = '<absolute>';

/** Follows imports and settles `@if`, giving one WGSL text with no comments. */
export async function link({ root, modules = {}, conditions = {}, onFile }: LinkRequest): Promise<Linked> {
  const wesl = await import('wesl/core');
  const given = new Map<string, string>();
  const packages = new Map<string, string>();
  for (const [name, source] of Object.entries({ ...modules, [ROOT_PACKAGE]: root })) {
    const file = resolve(typeof source === 'string' ? source : source.file);
    given.set(file, readSource(source));
    packages.set(name, file);
  }

  function findFile(name: string, path: string[]): string | undefined {
    const top = packages.get(name);
    if (top === undefined || path.length === 0) return top;
    const stem =
      path[0] === ABSOLUTE ? path.slice(1).map(decodeURIComponent).join(sep) : join(dirname(top), ...path);
    const hyphenated = stem.replace(/[^\\/]*$/, (last) => last.replaceAll('_', '-'));
    return [stem, hyphenated]
      .flatMap((candidate) => [`${candidate}.wesl`, `${candidate}.wgsl`])
      .find((file) => given.has(file) || existsSync(file));
  }

  // Keyed by file, so that a module reached by two paths is still declared once.
  const parsed = new Map<string, WeslAST>();
  function resolveModule(request: string): WeslAST | undefined {
    const [name = '', ...path] = request.replace(/::$/, '').split('::');
    const file = findFile(name, path);
    if (file === undefined) return undefined;
    if (parsed.has(file)) return parsed.get(file);
    onFile?.(file);
    const src = withLineFeeds(given.get(file) ?? readFileSync(file, 'utf8'));
    // Spelling out the whole path lets `super` climb above the package's folder.
    const modulePath = [name, ABSOLUTE, ...file.split(sep).map(encodeURIComponent)].join('::');
    const ast = wesl.parseSrcModule({ modulePath, debugFilePath: file, src }, { keepComments: false });
    const error = wesl.firstError(ast.diagnostics);
    if (error) fail('shader-syntax', `${place(file, src, error.start)}: ${error.message}.`, MEND_SHADER);
    parsed.set(file, ast);
    return ast;
  }

  function explain(cause: unknown): never {
    if (cause instanceof TickwrightError) throw cause;
    const at = (cause as { weslLocation?: { file: string; offset: number } }).weslLocation;
    const where = at ? place(at.file, parsed.get(at.file)!.srcModule.src, at.offset) : shown(rootFile);
    const problem = messageOf(cause)
      .replace(/ in file: .*/s, '')
      .replaceAll(ROOT_PACKAGE, 'package')
      .replace(/[^']*<absolute>[^']*::/g, '');
    return fail('shader-link', `${where}: ${problem}.`, 'Check the name and its import.', { cause });
  }

  const rootFile = packages.get(ROOT_PACKAGE)!;
  const request = { resolver: { resolveModule }, rootModuleName: `${ROOT_PACKAGE}::`, conditions };
  const map = await silently(wesl, () => wesl.linkRegistry(request)).catch(explain);
  return {
    file: rootFile,
    wgsl: map.dest.text,
    attributesAt(offset) {
      const { src, position } = map.destToSrc(offset);
      const variables = wesl.declsOfKind(parsed.get(src.path ?? rootFile)!.moduleElem, 'gvar');
      const { attributes = [] } = variables.find(({ end }) => position < end) ?? {};
      return attributes.flatMap(({ attribute }) => (attribute.kind === '@attribute' ? [attribute.name] : []));
    },
    nameAt(offset) {
      const { src, position } = map.destToSrc(offset);
      return /^[\p{L}\w]*/u.exec(src.text.slice(position))![0];
    },
    refuse(offset, code, problem, remedy) {
      const { src, position } = map.destToSrc(offset);
      return fail(
        code,
        `${src.path ? place(src.path, src.text, position) : shown(rootFile)}: ${problem}`,
        remedy,
      );
    },
  };
}

let lastLink: Promise<unknown> = Promise.resolve();

/** The linker prints each error before throwing it. Its logger is global, so links take turns. */
function silently<T>(wesl: typeof import('wesl/core'), run: () => T): Promise<T> {
  const result = lastLink.then(() =>
    wesl.withLoggerAsync(
      () => {},
      async () => run(),
    ),
  );
  lastLink = result.catch(() => {});
  return result;
}

export function readSource(source: ShaderSource): string {
  if (typeof source !== 'string') return withLineFeeds(source.text);
  if (!existsSync(source)) fail('shader-missing', `There is no shader ${shown(source)}.`, 'Check the path.');
  return withLineFeeds(readFileSync(source, 'utf8'));
}

/** A lone carriage return ends a line too. Offsets are unchanged. */
function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

/** A path as errors give it. */
export function shown(file: string): string {
  const nearby = relative(process.cwd(), file);
  return nearby.startsWith('..') ? file : nearby;
}

export function place(file: string, text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `${shown(file)}:${lines.length}:${lines.at(-1)!.length + 1}`;
}
