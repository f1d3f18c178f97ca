import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { shareScene, type RayScene } from '../../../core/rays/index.ts';
import { WorkerPool, type ResultOf } from '../../../platform/workers/index.ts';
import { memoryWorkers } from '../../../platform/workers/memory.ts';
import { engineWorkers } from '../../cook/index.ts';
import { lightTasks, WORKER_MODULE, type LightTasks, type WorkerSetup } from './worker.ts';

/** A tenth of a second or so. */
const RAYS_IN_JOB = 200_000;
/** With its bounces, and a shadow ray at each. */
export const RAYS_IN_PATH = 8;

/** So many items, each of which costs about so many rays. */
export interface Work {
  readonly count: number;
  readonly rays: number;
}

export interface CrewOptions {
  /** By default one for each processor. With 0, the caller's thread does the work. The result is the same. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

/** Threads that share one scene, and report the work that they have done. */
export class Crew {
  readonly #pool: WorkerPool<LightTasks>;
  readonly #signal: AbortSignal | undefined;
  readonly #onWork: (rays: number) => void;

  constructor(scene: RayScene, options: CrewOptions, onWork: (rays: number) => void) {
    const { threads = availableParallelism(), signal } = options;
    const workers =
      threads > 0
        ? engineWorkers(WORKER_MODULE, { baking: shareScene(scene) } satisfies WorkerSetup)
        : memoryWorkers(lightTasks(scene));
    this.#pool = new WorkerPool(workers, threads);
    this.#signal = signal;
    // Every waiting job listens.
    if (signal) setMaxListeners(0, signal);
    this.#onWork = onWork;
  }

  /** Splits work into jobs, and gives their results in order. */
  share<Task extends keyof LightTasks>(
    task: Task,
    { count, rays }: Work,
    inputOf: (from: number, to: number) => Parameters<LightTasks[Task]>[0],
  ): Promise<ResultOf<LightTasks[Task]>[]> {
    const each = Math.ceil(RAYS_IN_JOB / rays);
    const jobs = Array.from({ length: Math.ceil(count / each) }, async (_, job) => {
      const [from, to] = [job * each, Math.min((job + 1) * each, count)];
      const result = await this.#pool.run(task, inputOf(from, to), { signal: this.#signal });
      this.#onWork((to - from) * rays);
      return result;
    });
    return Promise.all(jobs);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
