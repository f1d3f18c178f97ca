import { ContentError, cook } from '../../cook/index.ts';
import type { Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

export async function cookVerb(folder: string, _options: object, terminal: Terminal): Promise<Report> {
  const { cooked, cached, ignored, problems, fingerprint } = await cook(folder, {
    onProgress: terminal.progress('Cooking'),
  });
  return {
    data: { cooked, cached, ignored, problems, fingerprint },
    lines: [...ignored.map((path) => `No importer reads ${path}.`), `${cooked} cooked, ${cached} cached.`],
    failure: problems.length > 0 ? new ContentError(problems) : undefined,
  };
}
