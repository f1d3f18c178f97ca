import { Mistakes } from '../../runtime/config/index.ts';
import { ContentError, problemsOf, type CookedFile } from '../cook/index.ts';

/** Gives the mistakes in a file their places. */
export function explained(file: string, cooking: Promise<CookedFile>): Promise<CookedFile> {
  return cooking.catch((thrown: unknown) => {
    throw thrown instanceof Mistakes ? new ContentError(problemsOf(file, thrown)) : thrown;
  });
}
