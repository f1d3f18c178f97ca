import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Manifest } from '../../core/assets/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { ProjectConfig } from '../../runtime/config/index.ts';
import { Cache, CACHE_FOLDER } from './cache.ts';
import { cookAsset, type CookedAsset } from './cook-asset.ts';
import { FileMemo } from './file-memo.ts';
import { ImporterTable } from './importer-table.ts';
import { settingsOf } from './settings.ts';
import { catalogOf, Surroundings } from './surroundings.ts';
import { digest, writeAtomically, writeIfChanged } from './files.ts';
import { fingerprintOf, traceRules } from './fingerprint.ts';
import type { Importer } from './importer.ts';
import { IMPORTERS } from './importers.ts';
import { contentModule, projectModule } from './modules.ts';
import { problemsOf, type Problem } from './problems.ts';
import {
  CONTENT_FOLDER,
  CONTENT_MODULE,
  PROJECT_MODULE,
  projectRoot,
  readConfig,
  RULES_ENTRY,
  STATE_FOLDER,
  VIEW_ENTRY,
} from './project-folder.ts';
import { listingOf, survey } from './sources.ts';

/** Assets in progress at once. Decoders run on Node's four pool threads, and more would only hold memory. */
const LANES = 4;

export interface CookOptions {
  /** By extension, in lower case. The default is the engine's own. */
  readonly importers?: readonly Importer[];
  readonly onProgress?: (done: number, total: number) => void;
}

export interface CookResult {
  /** The project's real path. */
  readonly root: string;
  readonly config: ProjectConfig;
  readonly fingerprint: string;
  readonly manifest: Manifest;
  /** How many assets were made now, and how many came from the cache. */
  readonly cooked: number;
  readonly cached: number;
  /** Files in `content/` that no importer reads. */
  readonly warnings: readonly string[];
  readonly ignored: readonly string[];
  /** A broken asset keeps its handle in `#content`, and is left out of the manifest. */
  readonly problems: readonly Problem[];
  /** The rules' files and the assets' dependencies, as absolute paths, for a watcher. */
  readonly inputs: readonly string[];
}

/** Cooks a game's content and writes `#content` and `#project`. It throws only if the project itself is unusable. */
export async function cook(folder: string, options: CookOptions = {}): Promise<CookResult> {
  const root = projectRoot(folder);
  const config = readConfig(root);
  if (!existsSync(join(root, RULES_ENTRY))) {
    const remedy = 'Write one whose default export is rules({ … }).';
    fail('rules-missing', `${root} has no ${RULES_ENTRY}.`, remedy);
  }
  writeIfChanged(join(root, STATE_FOLDER, '.gitignore'), '*\n');

  const memo = new FileMemo();
  const table = new ImporterTable([...(options.importers ?? []), ...IMPORTERS]);
  const { sources, others: ignored, problems: misplaced } = survey(root, CONTENT_FOLDER, table, memo);
  const surroundings = new Surroundings(root, catalogOf(listingOf(sources)), memo);
  const problems = [...misplaced];
  const cache = new Cache(surroundings, memo);
  const assets = new Map<string, CookedAsset>();
  const inputs = new Set<string>();
  const counts = { cooked: 0, cached: 0 };
  let done = 0;
  const queue = sources.values();
  async function lane(): Promise<void> {
    for (const source of queue) {
      try {
        const settings = settingsOf(root, source);
        const key = digest(
          JSON.stringify([
            source.importer.version,
            source.path,
            surroundings.answer('bytes', source.path),
            settings.values,
          ]),
        );
        const cached = cache.find(key);
        const asset =
          cached ??
          (await cookAsset(source, settings, {
            surroundings,
            store: (name, data) => writeAtomically(join(root, CACHE_FOLDER, name), data),
          }));
        if (!cached) cache.remember(key, asset);
        for (const [topic, subject] of asset.dependencies)
          if (topic === 'bytes') inputs.add(resolve(root, subject));
        assets.set(source.name, {
          ...asset,
          entry: { ...asset.entry, ...(settings.bundle && { bundle: settings.bundle }) },
        });
        counts[cached ? 'cached' : 'cooked']++;
      } catch (thrown) {
        problems.push(...problemsOf(source.path, thrown));
      }
      options.onProgress?.(++done, sources.length);
    }
  }
  const [graph] = await Promise.all([traceRules(root), ...Array.from({ length: LANES }, lane)]);
  if (counts.cooked > 0) cache.prune(new Set());

  const names = [...assets.keys()].sort();
  const manifest = { assets: Object.fromEntries(names.map((name) => [name, assets.get(name)!.entry])) };
  const all = names.map((name) => assets.get(name)!);
  const data = new Map(
    all.flatMap(({ entry }) =>
      entry.data && !entry.bundle ? [[entry.data, cache.text(entry.data)] as const] : [],
    ),
  );
  const files = [
    ...new Set(
      all.flatMap(({ entry, files: own }) =>
        own.filter((name) => entry.bundle || name !== entry.data || name === entry.file),
      ),
    ),
  ];
  const components = [...new Set(all.flatMap((asset) => asset.engineComponents))].sort();
  const warnings = all.flatMap((asset) => asset.warnings);
  const fingerprint = fingerprintOf(root, config.tickRate, graph, sources, manifest);
  const hasView = existsSync(join(root, VIEW_ENTRY));
  writeIfChanged(join(root, CONTENT_MODULE), contentModule(sources));
  writeIfChanged(
    join(root, PROJECT_MODULE),
    projectModule({ config, fingerprint, hasView, manifest, files, data, components }),
  );

  problems.sort((a, b) => (a.file < b.file ? -1 : Number(a.file > b.file)));
  for (const file of graph.files) inputs.add(resolve(file));
  return { root, config, fingerprint, manifest, ...counts, ignored, warnings, problems, inputs: [...inputs] };
}
