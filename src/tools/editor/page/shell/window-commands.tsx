import { effect, untracked } from '@preact/signals';
import type { Command, Editor } from '../api.ts';
import { Button, Dialog, openLayer } from '../widgets/index.ts';
import type { Dock } from './dock.tsx';
import { openPalette } from './palette.tsx';
import type { Shell } from './shell.ts';
import { describeShortcut, shortcutsOf } from './shortcuts.ts';

export function addWindowCommands(editor: Editor, shell: Shell): void {
  const dock = (): Dock => shell.dock!;
  const palette = (query: string) => () => openPalette(editor, shell.windows.focused, query);
  const layout = { menu: 'Window', group: 'layout' };
  const commands: Command[] = [
    {
      id: 'palette.files',
      title: 'Open…',
      icon: 'folder',
      menu: 'File',
      group: 'open',
      shortcut: ['Mod+O', 'Mod+P'],
      run: palette('/'),
    },
    {
      id: 'palette.entities',
      title: 'Go to entity…',
      icon: 'search',
      menu: 'Edit',
      group: 'find',
      shortcut: 'Mod+Shift+O',
      run: palette('@'),
    },
    {
      id: 'window.maximize',
      title: 'Maximize or restore panel',
      icon: 'maximize',
      ...layout,
      shortcut: 'Shift+Space',
      run: () => dock().toggleMaximized(),
    },
    {
      id: 'window.popOut',
      title: 'Pop panel out or back',
      icon: 'popOut',
      ...layout,
      run: () => dock().togglePoppedOut(),
    },
    {
      id: 'window.next',
      title: 'Focus next panel',
      ...layout,
      shortcut: 'F6',
      everywhere: true,
      run: () => dock().focusNextGroup(1),
    },
    {
      id: 'window.previous',
      title: 'Focus previous panel',
      ...layout,
      shortcut: 'Shift+F6',
      everywhere: true,
      run: () => dock().focusNextGroup(-1),
    },
    { id: 'window.reset', title: 'Reset layout', icon: 'layout', ...layout, run: () => dock().reset() },
    {
      id: 'palette.all',
      title: 'Command palette…',
      icon: 'search',
      menu: 'Help',
      shortcut: ['Mod+K', 'Mod+Shift+P', 'F1'],
      everywhere: true,
      run: palette(''),
    },
    {
      id: 'help.shortcuts',
      title: 'Keyboard shortcuts',
      icon: 'keyboard',
      menu: 'Help',
      shortcut: '?',
      run: () => showShortcuts(shell),
    },
  ];
  for (const command of commands) editor.addCommand(command);
  effect(() => {
    const panels = shell.panels.items.value;
    const removers = untracked(() =>
      panels.map(({ id, title, icon }) =>
        editor.addCommand({ id: `panel.${id}`, title, icon, menu: 'Window', run: () => dock().focus(id) }),
      ),
    );
    return () => removers.forEach((remove) => remove());
  });
}

function showShortcuts({ commands, windows }: Shell): void {
  openLayer(windows.focused.body, (close) => (
    <Dialog title="Keyboard shortcuts" onCancel={close} actions={<Button onClick={close}>Close</Button>}>
      <dl class="shortcut-list" tabIndex={0}>
        {commands.items.value
          .filter(({ shortcut }) => shortcut)
          .map((command) => (
            <div class="row">
              <dt class="grow ellipsis">{command.title}</dt>
              <dd>
                <kbd>
                  {shortcutsOf(command)
                    .slice(0, 2)
                    .map((shortcut) => describeShortcut(shortcut))
                    .join(' or ')}
                </kbd>
              </dd>
            </div>
          ))}
      </dl>
    </Dialog>
  ));
}
