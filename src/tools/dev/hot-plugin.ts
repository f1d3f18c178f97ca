import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin, ViteDevServer } from 'vite';
import { tickwright as loadingPlugins, type PluginOptions } from '../build/index.ts';
import { projectRoot, STATE_FOLDER } from '../cook/index.ts';
import { isEngines } from './game-modules.ts';
import { WatchedGame, type CookedGame } from './watched-game.ts';

const PROJECT = /\/\.tickwright\/project\.ts$/;
const PROJECT_CODE = /\/\.tickwright\/project\.ts\?code$/;
/** Vite's watcher drops a change that comes within 50 ms of the last, as the end of a slow save may. */
const LOOK_AGAIN_MS = 80;

const STANDBY = '/@tickwright/standby';
/**
 * A page whose game never loaded has nothing that could take an edit, so it loads again.
 * This module never runs twice, so the game's own listeners are safe on its channel.
 */
const STANDBY_CODE = `const following = new Set();
let failed = false;
const fail = () => (failed = true);
addEventListener('error', fail, true);
addEventListener('unhandledrejection', fail);
import.meta.hot.on('vite:error', fail);
import.meta.hot.on('tickwright:edit', ({ root }) => failed && !following.has(root) && location.reload());
export const takeOver = (root) => following.add(root) && import.meta.hot;
`;

/** What the plugin that cooks shares. */
interface ProjectApi {
  /** Whether a change to a game has Vite load its pages again. */
  reloadsPages: boolean;
  games(): CookedGame[];
  gameAt(root: string): CookedGame;
}

export function projectsOf({ config }: ViteDevServer): ProjectApi {
  return config.plugins.find(({ name }) => name === 'tickwright:project')!.api as ProjectApi;
}

/** The Vite plugin for an app with games in it: it cooks them, writes their types, and keeps them going through edits. */
export function tickwright(options: PluginOptions = {}): Plugin[] {
  return [...loadingPlugins(options), ...(options.mode === 'shipping' ? [] : [hotPlugin()])];
}

