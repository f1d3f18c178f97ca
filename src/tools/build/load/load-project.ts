import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { Project } from '../../../runtime/game/index.ts';
import { hasBakes, staleWarnings } from '../../bake/index.ts';
import {
  checkScenes,
  ContentError,
  cookProject,
  relativePath,
  RULES_ENTRY,
  STATE_FOLDER,
  writeJsonSchemas,
  type CookOptions,
  type CookResult,
} from '../../cook/index.ts';
import { placeOfImport } from '../import-place.ts';
import { engineAddress, keptBundle, type Bundle, type CompileOptions } from './kept-bundle.ts';

const MISSING_EXPORT = /module '(.+)' does not provide an export named '(.+)'/;
const RULES_ENTRY_POINTS = ['tickwright', 'tickwright/physics2', 'tickwright/physics3', 'tickwright/ink'];

/** For `loadProject`. */
export interface LoadOptions extends CookOptions {
  /** Includes the view, which is otherwise neither compiled nor present. */
  readonly view?: boolean;
  /** A file of the game's, such as `bots/index.ts`. It is bundled with the rules, so that both have the same components. */
  readonly companion?: string | undefined;
}

/** `companion` is the default export of the file that the option named. */
export type LoadedProject = Project & { readonly companion?: unknown };

/**
 * Loads a game's folder into this process, against the running engine. It is bundled and imported natively,
 * since Vite's module runner slows every use of an import. Stacks name the author's files and lines.
 */
export async function loadProject(folder: string, options: LoadOptions = {}): Promise<LoadedProject> {
  const cooked = await cookProject(folder, options);
  const project = await (await compileProject(cooked, options))();
  checkContent(cooked.root, project);
  await warnOfStaleBakes(cooked, options.onWarning, project.rules);
  return project;
}

/** Without `rules`, it loads them, though only for a game that has something to bake. */
export async function warnOfStaleBakes(
  cooked: CookResult,
  warn: CookOptions['onWarning'],
  rules?: Project['rules'],
): Promise<void> {
  if (!warn || !hasBakes(cooked)) return;
  rules ??= (await (await compileProject(cooked))()).rules;
  for (const warning of await staleWarnings(cooked, rules)) warn(warning);
}

/** Writes the editor's schemas, and throws all that the game's own schemas refuse in its content. */
export function checkContent(
  root: string,
  project: Pick<Project, 'rules' | 'manifest'>,
  spared?: ReadonlySet<string>,
): void {
  writeJsonSchemas(root, project);
  const problems = checkScenes(root, project, spared);
  if (problems.length > 0) throw new ContentError(problems);
}

/** Bundles a game once. Each call of the result loads it anew, with variables of its own. */
export async function compileProject(
  cooked: CookResult,
  options: CompileOptions = {},
): Promise<() => Promise<LoadedProject>> {
  const bundle = await keptBundle(cooked, options);
  // Most verbs start no worker, so it is bundled only when one is wanted.
  let address: Promise<string | undefined> | undefined;
  const worker = async () => ({
    default: await (address ??= import('../jobs-worker.ts').then(({ nodeWorkerOf }) => nodeWorkerOf(cooked))),
  });
  return async () => {
    const project = await evaluate(cooked.root, bundle, options);
    return project.jobs ? { ...project, jobs: { ...project.jobs, worker } } : project;
  };
}

async function evaluate(root: string, { code, files }: Bundle, options: CompileOptions): Promise<Project> {
  // Beside `#project`, whose addresses are relative, and under a new name, since Node keeps what it imports.
  const file = join(root, STATE_FOLDER, `${randomUUID()}.mjs`);
  // Node reads the source map of each module that it loads from here on, and the engine has hundreds.
  await import(/* @vite-ignore */ engineAddress('tickwright'));
  writeFileSync(file, code);
  process.setSourceMapsEnabled(true);
  try {
    const { default: project } = (await import(/* @vite-ignore */ pathToFileURL(file).href)) as {
      default: Project;
    };
    if (!Array.isArray(project.rules?.systems)) {
      const problem = `The default export of ${RULES_ENTRY} is not a game's rules.`;
      fail('rules-invalid', problem, 'End it with `export default rules({ … })`.');
    }
    return options.view ? project : { ...project, view: undefined };
  } catch (thrown) {
    // The engine is left out of the bundle, so only now is a misspelt import from it found.
    const [, address, name] = (thrown instanceof SyntaxError && MISSING_EXPORT.exec(thrown.message)) || [];
    if (!address || !name) throw thrown;
    const [importer = 'The game'] = files.flatMap((source) => {
      const place = placeOfImport(readFileSync(source, 'utf8'), name);
      return place ? [relativePath(root, source), ...place].join(':') : [];
    });
    return fail(
      'code-invalid',
      `${importer} imports "${name}", which the engine doesn't export there.`,
      await importRemedy(name, address),
    );
  } finally {
    rmSync(file, { force: true });
  }
}

/** The entry point that does export a name, or else the nearest name of the one that was asked. */
async function importRemedy(name: string, address: string): Promise<string> {
  for (const entry of RULES_ENTRY_POINTS)
    if ((await exportsOf(engineAddress(entry))).includes(name)) return `Import it from "${entry}".`;
  return suggest(name, await exportsOf(address));
}

async function exportsOf(address: string): Promise<string[]> {
  return Object.keys((await import(/* @vite-ignore */ address)) as object);
}
