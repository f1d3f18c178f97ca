import assert from 'node:assert/strict';
import { untilShown } from './page.js';

/** Works an open editor, and keeps the processor time of the steps that are named. */
export class Driver {
  /** By step: each round's milliseconds on the page's main thread, and in this process, which is the server. */
  times = new Map();

  /** `profile` starts a profile, and gives what ends it. */
  constructor({ root, size, page, busyTime, profile }) {
    Object.assign(this, { root, size, page, busyTime, profile });
  }

  /** Times `work` through the frame that shows it. */
  async time(name, work) {
    await this.page.evaluate(untilShown);
    const endProfile = await this.profile?.();
    const [start, usage] = [await this.busyTime(), process.cpuUsage()];
    await work();
    await this.page.evaluate(untilShown);
    const { user, system } = process.cpuUsage(usage);
    const spent = { page: (await this.busyTime()) - start, server: (user + system) / 1000 };
    this.times.set(name, [...(this.times.get(name) ?? []), spent]);
    await endProfile?.(name, 1);
  }

  /** `read` runs in the page. */
  async expect(read, expected, argument) {
    assert.deepEqual(await this.page.evaluate(read, argument), expected);
  }

  /** It looks seldom, since looking takes the page's time too. */
  until(holds, argument) {
    return this.page.waitForFunction(holds, argument, { polling: 100 });
  }

  async open(scene) {
    await this.page.evaluate((name) => editor.open(`content/${name}.scene.json`), scene);
    await this.until(() => editor.viewport.extents);
    await this.page.evaluate(untilShown);
    await this.run('viewport.actualSize');
  }

  run(command) {
    return this.page.evaluate((id) => editor.run(id), command);
  }

  select(paths) {
    // As one string, which crosses to the page much faster than a list.
    return this.page.evaluate((text) => editor.select(text.split(' ').filter(Boolean)), paths.join(' '));
  }

  undo() {
    return this.page.evaluate(() => editor.workspace.undo());
  }

  /** Gives the keyboard to the element with this label. Locators would search the page, at its own expense. */
  focus(label) {
    return this.page.evaluate((name) => document.querySelector(`[aria-label="${name}"]`).focus(), label);
  }

  press(keys) {
    return this.page.keyboard.press(keys);
  }

  type(text) {
    return this.page.keyboard.insertText(text);
  }

  /** Gives a function that moves the pointer to so many pixels from the viewport's middle. */
  async pointer() {
    const { x, y, width, height } = await this.page.getByRole('application', { name: 'Scene' }).boundingBox();
    const moveTo = (across, down) => this.page.mouse.move(x + width / 2 + across, y + height / 2 + down);
    return { moveTo, width, height };
  }
}
