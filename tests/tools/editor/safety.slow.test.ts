import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { serveEditor, serveProject } from '../../../dist/vite.js';
import { REPOSITORY, scratchFolder, scratchProject, writeFiles } from '../../support/projects.ts';

const SECRET = 'what lies outside';
const LINE = '/@tickwright/line';

/** Starts a server, and gives ways to ask it things with any headers, and with paths as they are written. */
async function serve(start, root, options = {}) {
  const problems = [];
  const server = await start(root, { port: 0, onProblem: (one) => problems.push(one), ...options });
  onTestFinished(() => server.close());
  const { origin, port, hostname, pathname: entry } = new URL(server.url);
  async function ask(path, headers = {}) {
    const [response] = await once(get({ host: hostname, port, path, headers, agent: false }), 'response');
    return {
      status: response.statusCode,
      headers: response.headers,
      text: (await response.toArray()).join(''),
    };
  }
  /** The open socket, or the status with which it was refused. */
  function connect(path, protocols, headers = {}) {
    const socket = new WebSocket(`ws://${hostname}:${port}${path}`, protocols, { headers });
    onTestFinished(() => socket.terminate());
    return new Promise((resolve) => {
      socket.on('open', () => resolve(socket));
      socket.on('error', ({ message }) => resolve(Number(/\d{3}$/.exec(message)?.[0])));
    });
  }
  const cookie = (await ask(entry)).headers['set-cookie'][0].split(';')[0];
  return { ...server, origin, port, entry, token: entry.slice(2, -1), cookie, problems, ask, connect };
}

test('dev answers only its own host and pages, and only with the token, over HTTP and WebSockets', async () => {
  const root = scratchProject({
    'rules/index.ts':
      "import { online, rules, Transform2 } from 'tickwright';\nexport default rules({ online: online({ replicate: [Transform2] }) });",
  });
  const { url, origin, port, entry, token, cookie, problems, ask, connect } = await serve(
    serveProject,
    root,
    {
      clients: 2,
    },
  );
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/~[\w-]{32}\/$/);

  const refusals = [
    [401, {}],
    [401, { cookie: `tickwright-${port}=${token}` }],
    [403, { cookie, host: `game.example:${port}` }],
    [403, { cookie, origin: 'http://game.example' }],
    [403, { cookie, origin: 'http://127.0.0.1:1' }],
    [403, { cookie, origin: 'null' }],
    [403, { cookie, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'script' }],
    [403, { cookie, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'iframe' }],
  ];
  for (const path of ['/', '/rules/index.ts', '/@vite/client', '/@tickwright/clients', '/online/rooms']) {
    for (const [status, headers] of refusals)
      expect([path, (await ask(path, headers)).status]).toEqual([path, status]);
    expect((await ask(`/~${'a'.repeat(32)}${path}`)).status).toBe(401);
    expect((await ask(path, { cookie, origin })).status).toBe(200);
    expect((await ask(entry + path.slice(1))).status).toBe(200);
  }
  for (const [path, protocols] of [
    ['/', ['vite-hmr']],
    ['/online/link', []],
  ])
    for (const [status, headers] of refusals) expect(await connect(path, protocols, headers)).toBe(status);
  expect(await connect('/', ['vite-hmr'], { cookie })).toBeInstanceOf(WebSocket);

  // A browser is sent on to an address without the token, and given a cookie that is not the token.
  const { status, headers } = await ask(`${entry}?backend=webgl2`, { 'sec-fetch-mode': 'navigate' });
  expect([status, headers.location]).toEqual([302, `${origin}/?backend=webgl2`]);
  expect(headers['set-cookie'][0]).toContain('HttpOnly');
  writeFiles(root, { 'broken.ts': 'const = 1;' });
  const failed = await ask(`${entry}broken.ts`);
  expect([failed.status, problems.length > 0]).toEqual([500, true]);
  expect(JSON.stringify([cookie, failed, problems, await ask(entry)])).not.toContain(token);
});

