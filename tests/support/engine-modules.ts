import { fileURLToPath } from 'node:url';
import { normalizePath } from 'vite';

const SOURCE = normalizePath(fileURLToPath(new URL('../../src/', import.meta.url)));
const isEngines = (id) => id.startsWith(SOURCE) && /\.tsx?$/.test(id);

/** Runs at a module's end. An export that a cycle has not yet given a value keeps its getter. */
function settle(exports) {
  for (const [name, value] of Object.entries(exports))
    if (value !== undefined) Object.defineProperty(exports, name, { value });
  // V8 keeps such an object as a hash table, until something is looked up through it as a prototype.
  const heir = Object.create(exports);
  for (const _ in heir) break;
}

/**
 * Vitest makes each export a getter, and each index.ts adds another, all of which run at every use of an import.
 * The engine reassigns no export, so they can be plain values.
 */
export const plainExports = {
  name: 'plain-exports',
  enforce: 'post',
  transform(code, id) {
    if (!isEngines(id)) return undefined;
    return { code: `${code}\n;(${settle})(__vite_ssr_exports__);`, map: null };
  },
};

/**
 * Projects of one mode, and later runs, share the engine's transformed modules. Nothing else is cached, since a
 * shader's or a game's code depends on other files.
 */
export function cachedEngine(mode) {
  return {
    // The plugins' names are part of each key.
    name: `cached-engine-${mode}`,
    configureVitest({ experimental_defineCacheKeyGenerator: defineKey }) {
      defineKey(({ id }) => isEngines(id) && '');
    },
  };
}
