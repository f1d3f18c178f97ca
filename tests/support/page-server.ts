import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { binaryPlugin } from '../../src/tools/build/binary-plugin.ts';
import { shaderPlugin } from '../../src/tools/shaders/plugin.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
<script type="module" src="/tests/support/in-page.ts"></script>`;
const TYPES = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.ts': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** The engine's shaders come from dist/, which the global setup has brought up to date. */
const builtShaders = {
  name: 'built-shaders',
  resolveId: {
    order: 'pre',
    filter: { id: /^\..*\.wesl(?:\?\w+)?$/ },
    handler(specifier, importer) {
      const source = relative(join(root, 'src'), join(importer, '..', specifier.replace('?', '.')));
      return [join(root, 'dist', `${source}.js`)].find((built) => existsSync(built));
    },
  },
};

/** Nothing is shaken out or renamed, and what the source imports lazily stays a file of its own. */
async function bundle(modulePath, plugins) {
  const { output } = await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [builtShaders, shaderPlugin(), binaryPlugin(), ...plugins],
    resolve: { alias: { '#mode': `${root}src/core/errors/mode-development.ts` } },
    build: {
      write: false,
      minify: false,
      modulePreload: false,
      reportCompressedSize: false,
      target: 'esnext',
      rolldownOptions: {
        input: join(root, modulePath),
        treeshake: false,
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: modulePath, topLevelVar: false },
      },
    },
  });
  return output;
}

/**
 * Serves an empty page at `/`, and the repository's files. A `.ts` file is bundled on its first request, since a
 * page that fetches the engine's thousand modules one by one takes seconds.
 */
export async function servePages(plugins) {
  const bundles = new Map();
  const files = new Map([['', PAGE]]);

  async function contentOf(path) {
    if (extname(path) === '.ts') {
      if (!bundles.has(path)) bundles.set(path, bundle(path, plugins));
      for (const { fileName, code, source } of await bundles.get(path)) files.set(fileName, code ?? source);
    }
    return files.get(path) ?? readFile(join(root, path)).catch(() => undefined);
  }

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://page').pathname.slice(1);
    const content = await contentOf(path).catch(console.error);
    // A sandboxed frame has no origin, so it may load modules only where any origin may.
    const headers = {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      'access-control-allow-origin': '*',
    };
    if (content === undefined) return response.writeHead(404, headers).end();
    // A media element can seek only where the server answers ranges. It asks for all from some byte on.
    const from = request.headers.range?.match(/^bytes=(\d+)-$/)?.[1];
    if (from === undefined) return response.writeHead(200, headers).end(content);
    const range = {
      'accept-ranges': 'bytes',
      'content-range': `bytes ${from}-${content.length - 1}/${content.length}`,
    };
    return response.writeHead(206, { ...headers, ...range }).end(content.subarray(Number(from)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
