import { existsSync, readdirSync } from 'node:fs';
import type { Server } from 'node:http';
import { isAbsolute, join, resolve } from 'node:path';
import { isFileLoadingAllowed, normalizePath, type Plugin } from 'vite';
import { fail } from '../../../core/errors/index.ts';
import { CONFIG_FILE } from '../../../runtime/config/index.ts';
import { PAGE } from '../../build/index.ts';
import {
  destinationOf,
  isInside,
  pathInProject,
  PRIVATE_FOLDER,
  relativePath,
  STATE_FOLDER,
} from '../../cook/index.ts';
import type { Gate } from './gate.ts';
import { checkNamedFiles } from './named-files.ts';
import { Readable } from './readable.ts';
import { loadMapped } from './source-maps.ts';

/** Puts the gate before a server, and keeps it to the project's files. Vite's own list follows no links. */
export function safetyPlugins(root: string, gate: Gate): Plugin[] {
  const readable = new Readable(root);
  let config: Parameters<typeof isFileLoadingAllowed>[0];
  const isWithheld = (file: string): boolean => existsSync(file) && !readable.has(file);
  /** Vite denies some of the project's own files, such as `.env`, but only when they are asked for by name. */
  function isDenied(file: string): boolean {
    const real = existsSync(file) ? destinationOf(file) : undefined;
    return real !== undefined && isInside(root, real) && !isFileLoadingAllowed(config, normalizePath(real));
  }
  const isRefused = (file: string): boolean => isWithheld(file) || isDenied(file);
  function checkInside(id: string): undefined {
    const file = fileOf(id);
    if (isAbsolute(file) && isWithheld(file))
      fail(
        'path-outside',
        `${relativePath(root, file)} is outside the project, so it isn't served.`,
        'Move it into the project, or make its folder a package that the project depends on.',
      );
    return undefined;
  }
  function checkNamed(file: string): void {
    checkInside(resolve(file));
    if (isDenied(file))
      fail(
        'path-outside',
        `${relativePath(root, file)} is private, so it isn't served.`,
        'Name another file.',
      );
  }
  const guard: Plugin = {
    name: 'tickwright:safety',
    enforce: 'pre',
    config: () => ({
      server: { cors: false, watch: { ignored: [`**/${PRIVATE_FOLDER}/**`] } },
      // A small picture is then asked for like any other.
      build: { assetsInlineLimit: 0 },
      optimizeDeps: { rolldownOptions: { plugins: [{ name: 'tickwright:safety', load: checkInside }] } },
    }),
    configResolved: (resolved) => checkNamedFiles(resolved, checkNamed),
    configureServer: {
      order: 'pre',
      handler({ httpServer, middlewares, environments }) {
        config = environments.client.config;
        gate.guard(httpServer as Server);
        middlewares.use(({ url = '/' }, response, next) => {
          // The first would have Vite start a program on any file.
          if (!/^\/__open-in-editor/i.test(url) && !filesFor(root, url).some(isRefused)) return next();
          response.writeHead(403, { 'content-type': 'text/plain' });
          response.end('That is not inside the project, or one of its packages. [path-outside]\n');
        });
      },
    },
    load: { order: 'pre', handler: checkInside },
  };
  const maps: Plugin = {
    name: 'tickwright:source-maps',
    load: {
      order: 'post',
      handler: (id) => (isAbsolute(id) ? loadMapped(fileOf(id), (file) => !isRefused(file)) : undefined),
    },
  };
  return [guard, maps];
}

function fileOf(id: string): string {
  return id.replace(/[?#].*/s, '');
}

/** Every file with which Vite might answer an address. It reads dots and escapes in more than one way. */
function filesFor(root: string, url: string): string[] {
  const raw = fileOf(url);
  const written = URL.canParse(raw, 'http://host') ? [raw, new URL(raw, 'http://host').pathname] : [raw];
  const paths = new Set(written.flatMap((path) => [path, ...decodingsOf(path)]));
  return [...paths]
    .flatMap((path) =>
      path.startsWith('/@fs/')
        ? resolve(path.slice('/@fs'.length).replace(/^\/(?=[a-z]:)/i, ''))
        : [join(root, path), join(root, 'public', path)],
    )
    .flatMap((file) => [file, `${file}.html`, join(file, PAGE)]);
}

function decodingsOf(path: string): string[] {
  try {
    return [decodeURI(path), decodeURIComponent(path)];
  } catch {
    return [];
  }
}

/** Refuses a project whose settings, or the folder that the tools write in, lead out of it through a link. */
export function refuseLeavingLinks(root: string): void {
  const visit = (path: string): void => {
    const folder = pathInProject(root, path);
    for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
      const inner = `${path}/${entry.name}`;
      if (entry.isSymbolicLink()) pathInProject(root, inner);
      else if (entry.isDirectory() && inner !== PRIVATE_FOLDER) visit(inner);
    }
  };
  pathInProject(root, CONFIG_FILE);
  visit(STATE_FOLDER);
}
