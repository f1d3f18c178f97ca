import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { addressesOfAll } from '../../../src/net/transport/node/datagram-port.ts';
import { dial, LinkServer } from '../../../src/net/transport/node/index.ts';
import { reachableFrom } from '../../../src/net/transport/signals.ts';
import { echo } from './echo.ts';
import { bindUdp, echoServer, until } from './loopback.ts';

const CREDENTIALS = { user: 'user', password: 'p'.repeat(22), fingerprint: Array(32).fill('AB').join(':') };

async function bareSocket(url) {
  const socket = new WebSocket(url);
  const signals = [];
  socket.on('message', (data, binary) => binary || signals.push(JSON.parse(data)));
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  return { socket, signals };
}

test('datagrams take over, each direction falls back when its own die, and they return', async () => {
  const { url, accepted, path, links } = await echoServer();
  const link = await dial(url);
  const kindsAre = (up, down) => until(() => link.kind === up && accepted[0].kind === down);
  expect(link.kind).toBe('socket');
  await kindsAre('datagram', 'datagram');
  expect(await echo(link)).toBe(true);
  expect(links.stats).toEqual({ sockets: 0, datagrams: 1 });
  // The longest packet is one datagram, not two.
  expect(path.longest).toBeGreaterThan(1250);

  path.down = 0;
  await until(() => accepted[0].kind === 'socket');
  expect(await echo(link)).toBe(true);

  path.down = Infinity;
  await kindsAre('datagram', 'datagram');
  expect(await echo(link)).toBe(true);
});

test.each([
  ['UDP is blocked', 0],
  ['the path drops long datagrams', 1100],
])('the socket carries the game where %s', async (_, longest) => {
  const { url, accepted, path } = await echoServer();
  path.up = path.down = longest;
  const link = await dial(url);
  await until(() => path.longest > longest);
  for (let count = 0; count < 20; count++) expect(await echo(link)).toBe(true);
  expect([link.kind, accepted[0].kind]).toEqual(['socket', 'socket']);
});

test('clients share one UDP port, and one may keep to the socket', async () => {
  const { url, links } = await echoServer({ relayed: false });
  const clients = await Promise.all([dial(url), dial(url), dial(url), dial(url, { datagrams: false })]);
  await until(() => links.stats.datagrams === 3);
  expect(await Promise.all(clients.map((link) => echo(link)))).toEqual([true, true, true, true]);
  expect(clients[3].kind).toBe('socket');
});

test('the server announces loopback alone by default, and dials no address in an offer', async () => {
  const { url, links, accepted } = await echoServer({ relayed: false });
  let dialled = 0;
  const bystander = await bindUdp(() => dialled++);
  const { port } = bystander.address();
  const candidate = `\r\na=candidate:1 1 UDP 2122317823 127.0.0.1 ${port} typ host`;

  const { socket, signals } = await bareSocket(url);
  const offer = JSON.stringify({
    type: 'offer',
    ...CREDENTIALS,
    addresses: ['127.0.0.1'],
    port,
    sdp: candidate,
  });
  socket.send(offer);
  socket.send(offer);
  const smuggler = await bareSocket(url);
  smuggler.socket.send(JSON.stringify({ type: 'offer', ...CREDENTIALS, user: `user${candidate}` }));
  expect(await until(() => accepted[1].closed)).toBe('protocol-violation');

  // By the time that a later client has connected, the checks would have been sent.
  const honest = await dial(url);
  await until(() => honest.kind === 'datagram');
  expect(dialled).toBe(0);
  expect(signals).toMatchObject([
    { type: 'invite', addresses: ['127.0.0.1'], port: links.port },
    { type: 'answer' },
  ]);
});

test('a server bound everywhere announces what was reached first, and a distant client leaves out loopback', () => {
  const card = (...addresses) => addresses.map((address) => ({ address, internal: address === '127.0.0.1' }));
  const cards = {
    lo: card('127.0.0.1'),
    eth: card('192.0.2.1', 'fe80::1', '2001:db8::1'),
    vpn: card('192.0.2.9'),
  };
  expect(addressesOfAll('::', '::ffff:192.0.2.9', cards)).toEqual(['192.0.2.9', '192.0.2.1', '2001:db8::1']);
  const endpoint = { addresses: addressesOfAll('0.0.0.0', '127.0.0.1', cards), port: 1 };
  expect(reachableFrom('localhost', endpoint).addresses).toEqual(['127.0.0.1', '192.0.2.1', '192.0.2.9']);
  expect(reachableFrom('game.example', endpoint).addresses).toEqual(['192.0.2.1', '192.0.2.9']);
});

