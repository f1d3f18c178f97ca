import { ContentError, type Problem } from '../../cook/index.ts';

/** Everything that is wrong with a game's code, at once. The verbs list it as they do mistakes in content. */
export class CodeError extends ContentError {
  override readonly code = 'code-invalid';
  override readonly problem: string;

  constructor(problems: readonly Problem[]) {
    super(problems);
    this.problem = `The code has ${problems.length === 1 ? 'a problem' : `${problems.length} problems`}.`;
  }
}
