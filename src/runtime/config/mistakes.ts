import { TickwrightError } from '../../core/errors/index.ts';

/** Several mistakes, thrown at once. Its own code, problem and remedy are those of the first. */
export class Mistakes extends TickwrightError {
  readonly all: readonly TickwrightError[];

  constructor(all: readonly TickwrightError[]) {
    super(all[0]!.code, all[0]!.problem, all[0]!.remedy);
    this.all = all.flatMap((one) => (one instanceof Mistakes ? one.all : one));
    this.message = this.all.map(({ message }) => message).join('\n');
  }
}
