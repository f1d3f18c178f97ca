import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { ROOT } from '../shell.js';
import { PAGE } from './page.js';
import { SAMPLES } from './samples.js';

const LOOPBACK = '127.0.0.1';
const USUAL_PORT = 5173;
const TYPES = { '.css': 'text/css', '.jpg': 'image/jpeg', '.png': 'image/png' };
const FILES = new Map([
  ['/gallery.css', 'scripts/gallery/gallery.css'],
  ...SAMPLES.map(({ picture }) => [`/pictures/${picture}`, `docs/images/${picture}`]),
]);

/** Serves the gallery to this machine alone. Nothing is cooked, and the engine isn't loaded, until a sample is picked. */
export async function serveGallery({ port } = {}) {
  const games = new Map();

  /** A sample keeps its port from one run to the next, since a browser keeps saves by port. */
  async function startGame(index) {
    const { serveProject } = await import('../../dist/vite.js');
    const folder = join(ROOT, 'samples', SAMPLES[index].folder);
    return serveProject(folder, { port: port === 0 ? 0 : server.address().port + 1 + index }).catch(
      (error) => {
        if (error.code !== 'port-unusable') throw error;
        return serveProject(folder, { port: 0 });
      },
    );
  }

  async function answer({ url, headers }, response) {
    // Another site can have its own name lead here.
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(headers.host ?? ''))
      return response.writeHead(403).end();
    const [path, query] = url.split('?');
    if (path === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
    if (FILES.has(path)) {
      const body = await readFile(join(ROOT, FILES.get(path)));
      return response.writeHead(200, { 'content-type': TYPES[extname(path)] }).end(body);
    }
    const index = SAMPLES.findIndex(({ folder }) => path === `/play/${folder}`);
    if (index < 0) return response.writeHead(404).end();
    if (!games.has(index)) games.set(index, startGame(index));
    try {
      const game = await games.get(index);
      return response.writeHead(302, { location: query ? `${game.url}?${query}` : game.url }).end();
    } catch (error) {
      games.delete(index);
      throw error;
    }
  }

  const server = createServer((request, response) =>
    answer(request, response).catch(({ message }) =>
      response.writeHead(500, { 'content-type': 'text/plain; charset=utf-8' }).end(message),
    ),
  );
  await listen(server, port);
  return {
    url: `http://${LOOPBACK}:${server.address().port}/`,
    async close() {
      server.closeAllConnections();
      server.close();
      await Promise.allSettled([...games.values()].map(async (game) => (await game).close()));
    },
  };
}

/** With no port, it takes the usual one or the next that is free. */
async function listen(server, port) {
  for (let tried = port ?? USUAL_PORT; ; tried++) {
    try {
      return await once(server.listen(tried, LOOPBACK), 'listening');
    } catch (error) {
      if (port !== undefined || error.code !== 'EADDRINUSE') throw error;
    }
  }
}
