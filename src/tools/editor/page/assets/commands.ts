import { edits } from '../../../authoring/index.ts';
import { chainOf, type ListedFile } from '../../line/assets.ts';
import type { Command } from '../api.ts';
import { askWhereToMove, change, pageForQuestions } from './changing.tsx';
import { create, NEW_KINDS, openDocument } from './creating.ts';
import { importFiles, pickFiles } from './importing.tsx';
import { isAsset, kindNamed } from './kinds.ts';
import type { Library } from './library.ts';

export function addAssetCommands(library: Library): void {
  const { editor } = library;
  /** What is selected and in sight. A key must never act on a file in another folder. */
  const chosen = (): ListedFile[] => {
    const shown = new Set(library.shown.value);
    return library.selected.value.filter((file) => shown.has(file));
  };
  const paths = (): string[] => chosen().map(({ path }) => path);
  const only = (): ListedFile | undefined => (chosen().length === 1 ? chosen()[0] : undefined);
  const addable = (): ListedFile[] =>
    chosen().filter((file) => edits.canAdd(library.kindOf(file)) && library.entryOf(file));
  const add = (id: string, command: Omit<Command, 'id'>): unknown =>
    editor.addCommand({
      id: `assets.${id}`,
      panels: ['assets'],
      enabled: () => chosen().length > 0,
      ...command,
    });

  editor.addCommand({
    id: 'assets.import',
    title: 'Import files…',
    icon: 'import',
    menu: 'File',
    group: 'open',
    shortcut: 'Mod+I',
    run: async () => importFiles(library, await pickFiles(), library.folder.peek()),
  });
  for (const kind of NEW_KINDS) {
    const { title, icon } = kindNamed(kind);
    // The File menu has a command for a new scene, from which the palette must tell this one apart.
    const where = kind === 'scene' ? ' here' : '';
    editor.addCommand({
      id: `assets.new.${kind}`,
      title: `New ${title.toLowerCase()}${where}…`,
      icon,
      run: () => create(library, kind),
    });
  }
  add('open', {
    title: 'Open asset',
    enabled: () => only() !== undefined,
    run() {
      const file = only()!;
      const kind = library.kindOf(file);
      if (kind === 'folder') return library.open(file.path);
      return kind === 'scene' || kind === 'prefab'
        ? openDocument(library, file.path)
        : editor.showPanel('inspector');
    },
  });
  add('add', {
    title: 'Add to the scene',
    icon: 'add',
    enabled: () =>
      addable().length > 0 && !!editor.preview.value && editor.source.value === editor.preview.value,
    run: () => editor.apply(edits.addAssets(editor.preview.peek()!, addable())),
  });
  add('rename', {
    title: 'Rename asset',
    icon: 'pencil',
    shortcut: 'F2',
    enabled: () => only() !== undefined,
    run() {
      editor.showPanel('assets');
      library.renaming.value = only()!.path;
    },
  });
  add('move', { title: 'Move asset to…', icon: 'folder', run: () => askWhereToMove(library, paths()) });
  add('duplicate', {
    title: 'Duplicate asset',
    icon: 'copy',
    shortcut: 'Mod+D',
    run: () => change(library, { kind: 'duplicate', paths: paths() }),
  });
  add('copyName', {
    title: 'Copy its name for code',
    icon: 'code',
    enabled: () => only() !== undefined && isAsset(only()!),
    run: () =>
      pageForQuestions().defaultView!.navigator.clipboard.writeText(
        `content${chainOf(only()!.name.split('/'))}`,
      ),
  });
  add('delete', {
    title: 'Delete asset',
    icon: 'trash',
    shortcut: 'Delete',
    run: () => change(library, { kind: 'delete', paths: paths() }),
  });
}
