import { computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { Edit, Preview } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import { eachBelow, searchRows, TreeRows, type Rows } from './rows.ts';

export type Make = (preview: Preview, selection: readonly string[]) => Edit;

const NO_ROWS: Rows = { count: 0, at: () => undefined as never, indexOf: () => -1 };

/** What the hierarchy shows and how it is being used, apart from any element. */
export class Tree {
  readonly editor: Editor;
  readonly query = signal('');
  readonly renaming = signal<string | undefined>(undefined);
  readonly rows: ReadonlySignal<Rows>;
  readonly selected: ReadonlySignal<ReadonlySet<string>>;
  /** The row that the keys act on. */
  readonly cursor: ReadonlySignal<string | undefined>;
  /** The preview, unless a game is running. */
  readonly editable: ReadonlySignal<Preview | undefined>;
  /** The panel, while it is mounted. */
  element: HTMLElement | null = null;
  /** Rises when rows come, go or move. */
  readonly #shape = signal(0);
  readonly #expandedByDocument = new Map<string | undefined, Set<string>>();
  /** Where a range starts. It holds only while the selection is the range that was made from it. */
  #anchor: { readonly path: string; readonly selection: readonly string[] } | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    this.selected = computed(() => new Set(editor.selection.value));
    this.cursor = computed(() => editor.selection.value.at(-1));
    this.editable = computed(() =>
      editor.source.value === editor.preview.value ? editor.preview.value : undefined,
    );
    this.rows = computed(() => {
      const [source, query] = [editor.source.value, this.query.value.trim()];
      void this.#shape.value;
      if (!source) return NO_ROWS;
      return query ? searchRows(source, query) : new TreeRows(source, this.#expanded);
    });
    effect(() => editor.source.value?.subscribe(({ structural }) => structural && this.#reshape()));
    effect(() => {
      const path = this.cursor.value;
      if (path !== undefined) untracked(() => this.reveal(path));
    });
    effect(() => {
      const preview = editor.preview.value;
      const root = preview?.isPrefab ? preview.childrenOf(null)[0] : undefined;
      if (root !== undefined) untracked(() => this.expand([root], true));
    });
  }

  /** With `deeply`, their descendants follow. */
  expand(paths: readonly string[], expanded: boolean, deeply = false): void {
    const source = this.editor.source.peek();
    if (!source) return;
    const all = this.#expanded;
    const { size } = all;
    const set = (path: string): void => {
      if (!expanded) all.delete(path);
      else if (source.childrenOf(path).length > 0) all.add(path);
    };
    for (const path of paths) {
      set(path);
      if (deeply) eachBelow(source, path, set);
    }
    if (all.size !== size) this.#reshape();
  }

  /** When a search ends, what was chosen in it stays in view. */
  search(query: string): void {
    const path = this.cursor.peek();
    if (query === '' && path !== undefined) this.reveal(path);
    this.query.value = query;
  }

  collapseAll(): void {
    this.#expanded.clear();
    this.#reshape();
  }

  /** Expands an entity's ancestors. */
  reveal(path: string): void {
    const source = this.editor.source.peek();
    const ancestors: string[] = [];
    for (let above = source?.parentOf(path) ?? null; above !== null; above = source!.parentOf(above))
      ancestors.push(above);
    this.expand(ancestors, true);
  }

  /** Selects as a click on a row does: `range` is for Shift, and `toggle` for Control or Command. */
  choose(path: string, { range = false, toggle = false } = {}): void {
    const { editor } = this;
    const rows = this.rows.peek();
    const anchor =
      this.#anchor?.selection === editor.selection.peek() ? this.#anchor.path : this.cursor.peek();
    const from = range && anchor !== undefined ? rows.indexOf(anchor) : -1;
    if (from < 0) return editor.select([path], toggle ? 'toggle' : 'replace');
    editor.select(this.#matchesBetween(from, rows.indexOf(path)), toggle ? 'add' : 'replace');
    this.#anchor = { path: anchor!, selection: editor.selection.peek() };
  }

  /** Selects the first row that is there for its own sake. */
  chooseFirst(): void {
    const rows = this.rows.peek();
    let index = 0;
    while (index < rows.count && rows.at(index).passing) index++;
    if (index < rows.count) this.choose(rows.at(index).path);
  }

  chooseAll(): void {
    const { count } = this.rows.peek();
    if (count > 0) this.editor.select(this.#matchesBetween(count - 1, 0));
  }

  /** The selection if it includes this entity, and otherwise the entity alone. */
  along(path: string): readonly string[] {
    return this.selected.peek().has(path) ? this.editor.selection.peek() : [path];
  }

  /** Applies the edit that `make` gives, and tells the user if there can be none. */
  perform(make: Make): boolean {
    const { editor } = this;
    const preview = this.editable.peek();
    try {
      const edit = preview && make(preview, editor.selection.peek());
      return edit !== undefined && edit.operations.length > 0 && editor.apply(edit);
    } catch (thrown) {
      editor.report(thrown);
      return false;
    }
  }

  /** The focus comes back to the tree, unless the user has put it elsewhere. */
  endRenaming(): void {
    const focused = this.element?.ownerDocument.activeElement;
    if (focused?.closest('[role=tree]') && this.element!.contains(focused)) this.focus();
    this.renaming.value = undefined;
  }

  focus(): void {
    this.element?.querySelector<HTMLElement>('[role=tree]')?.focus();
  }

  get #expanded(): Set<string> {
    const document = this.editor.document.value;
    if (!this.#expandedByDocument.has(document)) this.#expandedByDocument.set(document, new Set());
    return this.#expandedByDocument.get(document)!;
  }

  #matchesBetween(from: number, to: number): string[] {
    const rows = this.rows.peek();
    const step = Math.sign(to - from);
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => rows.at(from + at * step))
      .filter(({ passing }) => !passing)
      .map(({ path }) => path);
  }

  #reshape(): void {
    this.#shape.value = this.#shape.peek() + 1;
  }
}
