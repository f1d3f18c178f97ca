import { signal, type ReadonlySignal } from '@preact/signals';
import { edits, prefabPath, type Override, type Preview } from '../../../authoring/index.ts';
import type { Command } from '../api.ts';
import type { Tree } from './tree.ts';

/** Where the user was before opening a prefab from one of its instances. */
export interface Origin {
  readonly document: string;
  readonly selection: readonly string[];
}

/** Returns the origin of each prefab that was opened from an instance, by its path. */
export function addPrefabCommands(tree: Tree): ReadonlySignal<ReadonlyMap<string, Origin>> {
  const { editor, editable, cursor } = tree;
  const origins = signal<ReadonlyMap<string, Origin>>(new Map());
  const add = (command: Command): void =>
    void editor.addCommand({ menu: 'Entity', group: 'prefab', ...command });
  const selected = (test: (preview: Preview, path: string) => unknown) => (): boolean => {
    void editor.sourceRevision.value;
    const preview = editable.value;
    return preview !== undefined && editor.selection.value.some((path) => test(preview, path));
  };
  const overridesIn = (preview: Preview, paths: readonly string[]): Override[] =>
    paths.flatMap((path) => edits.overridesOf(preview, path));
  const isOverridden = (preview: Preview, path: string): boolean => overridesIn(preview, [path]).length > 0;

  add({
    id: 'prefab.create',
    title: 'Create a prefab…',
    icon: 'prefab',
    enabled: selected((preview, path) => preview.describe(path)?.inner === false),
    async run() {
      const preview = editable.peek()!;
      const suggestion = preview
        .labelOf(cursor.peek()!)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_]+/gu, '-');
      const name = await editor.prompt({
        title: 'Create a prefab',
        message: 'The selection moves to a new file in content/, and an instance takes its place.',
        label: 'Name',
        value: `prefabs/${suggestion}`,
        action: 'Create',
        check: (text) => edits.prefabNameProblem(preview, text),
      });
      if (name !== undefined) tree.perform((latest, paths) => edits.createPrefab(latest, paths, name));
    },
  });
  add({
    id: 'prefab.open',
    title: 'Open the prefab',
    enabled: () => cursor.value !== undefined && !!editable.value && !!prefabAt(editable.value, cursor.value),
    async run() {
      const file = prefabAt(editable.peek()!, cursor.peek()!)!;
      const origin = { document: editor.document.peek()!, selection: editor.selection.peek() };
      await editor.open(file);
      origins.value = new Map([...origins.peek(), [file, origin]]);
    },
  });
  add({
    id: 'prefab.back',
    title: 'Leave the prefab',
    shortcut: 'Alt+Backspace',
    enabled: () => origins.value.has(editor.document.value ?? ''),
    async run() {
      const file = editor.document.peek()!;
      const { document, selection } = origins.peek().get(file)!;
      origins.value = new Map([...origins.peek()].filter(([other]) => other !== file));
      await editor.open(document);
      editor.select(selection.filter((path) => editor.source.peek()?.describe(path)));
      tree.focus();
    },
  });
  add({
    id: 'prefab.apply',
    title: 'Apply overrides to the prefab',
    enabled: selected((preview, path) => edits.prefabFileOf(preview, path) && isOverridden(preview, path)),
    async run() {
      const preview = editable.peek()!;
      const paths = editor.selection.peek().filter((path) => edits.prefabFileOf(preview, path));
      const files = new Set(paths.map((path) => edits.prefabFileOf(preview, path)!));
      await Promise.all([...files].map((file) => editor.load(file)));
      tree.perform((latest) => edits.applyOverrides(latest, overridesIn(latest, paths)));
    },
  });
  add({
    id: 'prefab.revert',
    title: 'Revert overrides',
    icon: 'revert',
    enabled: selected(isOverridden),
    run: () => tree.perform((preview, paths) => edits.revertOverrides(preview, overridesIn(preview, paths))),
  });
  add({
    id: 'prefab.unpack',
    title: 'Unpack the instance',
    enabled: selected((preview, path) => preview.document.get(path)?.prefab !== undefined),
    run: () => tree.perform(edits.unpack),
  });
  return origins;
}

/** The file of the innermost prefab that gave this entity. A model has none. */
export function prefabAt(preview: Preview, path: string): string | undefined {
  const ids = path.split('/');
  for (; ids.length > 0; ids.pop()) {
    const name = preview.describe(ids.join('/'))?.prefab;
    if (name !== undefined && preview.prefabs.isPrefab(name)) return prefabPath(name);
  }
  return undefined;
}
