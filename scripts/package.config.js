import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';
// Not through the index, which reaches code that needs the dist/ that is being made.
import { binaryPlugin } from '../src/tools/build/binary-plugin.ts';
import { shaderPlugin } from '../src/tools/shaders/plugin.ts';
import { readJson, ROOT } from './shell.js';

const { exports, imports } = readJson('package.json');
const targets = [...Object.values(exports), ...Object.values(imports)].flatMap((target) =>
  Object.values(target),
);
const entries = [
  ...targets,
  './dist/hosts/worker/index.js',
  './dist/tools/cli/index.js',
  './dist/tools/cli/viewer/page/index.js',
]
  .filter((target) => target.endsWith('.js'))
  .map((target) => join(ROOT, target.replace(/^\.\/dist\/(.+)\.js$/, 'src/$1.ts')))
  .filter((file) => existsSync(file));

// One output file for each source file, so that a game's bundler can drop what the game doesn't use.
export default defineConfig({
  root: ROOT,
  publicDir: false,
  logLevel: 'warn',
  plugins: [shaderPlugin(), binaryPlugin()],
  build: {
    ssr: true,
    target: 'es2022',
    // The maps hold the source's text, so that the package needs no second file for it.
    sourcemap: true,
    reportCompressedSize: false,
    rolldownOptions: {
      input: [...new Set(entries)],
      external: /^(?:#mode$|node:|[@a-z][^:]*$)/,
      checks: { pluginTimings: false },
      output: {
        preserveModules: true,
        // V8 folds a constant, and reloads a variable.
        topLevelVar: false,
        preserveModulesRoot: join(ROOT, 'src'),
        // A shader has a module for each language, named in its query.
        entryFileNames: ({ facadeModuleId }) =>
          `[name]${facadeModuleId?.match(/\?\w+$/)?.[0].replace('?', '.') ?? ''}.js`,
      },
    },
  },
});
