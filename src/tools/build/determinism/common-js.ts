import { resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';
import { ENGINE_SPECIFIER } from '../../cook/index.ts';
import { Script } from './script.ts';

const ENTRY = '\0tickwright:common-js';

/**
 * Vitest runs a CommonJS file itself, but leaves what that requires to Node, where no plugin sees it.
 * This joins them into one module, by way of `plugins`. Undefined for an ES module.
 */
export async function joinCommonJs(
  file: string,
  source: string,
  plugins: readonly Plugin[],
): Promise<Rolldown.SourceDescription | undefined> {
  if (new Script('module.js', source).isModule) return undefined;
  const entry: Plugin = {
    name: 'tickwright:common-js',
    enforce: 'pre',
    resolveId: (id) => (id === ENTRY ? id : undefined),
    load: (id) => (id === ENTRY ? `$deliver(require(${JSON.stringify(file)}));` : undefined),
  };
  const { output } = (await build({
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: 'silent',
    plugins: [entry, ...plugins],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      write: false,
      sourcemap: 'hidden',
      rolldownOptions: {
        input: ENTRY,
        external: [ENGINE_SPECIFIER],
        output: {
          codeSplitting: false,
          postFooter: 'function $deliver(value) { module.exports = value; }',
          sourcemapPathTransform: (path, map) => resolve(map, '..', path),
        },
      },
    },
  })) as Rolldown.RolldownOutput;
  return { code: output[0].code, map: output[0].map?.toString() };
}
