import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { loadProject, tickwright } from '../../../src/tools/build/index.ts';
import { cookProject } from '../../../src/tools/cook/index.ts';
import { plain, scratchFolder, scratchProject } from '../../support/projects.ts';

const png = await plain(2, 2).png().toBuffer();

/** Rules that show a test what they imported. */
const revealing = (imports, value) =>
  `import { rules } from 'tickwright';\n${imports}\nexport default { ...rules({}), seen: ${value} };\n`;

/** Builds `main.ts` as an app of the user's own would, and returns the files made. */
async function buildApp(root, options) {
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [tickwright(options)],
    build: { write: false, minify: false, rolldownOptions: { input: join(root, 'main.ts') } },
  });
  return output;
}

test("#content mirrors the folders with the running engine's handles, whatever the names", async () => {
  const names = ['enemies/bat', "it's ${odd} `#1`", '__proto__', 'constructor/2'];
  const { rules } = await loadProject(
    scratchProject({
      ...Object.fromEntries(names.map((name) => [`content/${name}.png`, png])),
      'rules/index.ts': revealing("import { content } from '#content';", 'content'),
      'node_modules/tickwright/package.json': { name: 'tickwright', main: 'index.js' },
      'node_modules/tickwright/index.js': 'throw new Error("A second engine was loaded");',
    }),
  );
  for (const name of names)
    expect(name.split('/').reduce((folder, key) => folder[key], rules.seen)).toBe(assetHandle('image', name));
});

test('a loaded project has readable files, and its view only when asked', async () => {
  const root = scratchProject({ 'content/a.png': png, 'view/index.ts': 'export default "view";' });
  const { manifest, files, view, fingerprint } = await loadProject(root);
  expect(readFileSync(new URL(files[manifest.assets.a.file])).toString('latin1')).toContain('PNG');
  expect(fingerprint).toBe((await cookProject(root)).fingerprint);
  expect(view).toBeUndefined();
  expect(await (await loadProject(root, { view: true })).view()).toBe('view');
});

test('#content alone brings in neither files nor the view', async () => {
  const output = await buildApp(
    scratchProject({
      'content/a.png': png,
      'view/index.ts': 'export default "the view";',
      'main.ts': "import { content } from '#content'; console.log(content.a);",
    }),
  );
  expect(output).toHaveLength(1);
  expect(output[0].code).not.toContain('the view');
});

test('two games in one app each get their own project, with no file inlined', async () => {
  const game = (id) => ({
    [`${id}/tickwright.json`]: { version: 1, id },
    [`${id}/rules/index.ts`]: revealing('', '0'),
    [`${id}/content/${id}.png`]: png,
    [`${id}/index.ts`]: "export { default } from '#project';",
  });
  const main = "import a from './left/index.ts'; import b from './right/index.ts'; console.log(a, b);";
  const output = await buildApp(scratchFolder({ ...game('left'), ...game('right'), 'main.ts': main }));
  expect(output[0].code.match(/id: "(?:left|right)"/g)).toEqual(['id: "left"', 'id: "right"']);
  expect(output.filter(({ fileName }) => fileName.endsWith('.png'))).toHaveLength(1);
});

test('shipping mode drops the checks that development keeps', async () => {
  const root = scratchProject({ 'main.ts': "import { actions } from 'tickwright'; console.log(actions);" });
  expect((await buildApp(root, { mode: 'development' }))[0].code).toContain('deadzone');
  expect((await buildApp(root, { mode: 'shipping' }))[0].code).not.toContain('deadzone');
});

test.each([
  ["import '../content/tiles.tsx';", 'content/tiles.tsx is content'],
  ["import 'tickwright/veiw';", 'Did you mean "tickwright/view"?'],
  ["import './gone.ts';", /^rules\/index.ts:2:8 .*gone\.ts/],
  ["type Gone = {\n  a: 1;\n};\n\n  import './gone.ts';", /^rules\/index.ts:6:10 .*gone\.ts/],
  ["type Gone = 1;\n\nimport { gone } from './few.ts';\nconsole.log(gone);", /^rules\/index.ts:4:10 "gone"/],
  ["import 'not-installed';", /not-installed.*\[code-invalid\]/],
  ['const = 1;', /^rules\/index.ts:2:7 /],
])('%j is explained', async (line, message) => {
  const root = scratchProject({
    'rules/index.ts': revealing(line, '0'),
    'rules/few.ts': 'export const here = 1;',
    'content/tiles.tsx': '<?xml version="1.0"?>',
  });
  await expect(loadProject(root)).rejects.toThrow(message);
});

test.each(['export default {};', 'export const a = 1;'])(
  'rules that are only %j are refused',
  async (text) => {
    await expect(loadProject(scratchProject({ 'rules/index.ts': text }))).rejects.toThrow(
      /default.*\[(?:rules|code)-invalid\]/,
    );
  },
);
