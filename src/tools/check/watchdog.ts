import { createContext, Script } from 'node:vm';
import { TickwrightError } from '../../core/errors/index.ts';
import { RuleError } from '../../sim/schedule/index.ts';
import { running } from '../../sim/simulation/index.ts';

export const ENDLESS = 'tick-endless';
const DEFAULT_LIMIT_SECONDS = 10;
/** Setting the alarm starts a thread, which would cost more than a small game's tick. */
const SLICE_MS = 50;

// Only a script with a timeout can be stopped in the middle of a loop.
const script = new Script('slice()');
const context = createContext();

/** Calls `step` until it returns false. If one call goes on too long, it throws as if the running system had. */
export function repeatWatched(step: () => boolean): void {
  const given = Number(process.env['TICKWRIGHT_TICK_LIMIT']);
  const seconds = given > 0 ? Math.min(given, 86_400) : DEFAULT_LIMIT_SECONDS;
  const { count } = running;
  context['slice'] = (): boolean => {
    for (const end = performance.now() + SLICE_MS; step();) if (performance.now() > end) return true;
    return false;
  };
  try {
    while (script.runInContext(context, { timeout: Math.ceil(seconds * 1000) + SLICE_MS }));
  } catch (thrown) {
    if ((thrown as { code?: unknown } | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw thrown;
    // No `finally` runs in a script that is stopped.
    running.count = count;
    const remedy = 'Look for a loop that never ends, or set TICKWRIGHT_TICK_LIMIT to more seconds.';
    const cause = new TickwrightError(ENDLESS, `It had not ended after ${seconds} s.`, remedy);
    throw new RuleError(`"${running.system}"`, running.system, running.tick, cause);
  }
}
