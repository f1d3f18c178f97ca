import { preview } from 'vite';

/** Serves a built folder to this machine alone, on a free port. */
export async function serveBuilt(folder, headers = {}) {
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
