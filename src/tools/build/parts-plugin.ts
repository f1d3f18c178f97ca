import { dirname, isAbsolute, join } from 'node:path';
import { parseSync, type Plugin, type Rolldown } from 'vite';
import type { Manifest } from '../../core/assets/index.ts';
import { engineEntry, isInside, partsUsed } from '../cook/index.ts';
import { isShipping, type Mode } from './engine-plugin.ts';

const ENGINE_CODE = dirname(engineEntry('tickwright'));
const TOOLS_CODE = join(ENGINE_CODE, 'tools');
/** One of `#mode`'s, anywhere but in its import. */
const CONSTANT = /\b(?:DEVELOPMENT|USES_\w+)\b(?![\w\s,]*\}\s*from\b)/g;

/**
 * Turns off the optional parts of the view that nothing in a page's bundle can reach. Every other build keeps them all,
 * as does one with no cooked game, whose assets are unknown.
 */
export function partsPlugin(mode: Mode | undefined, manifests: () => Promise<Manifest[]>): Plugin {
  let entries: string[] = [];
  let found: Promise<Record<string, boolean>> | undefined;

  async function find(context: Rolldown.PluginContext): Promise<Record<string, boolean>> {
    const scripts = await scriptsFrom(context, entries);
    const games = await manifests();
    return { DEVELOPMENT: false, ...(games.length > 0 && partsUsed(games, scripts)) };
  }

  return {
    name: 'tickwright:parts',
    apply: 'build',
    // Code outside the bundle can import from a library.
    applyToEnvironment: ({ config }) => isShipping(mode, config) && !config.build.lib && !config.build.ssr,
    buildStart({ input }) {
      entries = Object.values(input);
      found = undefined;
    },
    transform: {
      filter: { code: /from ['"]#mode['"]/ },
      // The values are written in, since a bundler sees through an import too late to drop a lazy chunk.
      async handler(code, id) {
        if (!isEngines(id)) return undefined;
        const values = await (found ??= find(this));
        // No column moves, so the source map holds.
        return {
          code: code.replace(CONSTANT, (name) => `${values[name] ?? name}`.padEnd(name.length)),
          map: null,
        };
      },
    },
  };
}

/** All the code in the bundle but the engine's, as JavaScript with no comments: the game's, its page's and their packages'. */
async function scriptsFrom(context: Rolldown.PluginContext, entries: readonly string[]): Promise<string[]> {
  const scripts = new Map<string, string>();
  async function visit(id: string): Promise<void> {
    if (scripts.has(id) || isEngines(id)) return;
    scripts.set(id, '');
    if (await isExternal(context, id)) return;
    const { code, importedIds, dynamicallyImportedIds } = await context.load({
      id,
      resolveDependencies: true,
    });
    scripts.set(id, withoutComments(code ?? ''));
    await Promise.all([...importedIds, ...dynamicallyImportedIds].map(visit));
  }
  const resolved = await Promise.all(
    entries.map((entry) => context.resolve(entry, undefined, { isEntry: true })),
  );
  await Promise.all(resolved.map((entry) => entry && visit(entry.id)));
  return [...scripts.values()];
}

/** Loading such a module would fail the build. */
async function isExternal(context: Rolldown.PluginContext, id: string): Promise<boolean> {
  if (id.startsWith('\0')) return false;
  const resolved = await context.resolve(id);
  return resolved ? !!resolved.external : !isAbsolute(id);
}

/** The tools' own pages use the engine as a game does. */
function isEngines(id: string): boolean {
  return isInside(ENGINE_CODE, id) && !isInside(TOOLS_CODE, id);
}

function withoutComments(code: string): string {
  const { comments } = parseSync('script.js', code);
  return [0, ...comments.map(({ end }) => end)]
    .map((from, nth) => code.slice(from, comments[nth]?.start))
    .join(' ');
}
