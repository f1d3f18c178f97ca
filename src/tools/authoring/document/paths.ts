import { fail } from '../../../core/errors/index.ts';
import type { FileKind } from '../../scene-files/index.ts';

/** Deleted files wait here to be brought back. */
export const TRASH_FOLDER = '.tickwright/trash';

const JSON_FILE = /\.(?:json|jsonc|tmj|tsj|tj|ldtk|ldtkl|gltf)$/i;
const FORMAT = /\.(scene|prefab|tuning|emitter|navmesh|keyframes)\.json$/i;

export function prefabPath(name: string): string {
  return `content/${name}.prefab.json`;
}

/** Which of the engine's versioned formats a file is in, if any. */
export function formatOf(path: string): FileKind | undefined {
  return FORMAT.exec(path)?.[1]!.toLowerCase() as FileKind | undefined;
}

/** The name that the rules know a file in one of those formats by. */
export function assetNameOf(path: string): string {
  return path
    .replace(/^content\//, '')
    .replace(FORMAT, '')
    .normalize('NFC');
}

export function documentKindOf(path: string): 'scene' | 'prefab' | 'json' | 'text' {
  const format = formatOf(path);
  if (format === 'scene' || format === 'prefab') return format;
  return JSON_FILE.test(path) ? 'json' : 'text';
}

export function isInTrash(path: string): boolean {
  return path.startsWith(`${TRASH_FOLDER}/`);
}

/** Refuses all but the one spelling of a path to a file that people author. */
export function checkPath(path: unknown): asserts path is string {
  const parts = typeof path === 'string' && path.length <= 1024 ? path.split('/') : [''];
  // oxlint-disable-next-line no-control-regex -- no file system takes them everywhere
  if (parts.some((part) => /^$|^\.|^node_modules$|[\\:\u0000-\u001f]/i.test(part)))
    fail(
      'path-refused',
      `${JSON.stringify(path)?.slice(0, 200)} is not the path of a file that can be edited.`,
      'Give one like content/cave.scene.json: from the project\'s folder, with no "..", hidden part or node_modules.',
    );
}
