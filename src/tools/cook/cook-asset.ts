import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AssetEntry } from '../../core/assets/index.ts';
import type { Json } from '../../core/schema/index.ts';
import { engineEntry } from './engine.ts';
import { MISSING } from './file-memo.ts';
import { digest, MAX_SOURCE_BYTES, readLimited, relativePath } from './files.ts';
import type { AssetSettings } from './settings.ts';
import type { Source } from './sources.ts';
import type { Surroundings, Topic } from './surroundings.ts';

export type Dependency = readonly [topic: Topic, subject: string, answer: string];

export interface CookedAsset {
  readonly entry: AssetEntry;
  /** The source and settings that the importer saw, which may be newer than those that were looked up. */
  readonly recipe: string;
  /** The names of its cooked files. */
  readonly files: readonly string[];
  readonly dependencies: readonly Dependency[];
  /** Those of the entry's components that 'tickwright' exports. */
  readonly engineComponents: readonly string[];
  readonly facts: { readonly [name: string]: Json };
  readonly warnings: readonly string[];
}

export interface Workplace {
  readonly surroundings: Surroundings;
  /** Keeps a cooked file. */
  store(name: string, data: string | Uint8Array): void;
  /** Hears of each dependency at once, since a watcher needs them even if cooking then fails. */
  onDependency?(dependency: Dependency): void;
}

/** Runs a source's importer. */
export async function cookAsset(
  { path, importer }: Pick<Source, 'path' | 'importer'>,
  settings: AssetSettings,
  { surroundings, store, onDependency }: Workplace,
): Promise<CookedAsset> {
  const { root, catalog } = surroundings;
  const file = join(root, path);
  const bytes = readLimited(file, path, MAX_SOURCE_BYTES);
  const recipe = digest(bytes) + settings.text;
  const files = new Set<string>();
  const warnings = new Set<string>();
  const facts: Record<string, Json> = {};
  const dependencies = new Map<string, Dependency>();

  function depend(topic: Topic, subject: string, answer = surroundings.answer(topic, subject)): void {
    if (dependencies.has(`${topic} ${subject}`)) return;
    const dependency = [topic, subject, answer] as const;
    dependencies.set(`${topic} ${subject}`, dependency);
    onDependency?.(dependency);
  }

  const entry = await importer.cook({
    path,
    file,
    bytes,
    settings: settings.values,
    rejectSetting: settings.reject,
    resolve(reference, from = path) {
      const target = surroundings.join(reference, from);
      depend('spelling', target);
      return surroundings.locate(target, from);
    },
    read(other) {
      surroundings.confine(other);
      let found: Uint8Array | undefined;
      try {
        return (found = readLimited(join(root, other), other, MAX_SOURCE_BYTES));
      } finally {
        depend('bytes', other, found ? digest(found) : MISSING);
      }
    },
    list(folder) {
      surroundings.confine(folder);
      depend('list', folder);
      return surroundings.list(folder);
    },
    assetAt(other) {
      depend('assetAt', other);
      return catalog.assetAt(other);
    },
    sourceOf(name) {
      depend('sourceOf', name);
      return catalog.sourceOf(name);
    },
    kindOf(name) {
      depend('kindOf', name);
      return catalog.kindOf(name);
    },
    assetsOf(kind) {
      depend('assetsOf', kind);
      return [...catalog.assetsOf(kind)];
    },
    dependOn: (other) => depend('bytes', relativePath(root, other)),
    emit(extension, data) {
      const name = digest(data) + extension;
      if (!files.has(name)) store(name, data);
      files.add(name);
      return name;
    },
    report: (more) => void Object.assign(facts, more),
    warn: (message) => void warnings.add(message.startsWith(path) ? message : `${path}: ${message}`),
  });
  return {
    entry,
    recipe,
    files: [...files],
    dependencies: [...dependencies.values()],
    engineComponents: await exportedByEngine(entry.components ?? []),
    facts,
    warnings: [...warnings],
  };
}

async function exportedByEngine(components: readonly string[]): Promise<string[]> {
  if (components.length === 0) return [];
  const engine = (await import(/* @vite-ignore */ pathToFileURL(engineEntry('tickwright')).href)) as object;
  return components.filter((name) => Object.hasOwn(engine, name));
}
