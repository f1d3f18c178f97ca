import { CONFIG_FILE } from '../../../../runtime/config/index.ts';
import { assetNameOf, canonicalText, type Operation } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import { kindOfFile, sceneNameProblem, scenePathOf, shortNameOf } from './file-names.ts';
import { settleConflicts } from './keeping.tsx';
import { choose } from './questions.tsx';
import type { Shell } from './shell.ts';

/** The path of the scene that the game starts with, once the settings are open. */
export function startSceneOf({ workspace, revision }: Editor): string | undefined {
  void revision.value;
  const config = workspace.get(CONFIG_FILE);
  const name = config?.kind === 'json' ? config.at(['scene']) : undefined;
  return typeof name === 'string' ? scenePathOf(name) : undefined;
}

function startWith(path: string): Operation {
  return { op: 'setJson', file: CONFIG_FILE, path: ['scene'], value: assetNameOf(path) };
}

export function addFileCommands(editor: Editor, shell: Shell): void {
  const { workspace, document: active } = editor;
  const isDirty = (): boolean =>
    editor.revision.value >= 0 && workspace.get(active.value ?? '')?.dirty === true;
  editor.addCommand({
    id: 'file.newScene',
    title: 'New scene…',
    icon: 'add',
    menu: 'File',
    group: 'open',
    shortcut: 'Alt+N',
    run: () => newScene(editor),
  });
  editor.addCommand({
    id: 'file.save',
    title: 'Save',
    icon: 'save',
    menu: 'File',
    group: 'save',
    shortcut: 'Mod+S',
    everywhere: true,
    run: () => save(shell),
  });
  editor.addCommand({
    id: 'file.revert',
    title: 'Revert to saved',
    icon: 'revert',
    menu: 'File',
    group: 'save',
    enabled: isDirty,
    async run() {
      const path = active.value!;
      const question = {
        title: `Revert ${shortNameOf(path)}?`,
        message: 'Its unsaved changes will be dropped.',
      };
      if (await editor.confirm({ ...question, action: 'Revert', danger: true })) await workspace.revert(path);
    },
  });
  editor.addCommand({
    id: 'file.startScene',
    title: 'Start the game with this scene',
    menu: 'File',
    group: 'scene',
    enabled: () => kindOfFile(active.value ?? '') === 'scene',
    checked: () => active.value !== undefined && startSceneOf(editor) === active.value,
    run() {
      const path = active.value!;
      const operation: Operation =
        startSceneOf(editor) === path
          ? { op: 'setJson', file: CONFIG_FILE, path: ['scene'] }
          : startWith(path);
      editor.apply({ name: 'Set the start scene', operations: [operation], save: true });
    },
  });
  editor.addCommand({
    id: 'file.close',
    title: 'Close tab',
    menu: 'File',
    group: 'scene',
    shortcut: 'Alt+W',
    enabled: () => active.value !== undefined,
    run: () => closeTab(shell, active.value!),
  });

  for (const [id, title, shortcut] of [
    ['undo', 'Undo', ['Mod+Z']],
    ['redo', 'Redo', ['Mod+Shift+Z', 'Mod+Y']],
  ] as const)
    editor.addCommand({
      id: `edit.${id}`,
      get title() {
        void editor.revision.value;
        return `${title} ${workspace[`${id}Name`] ?? ''}`.trim();
      },
      icon: id,
      menu: 'Edit',
      group: 'history',
      shortcut,
      enabled: () => editor.revision.value >= 0 && workspace[`${id}Name`] !== undefined,
      run: () => workspace[id](),
    });
}

async function newScene(editor: Editor): Promise<void> {
  const files = await editor.server.call('project.documents');
  const check = (name: string): string | undefined => sceneNameProblem(name, files);
  let number = 1;
  while (check(`level${number}`)) number++;
  const isFirst = !startSceneOf(editor) && !files.some((file) => kindOfFile(file) === 'scene');
  const name = await editor.prompt({
    title: 'New scene',
    message: isFirst ? 'It is the first, so the game will start with it.' : undefined,
    label: 'Name',
    value: `level${number}`,
    action: 'Create',
    check,
  });
  if (name === undefined) return;
  const file = scenePathOf(name);
  const $schema = `${'../'.repeat(name.split('/').length)}.tickwright/schemas/scene.schema.json`;
  const text = canonicalText('scene', { $schema, entities: [] });
  const starts = isFirst && editor.workspace.get(CONFIG_FILE)?.kind === 'json' ? [startWith(file)] : [];
  const operations: Operation[] = [{ op: 'createFile', file, text }, ...starts];
  if (editor.apply({ name: `New scene ${name}`, operations, save: true })) await editor.open(file);
}

/** Saves all that is unsaved, since one step may have changed several files. */
async function save(shell: Shell): Promise<void> {
  const { workspace } = shell.editor;
  // Leaving a field commits what has been typed in it.
  const focused = shell.windows.focused.activeElement as HTMLElement;
  if (focused.matches('input, textarea')) {
    focused.blur();
    focused.focus();
  }
  await settleConflicts(shell);
  const paths = workspace.unsaved.filter((path) => !workspace.get(path)?.conflict);
  if (paths.length === 0) return;
  await workspace.save(paths);
  shell.editor.log.info(`Saved ${paths.join(', ')}.`);
}

export async function closeTab(shell: Shell, path: string): Promise<void> {
  const { workspace } = shell.editor;
  if (workspace.get(path)?.dirty) {
    const answer = await choose(shell.windows.focused, {
      title: `Save ${shortNameOf(path)} before closing it?`,
      choices: [
        { answer: 'revert', title: 'Discard changes', variant: 'danger' },
        { answer: undefined, title: 'Cancel' },
        { answer: 'save', title: 'Save', variant: 'primary', isDefault: true },
      ],
    });
    if (!answer) return;
    await (answer === 'save' ? workspace.save([path]) : workspace.revert(path));
  }
  shell.tabs.close(path);
}
