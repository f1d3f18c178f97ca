import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createRoom, listRooms } from '../../../src/net/connection/index.ts';
import project from '../../fixtures/server-game/project.ts';
import { Walker } from '../../fixtures/server-game/rules/index.ts';
import { BIN, cli, execute, REPOSITORY, scratchFolder, scratchProject } from '../../support/projects.ts';
import { ask, PATIENTLY, pawnsOf, play, reasonOf, seat } from './hosting.ts';
import { tlsProxy } from './tls-proxy.ts';

const GAME = join(REPOSITORY, 'tests/fixtures/server-game');
const hasRedis = !spawnSync('redis-server', ['--version']).error;
let out;
let packages;

beforeAll(async () => {
  out = mkdtempSync(join(tmpdir(), 'tickwright (é) server '));
  const { json } = await cli(GAME, 'build', '--target', 'server', '--out', out, '--json');
  expect(json.error).toBeUndefined();
  // In place of `npm install`: the folder gets the packages that it names, and no others.
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(out, 'package.json'), 'utf8'));
  packages = Object.keys({ ...dependencies, ...optionalDependencies });
  for (const name of packages) {
    mkdirSync(dirname(join(out, 'node_modules', name)), { recursive: true });
    symlinkSync(join(REPOSITORY, 'node_modules', name), join(out, 'node_modules', name), 'junction');
  }
});
afterAll(() => rmSync(out, { recursive: true, force: true }));

/** Runs a program until the test ends, and resolves once it has printed a line that matches. */
async function start(program, args, ready, env = {}) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...env }, cwd: scratchFolder() });
  const exited = once(child, 'close');
  onTestFinished(async () => (child.kill('SIGKILL'), void (await exited)));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const line = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (text) => ready.test(text) && resolve(text));
    exited.then(() => reject(new Error(`It ended: ${log}`)));
  });
  return { child, line, exited, log: () => log };
}

async function startGame(script, args, env) {
  const started = await start(process.execPath, [...script, '--port', '0', '--json', ...args], /^\{/, env);
  return { ...started, ...JSON.parse(started.line) };
}

const startBuilt = (args, env) => startGame([join(out, 'server.js')], args, env);

/** Resolves when the server has moved a client's pawn further. */
async function walksOn({ client }) {
  const furthest = () => Math.max(0, ...pawnsOf(client, Walker).map(({ x }) => x));
  const before = furthest();
  await vi.waitFor(() => expect(furthest()).toBeGreaterThan(before + 20), PATIENTLY);
}

test('serve prints an address that gives the game and a seat, drains on SIGTERM, and leaves a replay', async () => {
  const folder = scratchFolder();
  const { url, child, exited, log } = await startGame([BIN, 'serve', GAME], ['--recordings', folder]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const page = await (await fetch(url)).text();
  expect(page).toContain('<meta name="tickwright-server"');
  expect(await (await fetch(new URL(/src="(.+?)"/.exec(page)[1], url))).text()).toContain('server-game');
  const player = await play(url, { credentials: 'Ada' }, project);
  await walksOn(player);

  child.kill('SIGTERM');
  await vi.waitFor(async () => expect((await ask(url, '/health')).status).toBe(503), PATIENTLY);
  await walksOn(player);
  player.client.close();
  expect(await exited).toEqual([0, null]);
  const messages = log()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).message);
  expect(messages).toEqual(
    expect.arrayContaining(['Listening', 'Draining', 'Room closed', 'Recording written']),
  );
  const [file] = readdirSync(folder);
  expect((await cli(GAME, 'replay', join(folder, file), '--json')).json).toMatchObject({ verified: true });
});

test('a built server needs only the packages that it names, and keeps its own code from browsers', async () => {
  expect(packages.filter((name) => !name.startsWith('@colyseus/')).sort()).toEqual([
    'commander',
    'node-datachannel',
    'picomatch',
    'send',
    'ws',
  ]);
  const site = readdirSync(join(out, 'public'), { recursive: true }).filter((path) =>
    /\.(?:js|html|map)$/.test(path),
  );
  const sent = site.map((path) => readFileSync(join(out, 'public', path), 'utf8')).join();
  expect(sent).toContain('introduce');
  expect(sent).not.toContain('banned-by-the-server-alone');
  const { code, stdout } = await execute(process.execPath, ['server.js', '--origin', 'nowhere', '--json'], {
    cwd: out,
  });
  expect([code, JSON.parse(stdout).error.code]).toEqual([1, 'option-invalid']);
});

test("a built server plays on when its log's reader has gone", async () => {
  const { url, child } = await startBuilt(['--no-recordings']);
  child.stderr.destroy();
  await walksOn(await play(url, {}, project));
});

test('a Redis address that is malformed is refused, and not quoted', async () => {
  const env = { REDIS_URL: 'redis://:100%secret@127.0.0.1:1' };
  const { stdout, stderr } = await execute(process.execPath, ['server.js', '--port', '0', '--json'], {
    cwd: out,
    env,
  });
  expect(JSON.parse(stdout).error.code).toBe('option-invalid');
  expect(stdout + stderr).not.toContain('secret');
});

test("nothing of a game's server is built into its page, or given out by dev", async () => {
  const files = {
    'server/key.ts': "export const key = 'classified';",
    'server/keys.json': '"classified"',
    'dist-server/game.js': "'classified';",
    '.tickwright/recordings/match.replay': 'classified',
    '.env': 'KEY=classified',
  };
  const root = scratchProject({
    ...files,
    'server/index.ts': 'export default {};',
    'view/index.ts': "import { key } from '../server/key.ts';\nexport default { key };",
  });
  const { json } = await cli(root, 'build', '.', '--json');
  expect(json.error).toMatchObject({
    code: 'server-imported',
    message: expect.stringContaining('server/key.ts'),
  });
  const { url } = await startGame([BIN, 'dev', root], []);
  // The address holds the token, without which every answer would be a refusal.
  const read = (path) => ask(url, new URL(url).pathname + path);
  expect((await read('rules/index.ts')).status).toBe(200);
  for (const path of Object.keys(files))
    for (const query of ['', '?raw', '?import'])
      expect((await read(path + query)).text, path + query).not.toContain('classified');
});

