import { serveEditor } from '../../editor/index.ts';
import { interruption } from '../interruption.ts';
import type { Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

export async function editVerb(
  folder: string,
  { port, open, json }: { port?: number; open: boolean; json?: boolean },
  terminal: Terminal,
): Promise<Report> {
  const { name, url, recovered, close } = await serveEditor(folder, {
    port,
    open: open && !json && process.stdout.isTTY,
    ...terminal.cooking(),
    onProblem: (message) => terminal.warn(message.split('\n')),
  });
  return {
    data: { url, recovered },
    lines: [
      ...recovered.map((file) => `Unsaved changes to ${file} are back.`),
      `The editor for ${name} is at ${url}`,
      'Ctrl+C stops it. Unsaved changes are kept.',
    ],
    running: interruption().then(close),
  };
}
