import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { echoServer, until } from './loopback.ts';

const browser = useBrowser();
const PAGE = 'tests/net/transport/echo-client.ts';

test('a page starts on the socket, moves to datagrams, falls back when they die, and hears why it ended', async () => {
  const { url, accepted, path } = await echoServer();
  const { call } = await browser.open(PAGE);
  const bothUse = (kind) =>
    until(async () => (await call('state')).kind === kind && accepted[0].kind === kind);

  path.up = 0;
  await call('connect', url);
  expect(await call('echoes', 1200)).toBe(true);
  expect(await call('state')).toEqual({ kind: 'socket' });

  path.up = Infinity;
  await bothUse('datagram');
  expect(await call('echoes', 1200)).toBe(true);

  path.up = path.down = 0;
  await bothUse('socket');
  expect(await call('echoes', 1200)).toBe(true);

  accepted[0].close('kicked');
  expect(await until(async () => (await call('state')).closed)).toBe('kicked');
});

test('a hidden tab keeps its beat although its own timers have stopped', async () => {
  const { call } = await browser.open(PAGE);
  expect(await call('beatWhileHidden', { stopTimers: true })).toBe(180);
});

test("the beat goes on under a content policy that forbids the clock's worker", async () => {
  const { page, call } = await browser.open(PAGE);
  await page.evaluate(() => {
    const policy = { httpEquiv: 'content-security-policy', content: "worker-src 'self'" };
    document.head.append(Object.assign(document.createElement('meta'), policy));
  });
  expect(await call('beatWhileHidden', { stopTimers: false })).toBe(180);
  expect(browser.takeProblems()).toEqual([expect.stringContaining('worker-src')]);
});
