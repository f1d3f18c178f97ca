import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Manifest } from '../../core/assets/index.ts';
import { fail } from '../../core/errors/index.ts';
import { CONFIG_FILE, DEFAULT_COOK_TIME_LIMIT, type ProjectConfig } from '../../runtime/config/index.ts';
import { gatherAssets, type Batch, type BatchOptions } from './assets.ts';
import { manifestOf } from './bundles.ts';
import { Cache, CACHE_FOLDER } from './cache.ts';
import type { CookedAsset } from './cook-asset.ts';
import { largeDataWarnings, recallParts, rememberParts } from './data.ts';
import { ENGINE_PACKAGE, isLaterRelease } from './engine.ts';
import { entrySceneProblems } from './entry-scene.ts';
import { FileMemo } from './file-memo.ts';
import { folded, writeIfChanged } from './files.ts';
import { fingerprintOf, traceRules, traceView } from './fingerprint.ts';
import type { Importer } from './importer.ts';
import { ImporterTable } from './importer-table.ts';
import { IMPORTERS } from './importers.ts';
import { jobFilesAmong } from './job-files.ts';
import { Lease } from './lease.ts';
import { contentModule, projectModule } from './modules.ts';
import type { Problem } from './problems.ts';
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
import { compileImporter, loadImporter } from './project-importers.ts';
import { SettingsReader } from './settings.ts';
import { listingOf, survey, type Survey } from './sources.ts';
import { catalogOf, Surroundings } from './surroundings.ts';
import { featuresUsed, uses3d } from './uses.ts';

/** Who hears of a cook's progress and warnings. */
export interface CookOptions {
  readonly onProgress?: (done: number, total: number) => void;
  /** Hears each of the result's warnings. */
  readonly onWarning?: (message: string) => void;
}

/** What a cook made, and what it found wrong. */
export interface CookResult {
  /** The project's real path. */
  readonly root: string;
  readonly config: ProjectConfig;
  readonly fingerprint: string;
  /** The files of the rules that declare jobs, as absolute paths. */
  readonly jobFiles: readonly string[];
  readonly hasColumnJobs: boolean;
  readonly manifest: Manifest;
  /** Each asset's file, relative to the project, by its name. */
  readonly paths: ReadonlyMap<string, string>;
  /** What each asset's importer reported, by its name. */
  readonly reports: ReadonlyMap<string, Pick<CookedAsset, 'facts' | 'warnings'>>;
  /** The project's own, and then the engine's. */
  readonly importers: readonly Importer[];
  /** How many assets were made now, and how many came from the cache. */
  readonly cooked: number;
  readonly cached: number;
  /** How many worker threads were started. */
  readonly threads: number;
  /** Files in `content/` that are neither assets nor parts of any. */
  readonly ignored: readonly string[];
  readonly warnings: readonly string[];
  /** A broken asset keeps its handle in `#content`, and is left out of the manifest. */
  readonly problems: readonly Problem[];
  /** The files of the rules and the importers, and the assets' parts, as absolute paths, for a watcher. */
  readonly inputs: readonly string[];
  /** @internal Whether it rests on nothing but `inputs`, `content/` and the settings. A glob's result doesn't. */
  readonly lasting: boolean;
}

/** Cooks a game's content and writes `#content` and `#project`. It throws only if the project itself is unusable. */
export async function cookProject(folder: string, options: CookOptions = {}): Promise<CookResult> {
  const root = projectRoot(folder);
  const config = readConfig(root);
  if (!existsSync(join(root, RULES_ENTRY))) {
    const remedy = 'Write one whose default export is rules({ … }).';
    fail('rules-missing', `${root} has no ${RULES_ENTRY}.`, remedy);
  }
  writeIfChanged(join(root, STATE_FOLDER, '.gitignore'), '*\n');

  const memo = new FileMemo(join(root, STATE_FOLDER, 'files.memo'));
  const cache = new Cache(root, memo);
  const lease = new Lease(root);
  await lease.startCooking();
  try {
    const result = await cookRoot(root, config, memo, cache, options);
    if (result.cooked > 0) lease.whileAlone((spared) => cache.prune(spared));
    cache.vouchForNewFiles();
    memo.save();
    for (const warning of result.warnings) options.onWarning?.(warning);
    return result;
  } finally {
    lease.hold([...cache.used]);
  }
}

