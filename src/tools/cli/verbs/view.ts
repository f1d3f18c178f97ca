import type { Report } from '../report.ts';
import { serveSite } from '../site-server.ts';
import type { Terminal } from '../terminal.ts';
import type { ExhibitOptions } from '../viewer/cook-exhibit.ts';
import { STATUS_FILE } from '../viewer/exhibit.ts';
import { viewerSite } from '../viewer/viewer-site.ts';
import { WatchedExhibit } from '../viewer/watched-exhibit.ts';

const HEADERS = { 'content-security-policy': "default-src 'self'", 'cache-control': 'no-store' };

export async function viewVerb(
  file: string,
  options: ExhibitOptions & { readonly port?: number },
  terminal: Terminal,
): Promise<Report> {
  const watched = await new WatchedExhibit(file, options, (lines) => terminal.warn(lines)).open();
  const site = await viewerSite();
  const server = await serveSite(
    async (path) =>
      path === STATUS_FILE
        ? JSON.stringify(await watched.status())
        : (watched.cooked.files.get(path) ?? site.get(path)),
    { port: options.port, headers: HEADERS },
  );
  const { title, subject } = watched.cooked.exhibit;
  const url = `${server.origin}/`;
  const interrupted = new Promise((resolve) => process.once('SIGINT', resolve));
  return {
    data: { url, kind: subject.kind },
    lines: [`${title} is at ${url}`, 'Ctrl+C stops it.'],
    running: interrupted.then(() => server.close()),
  };
}
