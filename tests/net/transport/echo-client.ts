import { dial } from '../../../src/net/transport/browser/index.ts';
import { browserClock } from '../../../src/platform/clock/browser.ts';
import { atFixedRate } from '../../../src/platform/clock/index.ts';
import { echo } from './echo.ts';

let link;

export async function connect(url) {
  link = await dial(url);
}

export const state = () => ({ kind: link.kind, closed: link.closed });
export const echoes = (length) => echo(link, length);

/** Hides the page as far as the clock can tell, with its timers stopped outright, and waits for ten beats. */
export async function beatWhileHidden({ stopTimers }) {
  Object.defineProperty(document, 'hidden', { value: true });
  if (stopTimers) globalThis.setTimeout = () => 0;
  const dues = [];
  await new Promise((resolve) => {
    const stop = atFixedRate(browserClock(), { rate: 50, maxCatchUp: 1000 }, (due) => {
      if (dues.push(due) === 10) resolve(stop());
    });
  });
  return Math.round(dues[9] - dues[0]);
}
