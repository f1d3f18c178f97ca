import { readFileSync } from 'node:fs';
import type { Manifest } from '../../core/assets/index.ts';

const KINDS: readonly string[] = ['model', 'environment', 'material'];
const COMPONENTS: readonly string[] = ['Mesh', 'Camera3'];
/** The names in braces, or the one that stands for them all. An import of types alone doesn't match. */
const ENGINE_IMPORT = /\b(?:import|export)\s*(?:\{([^}]*)\}|\*\s*as\s+([\w$]+))\s*from\s*['"]tickwright['"]/g;

/** Whether a game's content, or one of the files of its rules, has anything that only `view3` draws. */
export function uses3d({ assets }: Manifest, ruleFiles: readonly string[]): boolean {
  const inContent = Object.values(assets).some(
    ({ kind, components = [] }) =>
      KINDS.includes(kind) || components.some((name) => COMPONENTS.includes(name)),
  );
  return (
    inContent ||
    ruleFiles.some((file) => /\.[cm]?[jt]sx?$/.test(file) && imports3d(readFileSync(file, 'utf8')))
  );
}

function imports3d(code: string): boolean {
  return Array.from(code.matchAll(ENGINE_IMPORT)).some(([, names, namespace]) =>
    COMPONENTS.some((name) =>
      new RegExp(
        namespace ? `${namespace.replaceAll('$', '\\$')}\\.${name}\\b` : `(?<!type\\s+|as\\s+)\\b${name}\\b`,
      ).test(names ?? code),
    ),
  );
}
