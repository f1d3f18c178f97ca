/** What a verb has to say. */
export interface Report {
  /** What `--json` prints. */
  readonly data: object;
  /** What is printed otherwise. */
  readonly lines: readonly string[];
  /** What went wrong, where there is still something to report. The exit code is then 1. */
  readonly failure?: unknown;
  /** For a verb that goes on after its report, such as a server: it resolves when that has ended. */
  readonly running?: Promise<void>;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
