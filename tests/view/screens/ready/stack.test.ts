import { describe, expect, test, vi } from 'vitest';
import { assetHandle, event, Transform2 } from '../../../../src/index.ts';
import { button, driveUi, label, loadingScreen, openScreens, screensFeature } from '../../../../src/ui.ts';
import { openLocale, systemTwin } from '../../../../src/view.ts';
import { codeOf } from '../../../support/errors.ts';
import { writeFiles } from '../../../support/projects.ts';
import { startView } from '../../locale/rig.ts';
import { readFileSync } from 'node:fs';

const Ping = event('Ping', {});
const named = (name, more = {}) => ({ name, open: () => button(name, () => {}), ...more });

async function start(first = named('title'), { transition = 'none', strings } = {}) {
  const view = { features: [screensFeature], start: (frame) => openScreens(frame, { first, transition }) };
  const started = await startView(view, { strings });
  return { ...started, screens: openScreens(started.frame), user: driveUi(started.game) };
}

describe('the stack of screens', () => {
  test('pushes, replaces, pops and resets, and gives the focus back', async () => {
    const title = {
      name: 'title',
      open: ({ stack }) => [button('One', () => {}), button('Two', () => stack.push(named('a')))],
    };
    const { screens, user } = await start(title);
    user.press('ArrowDown');
    user.press('Enter');
    expect([screens.names, user.focused.label, user.ui.layers[0].hidden]).toEqual([
      ['title', 'a'],
      'a',
      true,
    ]);
    screens.replace(named('b'));
    user.press('Escape');
    user.press('east');
    expect([screens.names, user.focused.label, user.ui.layers.length]).toEqual([['title'], 'Two', 1]);
    const middle = screens.push(named('a'));
    screens.push(named('b'));
    middle.close();
    middle.close();
    expect(screens.names).toEqual(['title']);
    screens.push(named('a'));
    screens.reset(named('c'));
    expect(screens.names).toEqual(['c']);
  });

  test('pauses what is beneath an overlay, and leaves a pause that was there before', async () => {
    const run = vi.fn();
    const { screens, frame, game, user } = await start({
      name: 'play',
      modal: false,
      open: (screen) => (screen.eachFrame(run), label('HUD')),
    });
    run.mockClear();
    screens.push(named('map', { overlay: true }));
    game.step();
    expect([frame.paused, run.mock.calls.length, user.ui.layers[0].hidden]).toEqual([true, 0, false]);
    screens.replace(named('chat', { overlay: true, pauses: false }));
    game.step();
    expect([frame.paused, run.mock.calls.length]).toEqual([false, 1]);
    frame.paused = true;
    screens.push(named('map', { overlay: true })).close();
    expect(frame.paused).toBe(true);
  });

  test("leaves none of a restarted screen's listeners, entities or UI", async () => {
    const heard = [];
    let round = 0;
    const level = {
      name: 'level',
      open(screen) {
        const own = ++round;
        screen.on(Ping, () => heard.push(`ping ${own}`));
        screen.subscribe(
          () => screen.frame.tick,
          () => heard.push(`tick ${own}`),
        );
        screen.eachFrame(() => heard.push(`frame ${own}`));
        screen.signal.addEventListener('abort', () => heard.push(`end ${own}`));
        screen.spawn(Transform2);
        screen.show(label('Extra'));
        return label('Main');
      },
    };
    const { screens, frame, game, user } = await start(level);
    const old = screens.top;
    heard.length = 0;
    frame.emit(Ping, {});
    screens.replace(level);
    old.eachFrame(() => heard.push('late'));
    frame.emit(Ping, {});
    game.step();
    expect(new Set(heard)).toEqual(new Set(['end 1', 'ping 2', 'tick 2', 'frame 2']));
    expect([frame.count([Transform2]), user.ui.layers.length]).toEqual([1, 2]);
  });

  test('moves a screen in and out, takes no input on the way out, and is instant under reduced motion', async () => {
    const { screens, game, user, frame } = await start(named('title'), { transition: 'slide' });
    const [title] = user.ui.layers;
    expect([screens.moving, title.opacity]).toEqual([false, 1]);
    screens.push(named('a'));
    game.step(6);
    const [, pushed] = user.ui.layers;
    expect([pushed.opacity, pushed.offsetX, title.offsetX]).toEqual(
      [0.5, 20, -20].map((n) => expect.closeTo(n)),
    );
    screens.pop();
    expect([user.query('button', 'a'), user.ui.layers.length]).toEqual([undefined, 2]);
    game.step(7);
    expect([screens.moving, title.opacity, user.ui.layers.length]).toEqual([false, 1, 1]);
    systemTwin(frame).reducedMotion = true;
    game.step();
    screens.push(named('a'));
    expect([screens.moving, user.ui.layers[1].opacity, title.hidden]).toEqual([false, 1, true]);
  });

  test('is as it was after a screen fails to open, and refuses what is no screen', async () => {
    const { screens, frame } = await start();
    const ended = vi.fn();
    const open = (screen) => {
      screen.onEnd(ended);
      throw new Error('Broken');
    };
    expect(() => screens.push({ name: 'bad', overlay: true, open })).toThrow('Broken');
    expect([screens.names, frame.paused, ended.mock.calls.length]).toEqual([['title'], false, 1]);
    expect(codeOf(() => screens.push(named))).toBe('screen-invalid');
    expect(codeOf(() => screens.push(named('a', { transition: 'wipe' })))).toBe('screen-invalid');
    expect(codeOf(() => Array.from({ length: 64 }, () => screens.push(named('a'))))).toBe('screens-too-deep');
  });

  test('keeps a screen that another pushes as it opens on top', async () => {
    const { user } = await start({
      name: 'title',
      open: ({ stack }) => (stack.push(named('news', { overlay: true })), button('Play', () => {})),
    });
    expect(user.ui.layers.map(({ inert }) => inert)).toEqual([true, false]);
  });

  test('mirrors the UI for a language that runs right to left', async () => {
    const { frame, game, user } = await start(undefined, {
      strings: { en: { strings: {} }, he: { strings: {} } },
    });
    await openLocale(frame).setLanguage('he');
    game.step();
    expect(user.ui.direction).toBe('rtl');
  });
});

