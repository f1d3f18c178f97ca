import { buildProject, buildServer } from '../../build/index.ts';
import type { Report } from '../report.ts';
import type { Terminal } from '../terminal.ts';

export async function buildVerb(
  folder: string,
  { out, target }: { out?: string; target: 'web' | 'server' },
  terminal: Terminal,
): Promise<Report> {
  const result = await (target === 'server' ? buildServer : buildProject)(folder, {
    out,
    ...terminal.cooking(),
  });
  const bytes = result.files.reduce((sum, file) => sum + file.bytes, 0);
  const gzipBytes = result.files.reduce((sum, file) => sum + file.gzipBytes, 0);
  const rows = [...result.files, { path: `in all, in ${result.out}`, bytes, gzipBytes }];
  return {
    data: { ...result, bytes, gzipBytes },
    lines: [
      `${'kB'.padStart(9)}${'gzip'.padStart(9)}`,
      ...rows.map((row) => `${kilobytes(row.bytes)}${kilobytes(row.gzipBytes)}  ${row.path}`),
      ...(target === 'server' ? ['To run it, in that folder: npm install && node server.js'] : []),
    ],
  };
}

function kilobytes(bytes: number): string {
  return (bytes / 1000).toFixed(1).padStart(9);
}
