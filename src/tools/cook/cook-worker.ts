import { join } from 'node:path';
import { workerData } from 'node:worker_threads';
import { serveTasks } from '../../platform/workers/index.ts';
import { nodePort } from '../../platform/workers/node.ts';
import { CACHE_FOLDER } from './cache.ts';
import { cookAsset, type CookedAsset, type Dependency } from './cook-asset.ts';
import { FileMemo } from './file-memo.ts';
import { writeAtomically } from './files.ts';
import type { Importer } from './importer.ts';
import { IMPORTERS } from './importers.ts';
import { assetProblems, type Problem } from './problems.ts';
import { loadImporter, type CompiledImporter } from './project-importers.ts';
import { SettingsReader } from './settings.ts';
import { catalogOf, Surroundings, type Listing } from './surroundings.ts';

/** A thread that is started on this module with a `WorkerSetup` cooks for its pool. */
export const WORKER_MODULE: URL = new URL(import.meta.url);

export interface WorkerSetup {
  readonly cooking: {
    readonly root: string;
    readonly listing: Listing;
    readonly compiled: readonly CompiledImporter[];
  };
}

export interface Order {
  readonly path: string;
  readonly sidecar: string | undefined;
  /** Its place among the project's importers, followed by the engine's. */
  readonly importer: number;
}

/** What an importer made, or else what is wrong. Even a failed one tells what it looked at. */
export interface Outcome {
  readonly asset?: CookedAsset;
  readonly problems: readonly Problem[];
  readonly dependencies: readonly Dependency[];
}

export type CookTasks = { cook(this: void, order: Order): Promise<Outcome> };

export function cookTasks(surroundings: Surroundings, importers: readonly Importer[]): CookTasks {
  const { root } = surroundings;
  const settings = new SettingsReader(root, importers);
  return {
    async cook(order) {
      const source = { ...order, importer: importers[order.importer]! };
      const dependencies: Dependency[] = [];
      try {
        const asset = await cookAsset(source, settings.of(source), {
          surroundings,
          store: (name, data) => writeAtomically(join(root, CACHE_FOLDER, name), data),
          onDependency: (dependency) => dependencies.push(dependency),
        });
        // As the cache will give it back, so that a first cook and a later one agree.
        return { asset: JSON.parse(JSON.stringify(asset)), problems: [], dependencies: asset.dependencies };
      } catch (thrown) {
        return { problems: assetProblems(order.path, thrown), dependencies };
      }
    },
  };
}

async function tasksFor({ root, listing, compiled }: WorkerSetup['cooking']): Promise<CookTasks> {
  const own = await Promise.all(compiled.map(loadImporter));
  return cookTasks(new Surroundings(root, catalogOf(listing), new FileMemo()), [...own, ...IMPORTERS]);
}

const setup = (workerData as Partial<WorkerSetup> | null)?.cooking;
if (setup) {
  let tasks: Promise<CookTasks> | undefined;
  serveTasks(nodePort(), { cook: async (order: Order) => (await (tasks ??= tasksFor(setup))).cook(order) });
}