/** Sends a game's edits to the pages that show it, in place of Vite's own updates. */
export function hotPlugin(): Plugin {
  const games = new Map<string, WatchedGame>();
  /** How each changed file looked before it was cooked. */
  const stamps = new Map<string, string>();
  const announced = new Map<string, string>();
  const closed = new WeakSet<object>();
  let projects: ProjectApi;
  let server: ViteDevServer;

  /** Games come to be known as they are imported, which may be before any of their modules loads. */
  async function watched(root: string): Promise<WatchedGame> {
    const cooked = projects.gameAt(root);
    const { manifest } = await cooked.latest.catch(() => ({ manifest: { assets: {} } }));
    if (!games.has(root)) games.set(root, new WatchedGame(server.environments.client, cooked, manifest));
    return games.get(root)!;
  }

  function answer<Data>(
    event: string,
    reply: (game: WatchedGame, data: Data) => [string, object] | undefined,
  ): void {
    server.environments.client.hot.on(`tickwright:${event}`, (data: Data & { root: string }, client) => {
      const game = games.get(data?.root);
      const [name, payload] = (game && reply(game, data)) ?? [];
      if (name) client.send(`tickwright:${name}`, { root: game!.root, ...payload });
    });
  }

  function lookAgain(file: string, seen: string): void {
    setTimeout(() => stampOf(file) === seen || server.watcher.emit('change', file), LOOK_AGAIN_MS).unref();
  }

  return {
    name: 'tickwright:hot',
    enforce: 'post',
    // Vitest serves with updates turned off.
    apply: ({ server: options }, { command }) => command === 'serve' && options?.hmr !== false,
    applyToEnvironment: ({ name }) => name === 'client',
    configureServer(started) {
      server = started;
      projects = projectsOf(server);
      projects.reloadsPages = false;
      games.clear();
      answer('hello', ({ last }, { time }: { time: number }) =>
        last && last.time > time ? ['edit', last] : undefined,
      );
      answer('failure', (game, failure: { id: number; message: string; stacks: string[] }) => {
        const place = game.locate(failure);
        return place && ['place', { id: failure.id, place }];
      });
      answer('replay', (game, { text }: { text: string }) => ['saved', { message: game.saveReplay(text) }]);
    },

    transformIndexHtml: {
      order: 'pre',
      handler: () => [{ tag: 'script', attrs: { type: 'module', src: STANDBY }, injectTo: 'head-prepend' }],
    },
    resolveId: { order: 'pre', filter: { id: /^\/@tickwright\/standby$/ }, handler: (id) => id },
    load: {
      order: 'pre',
      filter: { id: [/^\/@tickwright\/standby$/, PROJECT_CODE] },
      handler: (id) =>
        id === STANDBY ? STANDBY_CODE : withoutContent(readFileSync(id.replace(/\?.*/, ''), 'utf8')),
    },

    transform: {
      filter: {
        id: { exclude: /\/node_modules\// },
        code: /from\s*["']tickwright["']|export default project/,
      },
      async handler(code, id) {
        const file = id.replace(/\?.*/, '');
        if (PROJECT.test(id))
          return { code: code + following(await watched(projectRoot(resolve(id, '../..')))), map: null };
        if (file.includes(`/${STATE_FOLDER}/`) || isEngines(file)) return undefined;
        // On the first line and after the last, so that the source map holds.
        const imports = "import { markModule as __markModule } from 'tickwright/browser';";
        return {
          code: `__markModule(${JSON.stringify(file)});${code}\n;__markModule();${imports}\n`,
          map: null,
        };
      },
    },

    // Cooking and checking write in the project's folder, which its owner may delete once the server has closed.
    async closeBundle() {
      closed.add(this.environment);
      await Promise.allSettled(Array.from(games.values(), ({ turn }) => turn));
      await Promise.allSettled(projects.games().map(({ latest }) => latest));
    },

    watchChange: { order: 'pre', handler: (file) => void stamps.set(file, stampOf(file)) },

    hotUpdate: {
      // After Vite has added the modules whose globs match a new file.
      order: 'post',
      async handler({ type, file, modules }) {
        const seen = stamps.get(file) ?? stampOf(file);
        stamps.delete(file);
        if (file.includes(`/${STATE_FOLDER}/`) || closed.has(this.environment)) return [];
        const affected = await Promise.all(
          projects.games().map(async (cooked) => {
            const game = await watched(cooked.root);
            // A style sheet or a React component that the view imports updates itself.
            const own = game.modules.among(modules).filter((module) => !module.isSelfAccepting);
            // A new file is not among those that the last cook saw, and the fingerprint must count it.
            if (own.length > 0 && type === 'create' && !cooked.isAffectedBy(file)) await cooked.cookAgain();
            return own.length > 0 || cooked.isAffectedBy(file) ? [{ game, own }] : [];
          }),
        ).then((lists) => lists.flat());
        if (affected.length === 0) return undefined;
        if (closed.has(this.environment)) return [];
        lookAgain(file, seen);
        // One save can raise several events, and each edit costs a page some memory and its view.
        const isEcho = announced.get(file) === seen;
        announced.set(file, seen);
        await Promise.all(affected.map(({ game, own }) => (isEcho ? game.compile() : game.announce(own))));
        return modules.filter((module) => !affected.some(({ own }) => own.includes(module)));
      },
    },
  };
}

/** The end of `#project` in development. */
function following({ root, last }: WatchedGame): string {
  const source = `root: ${JSON.stringify(root)}, time: ${last?.time ?? 0}`;
  return `
import { followEdits } from 'tickwright/browser';
import { takeOver } from '${STANDBY}';
followEdits(project, { ${source}, hot: takeOver(${JSON.stringify(root)}), address: import.meta.url });
`;
}

/** The text of `#project` less its manifest, data and files, which is small enough to import after every edit. */
function withoutContent(text: string): string {
  return text.replace(
    /^ {2}(?:manifest: [^\n]*|(?:data:|get files\(\)) \{\n(?: {4}[^\n]*\n)* {2}\},)\n/gm,
    '',
  );
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.mtimeMs} ${stats?.size}`;
}
