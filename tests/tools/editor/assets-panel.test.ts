import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { signal } from '@preact/signals';
import { Window } from 'happy-dom';
import { h, render } from 'preact';
import { act } from 'preact/test-utils';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rules } from '../../../src/index.ts';
import { openProject } from '../../../src/tools/authoring/disk/index.ts';
import { Preview } from '../../../src/tools/authoring/index.ts';
import { IMPORTERS } from '../../../src/tools/cook/importers.ts';
import { AssetDetails } from '../../../src/tools/editor/page/assets/details.tsx';
import { assetsPlugin } from '../../../src/tools/editor/page/assets/index.ts';
import { wear } from '../../../src/tools/editor/page/assets/wearing.ts';
import { assetsService } from '../../../src/tools/editor/server/assets/index.ts';
import { scratchProject } from '../../support/projects.ts';

// There is no GPU here, so no picture ever arrives.
vi.mock('../../../src/hosts/browser/mount.ts', () => ({
  mount: () => ({ ready: new Promise(() => {}), dispose() {} }),
}));

const GOLD = { version: 1, entities: [{ id: 'gold', Material: { metallic: 1 } }] };
const CRATE = { version: 1, entities: [{ id: 'crate', Transform3: {}, Mesh: {} }] };
const LEVEL = 'content/level.scene.json';
const PROJECT = {
  rules: rules({}),
  manifest: {
    assets: {
      gold: { kind: 'prefab', data: 'gold', components: ['Material'] },
      crate: { kind: 'prefab', data: 'crate', components: ['Mesh', 'Transform3'] },
    },
  },
  data: { gold: JSON.stringify(GOLD), crate: JSON.stringify(CRATE) },
  files: {},
};

/** The panel and the details in a page, over the real service and a project's files. */
async function openAssets(files) {
  const root = scratchProject({
    'content/gold.prefab.json': GOLD,
    'content/crate.prefab.json': CRATE,
    ...files,
  });
  const workspace = openProject(root);
  const window = new Window();
  const { document } = window;
  for (const name of ['document', 'ResizeObserver', 'AbortController', 'location'])
    vi.stubGlobal(name, window[name]);
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
  const [answers, commands, revision] = [new Map(), new Map(), signal(0)];
  const cooked = async () => ({ importers: IMPORTERS, problems: [], reports: new Map() });
  assetsService({ root, master: workspace, cooked, answer: (name, answer) => answers.set(name, answer) });
  workspace.listen(() => revision.value++);
  let panel;
  const editor = {
    workspace,
    revision,
    project: signal(PROJECT),
    document: signal(),
    selectedAsset: signal(),
    dragged: signal(),
    server: { call: async (name, args) => answers.get(name)(args), on() {}, onStatus() {} },
    viewport: { addDropTarget() {} },
    log: { info() {} },
    load: (path) => workspace.open(path),
    run: (id) => commands.get(id).enabled() && commands.get(id).run(),
    addPanel: (added) => (panel = added),
    addCommand: (command) => commands.set(command.id, command),
    addStyles() {},
    showPanel() {},
    notify() {},
  };
  // As in the editor, the plug-in's object is not the panels'.
  assetsPlugin({ ...editor });
  const parts = [h(panel.component, { editor, visible: signal(true) }), h(AssetDetails, { editor })];
  void act(() => render(parts, document.body));
  onTestFinished(async () => {
    render(null, document.body);
    workspace.close();
    await window.happyDOM.close();
    vi.unstubAllGlobals();
  });

  const labelled = (name) => document.querySelector(`[aria-label="${name}"]:not([role=group])`);
  const names = () =>
    [...document.querySelectorAll('[role=option]')].map((one) => one.getAttribute('aria-label'));
  async function fire(name, type, { value, ...more } = {}) {
    const element = await vi.waitUntil(() => labelled(name), { interval: 5, timeout: 5000 });
    if (value !== undefined)
      element.value =
        [...(element.options ?? [])].find(({ text }) => text.toLowerCase() === value)?.value ?? value;
    await act(
      () => void element.dispatchEvent(Object.assign(new window.Event(type, { bubbles: true }), more)),
    );
  }
  async function enter(name, value) {
    await fire(name, 'input', { value });
    await fire(name, 'keydown', { key: 'Enter' });
  }
  await vi.waitUntil(() => names().length > 0, { interval: 5 });
  return { root, editor, workspace, names, fire, enter };
}

test('the panel opens folders, searches them all, renames in place, and holds only the rows in sight', async () => {
  const many = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`content/sfx/hit${at}.wav`, 'x']));
  const { root, editor, names, fire, enter } = await openAssets(many);
  expect(names()).toEqual(['sfx', 'crate', 'gold']);
  await fire('sfx', 'click');
  await fire('sfx', 'dblclick');
  expect(names().slice(0, 3)).toEqual(['hit0', 'hit1', 'hit2']);
  expect(names().length).toBeLessThan(30);

  await fire('Search assets', 'input', { value: 'CRA' });
  expect(names()).toEqual(['crate']);
  await fire('crate', 'click');
  await act(() => void editor.run('assets.rename'));
  await enter('Name', 'cradle');
  await expect.poll(() => editor.selectedAsset.value).toEqual({ name: 'cradle', kind: 'prefab' });
  expect(existsSync(join(root, 'content/cradle.prefab.json'))).toBe(true);
});

test('import settings keep a sidecar only while they differ, and a material is edited in its prefab', async () => {
  const { root, workspace, fire, enter } = await openAssets({ 'content/one.tmx': '<map/>' });
  const sidecar = join(root, 'content/one.tmx.json');
  await fire('one', 'click');
  await fire('Anchor', 'change', { value: 'origin' });
  expect(JSON.parse(readFileSync(sidecar, 'utf8'))).toEqual({ anchor: 'origin' });
  await fire('Anchor', 'change', { value: 'center' });
  expect(existsSync(sidecar)).toBe(false);

  await fire('gold', 'click');
  await enter('Roughness', '0.25');
  expect(workspace.entities('content/gold.prefab.json').get('gold').Material).toEqual({
    metallic: 1,
    roughness: 0.25,
  });
});

test("a mesh that wears a material follows its file, and another prefab's instance gets a copy", async () => {
  const entities = [
    { id: 'ball', Transform3: {}, Mesh: { shape: 'sphere' }, Material: { metallic: 0.5 } },
    { id: 'box', prefab: 'crate' },
  ];
  const { workspace } = await openAssets({ [LEVEL]: { version: 1, entities } });
  await workspace.open(LEVEL);
  const preview = new Preview(workspace, LEVEL, PROJECT);
  for (const id of ['ball', 'box']) workspace.apply(wear(preview, id, 'gold'));
  const file = 'content/gold.prefab.json';
  workspace.apply({
    name: 'Dull',
    operations: [{ op: 'set', file, id: 'gold', path: ['Material', 'metallic'], value: 0.1 }],
  });
  expect(preview.componentsOf('ball')).toMatchObject({
    Mesh: { shape: 'sphere' },
    Material: { metallic: 0.1 },
  });
  expect(preview.componentsOf('box').Material.metallic).toBe(1);
});
