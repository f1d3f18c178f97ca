import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fail } from '../../core/errors/index.ts';
import { CONFIG_FILE, parseConfig, type ProjectConfig } from '../../runtime/config/index.ts';
import { readLimited } from './files.ts';

// Paths within a game's folder.
export const RULES_ENTRY = 'rules/index.ts';
export const VIEW_ENTRY = 'view/index.ts';
export const TERMINAL_ENTRY = 'terminal/index.ts';
export const CONTENT_FOLDER = 'content';
/** All that the tools make for themselves. It can be deleted whenever none of them is running. */
export const STATE_FOLDER = '.tickwright';
export const CONTENT_MODULE = '.tickwright/content.ts';
export const PROJECT_MODULE = '.tickwright/project.ts';

export const MAX_SETTINGS_BYTES: number = 2 ** 20;

/** The nearest folder with a tickwright.json, from this one upwards. */
export function findProjectRoot(folder: string): string | undefined {
  if (existsSync(join(folder, CONFIG_FILE))) return folder;
  return dirname(folder) === folder ? undefined : findProjectRoot(dirname(folder));
}

/** The real path of a folder that a user named as a game's. */
export function projectRoot(folder: string): string {
  if (existsSync(join(folder, CONFIG_FILE))) return usable(realpathSync.native(folder));
  const above = existsSync(folder) && findProjectRoot(resolve(folder));
  return fail(
    'project-missing',
    existsSync(folder)
      ? `${resolve(folder)} has no ${CONFIG_FILE}.`
      : `There is no folder ${resolve(folder)}.`,
    above ? `Did you mean ${above}?` : 'Name a game\'s folder, or start one with "tickwright new DIR".',
  );
}

/** Vite cuts a path at either character, and would then quietly leave the content out of a build. */
function usable(root: string): string {
  if (!/[#?]/.test(root)) return root;
  const remedy = 'Rename that folder, or move the game. Names inside content/ may have them.';
  return fail('project-path', `The path ${root} has a "#" or a "?", which Vite can't work under.`, remedy);
}

export function readConfig(root: string): ProjectConfig {
  return parseConfig(configBytes(root));
}

export function configBytes(root: string): Uint8Array {
  return readLimited(join(root, CONFIG_FILE), CONFIG_FILE, MAX_SETTINGS_BYTES);
}
