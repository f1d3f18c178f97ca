import { fail } from '../../core/errors/index.ts';

/** How many systems, commands and hooks are running, in all simulations. Only development counts them. */
export const running = { count: 0 };

/** For code that only the view may call. */
export function refuseInTick(code: string, problem: string): void {
  if (running.count === 0) return;
  fail(code, problem, 'Give that code tick.random or tick.time in its place, or call it only from the view.');
}
