import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { defaultClientConditions, defaultClientMainFields, normalizePath, type Plugin } from 'vite';
import {
  ENGINE_SPECIFIER,
  engineEntry,
  importsByPattern,
  PROJECT_MODULE,
  STATE_FOLDER,
  VIEW_ENTRY,
  type CookResult,
} from '../../cook/index.ts';
import { bundle } from '../bundle.ts';
import { REVIEWED } from '../determinism/plugin.ts';
import { fileOf } from '../determinism/reach.ts';
import { outsidePackages } from '../server-bundle.ts';
import { isServerFile } from '../server-only-plugin.ts';
import { engineAddress, type Bundle, type CompileOptions } from './kept-bundle.ts';

/** Other kinds of file may take in more than the bundler is told of, as a shader does. */
const SELF_CONTAINED = /\.(?:[cm]?[jt]sx?|json)$/;

export async function bundleRules(cooked: CookResult, options: CompileOptions): Promise<Bundle> {
  const { root } = cooked;
  const viewFile = normalizePath(join(root, VIEW_ENTRY));
  const withoutView: Plugin = {
    name: 'tickwright:without-view',
    enforce: 'pre',
    load: (id) => (id === viewFile ? 'export default undefined;' : undefined),
  };
  let ids: string[] = [];
  const lister: Plugin = {
    name: 'tickwright:list-modules',
    buildEnd() {
      ids = [...this.getModuleIds()];
    },
  };
  const [chunk] = await bundle(cooked, 'development', {
    plugins: [
      lister,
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
        // Among the sources is all of the content's data, which Node would keep again for each load.
        output: {
          codeSplitting: false,
          topLevelVar: false,
          paths: engineAddress,
          sourcemapExcludeSources: true,
        },
      },
    },
  });
  // Rolldown drops what `paths` throws, so an unknown entry point is refused here.
  for (const id of ids) if (ENGINE_SPECIFIER.test(id)) engineEntry(id);
  const files = ids
    .map(fileOf)
    .filter((file) => isAbsolute(file) && existsSync(file) && !file.includes(`/${STATE_FOLDER}/`));
  // A page in development can read the state folder, so a server's code isn't left there.
  const lasting = files.every((file) => isSelfContained(file) && !isServerFile(root, file));
  return { code: chunk.code, files, lasting };
}

function isSelfContained(file: string): boolean {
  if (!SELF_CONTAINED.test(file)) return false;
  const code = readFileSync(file, 'utf8');
  return !importsByPattern(code) && !code.includes('import.meta.env');
}

function withCompanion(root: string, file: string): Plugin {
  const projectFile = normalizePath(join(root, PROJECT_MODULE));
  const ending = `\nimport * as companion from ${JSON.stringify(`../${file}`)};\nproject.companion = companion.default;\n`;
  return {
    name: 'tickwright:with-companion',
    transform: (code, id) => (id === projectFile ? { code: code + ending, map: null } : undefined),
  };
}
