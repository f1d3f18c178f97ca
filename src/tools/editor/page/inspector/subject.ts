import { kindsOf, type Kind } from '../../../../core/ecs/index.ts';
import { isAuthorable } from '../../../../core/formats/index.ts';
import type { Path } from '../../../../core/schema/index.ts';
import {
  edits,
  type Batch,
  type EntitySource,
  type Override,
  type Preview,
} from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import type { FieldAction } from './form/api.ts';

type Place = Pick<Override, 'entity' | 'at'>;

/** The entities that the inspector shows. It lasts for one render. */
export class Subject {
  readonly editor: Editor;
  readonly source: EntitySource;
  readonly paths: readonly string[];
  /** There is none while the game runs, and nothing can be edited then. */
  readonly preview: Preview | undefined;

  constructor(editor: Editor, source: EntitySource, paths: readonly string[]) {
    this.editor = editor;
    this.source = source;
    this.paths = paths;
    this.preview = source === editor.preview.value ? editor.preview.value : undefined;
  }

  /** All that a file may give an entity. */
  get kinds(): Kind[] {
    return kindsOf((name) => this.kindNamed(name)).filter(isAuthorable);
  }

  kindNamed(name: string): Kind | undefined {
    return (this.preview ?? this.source.world).findKind(name);
  }

  /** Throws if it is refused, for an entry to show why. */
  commit(make: (preview: Preview) => Batch): void {
    const batch = make(this.preview!);
    if (batch.operations.length > 0) this.editor.workspace.apply(batch);
  }

  /** For buttons and menus: the editor shows why, if it is refused. */
  attempt(make: (preview: Preview) => Batch): void {
    try {
      this.commit(make);
    } catch (error) {
      this.editor.report(error);
    }
  }

  /** `at` starts with a component's name, or with `name` or `active`. */
  isOverridden(at: Path): boolean {
    return this.paths.some((path) => this.preview?.isOverridden(path, at));
  }

  /** Applying and reverting, if anything at or around this place is overridden. */
  overrideActions(at: Path): FieldAction[] {
    if (!this.isOverridden(at)) return [];
    const places = this.paths.map((entity) => ({ entity, at }));
    const revert: FieldAction = { title: 'Revert to prefab', icon: 'undo', run: () => this.revert(places) };
    // A model's file isn't the editor's to change.
    if (this.paths.some((path) => !edits.prefabFileOf(this.preview!, path))) return [revert];
    return [{ title: 'Apply to prefab', icon: 'prefab', run: () => this.apply(places) }, revert];
  }

  revert(places: readonly Place[]): void {
    this.attempt((preview) => edits.revertOverrides(preview, places));
  }

  async apply(places: readonly Place[]): Promise<void> {
    const files = new Set(places.flatMap(({ entity }) => edits.prefabFileOf(this.preview!, entity) ?? []));
    await Promise.all(Array.from(files, (file) => this.editor.load(file))).then(
      () => this.attempt((preview) => edits.applyOverrides(preview, places)),
      this.editor.report,
    );
  }
}
