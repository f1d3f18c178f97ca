import { serveProject } from '../../dev/index.ts';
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
  const interrupted = new Promise((resolve) => process.once('SIGINT', resolve));
  return {
    data: { url, clientsUrl },
    lines: [
      ...(clientsUrl ? [`The clients are at ${clientsUrl}`] : []),
      `${name} is at ${url}`,
      'Ctrl+C stops it.',
    ],
    running: interrupted.then(close),
  };
}
