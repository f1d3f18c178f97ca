import { serveProject } from '../../dev/index.ts';
import type { Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

export async function devVerb(
  folder: string,
  { port }: { port?: number },
  terminal: Terminal,
): Promise<Report> {
  const { name, url, close } = await serveProject(folder, {
    port,
    ...terminal.cooking(),
    onProblem: (message) => terminal.warn(message.split('\n')),
  });
  const interrupted = new Promise((resolve) => process.once('SIGINT', resolve));
  return {
    data: { url },
    lines: [`${name} is at ${url}`, 'Ctrl+C stops it.'],
    running: interrupted.then(close),
  };
}
