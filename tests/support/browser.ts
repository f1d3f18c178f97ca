import { createServer as createHttpServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { shaderPlugin } from '../../src/tools/shaders/index.ts';
import { launchChromium } from '../../src/tools/testing/chromium.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
<script type="module" src="/tests/support/in-page.ts"></script>`;

/** Chromium's remarks about the software renderer, which say nothing about the page. */
const NOISE = [/GPU stall due to ReadPixels/];

/** Serves the repository's source, and an empty page at `/`. */
async function serveSource(plugins) {
  const vite = await createServer({
    root,
    configFile: false,
    appType: 'custom',
    logLevel: 'error',
    plugins: [shaderPlugin(), ...plugins],
    resolve: { alias: { '#mode': `${root}src/core/errors/mode-development.ts` } },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, watch: null, hmr: false, ws: false },
  });
  const server = createHttpServer((request, response) => {
    const path = request.url.split('?')[0];
    if (path === '/') response.setHeader('content-type', 'text/html').end(PAGE);
    // Vite makes any module with a computed import load its client, which would look for a socket.
    else if (path === '/@vite/client') {
      response.setHeader('content-type', 'text/javascript').end('export const injectQuery = (url) => url;');
    } else vite.middlewares(request, response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.closeAllConnections();
      server.close();
      await vite.close();
    },
  };
}

function reviveTypedArray(_key, value) {
  if (!value?.typedArray) return value;
  return new globalThis[value.typedArray](new Uint8Array(Buffer.from(value.base64, 'base64')).buffer);
}

/**
 * Gives a test file one Chromium. A page's exceptions, console errors and console warnings, which
 * include those of WebGPU and WebGL, fail the test during which they appear.
 *
 *     const browser = useBrowser();
 *     test('draws', async () => {
 *       const { call } = await browser.open('tests/view/scenes.ts');
 *       await expectGolden('quad', await call('drawQuad', 'webgpu'));
 *     });
 */
export function useBrowser({ plugins = [] } = {}) {
  let server;
  let chromium;
  const problems = [];
  const takeProblems = () => problems.splice(0);

  beforeAll(async () => {
    server = await serveSource(plugins);
    chromium = await launchChromium();
  }, 60_000);
  afterEach(() => expect(takeProblems(), 'problems in the page').toEqual([]));
  afterAll(() => Promise.all([chromium?.close(), server?.close()]), 60_000);

  /** Opens any address in a Playwright page. `options` are those of Playwright's `newPage`. */
  async function visit(address, options = {}) {
    const page = await chromium.newPage(options);
    page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
    page.on('console', (message) => {
      const serious = message.type() === 'error' || message.type() === 'warning';
      if (serious && !NOISE.some((noise) => noise.test(message.text()))) problems.push(message.text());
    });
    await page.goto(new URL(address, server.origin).href);
    return page;
  }

  /** Opens an empty page, in which `call(name, ...json)` runs an export of the module at this repository path. */
  async function open(modulePath, options = {}) {
    const page = await visit('/', options);
    async function call(name, ...parameters) {
      const json = await page.evaluate(
        (request) => callExport(...request),
        [`/${modulePath}`, name, parameters],
      );
      return JSON.parse(json, reviveTypedArray).result;
    }
    return { page, call };
  }

  /** A test that expects a problem claims it with `takeProblems`. */
  return { open, visit, takeProblems };
}
