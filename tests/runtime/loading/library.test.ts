import { afterEach, describe, expect, test, vi } from 'vitest';
import { FETCHING_READER } from '../../../src/hosts/browser/fetch-assets.ts';
import { assetHandle } from '../../../src/index.ts';
import { AssetLibrary } from '../../../src/runtime/loading/index.ts';
import { Content } from '../../../src/sim/simulation/index.ts';

const handle = (name) => assetHandle('data', name);

/** Assets by name, each with the names that it needs. */
function libraryOf(needsByName, reader) {
  const names = Object.keys(needsByName);
  const assets = Object.fromEntries(
    names.map((name) => [name, { kind: 'data', file: name, needs: needsByName[name] }]),
  );
  const files = Object.fromEntries(names.map((name) => [name, `game/${name}`]));
  return new AssetLibrary(new Content({ manifest: { assets } }), files, reader);
}

function slowReader() {
  const [requests, freed] = [[], []];
  const read = (request) =>
    new Promise((resolve) =>
      requests.push({ cancel: (request.cancel = vi.fn()), land: () => resolve(request.address) }),
    );
  return { requests, freed, read, free: (value) => freed.push(value) };
}

test('what groups share is loaded once, and freed with the last', async () => {
  const reader = slowReader();
  const library = libraryOf({ a: ['c'], b: ['c'], c: ['d'], d: ['c'] }, reader);
  const [first, second] = [library.load([handle('a')]), library.load([handle('b')])];
  const counts = [];
  first.onProgress = ({ loaded, total }) => counts.push(`${loaded}/${total}`);
  for (const { land } of reader.requests) land();
  await Promise.all([first.ready, second.ready]);
  expect([reader.requests.length, counts]).toEqual([4, ['1/3', '2/3', '3/3']]);
  first.release();
  first.release();
  expect([reader.freed, library.get(handle('d'))]).toEqual([['game/a'], 'game/d']);
  second.release();
  expect([reader.freed.length, library.get(handle('d'))]).toEqual([4, undefined]);
});

test('sixteen load at once, and cancelling stops the rest and frees what comes late', async () => {
  const reader = slowReader();
  const group = libraryOf(Object.fromEntries(Array.from({ length: 40 }, (_, i) => [i, []])), reader).load();
  const { ready } = group;
  group.release();
  for (const { land } of reader.requests) land();
  await expect(ready).rejects.toThrow('load-cancelled');
  expect(reader.requests.map(({ cancel }) => cancel.mock.calls.length)).toEqual(Array(16).fill(1));
  expect(reader.freed).toHaveLength(16);
});

describe('fetching', () => {
  afterEach(() => void vi.unstubAllGlobals().useRealTimers());

  function answering(...answers) {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const fetch = vi.fn(async () => answers.shift()?.() ?? new Response('bytes'));
    vi.stubGlobal('fetch', fetch);
    const library = libraryOf({ map: [] }, FETCHING_READER);
    return { fetch, library, group: library.load() };
  }
  const status = (code) => () => new Response('', { status: code });
  const offline = () => Promise.reject(new TypeError('Failed to fetch'));

  test('is aborted by a release', () => {
    const { fetch, group } = answering();
    group.release();
    expect(fetch.mock.calls[0][1].signal.aborted).toBe(true);
  });

  test('outlasts passing failures, waiting longer each time', async () => {
    const { fetch, group } = answering(offline, status(503), status(429));
    await vi.advanceTimersByTimeAsync(799);
    expect(fetch).toHaveBeenCalledTimes(2);
    await vi.runAllTimersAsync();
    await group.ready;
    expect(group).toMatchObject({ done: true, bytes: 5, totalBytes: 5 });
  });

  test.each([
    ['403', [status(403)]],
    [
      'a web page',
      [() => new Response('<!doctype html>', { headers: { 'content-type': 'text/html; charset=utf-8' } })],
    ],
    ['Failed to fetch', Array(4).fill(offline)],
  ])('names the asset that gets %s, and can be retried', async (reason, answers) => {
    const { fetch, library, group } = answering(...answers);
    await vi.runAllTimersAsync();
    await expect(group.ready).rejects.toThrow(new RegExp(`"map".*game/map.*${reason}`));
    expect(fetch).toHaveBeenCalledTimes(answers.length);
    library.retry();
    await group.ready;
    expect(library.get(handle('map'))).toEqual(new TextEncoder().encode('bytes'));
  });
});
