import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { SourceMap } from 'node:module';
import type { AddressInfo } from 'node:net';
import { extname, join, posix, resolve } from 'node:path';
import { TickwrightError } from '../../../core/errors/index.ts';
import { bundleSite } from '../../build/index.ts';
import { STATE_FOLDER, writeIfChanged, type CookResult } from '../../cook/index.ts';
import { launchChromium } from '../../testing/index.ts';
import type { Size } from '../arguments.ts';
import { shootInPage, type PageError, type Picture } from './in-page.ts';

type Site = ReadonlyMap<string, string | Uint8Array>;

const ENTRY = `export { default as project } from '#project';
export { playbackOf } from 'tickwright';
export { mount } from 'tickwright/browser';
`;
const PAGE = '<!doctype html><link rel="icon" href="data:,"><main style="position:fixed;inset:0"></main>';
/** Those that a browser insists on. It tells images by their bytes. */
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

interface PhotographOptions {
  readonly size: Size;
  readonly ticks: number;
  /** For the browser host. */
  readonly mount: object;
  readonly onProgress: (done: number, total: number) => void;
  /** Hears the page's console errors. */
  readonly onMessage: (message: string) => void;
}

/** Plays a game in a headless Chromium that draws in software, with no clock involved, and returns its picture. */
export async function photograph(cooked: CookResult, options: PhotographOptions): Promise<Picture> {
  const { size, ticks, mount, onProgress, onMessage } = options;
  const input = join(cooked.root, STATE_FOLDER, 'page/shot.ts');
  writeIfChanged(input, ENTRY);
  const site = await bundleSite(cooked, 'development', {
    build: {
      minify: false,
      sourcemap: 'hidden',
      rolldownOptions: {
        input,
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: 'shot.js' },
      },
    },
  });
  site.set('index.html', PAGE);

  const chromium = await launchChromium();
  const server = await serve(site);
  try {
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const page = await chromium.newPage({
      viewport: size,
      deviceScaleFactor: 1,
      locale: 'en-US',
      timezoneId: 'UTC',
    });
    page.on('console', (message) => message.type() === 'error' && onMessage(message.text()));
    page.on('pageerror', (error) => onMessage(error.message));
    await page.exposeFunction('ticked', (done: number) => onProgress(done, ticks));
    await page.goto(`${origin}/index.html`);
    const result = await page.evaluate(shootInPage, {
      entry: `${origin}/shot.js`,
      ticks,
      options: JSON.stringify(mount),
    });
    if ('pixels' in result) return result;
    throw revived(result, site, cooked.root);
  } finally {
    await chromium.close();
    server.close();
  }
}

async function serve(site: Site): Promise<Server> {
  const server = createServer(({ url = '' }, response) => {
    const path = url.slice(1).split('?')[0]!;
    const body = site.get(path) ?? [...site].find(([name]) => encodeURI(name) === path)?.[1];
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** The page's exception, with a stack that names source files. */
function revived({ message, stack, code, problem, remedy }: PageError, site: Site, root: string): Error {
  const error = code
    ? new TickwrightError(code, problem ?? message, remedy ?? 'Mend the code that threw.')
    : new Error(message);
  error.stack = stack.replace(/http:\/\/[^/]+\/(\S+):(\d+):(\d+)/g, (frame, path: string, line, column) => {
    const map = site.get(`${path}.map`);
    if (!map) return frame;
    const source = new SourceMap(JSON.parse(Buffer.from(map).toString())).findEntry(line - 1, column - 1);
    if (!('originalSource' in source)) return frame;
    // A map's paths start from where Vite would have written it.
    const file = resolve(root, 'dist', posix.dirname(path), source.originalSource);
    return `${file}:${source.originalLine + 1}:${source.originalColumn + 1}`;
  });
  return error;
}
