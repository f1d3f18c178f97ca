import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { WorkerBackEnd } from '../../platform/workers/index.ts';
import { nodeWorkers } from '../../platform/workers/node.ts';
import { ENGINE_ROOT, RUNS_FROM_SOURCE } from './engine.ts';

/** Threads that run one of the engine's own modules, whether that is built or is still source. */
export function engineWorkers(module: URL, workerData: unknown): WorkerBackEnd {
  const hooks = pathToFileURL(join(ENGINE_ROOT, 'src/tools/cook/source-hooks.js')).href;
  return nodeWorkers(module, { workerData, execArgv: RUNS_FROM_SOURCE ? ['--import', hooks] : [] });
}
