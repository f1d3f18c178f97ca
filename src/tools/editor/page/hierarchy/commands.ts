import { edits, type Placement, type Preview } from '../../../authoring/index.ts';
import type { Command } from '../api.ts';
import { SceneClipboard } from './clipboard.ts';
import { placementAfter } from './dropping.ts';
import type { Make, Tree } from './tree.ts';

const SCENE_PANELS = ['hierarchy', 'viewport'];

export function addEntityCommands(tree: Tree): void {
  const { editor, editable, cursor } = tree;
  const canEdit = (): boolean => editable.value !== undefined;
  const hasAny = (): boolean => canEdit() && editor.selection.value.length > 0;
  const hasOwn = (): boolean =>
    editor.selection.value.some((path) => editable.value?.describe(path)?.inner === false);
  const add = (command: Command): void =>
    void editor.addCommand({ menu: 'Edit', panels: SCENE_PANELS, enabled: hasOwn, ...command });
  const edit = (make: Make) => () => tree.perform(make);

  const clipboard = new SceneClipboard(tree);
  const copy = (): Promise<void> => clipboard.write(edits.copy(editable.peek()!, editor.selection.peek()));
  const paste = (where: (preview: Preview) => Placement) => async (): Promise<void> => {
    const text = await clipboard.read();
    tree.perform((preview) => edits.paste(preview, text, where(preview)));
  };
  const beside = (preview: Preview): Placement =>
    cursor.peek() === undefined ? {} : placementAfter(preview, cursor.peek()!);
  const group = 'clipboard';
  add({
    id: 'entity.cut',
    title: 'Cut',
    shortcut: 'Mod+X',
    group,
    run() {
      const copied = copy();
      tree.perform((preview, paths) => ({ ...edits.remove(preview, paths), name: 'Cut' }));
      return copied;
    },
  });
  add({ id: 'entity.copy', title: 'Copy', icon: 'copy', shortcut: 'Mod+C', group, run: copy });
  add({
    id: 'entity.paste',
    title: 'Paste',
    icon: 'paste',
    shortcut: 'Mod+V',
    group,
    enabled: canEdit,
    run: paste(beside),
  });
  add({
    id: 'entity.pasteInto',
    title: 'Paste as child',
    shortcut: 'Mod+Shift+V',
    group,
    enabled: hasAny,
    run: paste(() => ({ parent: cursor.peek() })),
  });
  add({ id: 'entity.duplicate', title: 'Duplicate', shortcut: 'Mod+D', group, run: edit(edits.duplicate) });
  add({
    id: 'entity.delete',
    title: 'Delete',
    icon: 'trash',
    shortcut: ['Delete', 'Backspace'],
    group,
    run: edit(edits.remove),
  });

  const arranging = { menu: 'Entity', group: 'arrange' };
  add({
    ...arranging,
    id: 'entity.rename',
    title: 'Rename',
    icon: 'pencil',
    shortcut: 'F2',
    enabled: hasAny,
    run() {
      editor.showPanel('hierarchy');
      if (tree.rows.peek().indexOf(cursor.peek()!) < 0) tree.search('');
      tree.renaming.value = cursor.peek();
    },
  });
  const isActive = (): boolean => editable.value?.describe(cursor.value ?? '')?.active ?? false;
  add({
    ...arranging,
    id: 'entity.active',
    title: 'Active',
    enabled: hasAny,
    checked: isActive,
    run: edit((preview, paths) => edits.setActive(preview, paths, !isActive())),
  });
  add({
    ...arranging,
    id: 'entity.wrap',
    title: 'Put in a new parent',
    shortcut: 'Mod+Shift+G',
    run: edit(edits.wrap),
  });
  add({
    ...arranging,
    id: 'entity.outdent',
    title: 'Move out of its parent',
    shortcut: 'Alt+G',
    enabled: () => hasOwn() && editable.value!.parentOf(cursor.value!) !== null,
    run: edit((preview, paths) =>
      edits.reparent(preview, paths, placementAfter(preview, preview.parentOf(cursor.peek()!)!)),
    ),
  });
  for (const [way, key, step] of [
    ['up', 'ArrowUp', -1],
    ['down', 'ArrowDown', 1],
  ] as const) {
    add({
      ...arranging,
      id: `entity.${way}`,
      title: `Move ${way}`,
      icon: way,
      shortcut: `Alt+${key}`,
      panels: ['hierarchy'],
      run: edit((preview, paths) => edits.reorder(preview, paths, step)),
    });
  }
}
