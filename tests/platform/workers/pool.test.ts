import { expect, test } from 'vitest';
import { memoryWorkers } from '../../../src/platform/workers/memory.ts';
import { EVERYWHERE, play } from './scenarios.ts';
import { tasks } from './tasks.ts';

test.each(EVERYWHERE)('a pool in memory %s', async (name, _scenario, result) => {
  expect(await play(memoryWorkers(tasks), name)).toEqual(result);
});
