import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join, resolve } from 'node:path';
import send from 'send';
import { refuseOption } from './settings.ts';

const PAGE = 'index.html';
/** The name of the `meta` element that tells a page that it has a server, and where. */
export const SERVER_META = 'tickwright-server';
const MARK = `<meta name="${SERVER_META}" content="./" />`;

/** The kinds of file that a server's build also holds as `.gz`. */
export const COMPRESSED_TYPES: Readonly<Record<string, string>> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.bin': 'application/octet-stream',
};

/** As the bundler names its files. */
const HASHED = /^assets\/[^/]+-[\w-]{8}\.\w+$/;

/** A built game's files. */
export class Site {
  readonly #root: string;
  readonly #page: Buffer;

  constructor(folder: string) {
    this.#root = resolve(folder);
    const file = join(this.#root, PAGE);
    if (!existsSync(file))
      refuseOption(
        'site',
        `is ${this.#root}, which has no ${PAGE}`,
        'Give a folder that "tickwright build" made.',
      );
    const html = readFileSync(file, 'utf8');
    // A page may leave out its head's tags. Anything before the doctype would put it in quirks mode.
    const start = /^[^]*?<head(?:\s[^>]*)?>|^\s*<!doctype[^>]*>|^/i;
    this.#page = Buffer.from(html.includes(`"${SERVER_META}"`) ? html : html.replace(start, `$&${MARK}`));
  }

  /** `path` is relative, and still encoded. */
  serve(path: string, request: IncomingMessage, response: ServerResponse): void {
    response.setHeader('x-content-type-options', 'nosniff');
    if (path === '' || path === PAGE) {
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-cache' });
      return void response.end(this.#page);
    }
    const caching = HASHED.test(path) && { maxAge: '1y', immutable: true };
    const sending = (file: string): send.SendStream =>
      send(request, `/${file}`, { root: this.#root, ...caching });
    const sendPlain = (): void =>
      void sending(path)
        .on('directory', () => response.writeHead(404).end())
        .pipe(response);
    const type = COMPRESSED_TYPES[extname(path)];
    if (type) response.setHeader('vary', 'accept-encoding');
    if (
      !type ||
      request.headers.range ||
      !/\bgzip\b(?!;\s*q=0(?![.\d]))/.test(request.headers['accept-encoding'] ?? '')
    )
      return sendPlain();
    sending(`${path}.gz`)
      .on('headers', () => response.setHeader('content-type', type).setHeader('content-encoding', 'gzip'))
      .on('error', () => (response.hasHeader('content-encoding') ? response.destroy() : sendPlain()))
      .pipe(response);
  }
}
