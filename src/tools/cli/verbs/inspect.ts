import { cookFile } from '../../cook/index.ts';
import { explained } from '../explained.ts';
import type { Report } from '../report.ts';

export async function inspectVerb(file: string): Promise<Report> {
  const { entry, facts, warnings } = await explained(file, cookFile(file));
  const described = { kind: entry.kind, ...facts };
  const lines = Object.entries(described).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return { data: { ...described, warnings }, lines: [...lines, ...warnings] };
}
