import { serveProject } from '../../dev/index.ts';
import { interruption } from '../interruption.ts';
import type { Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

export async function devVerb(
  folder: string,
  { port, clients }: { port?: number; clients?: number },
  terminal: Terminal,
): Promise<Report> {
  const { name, url, clientsUrl, close } = await serveProject(folder, {
    port,
    clients,
    ...terminal.cooking(),
    onProblem: (message) => terminal.warn(message.split('\n')),
  });
  return {
    data: { url, clientsUrl },
    lines: [
      ...(clientsUrl ? [`The clients are at ${clientsUrl}`] : []),
      `${name} is at ${url}`,
      'Ctrl+C stops it.',
    ],
    running: interruption().then(close),
  };
}
