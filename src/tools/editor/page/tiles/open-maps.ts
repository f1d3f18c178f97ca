import { computed, effect, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { assetHandle } from '../../../../core/assets/index.ts';
import { messageOf, type TickwrightError } from '../../../../core/errors/index.ts';
import type { MapData } from '../../../../core/formats/index.ts';
import type { LiveContent } from '../../../../runtime/reload/index.ts';
import { maps, type Notice } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';

/** Strokes that come sooner than this are cooked together. */
const SAVE_DELAY_MS = 300;

export interface OpenMap {
  readonly file: maps.MapFile;
  /** With the file's tiles as they stand. */
  readonly data: MapData;
}

/** A stroke that is still being made. */
export interface Draft {
  readonly map: string;
  readonly layer: string;
  readonly changes: maps.CellChanges;
}

/** The maps that have been opened for painting. The preview shows their files' tiles, and each change is saved. */
export class OpenMaps {
  readonly draft: Signal<Draft | undefined> = signal();
  /** By asset name: the map, or why it can't be painted. */
  readonly byName: ReadonlySignal<ReadonlyMap<string, OpenMap | string>> = computed(() => this.#read());
  readonly #editor: Editor;
  /** By asset name. */
  readonly #sources = signal<ReadonlyMap<string, { path?: string; problem?: string }>>(new Map());
  readonly #asked = new Set<string>();
  readonly #cooked = new Map<string, MapData>();
  readonly #painted = new WeakMap<MapData, OpenMap>();
  #saving: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.workspace.listen((notice) => this.#hear(notice));
    effect(() => this.#show());
  }

  async open(name: string): Promise<void> {
    if (this.#asked.has(name)) return;
    this.#asked.add(name);
    const source = await this.#load(name).catch((error: unknown) => ({ problem: messageOf(error) }));
    this.#sources.value = new Map(this.#sources.peek()).set(name, source);
    if (source.problem !== undefined) this.#asked.delete(name);
  }

  async #load(name: string): Promise<{ path?: string; problem?: string }> {
    const path = await this.#editor.server.call('project.sourceOf', name);
    const problem = path ? maps.foreignMapProblem(path) : `There is no map called ${name}.`;
    if (problem) return { problem };
    await this.#editor.load(path!);
    return { path };
  }

  #read(): Map<string, OpenMap | string> {
    const { workspace, preview, sourceRevision, revision } = this.#editor;
    void [revision.value, sourceRevision.value];
    const content = preview.value?.content as LiveContent | undefined;
    const read = (name: string, path: string): OpenMap | string => {
      const document = workspace.get(path);
      const file = document ? maps.readMapFile(document) : `${path} has gone.`;
      if (typeof file === 'string') return file;
      const cooked = this.#cookedIn(content!, name);
      if (this.#painted.get(cooked)?.file !== file)
        this.#painted.set(cooked, { file, data: maps.paintedMap(cooked, file) });
      return this.#painted.get(cooked)!;
    };
    const entries = Array.from(content ? this.#sources.value : [], ([name, { path, problem }]) => {
      try {
        return [name, problem ?? read(name, path!)] as const;
      } catch (error) {
        return [name, messageOf(error)] as const;
      }
    });
    return new Map(entries);
  }

  /** A map in a bundle is fetched again after each save. Until it has come, the one before serves. */
  #cookedIn(content: LiveContent, name: string): MapData {
    try {
      this.#cooked.set(name, content.readOwn(assetHandle('map', name)) as MapData);
    } catch (error) {
      if ((error as TickwrightError).code !== 'asset-pending' || !this.#cooked.has(name)) throw error;
    }
    return this.#cooked.get(name)!;
  }

  #show(): void {
    const [byName, draft] = [this.byName.value, this.draft.value];
    const standIns = (this.#editor.preview.value?.content as LiveContent | undefined)?.standIns;
    for (const [name, map] of standIns ? byName : []) {
      const isDrafted = draft?.map === name && typeof map !== 'string';
      const data = isDrafted
        ? maps.withStroke(map.data, map.file, draft.layer, draft.changes)
        : (map as Partial<OpenMap>).data;
      if (standIns!.get(name) === data) continue;
      standIns!.set(name, data);
      this.#editor.viewport.redraw();
    }
  }

  #hear({ cause, files }: Notice): void {
    const { workspace } = this.#editor;
    const sources = [...this.#sources.peek()];
    const mine = files.filter(({ file }) => sources.some(([, { path }]) => path === file));
    // It may come back under the same name, or under another.
    for (const [name, { path }] of sources)
      if (path !== undefined && !workspace.get(path)) this.#asked.delete(name);
    if (mine.length === 0 || !['apply', 'undo', 'redo'].includes(cause)) return;
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => {
      const due = workspace.unsaved.filter(
        (file) => !workspace.get(file)!.conflict && sources.some(([, { path }]) => path === file),
      );
      if (due.length > 0) workspace.save(due).catch((error: unknown) => this.#editor.report(error));
    }, SAVE_DELAY_MS);
  }
}
