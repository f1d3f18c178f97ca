import { Mistakes } from '../../../runtime/config/index.ts';
import { ContentError, cookFile, problemsOf } from '../../cook/index.ts';
import type { Report } from '../report.ts';

export async function inspectVerb(file: string): Promise<Report> {
  const { entry, facts, warnings } = await cookFile(file).catch((thrown) => {
    throw thrown instanceof Mistakes ? new ContentError(problemsOf(file, thrown)) : thrown;
  });
  const described = { kind: entry.kind, ...facts };
  const lines = Object.entries(described).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return { data: { ...described, warnings }, lines: [...lines, ...warnings] };
}