async function cookRoot(
  root: string,
  config: ProjectConfig,
  memo: FileMemo,
  cache: Cache,
  { onProgress }: CookOptions,
): Promise<CookResult> {
  const compiled = await Promise.all(
    (config.importers ?? []).map((path) => compileImporter(root, path, join(root, CACHE_FOLDER))),
  );
  for (const { made } of compiled) for (const name of made) cache.used.add(name);
  const importers = [...(await Promise.all(compiled.map(loadImporter))), ...IMPORTERS];
  const settings = new SettingsReader(root, importers);
  const timeLimit = config.cookTimeLimit ?? DEFAULT_COOK_TIME_LIMIT;
  const hasView = existsSync(join(root, VIEW_ENTRY));
  const [graph, viewGraph, { sources, others, misnamed, problems: misplaced, batch }] = await Promise.all([
    traceRules(root),
    hasView ? traceView(root) : undefined,
    gatherContent(root, memo, { importers, compiled, timeLimit, cache, settings, onProgress }),
  ]);
  const { assets, cooked, cached, threads } = batch;
  const problems = [...misplaced, ...batch.problems];
  problems.sort((a, b) => (a.file < b.file ? -1 : Number(a.file > b.file)));

  const manifest = manifestOf(assets, config.scene);
  const filled = new Set(Object.values(manifest.assets).map(({ bundle }) => bundle));
  // As with handles, a broken asset mustn't break the code that names its bundle.
  const emptied = problems.length > 0 ? [] : [...batch.bundles].filter((bundle) => !filled.has(bundle));
  const bundles = [...batch.bundles].filter((bundle) => !emptied.includes(bundle)).sort();
  problems.push(...entrySceneProblems(root, config.scene, sources));
  const fingerprint = fingerprintOf(root, config, graph, sources, manifest);
  const jobFiles = jobFilesAmong(graph.files);
  const hasColumnJobs = jobFilesAmong(jobFiles, ['columnJob']).length > 0;
  writeIfChanged(join(root, CONTENT_MODULE), contentModule(sources, bundles, assets));
  writeIfChanged(
    join(root, PROJECT_MODULE),
    projectModule({
      config,
      fingerprint,
      jobs: jobFiles.length > 0 ? { loops: hasColumnJobs } : undefined,
      hasView,
      is3d: !hasView && uses3d(manifest, graph.files),
      features: featuresUsed(manifest, [...graph.files, ...(viewGraph?.files ?? [])]),
      manifest,
      assets,
      cache,
    }),
  );

  const parts = new Set(Array.from(batch.parts, folded));
  const ignored = others.filter((path) => !parts.has(folded(path)));
  const warnings = [
    ...(isLaterRelease(config.engine, ENGINE_PACKAGE.version)
      ? [`Tickwright ${config.engine} made this project, and this is ${ENGINE_PACKAGE.version}. Update it.`]
      : []),
    ...settings
      .unusedPatterns(sources)
      .map((one) => `${CONFIG_FILE}: "${one}" fits no asset in ${CONTENT_FOLDER}/.`),
    ...emptied.map(
      (bundle) => `There is no bundle "${bundle}", since all its assets are needed at the start.`,
    ),
    ...[...assets.values()].flatMap((asset) => asset.warnings),
    ...largeDataWarnings(sources, assets, manifest),
    ...ignored
      .filter((path) => misnamed.has(path))
      .map(
        (path) =>
          `${path} is passed over. As settings, name it ${misnamed.get(path)}.json; as data, give it a name of its own.`,
      ),
  ];
  const code = [graph, viewGraph, ...compiled].flatMap((traced) => traced?.files ?? []);
  const inputs = [...new Set([...code, ...batch.parts].map((path) => resolve(root, path)))];
  const listsElsewhere = [...assets.values()].some(({ dependencies }) =>
    dependencies.some(([topic, folder]) => topic === 'list' && folder.split('/')[0] !== CONTENT_FOLDER),
  );
  return {
    root,
    config,
    fingerprint,
    jobFiles,
    hasColumnJobs,
    manifest,
    paths: new Map(sources.map(({ name, path }) => [name, path])),
    reports: assets,
    importers,
    cooked,
    cached,
    threads,
    ignored,
    warnings,
    problems,
    inputs,
    lasting: !listsElsewhere && [graph, viewGraph, ...compiled].every((traced) => traced?.lasting ?? true),
  };
}

/** Which JSON and ink files are parts, and so no assets, is taken from the last cook. If that proves wrong, it goes again. */
async function gatherContent(
  root: string,
  memo: FileMemo,
  options: Omit<BatchOptions, 'surroundings' | 'listing'>,
): Promise<Survey & { readonly batch: Batch }> {
  const table = new ImporterTable(options.importers);
  const gather = ({ sources }: Survey): Promise<Batch> => {
    const listing = listingOf(sources);
    return gatherAssets(sources, {
      ...options,
      listing,
      surroundings: new Surroundings(root, catalogOf(listing), memo),
    });
  };
  const assumed = recallParts(root);
  const first = survey(root, CONTENT_FOLDER, table, memo);
  const batch = await gather(first);
  const parts = new Set(Array.from(batch.read, folded).filter((path) => /\.(?:json|ink)$/.test(path)));
  if (parts.size === assumed.size && [...parts].every((path) => assumed.has(path)))
    return { ...first, batch };

  rememberParts(root, parts);
  const second = survey(root, CONTENT_FOLDER, table, memo);
  const pathsOf = ({ sources }: Survey): string => sources.map(({ path }) => path).join('\n');
  if (pathsOf(second) === pathsOf(first)) return { ...second, batch };
  const again = await gather(second);
  // Stories that only include each other would all vanish as parts, and their mistake with them.
  const stillRead = new Set(Array.from(again.read, folded));
  if ([...parts].some((path) => path.endsWith('.ink') && !stillRead.has(path))) {
    rememberParts(root, assumed);
    return { ...first, batch };
  }
  const cooked = Math.min(batch.cooked + again.cooked, again.assets.size);
  const threads = batch.threads + again.threads;
  return { ...second, batch: { ...again, cooked, cached: again.assets.size - cooked, threads } };
}
