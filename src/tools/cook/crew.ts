import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { TickwrightError } from '../../core/errors/index.ts';
import { WorkerPool } from '../../platform/workers/index.ts';
import { memoryWorkers } from '../../platform/workers/memory.ts';
import { CONFIG_FILE } from '../../runtime/config/index.ts';
import { cookTasks, WORKER_MODULE, type CookTasks, type Outcome, type WorkerSetup } from './cook-worker.ts';
import { engineWorkers } from './engine-workers.ts';
import type { Importer } from './importer.ts';
import { IMPORTERS } from './importers.ts';
import { assetProblems } from './problems.ts';
import type { CompiledImporter } from './project-importers.ts';
import type { Source } from './sources.ts';
import type { Listing, Surroundings } from './surroundings.ts';

/** Up to this much is cooked on the calling thread, in less time than a worker takes to load its libraries. */
const LITTLE = { files: 16, bytes: 2 ** 20 };
/** Each holds its own decoders, and an asset in all its forms. */
const MAX_WORKERS = 8;
/** Decoders run on Node's four pool threads, and more would only hold memory. */
const LOCAL_LANES = 4;

export interface CrewOptions {
  readonly surroundings: Surroundings;
  readonly listing: Listing;
  /** The project's, and then the engine's. */
  readonly importers: readonly Importer[];
  readonly compiled: readonly CompiledImporter[];
  /** In seconds, for each asset. */
  readonly timeLimit: number;
}

/** Cooks sources side by side, and returns how many threads that started. */
export async function cookAll(
  sources: readonly Source[],
  { surroundings, listing, importers, compiled, timeLimit }: CrewOptions,
  onOutcome: (source: Source, outcome: Outcome) => void,
): Promise<number> {
  const { root } = surroundings;
  // Only a thread can be stopped, and a project's importer may well be half written.
  const local = isLittle(root, sources) && sources.every(({ importer }) => IMPORTERS.includes(importer));
  let threads = 0;
  let pool: WorkerPool<CookTasks>;
  if (local) pool = new WorkerPool(memoryWorkers(cookTasks(surroundings, importers)), LOCAL_LANES);
  else {
    // Unless this thread holds sharp's native library, it is unloaded with the first worker to end.
    await import('sharp');
    const start = engineWorkers(WORKER_MODULE, {
      cooking: { root, listing, compiled },
    } satisfies WorkerSetup);
    const size = Math.min(availableParallelism(), MAX_WORKERS);
    pool = new WorkerPool((...listeners) => (threads++, start(...listeners)), size);
  }

  async function cookOne(source: Source): Promise<void> {
    const { path, sidecar } = source;
    const order = { path, sidecar, importer: importers.indexOf(source.importer) };
    const outcome = await pool
      .run('cook', order, { timeLimit: timeLimit * 1000 })
      .catch((thrown) => ({ problems: assetProblems(path, reworded(thrown, timeLimit)), dependencies: [] }));
    onOutcome(source, outcome);
  }
  try {
    await Promise.all(sources.map(cookOne));
  } finally {
    await pool.close();
  }
  return threads;
}

function isLittle(root: string, sources: readonly Source[]): boolean {
  const sizeOf = ({ path }: Source): number =>
    statSync(join(root, path), { throwIfNoEntry: false })?.size ?? 0;
  return sources.length <= LITTLE.files && sources.reduce((sum, one) => sum + sizeOf(one), 0) <= LITTLE.bytes;
}

function reworded(thrown: unknown, timeLimit: number): unknown {
  if (!(thrown instanceof TickwrightError && thrown.code === 'job-too-slow')) return thrown;
  const remedy = `Make it smaller, mend the importer, or raise "cookTimeLimit" in ${CONFIG_FILE}.`;
  return new TickwrightError('importer-too-slow', `its importer was stopped after ${timeLimit} s.`, remedy);
}
