import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { fail, messageOf } from '../../core/errors/index.ts';

type Body = string | Uint8Array | undefined;

export interface SiteServer {
  /** With no slash at the end. */
  readonly origin: string;
  readonly close: () => void;
}

const LOOPBACK = '127.0.0.1';
/** Those that a browser insists on. It tells images by their bytes. */
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves what `find` gives for a path, to this machine alone. Port 0 is any that is free. */
export async function serveSite(
  find: (path: string) => Body | Promise<Body>,
  {
    port = 0,
    headers,
  }: { readonly port?: number | undefined; readonly headers?: Record<string, string> } = {},
): Promise<SiteServer> {
  const server = createServer(async ({ url = '', headers: { host = '' } }, response) => {
    // Another site can have its own name lead here.
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host)) return response.writeHead(403).end();
    const path = decoded(url.slice(1).split('?')[0]!) || 'index.html';
    const body = await find(path);
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    return response.writeHead(body === undefined ? 404 : 200, { ...headers, 'content-type': type }).end(body);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((cause: unknown) =>
    fail('port-unusable', `${messageOf(cause)}.`, 'Choose another with --port.', { cause }),
  );
  return {
    origin: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
