import type { ReadonlySignal } from '@preact/signals';
import type { DockviewGroupPanel } from 'dockview';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Button, Empty, Guard, Icon } from '../widgets/index.ts';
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
  const [place, setPlace] = useState(group.api.location.type);
  useLayoutEffect(() => {
    const listener = group.api.onDidLocationChange(({ location }) => setPlace(location.type));
    return () => listener.dispose();
  }, []);
  const isOut = place === 'popout';
  return (
    <span class="group-actions">
      {!isOut && (
        <Button icon="maximize" label="Maximize or restore" onClick={() => dock.toggleMaximized(group)} />
      )}
      <Button
        icon={isOut ? 'popIn' : 'popOut'}
        label={isOut ? 'Back to the main window' : 'Pop out into a window'}
        onClick={() => dock.togglePoppedOut(group)}
      />
      <Button icon="close" label="Close panel" onClick={() => group.activePanel?.api.close()} />
    </span>
  );
}
