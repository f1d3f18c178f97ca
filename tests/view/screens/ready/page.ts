import { mount } from '../../../../src/hosts/browser/index.ts';
import * as ui from '../../../../src/ui.ts';
import { openSystem } from '../../../../src/view.ts';
import { playingView, RULES } from './game.ts';

const STRINGS = { en: {}, de: { 'action.move': 'Gehen', 'action.fire': 'Feuer' }, he: {} };
// In Latin letters, so that no picture depends on the system's fonts.
const NAMES = { he: 'Ivrit' };
const held = (globalThis.held = {});

/** Mounts the game in a page that it fills. Nothing runs except by `step`. */
export async function start(options) {
  held.game?.dispose();
  Object.assign(document.documentElement, { lang: 'en' });
  document.title = 'Screens';
  const main = document.querySelector('main') ?? document.body.appendChild(document.createElement('main'));
  main.style.cssText = 'position:fixed;inset:0';
  const tags = Object.keys(STRINGS);
  const project = {
    id: 'screens',
    name: 'Screens',
    tickRate: 60,
    fingerprint: '',
    rules: RULES,
    view: async () => playingView(held),
    manifest: {
      assets: Object.fromEntries(
        tags.map((tag) => [tag, { kind: 'strings', language: tag, file: tag, name: NAMES[tag] }]),
      ),
    },
    files: Object.fromEntries(
      tags.map((tag) => [tag, URL.createObjectURL(new Blob([JSON.stringify(STRINGS[tag])]))]),
    ),
  };
  held.game = mount(main, project, { page: true, manual: true, ...options });
  await held.game.ready;
  await held.preferences.ready;
  held.system = openSystem(held.frame);
  held.user = ui.driveUi({
    display: { presenter: { world: held.frame } },
    step: (frames) => held.game.step(frames),
  });
}

export function showForm() {
  Object.assign(held, { name: '', submitted: [] });
  const onSubmit = (text) => held.submitted.push(text);
  const items = Array.from({ length: 1000 }, (_, index) => `Row ${index}`);
  const open = () =>
    ui.dialog(
      { title: 'Your name' },
      '<b>Plain</b> text',
      ui.button('Skip', () => held.screens.pop()),
      ui.textField(
        'Name',
        () => held.name,
        (name) => (held.name = name),
        { onSubmit },
      ),
      ui.progress('Sent', 0.5),
      ui.list({ label: 'Rows', items, rowHeight: 24, height: 48, onSelect() {} }, (item) => ui.label(item)),
    );
  held.screens.push({ name: 'form', overlay: true, layer: { space: 'canvas' }, open });
}

const settingsAt = (index) => () => {
  held.screens.push(held.settings);
  const tab = held.user.all('tab')[index];
  tab.focus();
  tab.activate();
};

const SCENES = {
  touch() {
    const { touch } = held.frame.devices;
    touch.feedStart(1, 5, 5);
    touch.feedEnd(1);
    held.game.step();
    touch.feedStart(2, 120, innerHeight - 110);
  },
  pause: () => held.screens.push(held.pause),
  loading() {
    const group = { loaded: 2, total: 5, error: new Error('Offline'), release() {} };
    held.frame.assets.load = () => (delete held.frame.assets.load, group);
    held.screens.push(ui.loadingScreen('cave'));
  },
  sound: settingsAt(0),
  controls: settingsAt(1),
  display: settingsAt(2),
  conflict() {
    settingsAt(1)();
    held.screens.push(ui.rebindScreen(held.preferences, { binding: 'fire', device: 'keyboard' }));
    held.user.press('KeyW');
  },
  async light() {
    await speak('de', 'light');
    settingsAt(1)();
  },
  async mirrored() {
    await speak('he', 'contrast');
    settingsAt(2)();
  },
};

async function speak(language, theme) {
  held.preferences.set({ language, theme });
  while (document.querySelector('main').lang !== language)
    await new Promise((resolve) => setTimeout(resolve, 5));
}

export async function picture(scene) {
  held.frame.devices.releaseAll();
  while (held.screens.names.length > 1) held.screens.pop();
  await SCENES[scene]();
  await held.game.step();
  const { width, height, pixels } = await held.game.capture();
  return { width, height, data: pixels };
}
