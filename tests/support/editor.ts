import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { useBrowser } from './browser.ts';
import { REPOSITORY, scratchFolder, writeFiles } from './projects.ts';

/** A sample that a test may edit, with these files added or replaced. */
export function scratchSample(name, files = {}) {
  const root = scratchFolder();
  const filter = (path) => !/[\\/](?:\.tickwright|dist|tests|tsconfig\.json)$/.test(path);
  cpSync(join(REPOSITORY, 'samples', name), root, { recursive: true, filter });
  return writeFiles(root, files);
}

/** Finds the editor's parts as a user does, by role and name. */
export function driveEditor(page) {
  return {
    page,
    /** Resolves when the project, its first document and its plug-ins have loaded, or failed to. */
    ready: () => page.waitForFunction(() => globalThis.editor, undefined, { timeout: 90_000 }),
    /** A panel's contents, by its id. */
    panel: (id) => page.locator(`[data-panel="${id}"]`),
    /** Brings a docked panel to the front, by its title. */
    show: (title) => page.getByRole('main').getByRole('tab', { name: title, exact: true }).click(),
    /** Clicks through the menu bar, as in `menu('File', 'Save')`. */
    async menu(name, ...items) {
      await page.getByRole('menubar').getByRole('menuitem', { name, exact: true }).click();
      for (const item of items) await page.getByRole('menu').last().getByLabel(item, { exact: true }).click();
    },
    /** Types into the command palette, and takes the first offer that has this name. */
    async palette(query, name = query.replace(/^[>/@]/, '')) {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('combobox', { name: 'Search commands' }).fill(query);
      await page.getByRole('dialog').getByRole('option', { name }).first().click();
    },
    /** Presses the keys, and waits until the disk has it all. */
    async save() {
      await page.keyboard.press('ControlOrMeta+s');
      await page.getByRole('status', { name: 'Saving' }).getByText('All saved').waitFor();
      await page.evaluate(() => editor.workspace.settled());
    },
  };
}

/**
 * Gives a test file one Chromium, and a way to open the built editor on a project until the test ends.
 *
 *     const editors = useEditor();
 *     test('saves', async () => {
 *       const { page, menu, save } = await editors.open(scratchSample('arena'));
 *     });
 */
export function useEditor() {
  const browser = useBrowser();

  /** `problems` are those that the server would print. `options` are those of `serveEditor`. */
  async function serve(root, options = {}) {
    const { serveEditor } = await import('../../dist/vite.js');
    const problems = [];
    const server = await serveEditor(root, { port: 0, onProblem: (text) => problems.push(text), ...options });
    let closing;
    const close = () => (closing ??= server.close());
    onTestFinished(close);
    return { ...server, problems, close };
  }

  async function open(root, { backend = 'webgl2', width = 1280, height = 800 } = {}) {
    const server = await serve(root);
    const page = await browser.visit(`${server.url}?backend=${backend}`, { viewport: { width, height } });
    onTestFinished(() => page.context().close());
    const driver = driveEditor(page);
    await driver.ready();
    return { ...driver, root, server };
  }

  return { ...browser, serve, open };
}