test("the editor gives out the project's files and packages, and nothing else", async () => {
  const outside = scratchFolder({
    'secret.txt': SECRET,
    'secret.ts': `export default '${SECRET}';`,
    'index.html': SECRET,
    'kit/package.json': { name: 'kit', type: 'module', main: 'index.js' },
    'kit/index.js': "export default 'a linked package';",
  });
  const root = scratchProject({
    'tickwright.json': { version: 1, id: 'scratch', name: '</title><b>' },
    'notes.txt': 'inside',
    '.env': SECRET,
    'public/keep': '',
    'node_modules/keep': '',
    'uses.ts': "export { default } from 'kit';",
  });
  const links = {
    out: '',
    'public/shown.txt': 'secret.txt',
    'linked.ts': 'secret.ts',
    'node_modules/kit': 'kit',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(join(outside, target), join(root, path));
  symlinkSync(join(root, '.env'), join(root, 'env.txt'));
  symlinkSync(join(root, '.tickwright/private'), join(root, 'alias'));
  const { token, cookie, ask, connect, origin, close } = await serve(serveEditor, root);
  const read = (path) => ask(encodeURI(path), { cookie });

  expect((await read('/')).text).toContain('<title>&#60;/title&#62;&#60;b&#62;');
  expect((await read('/notes.txt')).text).toBe('inside');
  const [, kit] = /from "(.+?)"/.exec((await read('/uses.ts')).text);
  expect((await read(kit)).text).toContain('a linked package');
  const note = '.tickwright/private/documents.json';
  expect(readFileSync(join(root, note), 'utf8')).toContain(token);
  const withheld = [
    '/out/secret.txt',
    '/out/secret.txt?raw',
    '/out/secret',
    '/out/',
    '/shown.txt',
    '/.env',
    '/env.txt',
    '/linked.ts',
    '/linked',
    ...['secret.txt', 'secret.txt?import&raw', 'secret.ts', 'secret'].map((file) => `/@fs${outside}/${file}`),
    `/${note}`,
    `/${note}?import`,
    `/@fs${root}/${note}`,
    '/alias/documents.json',
    '/alias/documents?import',
    `/@id/${outside}/secret.ts`,
    `/..${outside.slice(outside.lastIndexOf('/'))}/secret.txt`,
    `/@fs${REPOSITORY}README.md`,
  ];
  for (const path of withheld) {
    const { status, text } = await read(path);
    expect([path, status >= 400, text.includes(SECRET), text.includes(token)]).toEqual([
      path,
      true,
      false,
      false,
    ]);
  }
  expect((await read('/__open-in-editor')).status).toBe(403);
  expect([note, '.tickwright/private'].map((path) => statSync(join(root, path)).mode & 0o077)).toEqual([
    0, 0,
  ]);

  // The cookie reaches other ports' servers, so it must not be enough to edit with.
  expect(await connect(LINE, ['tickwright-line'], { cookie, origin })).toBe(401);
  expect(await connect(LINE, ['tickwright-line', token], { origin: 'http://game.example' })).toBe(403);
  const line = await connect(LINE, ['tickwright-line', token], { origin });
  expect(line.protocol).toBe('tickwright-line');
  line.send(JSON.stringify({ id: 1, name: 'workspace.sned' }));
  expect(JSON.parse((await once(line, 'message'))[0]).fault.code).toBe('call-unknown');
  line.send('not a message');
  expect((await once(line, 'close'))[0]).toBe(1007);

  await expect(serveEditor(root, { port: 0 })).rejects.toMatchObject({ code: 'editor-open' });
  await close();
  expect(readdirSync(join(root, '.tickwright/private'))).toEqual([]);
});

test.each([
  ['dev', serveProject],
  ['edit', serveEditor],
])('%s gives out nothing outside that a style sheet, a script or a source map names', async (_, start) => {
  const mapOf = (source, more) => ({ version: 3, sources: [source], names: [], mappings: 'AAAA', ...more });
  const inline = (map) =>
    `sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;
  const outside = scratchFolder({
    'secret.css': `a { content: '${SECRET}' }`,
    'secret.txt': SECRET,
    'secret.svg': `<svg>${SECRET}</svg>`,
    'secret.map': JSON.stringify(mapOf('a.ts', { sourcesContent: [SECRET] })),
  });
  const refused = {
    'import.css': `@import '${outside}/secret.css';`,
    'nested.css': "@import './import.css';",
    'linked.css': "@import './out/secret.css';",
    'public.css': "@import '/shown.css';",
    'unparsed.css': `@import '${outside}/secret.txt';`,
    'picture.css': `a { background: url('${outside}/secret.svg') }`,
    'inline.css': "a { background: url('./out/secret.txt?inline') }",
    'env.css': "a { background: url('./.env?inline') }",
    'blames.css': "@import './broken.css';",
    'styled.html': "<style>@import './out/secret.css';</style>",
    'address.js': "export default new URL('./out/secret.svg', import.meta.url);",
  };
  const stripped = {
    'inline.js': "export default new URL('/shown.css?inline', import.meta.url);",
    'public.js': "export default new URL('/shown.svg', import.meta.url);",
    'map.js': `export default 1;\n//# sourceMappingURL=${outside}/secret.map`,
    'source.js': `export default 1;\n//# ${inline(mapOf(`${outside}/secret.txt`))}`,
    'source.ts': `export default 1 as number;\n//# ${inline(mapOf('secret.txt', { sourceRoot: outside }))}`,
    'env.js': `export default 1;\n/*# ${inline(mapOf('.env'))} */`,
  };
  const root = scratchProject({
    ...refused,
    ...stripped,
    '.env': SECRET,
    'broken.css': `}\n/*# ${inline(mapOf(`${outside}/secret.txt`))} */`,
    'public/keep': '',
    'own.css': "@import './part.css';",
    'part.css': "a { content: 'a part'; background: url('./own.txt?inline') }",
    'own.txt': 'its own source',
    'own.js': 'export default 1;\n//# sourceMappingURL=own.js.map',
    'own.js.map': JSON.stringify(mapOf('own.txt')),
  });
  const links = { out: '', 'public/shown.css': 'secret.css', 'public/shown.svg': 'secret.svg' };
  for (const [path, target] of Object.entries(links)) symlinkSync(join(outside, target), join(root, path));
  const { cookie, ask, problems } = await serve(start, root);
  async function read(path) {
    const { status, text } = await ask(`/${path}`, { cookie });
    const decoded = text.replace(/base64,([\w+/]+)/g, (_all, data) => Buffer.from(data, 'base64').toString());
    return { status, text: decoded.replaceAll('%20', ' ') };
  }

  for (const path of Object.keys({ ...refused, ...stripped })) {
    const { status, text } = await read(path);
    const expected = path in refused ? [500, true] : [200, false];
    expect([path, text.includes(SECRET), status, text.includes('path-outside')]).toEqual([
      path,
      false,
      ...expected,
    ]);
  }
  expect(problems.join()).not.toContain(SECRET);
  expect((await read('own.css')).text).toMatch(/a part.*its own source/);
  expect((await read('own.js')).text).toContain('its own source');
});

test('no server starts where its own files would be written through a link', async () => {
  for (const path of ['.tickwright', '.tickwright/content.ts']) {
    const [outside, root] = [
      scratchFolder(),
      scratchProject(path.includes('/') ? { '.tickwright/keep': '' } : {}),
    ];
    symlinkSync(join(outside, 'made'), join(root, path));
    for (const start of [serveProject, serveEditor])
      await expect(start(root, { port: 0 })).rejects.toMatchObject({ code: 'path-outside' });
    expect(existsSync(join(outside, 'made'))).toBe(false);
  }
});
