import { fail } from './error.ts';
import { suggest } from './suggest.ts';

/** Refuses an option that would be passed over. The compiler lets one through in what a function returns. */
export function checkOptions(code: string, subject: string, options: object, known: readonly string[]): void {
  for (const name of Object.keys(options ?? {}))
    if (!known.includes(name)) fail(code, `${subject} has no option "${name}".`, suggest(name, known));
}
