import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import type { EnvironmentModuleNode, Rolldown } from 'vite';
import { messageOf, TickwrightError } from '../../core/errors/index.ts';
import type { Place, Trouble } from '../../runtime/reload/index.ts';
import { placeOfImport } from '../build/index.ts';
import { relativePath } from '../cook/index.ts';

const LINES_AROUND = 2;
const LONGEST_LINE = 200;
/** The address in a frame of a stack, as any browser writes it. */
const FRAME = /(https?:\/\/\S+):(\d+):(\d+)/g;
/** As V8, SpiderMonkey and JavaScriptCore word it. */
const MISSING_EXPORT = /(?:export named:?|binding name) '([\w$]+)'/;

/** Both count from 1. */
function placeIn(root: string, file: string, line: number, column: number): Place {
  const first = Math.max(1, line - LINES_AROUND);
  const excerpt = textOf(file)
    .split(/\r?\n/)
    .slice(first - 1, line + LINES_AROUND)
    .map(
      (text, i) =>
        `${first + i === line ? '>' : ' '}${`${first + i}`.padStart(5)} │ ${text.slice(0, LONGEST_LINE)}`,
    );
  return { at: `${relativePath(root, file)}:${line}:${column}`, excerpt: excerpt.join('\n') };
}

/** A file may have gone again by the time that its fault is described. */
function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** Why Vite could not compile a file. */
export function compileTrouble(root: string, file: string, thrown: unknown): Trouble {
  // The engine's own refusals name their places.
  if (thrown instanceof TickwrightError) return { message: thrown.message };
  const { errors } = thrown as { errors?: Rolldown.RolldownError[] };
  const error = errors?.[0] ?? (thrown as Rolldown.RolldownError);
  const [headline] = stripVTControlCharacters(error.message ?? messageOf(thrown))
    .trim()
    .split('\n');
  const message = headline!.replace(/^(?:\[.+?\]:? |\w*Error: )+/, '');
  const { loc } = error;
  return {
    message,
    ...(loc ? placeIn(root, file, loc.line, loc.column + 1) : { at: relativePath(root, file) }),
  };
}

/** Where in the author's `modules` a page's exception arose. The stacks run from its deepest cause outwards. */
export function placeOfFailure(
  root: string,
  modules: readonly EnvironmentModuleNode[],
  { message, stacks }: { message: string; stacks: readonly string[] },
): Place | undefined {
  for (const [, address, line, column] of stacks.join('\n').matchAll(FRAME)) {
    if (!URL.canParse(address!)) continue;
    const { pathname, searchParams } = new URL(address!);
    const [module] = modules
      .filter(({ url }) => pathname.endsWith(new URL(url, address).pathname))
      .sort((a, b) => b.url.length - a.url.length);
    const map = module?.transformResult?.map;
    if (!module?.file) continue;
    // The lines of code that has been edited since are no longer known.
    if (Number(searchParams.get('t')) !== module.lastHMRTimestamp) return undefined;
    if (!map?.mappings) return placeIn(root, module.file, Number(line), Number(column));
    const source = new SourceMap(map as SourceMapPayload).findEntry(Number(line) - 1, Number(column) - 1);
    const { originalLine, originalColumn } = source as Partial<SourceMapping>;
    if (originalLine !== undefined) return placeIn(root, module.file, originalLine + 1, originalColumn! + 1);
  }
  const name = MISSING_EXPORT.exec(message)?.[1];
  return name === undefined ? undefined : findImport(root, modules, name);
}

/** The module that was edited last is the likeliest. */
function findImport(
  root: string,
  modules: readonly EnvironmentModuleNode[],
  name: string,
): Place | undefined {
  for (const { file } of modules.toSorted((a, b) => b.lastHMRTimestamp - a.lastHMRTimestamp)) {
    const place = file && placeOfImport(textOf(file), name);
    if (place) return placeIn(root, file, ...place);
  }
  return undefined;
}
