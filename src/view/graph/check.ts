import { fail } from '../../core/errors/index.ts';
import { type GraphPass, type Target, writtenBy } from './pass.ts';

export function checkPass(
  pass: GraphPass,
  known: ReadonlySet<Target>,
  isFilled: (target: Target) => boolean,
): void {
  const refuse = (problem: string, remedy: string) =>
    fail('graph-pass', `The pass "${pass.name}" ${problem}`, remedy);
  const { reads = [] } = pass;
  const written = writtenBy(pass);
  if (!(pass.draw ?? pass.dispatch)) refuse('does nothing.', 'Give it a draw function.');
  if (written.length === 0) refuse('draws into nothing.', 'Give it colors or depth.');
  if (![...reads, ...written].every((target) => known.has(target))) {
    refuse(
      'has a target that is not of this run.',
      'Get targets from graph.create or graph.adopt, anew for each run.',
    );
  }
  for (const target of reads) {
    if (written.includes(target)) refuse('reads a target that it draws into.', 'Use two targets.');
    if (target.sampleCount > 1) refuse('reads a multisampled target.', 'Resolve it, and read the result.');
    if (!isFilled(target))
      refuse('reads a target that no earlier pass draws into.', 'Add the pass that fills it first.');
  }
}
