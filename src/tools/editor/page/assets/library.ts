import { batch, computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import type { AssetEntry } from '../../../../core/assets/index.ts';
import { messageOf } from '../../../../core/errors/index.ts';
import type { ListedFile } from '../../line/assets.ts';
import type { Editor } from '../api.ts';
import { recall } from '../shell/remembered.ts';
import { folderOf, isAsset, isSurface } from './kinds.ts';
import { Thumbnails } from './thumbnails.ts';

export const TOP = 'content';
/** The filter's choices beside the kinds. */
export const ANY_KIND = 'any';
export const TROUBLED = 'troubled';

const byName = new Intl.Collator(undefined, { numeric: true }).compare;
/** By the workspace, since each plug-in is given an `Editor` of its own. */
const libraries = new WeakMap<Editor['workspace'], Library>();

export function libraryOf(editor: Editor): Library {
  if (!libraries.has(editor.workspace)) libraries.set(editor.workspace, new Library(editor));
  return libraries.get(editor.workspace)!;
}

/** The files in `content/`, and which of them the panel shows and has selected. */
export class Library {
  readonly editor: Editor;
  readonly thumbnails: Thumbnails;
  /** Folders first. Undefined until the server has answered. */
  readonly files: Signal<ReadonlyMap<string, ListedFile> | undefined> = signal();
  readonly failure: Signal<string | undefined> = signal();
  readonly folder: Signal<string> = signal(TOP);
  readonly search: Signal<string> = signal('');
  readonly filter: Signal<string> = signal(ANY_KIND);
  readonly isList: Signal<boolean> = signal(recall('assets.list') === true);
  /** Paths, the latest last. */
  readonly selection: Signal<readonly string[]> = signal([]);
  readonly renaming: Signal<string | undefined> = signal();
  /** The paths that are being dragged from the panel. */
  readonly dragged: Signal<readonly string[] | undefined> = signal();
  /** What is taking time, such as an import. */
  readonly busy: Signal<string | undefined> = signal();

  readonly all: ReadonlySignal<readonly ListedFile[]> = computed(() => [
    ...(this.files.value?.values() ?? []),
  ]);

  readonly isSearching: ReadonlySignal<boolean> = computed(
    () => this.search.value.trim() !== '' || this.filter.value !== ANY_KIND,
  );

  /** A search or a filter looks in every folder. */
  readonly shown: ReadonlySignal<readonly ListedFile[]> = computed(() => {
    const files = this.all.value;
    if (!this.isSearching.value) return files.filter(({ path }) => folderOf(path) === this.folder.value);
    const words = plain(this.search.value).split(/\s+/);
    const filter = this.filter.value;
    return files.filter((file) => {
      const fits = filter === TROUBLED ? (file.problems ?? file.warnings) : this.kindOf(file) === filter;
      const text = plain(file.path.slice(TOP.length));
      return (filter === ANY_KIND || fits) && words.every((word) => text.includes(word));
    });
  });

  readonly selected: ReadonlySignal<readonly ListedFile[]> = computed(() =>
    this.selection.value.flatMap((path) => this.files.value?.get(path) ?? []),
  );

  /** The one whose details the inspector shows. */
  readonly inspected: ReadonlySignal<ListedFile | undefined> = computed(() => {
    const asset = this.editor.selectedAsset.value;
    return asset && this.all.value.find(({ name, kind }) => name === asset.name && kind === asset.kind);
  });

  /** The paths of the files that don't cook, and of the folders that hold them. */
  readonly troubled: ReadonlySignal<ReadonlySet<string>> = computed(() => {
    const paths = new Set<string>();
    for (const { path, problems } of this.all.value)
      if (problems) for (let at = path; at; at = folderOf(at)) paths.add(at);
    return paths;
  });

  #requests = 0;
  #listing: Promise<void> | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    this.thumbnails = new Thumbnails(editor);
  }

  /** Undefined until it has cooked and the game has loaded with it. */
  entryOf(file: ListedFile): AssetEntry | undefined {
    const entry = isAsset(file) ? this.editor.project.value?.manifest.assets[file.name] : undefined;
    return entry?.kind === file.kind ? entry : undefined;
  }

  kindOf(file: ListedFile): string {
    return isSurface(this.entryOf(file)) ? 'surface' : file.kind;
  }

  /** Resolves when the list is at least as new as this call. It never rejects. */
  async refresh(): Promise<void> {
    const request = ++this.#requests;
    this.#listing = this.editor.server.call('assets.list').then(
      (files) => void (request === this.#requests && this.#take(files)),
      (error: unknown) => void (this.failure.value = messageOf(error)),
    );
    for (let awaited; awaited !== this.#listing;) await (awaited = this.#listing);
  }

  open(folder: string): void {
    batch(() => {
      this.folder.value = folder;
      this.search.value = '';
      this.filter.value = ANY_KIND;
    });
  }

  /** The inspector turns to the last of them. */
  select(paths: readonly string[]): void {
    const last = this.files.peek()?.get(paths.at(-1)!);
    batch(() => {
      this.selection.value = paths;
      this.editor.selectedAsset.value =
        last && last.kind !== 'folder' ? { name: last.name, kind: last.kind } : undefined;
    });
  }

  /** Selects them, and goes to their folder if they aren't in sight. */
  reveal(paths: readonly string[]): void {
    const last = paths.at(-1);
    batch(() => {
      if (last && !this.shown.peek().some(({ path }) => path === last)) this.open(folderOf(last));
      this.select(paths);
    });
  }

  #take(listed: readonly ListedFile[]): void {
    const isFolder = ({ kind }: ListedFile): number => Number(kind === 'folder');
    // So that a folder's own come straight after it.
    const keyOf = ({ path }: ListedFile): string => path.replaceAll('/', '\t');
    const sorted = listed.toSorted((a, b) => isFolder(b) - isFolder(a) || byName(keyOf(a), keyOf(b)));
    const files = new Map(sorted.map((file) => [file.path, file]));
    let folder = this.folder.peek();
    while (folder !== TOP && !files.has(folder)) folder = folderOf(folder);
    batch(() => {
      this.files.value = files;
      this.folder.value = folder;
      this.failure.value = undefined;
    });
  }
}

function plain(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
