import { TickwrightError } from '../../../core/errors/index.ts';
import { checkProject } from '../../check/index.ts';
import { describeFailure } from '../failure.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

export async function checkVerb(
  folder: string,
  { ticks }: { ticks?: number },
  terminal: Terminal,
): Promise<Report> {
  const result = await checkProject(folder, {
    ...terminal.cooking(),
    ticks,
    onPlayed: terminal.progress('Playing'),
  });
  const problems = result.problems.map(({ cause, ...problem }) => ({
    ...problem,
    at: cause === undefined ? undefined : describeFailure(cause).data.error.at,
  }));
  const data = { problems, ticks: result.ticks };
  if (problems.length === 0)
    return { data, lines: [`No problems, in ${counted(result.ticks, 'tick')} of random play.`] };
  const remedy =
    result.ticks > 0 ? 'Mend what is listed.' : 'Mend what is listed, and check again to have it played.';
  return {
    data,
    lines: problems.map(
      ({ at, problem, remedy, code }) => `${at ? `${at} ` : ''}${problem} ${remedy} [${code}]`,
    ),
    failure: new TickwrightError(
      'check-failed',
      `The game has ${counted(problems.length, 'problem')}.`,
      remedy,
    ),
  };
}
