import { describe, expect, test } from 'vitest';
import { memoryStorage } from '../../../../src/saves.ts';
import { ask, controlName, driveUi, lightTheme, settingsScreen, touchControls } from '../../../../src/ui.ts';
import { openAudio, systemTwin } from '../../../../src/view.ts';
import { codeOf } from '../../../support/errors.ts';
import { startView } from '../../locale/rig.ts';
import { Controls, playingView, RULES } from './game.ts';
import { rules, system } from '../../../../src/index.ts';

const STRINGS = { en: { strings: { 'action.fire': 'Shoot' } }, fr: { strings: { 'action.fire': 'Tirer' } } };

async function start({ storage, given = RULES, size = { width: 800, height: 600 } } = {}) {
  const held = {};
  const options = { strings: STRINGS, rules: given, size };
  const started = await startView(playingView(held, { storage }), options);
  await held.preferences.ready;
  return Object.assign(held, started, { user: driveUi(started.game), twin: systemTwin(started.frame) });
}

async function onPage(title, options) {
  const started = await start(options);
  started.screens.push(started.settings);
  started.user.click('tab', title);
  return started;
}

describe('the pause screen', () => {
  test.each(['Escape', 'start'])('opens and closes with %s', async (control) => {
    const { user, frame, screens } = await start();
    user.press(control);
    expect([screens.names, frame.paused, user.focused.label]).toEqual([['play', 'pause'], true, 'Resume']);
    user.press(control);
    expect([screens.names, frame.paused]).toEqual([['play'], false]);
  });

  test('opens once when the focus is lost, with no frame, and when the pad in use is pulled out', async () => {
    const { user, frame, screens, twin, game } = await start();
    twin.focused = false;
    twin.focused = true;
    twin.focused = false;
    expect([screens.names, frame.paused]).toEqual([['play', 'pause'], true]);
    user.press('south');
    expect(screens.names).toEqual(['play']);
    frame.devices.feedPads([]);
    game.step();
    expect(screens.names).toEqual(['play', 'pause']);
  });

  test('leads to the settings and back, restarts and quits', async () => {
    const held = await start();
    const { user, screens, frame } = held;
    user.press('Escape');
    user.click('button', 'Settings');
    user.press('Escape');
    user.click('button', 'Restart');
    expect([screens.names, frame.paused]).toEqual([['play'], false]);
    user.press('Escape');
    user.click('button', 'Quit');
    expect(held.quit).toBe(true);
  });
});

describe('the settings screen', () => {
  test('changes volume, language, look and keys, and a later game starts with them', async () => {
    const storage = memoryStorage();
    const { user, game, frame } = await onPage('Sound', { storage });
    user.find('slider', 'Effects').adjust(-10);
    user.click('tab', 'Controls');
    user.click('button', 'Shoot, Keyboard: Space');
    user.press('KeyF');
    user.click('tab', 'Display');
    for (const name of ['Theme', 'Menu size']) user.find('spinbutton', name).adjust(1);
    user.find('spinbutton', 'Motion').adjust(2);
    user.find('spinbutton', 'Language').adjust(2);
    game.step();
    expect(user.find('dialog').label).toBe('Options');
    expect(frame.controls.bindings('fire')).toEqual(['south', 'KeyF']);
    await new Promise((resolve) => setTimeout(resolve));

    const later = await onPage('Commandes', { storage });
    const { theme, scale, reducedMotion } = later.user.ui;
    expect([theme === lightTheme, scale, reducedMotion]).toEqual([true, 1.25, true]);
    expect(['music', 'effects', 'ui'].map((bus) => openAudio(later.frame).bus(bus).volume)).toEqual([
      1, 0.25, 0.25,
    ]);
    later.user.find('button', 'Tirer, Clavier : F');
  });

  test("follows the system's theme where it is told to, and shows whether fullscreen was granted", async () => {
    const { user, twin, game, preferences } = await onPage('Display');
    preferences.set({ theme: 'system', language: 'gone' });
    expect([user.ui.theme === lightTheme, user.find('spinbutton', 'Language').valueText]).toEqual([
      true,
      'System',
    ]);
    twin.dark = true;
    game.step();
    expect(user.ui.theme).not.toBe(lightTheme);
    for (const refuses of [true, false]) {
      twin.refuses = refuses;
      user.click('switch', 'Fullscreen');
      expect(user.find('switch', 'Fullscreen').checked).toBe(!refuses);
    }
  });

  test.each([
    [640, 320],
    [320, 568],
  ])('stays within reach at its largest on a phone of %i by %i', async (width, height) => {
    const { user, preferences, screens, game } = await onPage('Display', { size: { width, height } });
    preferences.set({ uiScale: 1.5 });
    game.step();
    for (const { bounds } of [...user.all('tab'), user.find('button', 'Back')])
      expect([
        bounds.x > 0,
        bounds.y > 0,
        bounds.x + bounds.width < width,
        bounds.y + bounds.height < height,
      ]).not.toContain(false);
    user.tap('spinbutton', 'Menu size');
    user.tap('button', 'Back');
    expect(screens.names).toEqual(['play']);
  });

  test('says so when nothing can be stored', async () => {
    const refuse = () => Promise.reject(new Error('Blocked'));
    const storage = new Proxy(
      { append: refuse },
      { get: (_, name) => (name === 'then' ? undefined : refuse) },
    );
    const { user } = await onPage('Display', { storage });
    expect(user.all().some(({ label }) => label.includes('can’t be stored'))).toBe(true);
  });

  test("takes the game's own pages, and some of the bindings", async () => {
    const { user, screens, preferences } = await start();
    const pages = ['controls', { title: 'Extras', content: () => 'Nothing yet' }];
    screens.push(
      settingsScreen(preferences, { pages, controls: { bindings: ['fire'], devices: ['keyboard'] } }),
    );
    expect(user.all('tab').map(({ label }) => label)).toEqual(['Controls', 'Extras']);
    user.click('button', /^Shoot/);
    user.press('KeyW');
    expect(user.all('button').map(({ label }) => label)).toEqual(['Use for both', 'Cancel']);
  });
});

