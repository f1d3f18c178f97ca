import { computed, signal } from '@preact/signals';
import { Window } from 'happy-dom';
import { h, render } from 'preact';
import { act } from 'preact/test-utils';
import { onTestFinished, vi } from 'vitest';
import { rules } from '../../../../src/index.ts';
import { Preview, schemasOf, Workspace } from '../../../../src/tools/authoring/index.ts';
import { inspectorPlugin } from '../../../../src/tools/editor/page/inspector/index.ts';

export const SCENE = 'content/level.scene.json';

export function fileOf(entities) {
  return `${JSON.stringify({ version: 1, entities }, null, 2)}\n`;
}

export function projectOf({ assets = {}, ...declared } = {}) {
  const manifest = {
    assets: Object.fromEntries(Object.entries(assets).map(([name, kind]) => [name, { kind }])),
  };
  return { id: 'rig', name: 'Rig', tickRate: 60, rules: rules(declared), manifest, data: {}, files: {} };
}

/** One of the inspector's panels in a page, over a real workspace and preview. Controls go by their names. */
export function openPanel(id, project, files, selected = []) {
  const window = new Window();
  const { document } = window;
  for (const name of ['document', 'ResizeObserver', 'KeyboardEvent', 'AbortController'])
    vi.stubGlobal(name, window[name]);
  vi.stubGlobal('navigator', { getGamepads: () => [] });
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
  const workspace = new Workspace(files);
  workspace.schemas = schemasOf(project);
  const preview = files[SCENE] && new Preview(workspace, SCENE, project);
  const [revision, cards, running, panels] = [signal(0), signal([]), signal(), new Map()];
  workspace.listen(() => revision.value++);
  const told = [];
  let menu = [];
  const editor = {
    workspace,
    revision,
    cards,
    sourceRevision: revision,
    project: signal(project),
    document: signal(SCENE),
    preview: signal(preview),
    source: computed(() => running.value ?? preview),
    selection: signal(selected),
    selectedAsset: signal(),
    dragged: signal(),
    play: { source: running, plot: vi.fn() },
    load: (path) => workspace.open(path),
    apply: (batch) => workspace.apply(batch),
    notify: (message) => told.push(message),
    report: (error) => told.push(error.message),
    showMenu: (_, entries) => (menu = entries),
    addPanel: (panel) => panels.set(panel.id, panel),
    addCard: (card) => (cards.value = [...cards.value, card]),
    addCommand() {},
    addStyles() {},
  };
  inspectorPlugin(editor);
  void act(() => render(h(panels.get(id).component, { editor, visible: signal(true) }), document.body));
  onTestFinished(async () => {
    render(null, document.body);
    await window.happyDOM.close();
    vi.unstubAllGlobals();
  });

  const nameOf = (element) => element.getAttribute('aria-label') ?? element.textContent.trim();
  function find(name, kinds = 'input, textarea, select, button') {
    const all = [...document.querySelectorAll(kinds)];
    const found = all.find((element) => nameOf(element) === name);
    if (found) return found;
    throw new Error(`No control is named "${name}". There are: ${all.map(nameOf).join(', ')}.`);
  }
  const fire = (element, type, more) =>
    void act(() => {
      element.dispatchEvent(Object.assign(new window.Event(type, { bubbles: true, cancelable: true }), more));
    });
  const press = (name, key) => fire(find(name), 'keydown', { key });
  function type(name, text) {
    find(name).value = text;
    fire(find(name), 'input');
  }
  function enter(name, text) {
    type(name, text);
    press(name, 'Enter');
  }
  const click = (name) => fire(find(name), find(name).type === 'checkbox' ? 'change' : 'click');
  return {
    editor,
    workspace,
    preview,
    document,
    told,
    find,
    fire,
    press,
    type,
    enter,
    click,
    change: (work) => void act(() => void work()),
    entity: (path, file = SCENE) => workspace.entities(file).get(path),
    alerts: () => [...document.querySelectorAll('[role=alert]')].map((alert) => alert.textContent),
    choose(name, choice) {
      const select = find(name);
      select.value = [...select.options].find((option) => option.textContent === choice).value;
      fire(select, 'change');
    },
    pick(name, search) {
      click(name);
      enter('Search', search);
    },
    async menu(name, ...titles) {
      click(name);
      const item = titles.reduce((above, title) => above.items.find((one) => one.title === title), {
        items: menu,
      });
      await act(async () => void (await item.run()));
    },
    /** Presses on an entry, and gives what moves the pointer to a distance from there. */
    grab(name) {
      const box = find(name).parentElement;
      box.setPointerCapture = () => {};
      fire(box, 'pointerdown', { button: 0, clientX: 0 });
      return (clientX) => fire(box, 'pointermove', { clientX });
    },
  };
}