test('a reason for closing crosses, cut between characters, and a broken socket is a lost connection', async () => {
  const { url, accepted } = await echoServer({ datagrams: false });
  const link = await dial(url);
  const heard = [];
  link.onClose = (reason) => heard.push(reason);
  accepted[0].close('é'.repeat(100));
  (await bareSocket(url)).socket.terminate();
  await until(() => link.closed && accepted[1].closed);
  expect(heard).toEqual(['é'.repeat(61)]);
  expect(accepted[1].closed).toBe('connection-lost');
});

test('a client that floods, or sends an oversized message, loses its link', async () => {
  const { url, accepted } = await echoServer({ datagrams: false });
  const flooder = await bareSocket(url);
  accepted[0].onMessage = undefined;
  for (let count = 0; count < 12_000; count++) flooder.socket.send(Buffer.of(1));
  (await bareSocket(url)).socket.send(Buffer.alloc(100_000));
  await until(() => accepted.every(({ closed }) => closed));
  expect(accepted.map(({ closed }) => closed)).toEqual(['flood', 'connection-lost']);
});

test("packets for a socket that isn't read are dropped, not kept", async () => {
  const { url, accepted } = await echoServer({ datagrams: false });
  const { socket } = await bareSocket(url);
  let arrived = 0;
  socket.on('message', () => arrived++);
  const packet = new Uint8Array(1200);
  // The client can't read during this loop, and 60 MB is more than any kernel buffers.
  for (let count = 0; count < 50_000; count++) accepted[0].send(packet);
  accepted[0].close();
  await once(socket, 'close');
  expect(arrived).toBeGreaterThan(0);
  expect(arrived).toBeLessThan(25_000);
});

test('a UDP port that is taken leaves sockets working, and a bad one is refused', async () => {
  const { port } = (await bindUdp()).address();
  const { url, links } = await echoServer({ port });
  expect(links).toMatchObject({ port: undefined, problem: expect.stringContaining('EADDRINUSE') });
  expect(await echo(await dial(url))).toBe(true);
  await expect(LinkServer.open({ port: 70_000 })).rejects.toMatchObject({ code: 'link-port-invalid' });
});

test.each([
  ['was refused', (socket) => socket.destroy(), 10_000],
  ["didn't open in time", (socket) => onTestFinished(() => void socket.destroy()), 50],
])(
  'dialling says when the socket %s, and keeps the ticket out of the error',
  async (problem, treat, timeoutMs) => {
    const http = createServer().on('upgrade', (_request, socket) => treat(socket));
    await once(http.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void http.close());
    const host = `127.0.0.1:${http.address().port}`;
    await expect(dial(`ws://${host}/?ticket=secret`, { timeoutMs })).rejects.toMatchObject({
      code: 'link-failed',
      problem: `The WebSocket to ${host} ${problem}.`,
    });
  },
);

test('a process ends by itself once its server is closed, whatever state its links were in', async () => {
  const built = (name) =>
    JSON.stringify(new URL(`../../../dist/net/transport/node/${name}.js`, import.meta.url));
  const script = `
    import { createServer } from 'node:http';
    import { setTimeout as wait } from 'node:timers/promises';
    import { dial } from ${built('dial')};
    import { LinkServer } from ${built('link-server')};
    const links = await LinkServer.open();
    const http = createServer().on('upgrade', (...upgrade) => links.accept(...upgrade));
    await new Promise((resolve) => http.listen(0, '127.0.0.1', resolve));
    const url = 'ws://127.0.0.1:' + http.address().port;
    const first = await dial(url);
    while (first.kind !== 'datagram') await wait(5);
    for (let ms = 0; ms < 10; ms++) await dial(url).then((link) => wait(ms).then(() => link.close()));
    await dial(url);
    await links.close();
    http.close();
    process.on('exit', () => console.log(first.closed));`;
  const run = promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    timeout: 60_000,
  });
  expect(await run).toEqual({ stdout: 'server-closed\n', stderr: '' });
});
