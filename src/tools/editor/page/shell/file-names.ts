import { assetNameOf } from '../../../authoring/index.ts';

const ENTITY_FILE = /\.(scene|prefab)\.json$/;

export function kindOfFile(path: string): 'scene' | 'prefab' | undefined {
  return ENTITY_FILE.exec(path)?.[1] as 'scene' | 'prefab' | undefined;
}

export function shortNameOf(path: string): string {
  return assetNameOf(path).split('/').at(-1)!;
}

export function scenePathOf(name: string): string {
  return ENTITY_FILE.test(name) ? `content/${name}` : `content/${name}.scene.json`;
}

/** Why a new scene can't have this name. Some systems don't tell capitals apart. */
export function sceneNameProblem(name: string, files: readonly string[]): string | undefined {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*(?:[/ ][\p{L}\p{N}][\p{L}\p{N}_-]*)*$/u.test(name))
    return 'Use letters, digits, - and _, with / after a folder.';
  const isTaken = files.some((file) => assetNameOf(file).toLowerCase() === name.toLowerCase());
  return isTaken ? `There is already a scene or prefab called ${name}.` : undefined;
}
