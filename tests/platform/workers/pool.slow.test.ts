import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nodeWorkers } from '../../../src/platform/workers/node.ts';
import { scratchFolder } from '../../support/projects.ts';
import { workerScript } from './bundle.ts';
import { ON_THREADS, play } from './scenarios.ts';

const script = await workerScript('node');

test.each(ON_THREADS)('a pool of threads %s', async (name, _scenario, result) => {
  const file = join(scratchFolder({ 'worker.cjs': script }), 'worker.cjs');
  expect(await play(nodeWorkers(file), name)).toEqual(result);
});
