import { readFileSync } from 'node:fs';
import type { Manifest } from '../../core/assets/index.ts';

/** What shows that a game uses a part of the view. */
interface Signs {
  /** Of assets. */
  readonly kinds?: readonly string[];
  /** What code imports from the engine, or components that content holds. */
  readonly names: readonly string[];
}

export interface FoundFeature {
  /** The entry point that exports it. */
  readonly from: string;
  readonly name: string;
}

const SOLIDS: Signs = { kinds: ['model', 'environment', 'material'], names: ['Mesh', 'Camera3'] };

/** In the order of their hooks. */
const FEATURES: readonly (FoundFeature & Signs)[] = [
  // particles
  // locale
  // text
  // audio
  // ui
  // screens
];

/** The names in braces, or the one that stands for them all. An import of types alone doesn't match. */
const ENGINE_IMPORT =
  /\b(?:import|export)\s*(?:\{([^}]*)\}|\*\s*as\s+([\w$]+))\s*from\s*['"]tickwright(?:\/view|\/ui)?['"]/g;

/** Whether a game's content, or one of the files of its rules, has anything that only `view3` draws. */
export function uses3d(manifest: Manifest, ruleFiles: readonly string[]): boolean {
  return shows(SOLIDS, manifest, scriptsOf(ruleFiles));
}

/** The features that a game's content, or one of the files of its rules and its view, calls for. */
export function featuresUsed(manifest: Manifest, files: readonly string[]): FoundFeature[] {
  const scripts = scriptsOf(files);
  return FEATURES.filter((signs) => shows(signs, manifest, scripts));
}

function scriptsOf(files: readonly string[]): string[] {
  return files.filter((file) => /\.[cm]?[jt]sx?$/.test(file)).map((file) => readFileSync(file, 'utf8'));
}

function shows({ kinds = [], names }: Signs, { assets }: Manifest, scripts: readonly string[]): boolean {
  const inContent = Object.values(assets).some(
    ({ kind, components = [] }) => kinds.includes(kind) || components.some((name) => names.includes(name)),
  );
  return inContent || scripts.some((code) => importsAny(code, names));
}

function importsAny(code: string, wanted: readonly string[]): boolean {
  return Array.from(code.matchAll(ENGINE_IMPORT)).some(([, names, namespace]) =>
    wanted.some((name) =>
      new RegExp(
        namespace ? `${namespace.replaceAll('$', '\\$')}\\.${name}\\b` : `(?<!type\\s+|as\\s+)\\b${name}\\b`,
      ).test(names ?? code),
    ),
  );
}
