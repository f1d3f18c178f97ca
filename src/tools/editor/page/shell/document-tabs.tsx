import type { VNode } from 'preact';
import { Button, Icon } from '../widgets/index.ts';
import { closeTab } from './file-commands.ts';
import { kindOfFile, shortNameOf } from './file-names.ts';
import type { Shell } from './shell.ts';

export function DocumentTabs({ shell }: { shell: Shell }): VNode {
  const { editor, tabs } = shell;
  const paths = tabs.paths.value;
  void editor.revision.value;
  const close = (path: string): void => void closeTab(shell, path).catch(editor.report);
  const open = (path: string): void => void tabs.open(path).catch(editor.report);

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      const next = (index + step + paths.length) % paths.length;
      open(paths[next]!);
      ((event.target as Element).parentElement!.children[next] as HTMLElement).focus();
    } else if (event.key === 'Delete') close(paths[index]!);
    else return;
    event.preventDefault();
  }

  return (
    <nav class="document-tabs" aria-label="Documents">
      <div role="tablist" aria-label="Open documents" hidden={paths.length === 0}>
        {paths.map((path, index) => {
          const { dirty, conflict } = editor.workspace.get(path) ?? {};
          const isActive = path === tabs.active.value;
          return (
            <div
              key={path}
              role="tab"
              title={path}
              aria-label={`${shortNameOf(path)}${dirty ? ', unsaved' : ''}`}
              aria-selected={isActive}
              tabIndex={isActive ? 0 : -1}
              onClick={() => open(path)}
              onAuxClick={({ button }) => button === 1 && close(path)}
              onKeyDown={(event) => onKeyDown(event, index)}
            >
              <Icon name={conflict ? 'warning' : (kindOfFile(path) ?? 'file')} size={14} />
              <span class="ellipsis">{shortNameOf(path)}</span>
              <span
                class={dirty ? 'tab-close unsaved' : 'tab-close'}
                title="Close"
                onClick={(event) => {
                  event.stopPropagation();
                  close(path);
                }}
              >
                <Icon name="close" size={12} />
              </span>
            </div>
          );
        })}
      </div>
      <Button icon="add" variant="quiet" label="New scene" onClick={() => editor.run('file.newScene')}>
        {paths.length > 0 ? undefined : 'New scene'}
      </Button>
    </nav>
  );
}
