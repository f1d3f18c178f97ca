import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { Plugin } from 'vite';
import { fail } from '../../core/errors/index.ts';
import { findProjectRoot, isInside, relativePath } from '../cook/index.ts';
import { belongsTo, fileOf, isVitest } from './determinism/reach.ts';

export const SERVER_FOLDER = 'server';
/** A game's own options for its server. Nothing in its folder reaches a browser. */
export const SERVER_ENTRY = `${SERVER_FOLDER}/index.ts`;

export function hasServer(root: string): boolean {
  return existsSync(join(root, SERVER_ENTRY));
}

export function isServerFile(root: string, file: string): boolean {
  return isInside(join(root, SERVER_FOLDER), file) && belongsTo(root, file);
}

/** Refuses to give a browser a file of a game's server, whatever imports it. */
export function serverOnlyPlugin(): Plugin {
  return {
    name: 'tickwright:server-only',
    enforce: 'pre',
    applyToEnvironment: (environment) =>
      environment.config.consumer === 'client' && !isVitest(environment.getTopLevelConfig()),
    load: {
      filter: { id: /\/server\// },
      handler(id) {
        const file = fileOf(id);
        const root = isAbsolute(file) ? findProjectRoot(dirname(file)) : undefined;
        if (!root || !isServerFile(root, file) || !hasServer(root)) return undefined;
        const problem = `${relativePath(root, file)} is the server's, and a browser would be sent it.`;
        return fail('server-imported', problem, 'Move what the rules or the view need out of server/.');
      },
    },
  };
}
