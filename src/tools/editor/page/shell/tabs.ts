import { batch, effect, signal, untracked, type ReadonlySignal, type Signal } from '@preact/signals';
import { Preview, type Notice, type Workspace } from '../../../authoring/index.ts';
import type { DraggedAsset, EditedProject } from '../api.ts';

/** The scenes and prefabs that are open, with the active one's preview and selection. */
export class Tabs {
  readonly paths: Signal<readonly string[]> = signal([]);
  readonly active: Signal<string | undefined> = signal();
  readonly preview: Signal<Preview | undefined> = signal();
  readonly selection: Signal<readonly string[]> = signal([]);
  readonly selectedAsset: Signal<DraggedAsset | undefined> = signal();
  readonly #workspace: Workspace;
  readonly #project: ReadonlySignal<EditedProject | undefined>;
  readonly #report: (error: unknown) => void;
  /** Of the tabs that aren't active. */
  readonly #selections = new Map<string, readonly string[]>();

  constructor(
    workspace: Workspace,
    project: ReadonlySignal<EditedProject | undefined>,
    report: (error: unknown) => void,
  ) {
    this.#workspace = workspace;
    this.#project = project;
    this.#report = report;
    workspace.listen((notice) => batch(() => this.#hear(notice)));
    effect(() => {
      const latest = project.value;
      if (latest) untracked(() => this.#renewPreview(latest));
    });
  }

  async open(path: string): Promise<void> {
    if (!this.#workspace.get(path)) await this.#workspace.open(path);
    batch(() => {
      if (!this.paths.peek().includes(path)) this.paths.value = [...this.paths.peek(), path];
      this.#activate(path);
    });
  }

  close(path: string): void {
    const paths = this.paths.peek();
    const rest = paths.filter((other) => other !== path);
    batch(() => {
      this.paths.value = rest;
      if (this.active.peek() === path) this.#activate(rest[paths.indexOf(path)] ?? rest.at(-1));
    });
    this.#selections.delete(path);
  }

  select(paths: readonly string[], how: 'replace' | 'add' | 'toggle' = 'replace'): void {
    const before = this.selection.peek();
    const next = new Set(how === 'replace' ? [] : before);
    for (const path of new Set(paths)) if (!next.delete(path) || how !== 'toggle') next.add(path);
    const after = [...next];
    batch(() => {
      if (after.length > 0) this.selectedAsset.value = undefined;
      if (after.length !== before.length || after.some((path, i) => path !== before[i]))
        this.selection.value = after;
    });
  }

  keepSelected(keeps: (path: string) => boolean): void {
    const before = this.selection.peek();
    const after = before.filter(keeps);
    if (after.length < before.length) this.selection.value = after;
  }

  #activate(path: string | undefined): void {
    const before = this.active.peek();
    if (path === before) return;
    if (before !== undefined) this.#selections.set(before, this.selection.peek());
    this.active.value = path;
    this.selection.value = (path !== undefined && this.#selections.get(path)) || [];
    this.#renewPreview();
  }

  #renewPreview(changed?: EditedProject): void {
    const path = this.active.peek();
    const project = this.#project.peek();
    const kind = path === undefined ? undefined : this.#workspace.get(path)?.kind;
    const isWanted = project && (kind === 'scene' || kind === 'prefab');
    const old = this.preview.peek();
    try {
      if (isWanted && old?.path === path) return changed && old!.setProject(changed);
      old?.dispose();
      this.preview.value = isWanted ? new Preview(this.#workspace, path!, project) : undefined;
    } catch (error) {
      old?.dispose();
      this.preview.value = undefined;
      this.#report(error);
    }
  }

  #hear({ cause, files }: Notice): void {
    for (const { file, kind, renamedTo } of files) {
      if (kind !== 'closed' || !this.paths.peek().includes(file)) continue;
      if (renamedTo !== undefined) {
        this.paths.value = [
          ...new Set(this.paths.peek().flatMap((path) => (path === file ? [path, renamedTo] : path))),
        ];
        if (this.active.peek() === file) {
          this.#selections.set(renamedTo, this.selection.peek());
          this.#activate(renamedTo);
        }
      }
      this.close(file);
    }
    if (files.some(({ kind }) => kind !== 'edited')) this.#renewPreview();
    if (cause !== 'undo' && cause !== 'redo') return;
    // So that the step can be seen, its scene comes to the front, and what comes back is selected.
    const scene = files.find(({ file }) => this.#workspace.get(file)?.kind === 'scene');
    if (scene && !files.some(({ file }) => file === this.active.peek())) void this.open(scene.file);
    const changes = files.find(({ file }) => file === this.active.peek())?.entities ?? [];
    const returned = new Set(changes.filter(({ before, after }) => after && !before).map(({ id }) => id));
    const roots = changes.filter(
      ({ id, after }) => returned.has(id) && !returned.has(after!.parent?.split('/')[0] ?? ''),
    );
    if (roots.length > 0) this.select(roots.map(({ id }) => id));
  }
}
