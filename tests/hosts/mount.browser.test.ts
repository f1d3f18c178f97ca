import { describe, expect, it, onTestFinished } from 'vitest';
import { useBrowser } from '../support/browser.ts';

const browser = useBrowser();
const [GREEN, BLUE] = [
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const patiently = (ask) => expect.poll(ask, { timeout: 20_000 });

async function open(options) {
  const { page, call } = await browser.open('tests/hosts/page.ts', options);
  onTestFinished(() => page.close());
  const start = async (mountOptions) => {
    const index = await call('start', mountOptions);
    expect(await call('ready', index)).toBe('ready');
    return index;
  };
  return { page, call, start };
}

describe.each(['webgpu', 'webgl2'])('a mounted game on %s', (backend) => {
  it('shares a page with another, each with its own input, and outlives it', async () => {
    const { page, call, start } = await open();
    const [first, second] = [await start({ backend }), await start({ backend })];
    await page.mouse.click(48, 32 + 8);
    await page.keyboard.press('Space');
    await patiently(() => call('tally', second)).toEqual({ hits: 2, x: 8, y: 4 });
    expect(await page.evaluate(() => games.map(({ heard }) => heard.hits))).toEqual([0, 2]);
    await page.evaluate(() => games[1].dispose());
    expect(await call('add', first, 3)).toEqual({ ok: true });
    expect(await call('look', first)).toMatchObject({ sprite: GREEN, background: BLUE });
  });

  it('can be disposed of at any point of its loading', async () => {
    const { call } = await open();
    for (const [microtasks, milliseconds] of [
      [0, 0],
      [3, 0],
      [0, 1],
      [0, 5],
      [0, 20],
      [0, 100],
    ]) {
      const after = await call('disposeAfter', microtasks, milliseconds, { backend });
      expect(after).toEqual({ answered: true, ranOn: false, backend: null, canvases: 0 });
    }
    expect(await call('reported')).toEqual([]);
  });

  it('plays on through a lost device, and draws everything again', async () => {
    const { call, start } = await open();
    const game = await start({ backend });
    const before = await call('look', game);
    for (let loss = 0; loss < 2; loss++) {
      await call('loseDevice', game);
      expect(await call('add', game, 1)).toEqual({ ok: true });
      await call('frames', 10);
      await patiently(() => call('look', game)).toEqual(before);
    }
    expect(browser.takeProblems().filter((problem) => !/CONTEXT_LOST/.test(problem))).toEqual([]);
    expect(await call('reported')).toEqual([]);
  });

  it('applies alpha once in a capture', async () => {
    const { call, start } = await open();
    const { background, shape } = await call('look', await start({ backend, translucent: true }));
    expect([background, shape]).toEqual([
      [0, 0, 0, 0],
      [255, 128, 0, 128].map((value) => expect.closeTo(value, -0.7)),
    ]);
  });
});

describe('a mounted game', () => {
  it('keeps its picture and its pointer aligned when the size or the pixel ratio changes', async () => {
    const { page, call, start } = await open();
    const game = await start();
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setDeviceMetricsOverride', {
      width: 400,
      height: 300,
      deviceScaleFactor: 2.5,
      mobile: false,
    });
    await patiently(() => call('look', game)).toMatchObject({ width: 160, height: 80, sprite: GREEN });
    await page.evaluate(() => (games[0].canvas.parentElement.style.cssText = 'width:128px;height:64px'));
    await patiently(() => call('look', game)).toMatchObject({ width: 320, height: 160, sprite: GREEN });
    await page.mouse.click(32, 48);
    await patiently(() => call('tally', game)).toEqual({ hits: 1, x: -8, y: -4 });
  });

  it('takes a steady size in an element that has no height', async () => {
    const { call, start } = await open({ deviceScaleFactor: 2 });
    const game = await start({ style: 'width:160px' });
    await call('frames', 5);
    expect(await call('look', game)).toMatchObject({ width: 320, height: 180 });
  });

  it('runs no tick while paused, and forgets what was pressed meanwhile', async () => {
    const { page, call, start } = await open();
    const game = await start({ paused: true });
    await page.mouse.click(10, 10);
    await call('frames', 5);
    expect(await page.evaluate(() => games[0].tick)).toBe(0);
    await page.evaluate(() => games[0].resume());
    expect(await call('add', game, 10)).toMatchObject({ ok: false, reason: 'too-many' });
    expect((await call('tally', game)).hits).toBe(0);
  });

  it('falls back to WebGL2, and has another seed each time', async () => {
    const { page, start } = await open();
    await page.evaluate(() => (navigator.gpu.requestAdapter = async () => null));
    await start({ record: true });
    await start({ record: true });
    const [first, second] = await page.evaluate(() =>
      games.map((game) => [game.backend, game.recording().start.seed]),
    );
    expect([first[0], first[1] === second[1]]).toEqual(['webgl2', false]);
  });

  it('stops at an exception, shows it as text, and keeps a recording of it', async () => {
    const { page, call, start } = await open();
    const game = await start({ page: true, record: true });
    expect(await call('throwInRules', game)).toMatchObject({ reason: 'game-stopped' });
    await call('frames', 3);
    expect(await call('reported')).toEqual([
      expect.stringMatching(/^Command "fail" of player 0 failed at tick/),
    ]);
    expect(await page.getByRole('alert').textContent()).toContain('Planted <b>fault</b>');
    expect(await page.evaluate(() => tickwright.recording().hash)).toBeNull();
  });

  it('names an asset that is answered with a page, and an unknown back end', async () => {
    const { call } = await open();
    expect(await call('ready', await call('start', { address: '/' }))).toBe('asset-unavailable');
    expect(await call('ready', await call('start', { backend: 'webgl' }))).toBe('backend-unknown');
    expect(await call('reported')).toEqual([
      expect.stringContaining('The image "dot"'),
      expect.stringContaining('"webgl2"?'),
    ]);
  });

  it('exports a trace of its ticks, systems and frames', async () => {
    const { page, start } = await open();
    await start({ profile: true, manual: true });
    const trace = await page.evaluate(() => (games[0].step(2), games[0].profiler.toChromeTrace()));
    expect(trace.traceEvents.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['tick', 'count', 'view']),
    );
  });
});
