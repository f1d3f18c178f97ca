import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defaultClientConditions, defaultClientMainFields, normalizePath, type Plugin } from 'vite';
import { fail, suggest } from '../../core/errors/index.ts';
import type { Project } from '../../runtime/game/index.ts';
import { hasBakes, staleWarnings } from '../bake/index.ts';
import {
  checkScenes,
  ContentError,
  cookProject,
  ENGINE_SPECIFIER,
  engineEntry,
  PROJECT_MODULE,
  RULES_ENTRY,
  STATE_FOLDER,
  VIEW_ENTRY,
  writeJsonSchemas,
  type CookOptions,
  type CookResult,
} from '../cook/index.ts';
import { bundle } from './bundle.ts';
import { REVIEWED } from './determinism/plugin.ts';
import { nodeWorkerOf } from './jobs-worker.ts';
import { outsidePackages } from './server-bundle.ts';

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

interface CompileOptions extends Pick<LoadOptions, 'view' | 'companion'> {
  /** The caller has reported what is refused in the code, and wants it loaded all the same. */
  readonly reviewed?: boolean;
}

/** Bundles a game once. Each call of the result loads it anew, with variables of its own. */
export async function compileProject(
  cooked: CookResult,
  options: CompileOptions = {},
): Promise<() => Promise<LoadedProject>> {
  const { root } = cooked;
  const viewFile = normalizePath(join(root, VIEW_ENTRY));
  const withoutView: Plugin = {
    name: 'tickwright:without-view',
    enforce: 'pre',
    load: (id) => (id === viewFile ? 'export default undefined;' : undefined),
  };
  const [chunk] = await bundle(cooked, 'development', {
    plugins: [
      !options.view && withoutView,
      options.reviewed && REVIEWED,
      !!options.companion && [withCompanion(root, options.companion), outsidePackages(root, true)],
    ],
    publicDir: false,
    // A package must give the same files here as in a browser.
    ssr: {
      noExternal: true,
      resolve: { conditions: [...defaultClientConditions], mainFields: [...defaultClientMainFields] },
    },
    build: {
      ssr: PROJECT_MODULE,
      outDir: STATE_FOLDER,
      sourcemap: 'inline',
      rolldownOptions: {
        external: [ENGINE_SPECIFIER, /^#jobs\//],
        // A declaration that nothing refers to may still be named by a saved state.
        treeshake: false,
        output: { codeSplitting: false, topLevelVar: false, paths: engineAddress },
      },
    },
  });
  // Most verbs start no worker, so it is bundled only when one is wanted.
  let address: Promise<string | undefined> | undefined;
  const worker = async () => ({ default: await (address ??= nodeWorkerOf(cooked)) });
  return async () => {
    const project = await evaluate(root, chunk.code, options);
    return project.jobs ? { ...project, jobs: { ...project.jobs, worker } } : project;
  };
}

function withCompanion(root: string, file: string): Plugin {
  const projectFile = normalizePath(join(root, PROJECT_MODULE));
  const ending = `\nimport * as companion from ${JSON.stringify(`../${file}`)};\nproject.companion = companion.default;\n`;
  return {
    name: 'tickwright:with-companion',
    transform: (code, id) => (id === projectFile ? { code: code + ending, map: null } : undefined),
  };
}

async function evaluate(root: string, code: string, options: CompileOptions): Promise<Project> {
  // Beside `#project`, whose addresses are relative, and under a new name, since Node keeps what it imports.
  const file = join(root, STATE_FOLDER, `${randomUUID()}.mjs`);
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
    const name =
      thrown instanceof SyntaxError && /does not provide an export named '(.+)'/.exec(thrown.message)?.[1];
    if (!name) throw thrown;
    const known = Object.keys(await import(/* @vite-ignore */ engineAddress('tickwright')));
    return fail(
      'code-invalid',
      `The game imports "${name}", which the engine doesn't export there.`,
      suggest(name, known),
    );
  } finally {
    rmSync(file, { force: true });
  }
}

function engineAddress(specifier: string): string {
  return ENGINE_SPECIFIER.test(specifier) ? pathToFileURL(engineEntry(specifier)).href : specifier;
}
