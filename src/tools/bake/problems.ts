import { TickwrightError } from '../../core/errors/index.ts';
import { problemsOf, type Problem } from '../cook/index.ts';

/** What a bake threw, as problems that name the file that it was of. */
export function bakeProblemsOf(path: string, thrown: unknown): Problem[] {
  const isOurs = thrown instanceof TickwrightError;
  return problemsOf(path, thrown).map((one) =>
    isOurs ? { ...one, problem: `${path}: ${one.problem}` } : one,
  );
}
