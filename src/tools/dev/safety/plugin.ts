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
import { Readable } from './readable.ts';

/** Puts the gate before a server, and keeps it to the project's files. Vite's own list follows no links. */
export function safetyPlugin(root: string, gate: Gate): Plugin {
  const readable = new Readable(root);
  const isWithheld = (file: string): boolean => existsSync(file) && !readable.has(file);
  return {
    name: 'tickwright:safety',
    enforce: 'pre',
    config: () => ({ server: { cors: false, watch: { ignored: [`**/${PRIVATE_FOLDER}/**`] } } }),
    configureServer: {
      order: 'pre',
      handler({ httpServer, middlewares, environments }) {
        /** A link must not give out what Vite denies by its real name, such as `.env`. */
        function isDeniedAlias(file: string): boolean {
          const real = existsSync(file) ? destinationOf(file) : undefined;
          if (real === undefined || real === file || !isInside(root, real)) return false;
          return !isFileLoadingAllowed(environments.client.config, normalizePath(real));
        }
        const isRefused = (file: string): boolean => isWithheld(file) || isDeniedAlias(file);
        gate.guard(httpServer as Server);
        middlewares.use(({ url = '/' }, response, next) => {
          // The first would have Vite start a program on any file.
          if (!/^\/__open-in-editor/i.test(url) && !filesFor(root, url).some(isRefused)) return next();
          response.writeHead(403, { 'content-type': 'text/plain' });
          response.end('That is not inside the project, or one of its packages. [path-outside]\n');
        });
      },
    },
    load: {
      order: 'pre',
      handler(id) {
        const file = id.replace(/[?#].*/s, '');
        if (!isAbsolute(file) || !isWithheld(file)) return undefined;
        return fail(
          'path-outside',
          `${relativePath(root, file)} is outside the project, so it isn't served.`,
          'Move it into the project, or make its folder a package that the project depends on.',
        );
      },
    },
  };
}

/** Every file with which Vite might answer an address. It reads dots and escapes in more than one way. */
function filesFor(root: string, url: string): string[] {
  const raw = url.replace(/[?#].*/s, '');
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
