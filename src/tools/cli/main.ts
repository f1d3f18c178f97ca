import { CommanderError } from 'commander';
import { TickwrightError } from '../../core/errors/index.ts';
import { defineProgram } from './program.ts';
import type { Report } from './report.ts';
import { Terminal } from './terminal.ts';

const FAILED = 1;
const MISUSED = 2;

/** Runs the command line, and returns its exit code once all output is written. */
export async function main(args: readonly string[]): Promise<number> {
  // Deep in the engine, ten frames may not reach the game's code.
  Error.stackTraceLimit = 50;
  const terminal = new Terminal();
  const code = await respond(args, terminal);
  await terminal.flush();
  return code;
}

async function respond(args: readonly string[], terminal: Terminal): Promise<number> {
  // Read here, since it must also hold for arguments that the parser refuses.
  const json = args.includes('--json');
  if (json) terminal.reserveOutput();

  let report: Report = { data: {}, lines: [] };
  let failed = false;
  try {
    await defineProgram(terminal, (made) => (report = made)).parseAsync(args, { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError) {
      if (thrown.exitCode === 0) return 0;
      if (json)
        terminal.printJson({ error: { code: 'usage', message: thrown.message.replace(/^error: /, '') } });
      return MISUSED;
    }
    report = { ...report, failure: thrown };
    failed = true;
  }

  failed ||= report.failure !== undefined;
  const failure = failed ? (await import('./failure.ts')).describeFailure(report.failure) : undefined;
  if (json) terminal.printJson({ ...report.data, ...failure?.data });
  else terminal.print(report.lines);
  if (!failure) return report.running ? report.running.then(() => 0) : 0;
  terminal.warn(failure.lines);
  return report.failure instanceof TickwrightError && report.failure.code === 'usage' ? MISUSED : FAILED;
}
