import { browserWorkers } from '../../../src/platform/workers/browser.ts';
import { WorkerPool } from '../../../src/platform/workers/index.ts';
import { play } from './scenarios.ts';

export const playInPage = (script, name) =>
  play(browserWorkers(URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))), name);

export const runBrokenScript = () =>
  new WorkerPool(browserWorkers(URL.createObjectURL(new Blob(['}'], { type: 'text/javascript' }))), 1)
    .run('double', 1)
    .catch(({ code }) => code);
