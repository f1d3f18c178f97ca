import { fail } from '../../core/errors/index.ts';

/** Beyond this, something loops so fast that a step would hang. */
const MAX_LAPS = 10_000;

/** `subject` starts the message, as in `A tween`. */
export function checkSeconds(subject: string, seconds: number): number {
  if (typeof seconds === 'number' && seconds >= 0 && seconds < Infinity) return seconds;
  return fail(
    'time-invalid',
    `${subject} lasts ${seconds} s.`,
    'Give a finite number of seconds, 0 or more.',
  );
}

/** Refuses an async function or a generator, whose body would run outside the tick, or never. */
export function checkImmediate(subject: string, callback: unknown): void {
  if (typeof callback !== 'function' || !(Symbol.toStringTag in callback)) return;
  const remedy = 'A tick cannot wait: write a plain function, and wait with the steps of a sequence.';
  fail('system-async', `${subject} is async, or a generator.`, remedy);
}

export function checkLaps(subject: string, laps: number): void {
  if (laps <= MAX_LAPS) return;
  fail('time-invalid', `${subject} would loop over ${MAX_LAPS} times in one step.`, 'Give it more seconds.');
}
