import { normalizePath, type Plugin } from 'vite';
import { readConfig } from '../../cook/index.ts';
import { TOKEN_KEY } from '../line/calls.ts';

const BOOT = '/@tickwright/editor';
/** Vite would find these only once the page had asked for them, and would then load it again. */
const PACKAGES = ['preact', '@preact/signals', '@preact/signals-core', 'dockview', 'dockview-core'];

const ICON = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><path d='M1 4l2 2 4-4' fill='none' stroke='%23e8a33d' stroke-width='1.5'/></svg>`;
/** Runs before anything is fetched, so that the token is gone from the address bar at once. */
const KEEP_TOKEN = `if (location.hash.startsWith('#token=')) {
  const token = location.hash.slice('#token='.length);
  history.replaceState(null, '', location.pathname + location.search);
  localStorage.setItem('${TOKEN_KEY}', token);
}`;

/** Serves the editor at `/`. The game's own page stays at `/index.html`. */
export function editorPage(root: string): Plugin {
  const boot = `import { startEditor } from 'tickwright/editor';
startEditor({
  element: document.body,
  root: ${JSON.stringify(normalizePath(root))},
  hot: import.meta.hot,
  loadProject: () => import('#project'),
});
`;
  return {
    name: 'tickwright:editor-page',
    enforce: 'pre',
    config: () => ({ optimizeDeps: { exclude: PACKAGES } }),
    // With no folder of its own, its `#project` is the root's.
    resolveId: (id) => (id === BOOT ? `\0${BOOT}` : undefined),
    load: (id) => (id === `\0${BOOT}` ? boot : undefined),
    configureServer({ middlewares }) {
      middlewares.use(({ url = '/' }, response, next) => {
        if (url.split('?')[0] !== '/') return next();
        response
          .writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' })
          .end(pageOf(root));
      });
    },
  };
}

function pageOf(root: string): string {
  const title = nameOf(root).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<!doctype html>
<html lang="en" style="background: #15171c; color-scheme: dark">
<meta charset="utf-8">
<script>${KEEP_TOKEN}</script>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Tickwright</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
<script type="module" src="${BOOT}"></script>
<body></body>
</html>
`;
}

/** The editor opens while the settings are broken, too. */
function nameOf(root: string): string {
  try {
    return readConfig(root).name;
  } catch {
    return 'Editor';
  }
}