describe('the loading screen', () => {
  const strings = { en: { strings: {} }, fr: { strings: {} }, de: { strings: {} } };
  const [fr, de] = ['fr', 'de'].map((name) => assetHandle('strings', name));

  test('shows progress and a failure, tries again, and hands its assets to the next screen', async () => {
    const { screens, user, root, frame, game } = await start(undefined, { strings });
    const bytes = readFileSync(`${root}/de`);
    writeFiles(root, { de: null });
    screens.replace(loadingScreen([fr, de], { next: named('level') }));
    user.press('Escape');
    expect([user.find('progressbar').value, user.focused.label]).toEqual([0.5, 'Try again']);
    expect(user.ui.semantics.announcement.text).toMatch(/couldn’t be loaded/);
    writeFiles(root, { de: bytes });
    user.press('Enter');
    game.step();
    expect([screens.names, frame.paused, !!frame.assets.get(de)]).toEqual([['level'], false, true]);
    screens.pop();
    expect(frame.assets.get(de)).toBeUndefined();
  });

  test('is passed over when all is here, and lets go when it is cancelled', async () => {
    const { screens, user, root, frame } = await start(undefined, { strings });
    screens.push(loadingScreen([]));
    expect([screens.names, user.ui.layers.length]).toEqual([['title'], 1]);
    writeFiles(root, { de: null });
    const cancel = vi.fn();
    screens.push(loadingScreen([fr, de], { cancel }));
    user.click('button', 'Cancel');
    expect([screens.names, cancel.mock.calls.length, frame.assets.get(fr)]).toEqual([
      ['title'],
      1,
      undefined,
    ]);
  });
});
