import type { ReadonlySignal } from '@preact/signals';
import type { DockviewGroupPanel } from 'dockview';
import type { VNode } from 'preact';
import { Button, Empty, Guard, Icon, openMenu } from '../widgets/index.ts';
import type { Dock } from './dock.tsx';
import type { Shell } from './shell.ts';
import { Welcome } from './welcome.tsx';

export function PanelBody(props: { shell: Shell; id: string; visible: ReadonlySignal<boolean> }): VNode {
  const { shell, id, visible } = props;
  const { editor } = shell;
  const panel = shell.panels.get(id);
  if (!panel) return <Empty icon="plug" title="No plug-in adds this panel now" />;
  return (
    <>
      <Guard key={panel} name={`The ${panel.title} panel`} onError={editor.report}>
        <panel.component editor={editor} visible={visible} />
      </Guard>
      {id === 'viewport' && <Welcome shell={shell} />}
    </>
  );
}

export function PanelTab({ shell, id, onClose }: { shell: Shell; id: string; onClose(): void }): VNode {
  const { title = id, icon = 'plug', badge } = shell.panels.get(id) ?? {};
  return (
    <span class="panel-tab" onAuxClick={({ button }) => button === 1 && onClose()}>
      <Icon name={icon} size={14} />
      {title}
      {Boolean(badge?.value) && <span class="badge">{badge!.value}</span>}
    </span>
  );
}

export function GroupActions({ dock, group }: { dock: Dock; group: DockviewGroupPanel }): VNode {
  function showMenu(button: Element): void {
    const isOut = group.api.location.type === 'popout';
    const size = group.api.isMaximized() ? 'Restore' : 'Maximize';
    openMenu(button, [
      { title: size, icon: 'maximize', disabled: isOut, run: () => dock.toggleMaximized(group) },
      {
        title: isOut ? 'Back to the main window' : 'Pop out into a window',
        icon: isOut ? 'popIn' : 'popOut',
        run: () => dock.togglePoppedOut(group),
      },
      { title: 'Close panel', icon: 'close', run: () => group.activePanel?.api.close() },
    ]);
  }
  return (
    <Button
      class="group-actions"
      icon="more"
      label="Panel actions"
      onClick={({ currentTarget }) => showMenu(currentTarget)}
    />
  );
}
