export { CACHE_FOLDER } from './cache.ts';
export { destinationOf, isPrivate, pathInProject, PRIVATE_FOLDER } from './confinement.ts';
export { cookProject } from './cook.ts';
export type { CookOptions, CookResult } from './cook.ts';
export { cookFile } from './cook-file.ts';
export type { CookedFile, CookFileOptions } from './cook-file.ts';
export type { Importer, ImportJob } from './importer.ts';
export {
  ENGINE_PACKAGE,
  ENGINE_ROOT,
  ENGINE_SPECIFIER,
  engineEntry,
  engineFile,
  RUNS_FROM_SOURCE,
} from './engine.ts';
export { engineWorkers } from './engine-workers.ts';
export { stampOf } from './file-memo.ts';
export { importsByPattern, traceOnce } from './footprint.ts';
export type { Traced } from './footprint.ts';
export { traceRules } from './fingerprint.ts';
export {
  digest,
  folded,
  isInside,
  isJunk,
  MAX_SOURCE_BYTES,
  moveFile,
  readLimited,
  relativePath,
  writeAtomically,
  writeIfChanged,
} from './files.ts';
export { Inventory } from './inventory.ts';
export type { Source } from './sources.ts';
export { LatestCook } from './latest-cook.ts';
export { isRunning } from './lease.ts';
export { namesPrefab } from './maps/prefab-names.ts';
export { LightTree } from './models/environment/light-tree.ts';
export { lightFile, lightPathOf } from './scenes/light-file.ts';
export { bakedPathOf, bakedText } from './navigation/baked-file.ts';
export { ContentError, problemsOf } from './problems.ts';
export type { Problem } from './problems.ts';
export {
  CONTENT_FOLDER,
  CONTENT_MODULE,
  findProjectRoot,
  PROJECT_MODULE,
  projectRoot,
  readConfig,
  RULES_ENTRY,
  STATE_FOLDER,
  TERMINAL_ENTRY,
  VIEW_ENTRY,
} from './project-folder.ts';
export type { ProjectImporter } from './project-importers.ts';
export { gatesUsed, partsUsed, uses3d } from './uses.ts';
export { watchProject } from './watch.ts';
export type { Watch, WatchOptions } from './watch.ts';
export { checkScenes, writeJsonSchemas } from './scenes/index.ts';
export type { InkLines } from './ink/lines.ts';
export { readStrings } from './strings/file.ts';
export type { AuthoredMessage, StringsFile } from './strings/file.ts';
