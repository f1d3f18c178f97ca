import { messageOf, TickwrightError } from '../../core/errors/index.ts';
import { Mistakes } from '../../runtime/config/index.ts';

/** One thing wrong with a project's content. */
export interface Problem {
  /** Relative to the project. */
  readonly file: string;
  readonly code: string;
  readonly problem: string;
  readonly remedy: string;
}

/** Everything that is wrong with a project's content, at once. */
export class ContentError extends TickwrightError {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const count = problems.length === 1 ? 'a problem' : `${problems.length} problems`;
    super('content-invalid', `The content has ${count}.`, 'Mend or remove what is listed.');
    this.problems = problems;
    this.message = problems.map(({ problem, remedy, code }) => `${problem} ${remedy} [${code}]`).join('\n');
  }
}

/** A user's mistake, or the system's refusal, as a problem. Anything else is a fault of ours, and is thrown on. */
export function problemOf(file: string, thrown: unknown): Problem {
  if (thrown instanceof TickwrightError)
    return { file, code: thrown.code, problem: thrown.problem, remedy: thrown.remedy };
  if (!(thrown instanceof Error && 'syscall' in thrown)) throw thrown;
  const remedy = 'Check that it exists and that you may use it.';
  return { file, code: 'file-unusable', problem: `${file}: ${thrown.message}.`, remedy };
}

/** As `problemOf`, with one problem for each of several mistakes. */
export function problemsOf(file: string, thrown: unknown): Problem[] {
  return (thrown instanceof Mistakes ? thrown.all : [thrown]).map((one) => problemOf(file, one));
}

/** Whatever an importer threw, as problems that name its asset. A fault in it mustn't stop the other assets. */
export function assetProblems(file: string, thrown: unknown): Problem[] {
  try {
    return problemsOf(file, thrown).map((one) =>
      one.problem.includes(file) ? one : { ...one, problem: `${file}: ${one.problem}` },
    );
  } catch {
    const problem = `${file} made its importer throw (${messageOf(thrown).replace(/\.$/, '')}).`;
    const remedy = 'Export it again. If other programs open it, please report this as a fault in Tickwright.';
    return [{ file, code: 'importer-failed', problem, remedy }];
  }
}
