import { build, mergeConfig, type InlineConfig, type Rolldown } from 'vite';
import { viteConfig } from '../../build/index.ts';
import { ENGINE_ROOT, engineFile } from '../../cook/index.ts';

const FILES = {
  'index.html': `<!doctype html>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>Tickwright</title>
<link rel="icon" href="icon.svg" />
<link rel="stylesheet" href="page.css" />
<script type="module" src="view.js"></script>
<main></main>
`,
  'icon.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  'page.css': `html { background: #222; color-scheme: dark; font: 13px system-ui, sans-serif; overflow: hidden; }
main { position: fixed; inset: 0; }
details { position: fixed; top: 8px; right: 8px; width: 240px; padding: 8px 10px; border-radius: 6px; background: #000b; }
summary { overflow-wrap: anywhere; cursor: pointer; }
label { display: grid; grid-template-columns: 76px minmax(0, 1fr); align-items: center; margin-top: 6px; }
label > [type='checkbox'] { justify-self: start; }
button { width: 100%; margin-top: 8px; }
pre { position: fixed; inset: auto 0 0; margin: 0; padding: 1em; white-space: pre-wrap; background: #611e; }
pre:empty { display: none; }
`,
  'view.js': "import { runViewer } from './viewer.js';\n\nawait runViewer();\n",
  'shot.js': `import { fetchExhibit, projectOf } from './viewer.js';

export { mount, pathTracing } from './viewer.js';
export const project = projectOf(await fetchExhibit());
`,
};

/** The viewer's page and code, by path. It is the same for every asset, and is made in memory. */
export async function viewerSite(): Promise<Map<string, string | Uint8Array>> {
  const config = {
    base: './',
    logLevel: 'silent',
    publicDir: false,
    envDir: false,
    build: {
      write: false,
      minify: false,
      target: 'es2022',
      reportCompressedSize: false,
      modulePreload: false,
      rolldownOptions: {
        input: engineFile('./dist/tools/cli/viewer/page/index.js'),
        preserveEntrySignatures: 'allow-extension',
        output: { entryFileNames: 'viewer.js' },
      },
    },
  } satisfies InlineConfig;
  const result = await build(mergeConfig(viteConfig(ENGINE_ROOT, 'development'), config));
  const site = new Map<string, string | Uint8Array>(Object.entries(FILES));
  for (const file of ([result].flat()[0] as Rolldown.RolldownOutput).output)
    site.set(file.fileName, file.type === 'chunk' ? file.code : file.source);
  return site;
}
