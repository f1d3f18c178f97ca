import type { Cache } from './cache.ts';
import type { CookedAsset, Dependency } from './cook-asset.ts';
import type { Outcome } from './cook-worker.ts';
import type { CrewOptions } from './crew.ts';
import { ENGINE_PACKAGE } from './engine.ts';
import { digest } from './files.ts';
import { IMPORTERS } from './importers.ts';
import { problemsOf, type Problem } from './problems.ts';
import type { AssetSettings, SettingsReader } from './settings.ts';
import type { Source } from './sources.ts';

/** The results for all of a project's sources. */
export interface Batch {
  /** By name, in order. Each entry has the bundle that its settings ask for. */
  readonly assets: ReadonlyMap<string, CookedAsset>;
  /** Of every bundle that a source's settings ask for, broken sources included. */
  readonly bundles: ReadonlySet<string>;
  readonly problems: readonly Problem[];
  /** The project paths of the other files that importers looked for. */
  readonly parts: ReadonlySet<string>;
  /** Those of the parts that were read, and not only referred to. */
  readonly read: ReadonlySet<string>;
  readonly cooked: number;
  readonly cached: number;
  readonly threads: number;
}

export interface BatchOptions extends CrewOptions {
  readonly cache: Cache;
  readonly settings: SettingsReader;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Takes from the cache what it has, and cooks the rest. */
export async function gatherAssets(sources: readonly Source[], options: BatchOptions): Promise<Batch> {
  const { cache, surroundings, onProgress } = options;
  const assets: [string, CookedAsset][] = [];
  const bundles = new Set<string>();
  const problems: Problem[] = [];
  const parts = new Set<string>();
  const read = new Set<string>();
  let done = 0;
  function accept({ name }: Source, bundle: string | undefined, outcome: Outcome): void {
    const { asset } = outcome;
    if (asset) assets.push([name, { ...asset, entry: { ...asset.entry, bundle } }]);
    problems.push(...outcome.problems);
    for (const dependency of outcome.dependencies) if (isOnFile(dependency)) parts.add(dependency[1]);
    for (const [topic, path] of outcome.dependencies) if (topic === 'bytes') read.add(path);
    onProgress?.(++done, sources.length);
  }

  const missing = new Map<Source, AssetSettings>();
  for (const source of sources) {
    try {
      const settings = options.settings.of(source);
      if (settings.bundle) bundles.add(settings.bundle);
      const recipe = surroundings.answer('bytes', source.path) + settings.text;
      const asset =
        (mayMove(source) ? cache.find(keyOf(source, recipe, ''), surroundings) : undefined) ??
        cache.find(keyOf(source, recipe, source.path), surroundings);
      if (asset) accept(source, settings.bundle, { asset, problems: [], dependencies: asset.dependencies });
      else missing.set(source, settings);
    } catch (thrown) {
      accept(source, undefined, { problems: problemsOf(source.path, thrown), dependencies: [] });
    }
  }
  const cached = assets.length;

  function keep(source: Source, outcome: Outcome): void {
    const settings = missing.get(source)!;
    const { asset } = outcome;
    if (asset) {
      const moves = mayMove(source) && asset.dependencies.length === 0 && asset.warnings.length === 0;
      cache.remember(keyOf(source, asset.recipe, moves ? '' : source.path), asset);
    }
    accept(source, settings.bundle, outcome);
  }
  const crew = missing.size > 0 ? await import('./crew.ts') : undefined;
  const threads = (await crew?.cookAll([...missing.keys()], options, keep)) ?? 0;
  assets.sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    assets: new Map(assets),
    bundles,
    problems,
    parts,
    read,
    cooked: assets.length - cached,
    cached,
    threads,
  };
}

/** Other results may hold the file's name, as a model's root does, so they are kept under its path. */
function mayMove({ importer }: Source): boolean {
  return (importer.kind === 'image' || importer.kind === 'sound') && IMPORTERS.includes(importer);
}

function keyOf({ importer, extension }: Source, recipe: string, place: string): string {
  const { kind, version } = importer;
  return digest(JSON.stringify([ENGINE_PACKAGE.version, kind, version, extension, recipe, place]));
}

function isOnFile([topic]: Dependency): boolean {
  return topic === 'bytes' || topic === 'spelling';
}
