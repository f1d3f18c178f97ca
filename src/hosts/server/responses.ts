import type { IncomingMessage, ServerResponse } from 'node:http';

/** A request's path, with no slash at its start, and without `base` if a proxy has left that on. */
export function pathOf(
  { url = '' }: IncomingMessage,
  base: string,
): { path: string; query: URLSearchParams } {
  const [path = ''] = url.split('?', 1);
  return {
    path: path.slice(path.startsWith(base) ? base.length : 1),
    query: new URLSearchParams(url.slice(path.length)),
  };
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  sendText(response, status, JSON.stringify(body), 'application/json');
}

export function sendText(response: ServerResponse, status: number, text: string, type = 'text/plain'): void {
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'content-length': Buffer.byteLength(text),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  });
  response.end(text);
}
