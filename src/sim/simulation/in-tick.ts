import { fail } from '../../core/errors/index.ts';

interface Running {
  /** How many systems, commands and hooks are running, in all simulations. */
  count: number;
  /** The last of them to begin, and its tick. */
  system: string;
  tick: number;
  /** Lets a tool see, or replace, what a package takes from the outside while no tick is running. */
  outside?: ((value: unknown, problem: string) => unknown) | undefined;
}

/** Only development keeps it up to date. */
export const running: Running = { count: 0, system: '', tick: 0 };

/** For code that only the view may call. */
export function refuseInTick(code: string, problem: string): void {
  if (running.count === 0) return;
  fail(code, problem, 'Give that code tick.random or tick.time in its place, or call it only from the view.');
}
