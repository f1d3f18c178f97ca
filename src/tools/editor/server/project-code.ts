import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { messageOf } from '../../../core/errors/index.ts';
import type { Trouble } from '../../../runtime/reload/index.ts';
import { CONTENT_FOLDER, isInside, RULES_ENTRY, STATE_FOLDER, VIEW_ENTRY } from '../../cook/index.ts';
import { GameModules, placeOfFailure } from '../../dev/index.ts';
import type { EditorServer } from './api.ts';

const PLUGIN_FOLDER = 'editor';
const PLUGIN_ENTRIES = ['tsx', 'ts', 'js'].map((extension) => `${PLUGIN_FOLDER}/index.${extension}`);
/** Vite's watcher drops a change that comes within 50 ms of the last, so the files are read after that. */
const SETTLE_MS = 80;
const JSX_PRAGMA = '/** @jsxRuntime automatic @jsxImportSource tickwright/editor */';
const POPOUT_PAGE =
  '<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><body></body></html>';

/** Compiles a project's plug-ins, tells pages of edits to them, and serves the page that panels pop out into. */
export function projectPlugins(root: string): Plugin {
  let timer: NodeJS.Timeout | undefined;
  const isPlugins = (file: string): boolean => isInside(join(root, PLUGIN_FOLDER), file);
  return {
    name: 'tickwright:editor-plugins',
    enforce: 'pre',
    // The editor shows mistakes itself, and stays usable.
    config: () => ({ server: { hmr: { overlay: false } } }),
    configureServer({ middlewares }) {
      middlewares.use(
        '/popout.html',
        (_, response) => void response.setHeader('content-type', 'text/html').end(POPOUT_PAGE),
      );
    },
    transform: {
      filter: { id: /\.tsx$/, code: { exclude: '@jsxImportSource' } },
      handler: (code, id) => (isPlugins(id) ? { code: JSX_PRAGMA + code, map: null } : undefined),
    },
    hotUpdate({ file, modules }) {
      if (!isPlugins(file) || (modules.length > 0 && modules.every(({ isSelfAccepting }) => isSelfAccepting)))
        return undefined;
      if (this.environment.name !== 'client') return [];
      clearTimeout(timer);
      timer = setTimeout(() => this.environment.hot.send('tickwright:plugins'), SETTLE_MS).unref();
      return [];
    },
  };
}

/** What the editor's frame asks about the project. None of it needs the game's code to load. */
export function projectService(server: EditorServer): void {
  const { root, environment, master } = server;
  const modules = new GameModules(environment, root);
  const existing = (files: readonly string[]): string[] =>
    files.filter((file) => existsSync(join(root, file)));
  let recovered = master.recovered;
  let renewedAt = 0;

  server.onCooked(() => server.tell('project.cooked', undefined));
  server.answer('project.documents', () => documentsIn(root, CONTENT_FOLDER).sort());
  server.answer('project.sourceOf', async (asset) => (await server.cooked()).paths.get(asset));
  server.answer('project.recovered', () => {
    const files = recovered;
    recovered = [];
    return files;
  });

  server.answer('project.troubles', async () => {
    const content = await server.cooked().then(
      ({ problems }): Trouble[] =>
        problems.map(({ problem, remedy, code }) => ({ message: `${problem} ${remedy} [${code}]` })),
      (thrown: unknown) => [{ message: messageOf(thrown) }],
    );
    return content.length > 0 ? content : modules.compile(existing([RULES_ENTRY, VIEW_ENTRY]));
  });

  server.answer('project.locate', (failure) => {
    const authors = [...modules.reachedFrom(RULES_ENTRY, VIEW_ENTRY, ...PLUGIN_ENTRIES)];
    return placeOfFailure(
      root,
      authors.filter(({ file }) => !file?.includes(`/${STATE_FOLDER}/`)),
      failure,
    );
  });

  server.answer('project.plugins', async () => {
    const [entry] = existing(PLUGIN_ENTRIES);
    if (!entry) return { troubles: [] };
    // With new addresses, a page runs them all again, and they import the game's latest modules.
    const time = (renewedAt = Math.max(Date.now(), renewedAt + 1));
    const { moduleGraph } = environment;
    await moduleGraph.ensureEntryFromUrl(`/${entry}`);
    const game = modules.all;
    for (const module of modules.reachedFrom(entry)) {
      if (game.has(module) || module.isSelfAccepting || !isInside(join(root, PLUGIN_FOLDER), module.file!))
        continue;
      moduleGraph.invalidateModule(module);
      module.lastHMRTimestamp = time;
    }
    return { address: `/${entry}?t=${time}`, troubles: await modules.compile([entry]) };
  });
}

/** It follows no links, which might lead out of the project. */
function documentsIn(root: string, folder: string): string[] {
  const entries = existsSync(join(root, folder))
    ? readdirSync(join(root, folder), { withFileTypes: true })
    : [];
  return entries.flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return documentsIn(root, path);
    return entry.isFile() && /\.(?:scene|prefab)\.json$/.test(path) ? [path] : [];
  });
}
