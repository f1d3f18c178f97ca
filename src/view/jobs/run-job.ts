import { checkOptions, fail } from '../../core/errors/index.ts';
import type { Job, RunJobOptions } from '../../sim/jobs/index.ts';
import type { GameFrame } from '../features/index.ts';

/**
 * Runs a job on a worker, or in place where there is none. The input is copied at once. If the view ends first, the
 * job is cancelled and its promise never settles, so nothing runs on a view that has gone.
 *
 *     const quads = await runJob(frame, mesh, blocks, { priority: -distance, transfer: [blocks.buffer] });
 */
export function runJob<Input, Result>(
  frame: Pick<GameFrame, 'host' | 'signal'>,
  job: Job<Input, Result>,
  input: NoInfer<Input>,
  options: RunJobOptions & { readonly signal?: AbortSignal } = {},
): Promise<Result> {
  const { host, signal: ended } = frame;
  if (typeof job?.run !== 'function' || 'kernel' in job)
    fail('job-invalid', 'runJob() was given no job.', 'Pass what job(…) returned.');
  checkOptions('option-invalid', `The job "${job.name}"`, options, ['priority', 'signal', 'transfer']);
  if (!host.jobs)
    fail(
      'job-undeclared',
      `The game has no jobs, so it can't run "${job.name}".`,
      'Declare it under rules/.',
    );
  const signal = AbortSignal.any(options.signal ? [options.signal, ended] : [ended]);
  const running = host.jobs.run(job, input, { ...options, signal });
  return new Promise((resolve, reject) => {
    running.then(
      (result) => ended.aborted || resolve(result),
      (error: unknown) => ended.aborted || reject(error),
    );
  });
}
