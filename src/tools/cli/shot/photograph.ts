import { SourceMap } from 'node:module';
import { join, posix, resolve } from 'node:path';
import sharp from 'sharp';
import { TickwrightError } from '../../../core/errors/index.ts';
import { bundleSite } from '../../build/index.ts';
import { STATE_FOLDER, writeIfChanged, type CookResult } from '../../cook/index.ts';
import { launchChromium } from '../../testing/index.ts';
import type { Size } from '../arguments.ts';
import { serveSite } from '../site-server.ts';
import { shootInPage, type PageError, type Picture } from './in-page.ts';

export type Site = ReadonlyMap<string, string | Uint8Array>;

const ENTRY = `export { default as project } from '#project';
export { playbackOf } from 'tickwright';
export { mount } from 'tickwright/browser';
`;
const TRACING_ENTRY = `${ENTRY}export { pathTracing } from 'tickwright/view';
`;
const PAGE = '<!doctype html><link rel="icon" href="data:,"><main style="position:fixed;inset:0"></main>';

interface PhotographOptions {
  readonly size: Size;
  readonly ticks: number;
  /** For the browser host. It may also have a `replay`, a `viewpoint`, and `content` in place of the project's. */
  readonly mount: object;
  readonly onProgress?: (done: number, total: number) => void;
  /** Has the picture path-traced, with so many paths for each pixel. */
  readonly trace?: { readonly samples: number; onProgress(done: number, total: number): void } | undefined;
  /** Hears the page's console errors, and the engine's warnings. */
  readonly onMessage: (message: string) => void;
}

/** A game's code and files, for `photograph`. A `whole` one keeps the components that only a given state names. */
export function gameSite(cooked: CookResult, { whole = false, traced = false } = {}): Promise<Site> {
  const input = join(cooked.root, STATE_FOLDER, traced ? 'page/traced-shot.ts' : 'page/shot.ts');
  writeIfChanged(input, traced ? TRACING_ENTRY : ENTRY);
  return bundleSite(cooked, 'development', {
    build: {
      minify: false,
      sourcemap: 'hidden',
      rolldownOptions: {
        input,
        ...(whole && { treeshake: false }),
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: 'shot.js' },
      },
    },
  });
}

/**
 * Plays the game that a site's `shot.js` exports in a headless Chromium that draws in software, with no clock
 * involved, and returns its picture. `root` is the folder that the site was bundled from.
 */
export async function photograph(site: Site, root: string, options: PhotographOptions): Promise<Picture> {
  const { size, ticks, mount, trace, onProgress, onMessage } = options;
  // Debian's Chromium would paint its own window with the emulated GPU, which costs more than most pictures.
  const chromium = await launchChromium({ flags: ['--disable-gpu-rasterization'] });
  const { origin, close } = await serveSite((path) => (path === 'index.html' ? PAGE : site.get(path)));
  try {
    const page = await chromium.newPage({
      viewport: size,
      deviceScaleFactor: 1,
      locale: 'en-US',
      timezoneId: 'UTC',
    });
    page.on('console', (message) => {
      // The engine's log writes through this format. The browser's own warnings are about drawing in software.
      const text = message.text().replace(/^%s /, '');
      if (message.type() === 'error' || (message.type() === 'warning' && text !== message.text()))
        onMessage(text);
    });
    page.on('pageerror', (error) => onMessage(error.message));
    await page.exposeFunction('ticked', (done: number) => onProgress?.(done, ticks));
    await page.exposeFunction('traced', (done: number) => trace?.onProgress(done, trace.samples));
    await page.goto(`${origin}/index.html`);
    const result = await page.evaluate(shootInPage, {
      entry: `${origin}/shot.js`,
      ticks,
      trace: trace?.samples,
      options: JSON.stringify(mount),
    });
    if ('pixels' in result) return result;
    throw revived(result, site, root);
  } finally {
    await chromium.close();
    close();
  }
}

export function pngOf({ width, height, pixels }: Picture): Promise<Uint8Array> {
  return sharp(pixels, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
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
