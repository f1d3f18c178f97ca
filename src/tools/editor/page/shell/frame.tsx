import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { BarItem } from '../api.ts';
import { Button, Guard, Icon, Separator } from '../widgets/index.ts';
import { Dock } from './dock.tsx';
import { DocumentTabs } from './document-tabs.tsx';
import { conflictsOf, settleConflicts } from './keeping.tsx';
import { MenuBar } from './menu-bar.tsx';
import { isEnabled } from './menus.ts';
import type { Shell } from './shell.ts';
import { hintOf } from './shortcuts.ts';

type Part = (props: { shell: Shell }) => VNode;

export const LEVEL_ICONS = { debug: 'code', info: 'info', warn: 'warning', error: 'error' } as const;

export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** The whole page. It reads no signal itself, so it is rendered once. */
export const Frame: Part = ({ shell }) => {
  const room = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (shell.dock = new Dock(room.current!, shell)), []);
  return (
    <div class="frame">
      <div class="top-bar" role="banner">
        <div class="row">
          <h1 class="mark" aria-label="Tickwright">
            <Icon name="check" size={18} />
          </h1>
          <MenuBar shell={shell} />
          <Separator />
          <div class="row tight" role="toolbar" aria-label="Document">
            {['file.save', 'edit.undo', 'edit.redo'].map((id) => (
              <CommandButton shell={shell} id={id} />
            ))}
          </div>
        </div>
        <div class="row tight">
          <BarItems shell={shell} bar="top" />
        </div>
        <Button class="palette-button" icon="search" onClick={() => shell.editor.run('palette.all')}>
          <span class="grow">Search everything</span>
          <kbd>{hintOf({ shortcut: 'Mod+K' })}</kbd>
        </Button>
      </div>
      <DocumentTabs shell={shell} />
      <div class="column grow" role="main">
        <Banners shell={shell} />
        <div ref={room} class="dock-room grow" />
        <BarItems shell={shell} bar="strip" />
        <Toasts shell={shell} />
      </div>
      <StatusBar shell={shell} />
    </div>
  );
};

function CommandButton({ shell, id }: { shell: Shell; id: string }): VNode | null {
  const command = shell.commands.get(id);
  if (!command) return null;
  const { icon, title, run } = command;
  const hint = hintOf(command);
  return (
    <Button
      icon={icon}
      label={title}
      title={hint ? `${title} (${hint})` : title}
      disabled={!isEnabled(command)}
      onClick={() => run()}
    />
  );
}

function BarItems({ shell: { barItems, editor }, bar }: { shell: Shell; bar: BarItem['bar'] }): VNode {
  return (
    <>
      {barItems.items.value
        .filter((item) => item.bar === bar)
        .map((item) => (
          <Guard key={item} name={item.id} onError={editor.report}>
            <item.component editor={editor} />
          </Guard>
        ))}
    </>
  );
}

function Banner(props: {
  level: 'warn' | 'error';
  title: string;
  text?: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class={`banner ${props.level}`} role="alert">
      <Icon name={LEVEL_ICONS[props.level]} />
      <strong>{props.title}</strong>
      <span class="grow ellipsis" title={props.text}>
        {props.text}
      </span>
      {props.children}
    </div>
  );
}

const Banners: Part = ({ shell }) => {
  const { editor, line, gameTroubles, pluginTroubles } = shell;
  const conflicts = conflictsOf(shell);
  const troubles = [
    [
      shell.project.value
        ? 'The game has a mistake, so its last good version is shown.'
        : "The game can't be loaded.",
      gameTroubles.value[0],
    ],
    ["The project's plug-ins can't be loaded.", pluginTroubles.value[0]],
  ] as const;
  return (
    <>
      {line.value === 'lost' && (
        <Banner
          level="error"
          title="The editor's server can't be reached."
          text="Keep this page open, run tickwright edit again, and open its address. This page then sends what you changed meanwhile."
        />
      )}
      {troubles.map(
        ([title, trouble]) =>
          trouble && (
            <Banner level="error" title={title} text={[trouble.at, trouble.message].join(' ')}>
              <Button onClick={() => editor.showPanel('console')}>Show details</Button>
            </Banner>
          ),
      )}
      {conflicts.length > 0 && (
        <Banner level="warn" title="Changed both here and on disk:" text={conflicts.join(', ')}>
          <Button onClick={() => settleConflicts(shell).catch(editor.report)}>Choose…</Button>
        </Banner>
      )}
    </>
  );
};

const Toasts: Part = ({ shell: { messages } }) => (
  <div class="toasts" role="log" aria-label="Notifications">
    {messages.toasts.value.map((toast) => (
      <div key={toast.id} class={`toast ${toast.level}`}>
        <Icon name={LEVEL_ICONS[toast.level]} />
        <span class="grow">{toast.message}</span>
        <Button icon="close" label="Dismiss" onClick={() => messages.dismiss(toast)} />
      </div>
    ))}
  </div>
);

const StatusBar: Part = ({ shell }) => (
  <div class="status-bar" role="contentinfo">
    <DocumentStatus shell={shell} />
    <span class="grow" />
    <BarItems shell={shell} bar="status" />
    <SaveStatus shell={shell} />
  </div>
);

const DocumentStatus: Part = ({ shell: { editor } }) => {
  void editor.revision.value;
  const path = editor.document.value;
  const shown = editor.workspace.get(path ?? '');
  const selected = editor.selection.value.length;
  return (
    <>
      <span class="ellipsis">{path ?? editor.project.value?.name}</span>
      {shown && 'size' in shown && <span>{counted(shown.size, 'entity', 'entities')}</span>}
      {selected > 0 && <span>{selected.toLocaleString('en')} selected</span>}
    </>
  );
};

const SaveStatus: Part = ({ shell: { editor, line } }) => {
  void editor.revision.value;
  const { unsaved } = editor.workspace;
  const state = line.value === 'lost' ? 'lost' : unsaved.length > 0 ? 'unsaved' : 'saved';
  return (
    <span class={`save-status ${state}`} role="status" aria-label="Saving" title={unsaved.join('\n')}>
      {
        { lost: 'Disconnected', unsaved: `${counted(unsaved.length, 'file')} unsaved`, saved: 'All saved' }[
          state
        ]
      }
    </span>
  );
};