test('bots play on a built server through a TLS proxy, at a sub-path, and are known by their own address', async () => {
  const proxy = await tlsProxy('/games/walk/', '192.0.2.9');
  const folder = scratchFolder({ 'proxy.pem': proxy.certificate });
  const server = await startBuilt([
    '--public-url',
    proxy.url,
    '--trust-proxy',
    'loopback',
    '--recordings',
    folder,
  ]);
  expect(server.url).toBe(proxy.url);
  proxy.forwardTo(server.port);
  const bots = [
    BIN,
    'bots',
    '--join',
    proxy.url,
    '--count',
    '2',
    '--seconds',
    '1',
    '--credentials',
    'Bo',
    '--json',
  ];
  const { stdout } = await execute(process.execPath, bots, {
    cwd: GAME,
    env: { NODE_EXTRA_CA_CERTS: join(folder, 'proxy.pem') },
  });
  expect(JSON.parse(stdout)).toMatchObject({ joined: 2, converged: 2, datagrams: 2 });
  server.child.kill('SIGINT');
  expect(await server.exited).toEqual([0, null]);
  const file = readdirSync(folder).find((name) => name.endsWith('.replay'));
  expect(readFileSync(join(folder, file), 'utf8')).toContain('"Bo at 192.0.2.9"');
});

/** Redis takes port 0 to mean no TCP at all. */
async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

test.skipIf(!hasRedis)(
  "two processes share rooms, and when one is killed the other's go on and new ones land there",
  async () => {
    const port = await freePort();
    const redisArguments = [
      '--bind',
      '127.0.0.1',
      '--port',
      String(port),
      '--save',
      '',
      '--requirepass',
      'p@ss word',
    ];
    const redis = await start('redis-server', redisArguments, /Ready to accept/);
    const env = { REDIS_URL: `redis://:p%40ss%20word@127.0.0.1:${port}` };
    const [kept, doomed] = await Promise.all(
      [0, 1].map(() => startBuilt(['--no-recordings', '--no-datagrams'], env)),
    );
    const roomsIn = async ({ url }) =>
      Number(/^tickwright_rooms (\d+)/m.exec((await ask(url, '/metrics')).text)[1]);
    const codes = async ({ url }) => (await listRooms(url)).map(({ code }) => code).sort();

    // All are asked of one process in a rush, and the matchmaker shares them out evenly, private ones too.
    for (let rooms = 0; rooms < 6; rooms++) await createRoom(kept.url, project, { private: true });
    const [first, second] = [await createRoom(kept.url, project), await createRoom(kept.url, project)];
    await vi.waitFor(
      async () => expect(await codes(doomed)).toEqual([first.code, second.code].sort()),
      PATIENTLY,
    );
    expect([await roomsIn(kept), await roomsIn(doomed)]).toEqual([4, 4]);
    const players = await Promise.all(
      [first, second].map(({ code }) => play(doomed.url, { room: code, credentials: 'Ada' }, project)),
    );
    await Promise.all(players.map(walksOn));
    for (const { client } of players) expect(pawnsOf(client, Walker)[0].name).toBe('Ada at 127.0.0.1');
    // Refusals cross between processes, and so do challenges.
    for (const { code } of [first, second])
      expect(await reasonOf(seat(kept.url, { room: code, token: 'guessed' }, project))).toBe('token-unknown');
    const alternating = (url, init) => fetch(init.method ? url : url.replace(kept.url, doomed.url), init);
    expect(await reasonOf(createRoom(kept.url, project, { fetch: alternating, seats: 3 }))).toBe(
      'request-invalid',
    );

    doomed.child.kill('SIGKILL');
    await vi.waitFor(
      () => expect(players.map(({ client }) => client.status).sort()).toEqual(['lost', 'playing']),
      PATIENTLY,
    );
    const [lost, survivor] = players.sort((one, other) =>
      one.client.status.localeCompare(other.client.status),
    );
    await walksOn(survivor);
    expect(await codes(kept)).toEqual([survivor.room.code]);
    expect((await seat(kept.url, {}, project)).room.code).toBe(survivor.room.code);
    const [newcomer, reason] = await Promise.all([
      play(kept.url, {}, project),
      reasonOf(seat(kept.url, { room: lost.room.code, token: lost.welcome.token }, project)),
    ]);
    await walksOn(newcomer);
    expect([reason, await roomsIn(kept)]).toEqual(['room-missing', 5]);

    // Matches don't need Redis, and nor does coming back to one.
    redis.child.kill('SIGKILL');
    await walksOn(survivor);
    expect(await reasonOf(listRooms(kept.url))).toBe('server-error');
    await walksOn(await play(kept.url, { room: survivor.room.code, token: survivor.welcome.token }, project));
    await start('redis-server', redisArguments, /Ready to accept/);
    await vi.waitFor(async () => expect(await codes(kept)).toContain(survivor.room.code), PATIENTLY);
    kept.child.kill('SIGINT');
    expect(await kept.exited).toEqual([0, null]);
    expect(kept.log()).not.toMatch(/p(?:@|%40)ss/);
    for (const line of kept.log().trimEnd().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
  },
);
