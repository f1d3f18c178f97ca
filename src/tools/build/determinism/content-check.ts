import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Environment, Plugin } from 'vite';
import type { Project } from '../../../runtime/game/index.ts';
import { ContentError, cookProject, engineFile, projectRoot, type CookResult } from '../../cook/index.ts';
import { isVitest, SCRIPT } from './reach.ts';

const CHECKED = new Set(['scene', 'prefab', 'tuning', 'model', 'map']);

/** By its path: a bundler of Vite's settings would follow a plain import, and take in all of the engine. */
function loader(): Promise<
  Pick<typeof import('../load/index.ts'), 'checkContent' | 'compileProject' | 'warnOfStaleBakes'>
> {
  return import(/* @vite-ignore */ pathToFileURL(engineFile('./dist/tools/build/load/load-project.js')).href);
}

/** Runs a check of content. The editor is where a faulty scene is mended, so its server only reports the mistakes. */
export function checkForPages(environment: Environment, check: () => void): void {
  try {
    check();
  } catch (thrown) {
    const servesEditor = environment.plugins.some(({ name }) => name === 'tickwright:editor-page');
    if (!servesEditor || !(thrown instanceof ContentError)) throw thrown;
    environment.logger.error(thrown.message);
  }
}

/** Checks content before a page gets it. Only the rules know their schemas, so it loads them in this process. */
export function contentCheckPlugin(cooked: CookResult | undefined): Plugin {
  const loaded = new Map<string, Project['rules']>();
  /** The games whose JSON Schemas have been written. */
  const described = new Set<string>();
  return {
    name: 'tickwright:content-check',
    applyToEnvironment: (environment) =>
      environment.config.consumer === 'client' && !isVitest(environment.getTopLevelConfig()),
    watchChange(file) {
      if (SCRIPT.test(file) && !file.includes('/.tickwright/')) loaded.clear();
    },
    transform: {
      filter: { id: /\/\.tickwright\/project\.ts$/ },
      async handler(_, id) {
        const root = projectRoot(resolve(id, '../..'));
        const isOwnBuild = cooked?.root === root && this.environment.mode === 'build';
        const latest = isOwnBuild ? cooked : await cookProject(root);
        // With nothing to check, bundling the rules again would only slow each edit.
        const needsSchemas = Object.values(latest.manifest.assets).some(({ kind }) => CHECKED.has(kind));
        if (!needsSchemas && described.has(root)) return;
        const { checkContent, compileProject, warnOfStaleBakes } = await loader();
        try {
          if (!loaded.has(root)) loaded.set(root, (await (await compileProject(latest))()).rules);
        } catch (thrown) {
          if (isOwnBuild) throw thrown;
          // A server reports broken rules itself, and an app's rules may need plugins that only the app has.
          return;
        }
        described.add(root);
        checkForPages(this.environment, () =>
          checkContent(root, { rules: loaded.get(root)!, manifest: latest.manifest }),
        );
        if (!isOwnBuild) await warnOfStaleBakes(latest, (warning) => this.warn(warning), loaded.get(root));
      },
    },
  };
}
