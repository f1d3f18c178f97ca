/** A mistake that the game's author or player can mend. The command line prints it without a stack. */
export class TickwrightError extends Error {
  override readonly name = 'TickwrightError';
  /** Stable across releases, so that tests and tools can match on it. */
  readonly code: string;
  /** What went wrong, naming the offender. */
  readonly problem: string;
  /** What to do about it, as a sentence. */
  readonly remedy: string;

  constructor(code: string, problem: string, remedy: string, options?: ErrorOptions) {
    super(`${problem} ${remedy} [${code}]`, options);
    this.code = code;
    this.problem = problem;
    this.remedy = remedy;
  }
}

/** Throws a {@link TickwrightError}. `problem` and `remedy` are whole sentences. */
export function fail(code: string, problem: string, remedy: string, options?: ErrorOptions): never {
  throw new TickwrightError(code, problem, remedy, options);
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