describe('rebinding', () => {
  test.each([
    ['Swap', ['south', 'KeyW'], ['leftStickUp', 'leftDragUp', 'Space']],
    ['Use for both', ['south', 'KeyW'], ['KeyW', 'leftStickUp', 'leftDragUp']],
    ['Cancel', ['Space', 'south'], ['KeyW', 'leftStickUp', 'leftDragUp']],
  ])('settles a conflict by %s, and can be reset', async (answer, fire, up) => {
    const { user, frame, preferences } = await onPage('Controls');
    user.click('button', /^Shoot, Keyboard/);
    user.press('KeyW');
    user.find('text', 'W is already used for Move up.');
    user.click('button', answer);
    expect([frame.controls.bindings('fire'), frame.controls.bindings('move.up')]).toEqual([fire, up]);
    user.click('button', 'Reset controls');
    expect([frame.controls.bindings('fire'), preferences.values.bindings.players]).toEqual([
      ['Space', 'south'],
      {},
    ]);
  });

  test('works by pad alone, and the press that it takes does nothing else', async () => {
    const { user, frame, screens } = await start();
    for (const press of [
      'start',
      'dpadDown',
      'dpadDown',
      'south',
      'rightBumper',
      'dpadDown',
      'dpadRight',
      'south',
    ])
      user.press(press);
    user.find('text', 'Press a pad button');
    user.press('KeyQ');
    user.press('east');
    expect(frame.controls.bindings('move.left')).toEqual(['KeyA', 'leftDragLeft', 'east']);
    expect([screens.top.name, user.focused.label]).toEqual(['settings', 'Move left, Pad: B']);
  });

  test.each([
    ['Escape', ({ user }) => user.press('Escape')],
    ["the pad's east button", ({ user }) => user.press('east')],
    ['a click', ({ user }) => user.click('button', 'Cancel')],
    ['a tap', ({ user }) => user.tap('button', 'Cancel')],
    ['waiting', ({ game }) => game.display.presenter.frame(1, 8)],
  ])('is cancelled by %s', async (_, cancel) => {
    const held = await onPage('Controls');
    held.user.click('button', /^Shoot, Keyboard/);
    cancel(held);
    held.user.press('KeyF');
    expect([held.screens.top.name, held.frame.controls.bindings('fire')]).toEqual([
      'settings',
      ['Space', 'south'],
    ]);
  });

  test("names keys by the player's layout, and buttons by their pad", async () => {
    const { frame, twin } = await start();
    twin.layout = { KeyW: 'z', Semicolon: 'm', Digit1: '&', Minus: 'ß' };
    frame.devices.feedPads([
      { id: 'Wireless (Vendor: 054c)', index: 0, mapping: 'standard', axes: [], buttons: [] },
    ]);
    const controls =
      'KeyW KeyB Semicolon Slash Digit1 Minus ControlLeft ArrowUp Numpad4 F5 south dpadUp mouseLeft'.split(
        ' ',
      );
    expect(controls.map((control) => controlName(frame, control)).join('|')).toBe(
      'Z|B|M|/|1|ß|Left ctrl|Arrow up|Numpad 4|F5|Cross|D-pad up|Mouse left',
    );
  });
});

