import type { Tree } from './tree.ts';

/** The system's clipboard. Where the browser refuses that, copying still works within the page. */
export class SceneClipboard {
  readonly #tree: Tree;
  #copied = '';
  #isShared = true;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  async write(text: string): Promise<void> {
    this.#copied = text;
    this.#isShared = false;
    await this.#system.writeText(text).then(
      () => void (this.#isShared = true),
      () => undefined,
    );
  }

  async read(): Promise<string> {
    return this.#isShared ? this.#system.readText().catch(() => this.#copied) : this.#copied;
  }

  /** Only the window with the focus may use it. */
  get #system(): Clipboard {
    const own = this.#tree.element?.ownerDocument;
    return (own?.hasFocus() ? own.defaultView! : window).navigator.clipboard;
  }
}
