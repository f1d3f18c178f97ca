import { describeEntity } from '../../../core/ecs/index.ts';
import { TickwrightError } from '../../../core/errors/index.ts';
import { fuzzProject } from '../../check/index.ts';
import { describeFailure } from '../failure.ts';
import { counted, type Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

const UNREPEATABLE =
  'It did not happen again in a fresh game: "tickwright check" looks for state outside the world.';

export async function fuzzVerb(
  folder: string,
  { seconds, seed }: { seconds: number; seed: string },
  terminal: Terminal,
): Promise<Report> {
  const onPlayed = terminal.progress('Second');
  const {
    ticks,
    runs,
    failures: found,
  } = await fuzzProject(folder, { ...terminal.cooking(), seconds, seed, onPlayed });
  const lines: string[] = [];
  const failures = found.map(({ fault, count, file, test, reproduces }) => {
    const { kind, tick, system, entity, field, invariant } = fault;
    const { data, lines: described } = describeFailure(fault.error);
    lines.push(
      ...described,
      `Seen in ${counted(count, 'run')}. ${file} shows it in ${counted(tick, 'tick')}.`,
      ...(reproduces
        ? ['A test for it, in tests/:', '', ...test.split('\n').map((line) => line && `  ${line}`)]
        : [UNREPEATABLE, '']),
    );
    return {
      kind,
      ...data.error,
      tick,
      system,
      entity: entity && describeEntity(entity),
      field,
      invariant,
      count,
      replay: file,
      reproduces,
      test,
    };
  });
  lines.push(`${counted(ticks, 'tick')} in ${counted(runs, 'run')}, from seed ${seed}.`);
  const problem = `The game failed in ${counted(failures.length, 'way')}.`;
  const failure =
    failures.length > 0 ? new TickwrightError('fuzz-failed', problem, 'Mend what is listed.') : undefined;
  return { data: { ticks, runs, seed, failures }, lines, failure };
}