describe('touch controls', () => {
  async function touching() {
    const seen = [];
    const note = system('note', (tick) => seen.push(structuredClone({ ...tick.input(Controls, 0) })));
    const held = await start({ given: rules({ actions: Controls, systems: [note] }) });
    held.twin.touchFirst = true;
    const next = () => (held.game.step(), seen.at(-1));
    next();
    return { ...held, next, touch: held.frame.devices.touch, fire: held.user.pointOn('button', 'Fire') };
  }
  const STICK = { x: 24 + 66, y: 600 - 24 - 66 };

  test('show only while touch is in use, inside the safe area', async () => {
    const { user, twin, frame, game } = await start();
    expect(user.all('button')).toEqual([]);
    twin.safeArea = { top: 0, right: 30, bottom: 20, left: 0 };
    user.drag({ x: 400, y: 300 }, { x: 400, y: 300 }, 'touch');
    expect(user.find('button', 'Fire').bounds).toEqual({
      x: 800 - 30 - 96,
      y: 600 - 20 - 96,
      width: 72,
      height: 72,
    });
    user.press('KeyW');
    expect(user.all('button')).toEqual([]);
    expect(codeOf(() => touchControls(frame, { sticks: [{ action: 'fire' }] }))).toBe(
      'touch-control-invalid',
    );
    expect(codeOf(() => touchControls(frame, { buttons: [{ action: 'move', label: 'Go' }] }))).toBe(
      'touch-control-invalid',
    );
    game.step();
  });

  test('take two fingers at once, and a tap between ticks', async () => {
    const { touch, fire, next } = await touching();
    touch.feedStart(1, STICK.x + 3, STICK.y);
    expect(next().move).toEqual({ x: 0, y: 0 });
    touch.feedMove(1, STICK.x + 300, STICK.y - 400);
    touch.feedStart(2, fire.x, fire.y, 'right');
    expect(next()).toMatchObject({
      move: { x: expect.closeTo(0.6), y: expect.closeTo(0.8) },
      fire: { pressed: true },
    });
    touch.feedEnd(2);
    expect(next()).toMatchObject({ move: { x: expect.closeTo(0.6) }, fire: { down: false, released: true } });
    touch.feedEnd(1);
    touch.feedStart(3, fire.x, fire.y, 'right');
    touch.feedEnd(3);
    expect(next()).toMatchObject({ move: { x: 0, y: 0 }, fire: { pressed: true, released: true } });
  });

  test('let go with no release when a touch is cancelled, or a menu opens', async () => {
    const { touch, fire, next, user, screens } = await touching();
    touch.feedStart(2, fire.x, fire.y);
    next();
    touch.feedEnd(2, true);
    expect(next().fire).toEqual({ down: false, pressed: false, released: false });
    touch.feedStart(5, STICK.x + 60, STICK.y);
    expect(next().move.x).toBe(1);
    user.tap('button', 'Pause');
    expect([screens.top.name, next().move.x]).toEqual(['pause', 0]);
  });

  test('leave an axis to the button that is still held', async () => {
    const { frame, touch, next, user } = await touching();
    const buttons = [-1, 1].map((x) => ({
      action: 'move',
      value: { x, y: 0 },
      label: `Go ${x}`,
      anchor: 'topLeft',
      x: 100 + 50 * x,
    }));
    const layer = touchControls(frame, { buttons });
    for (const x of [-1, 1]) touch.feedStart(10 + x, user.pointOn('button', `Go ${x}`).x, 60);
    expect(next().move.x).toBe(1);
    touch.feedEnd(11);
    expect(next().move.x).toBe(-1);
    layer.close();
    expect(next().move.x).toBe(0);
  });
});

test.each([
  [640, 360, 2],
  [568, 260, 1.5],
  [320, 180, 1],
  [320, 568, 2],
])('the settings show a row at %i by %i and a menu size of %d', async (width, height, uiScale) => {
  const { user, preferences, game } = await onPage('Display', { size: { width, height } });
  preferences.set({ uiScale });
  game.step(2);
  expect(user.find('tabpanel').bounds.height).toBeGreaterThan(user.find('button', 'Back').bounds.height);
});

describe('a question', () => {
  const question = { title: 'Sure?', answers: ['Yes'] };

  test('ends with its screen, unless it lies over nothing', async () => {
    const { user, screens, pause } = await start();
    const answer = ask(user.ui, question);
    void ask(user.ui, { ...question, over: null });
    screens.reset({ name: pause.name, open() {} });
    expect([await answer, user.ui.layers.length]).toEqual([undefined, 1]);
  });

  test('ends with the menu beneath, and not with a notice', async () => {
    const { ui } = (await start()).user;
    const [menu, notice] = [ui.show('menu', { modal: true }), ui.show('notice')];
    const answer = ask(ui, question);
    const layer = ui.layers.at(-1);
    notice.close();
    expect(layer.closed).toBe(false);
    menu.close();
    expect([await answer, layer.closed]).toEqual([undefined, true]);
  });
});
