import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../../core/errors/index.ts';
import { CONFIG_FILE } from '../../../../runtime/config/index.ts';
import { kindOfControl, type Control } from '../../../../view/devices/index.ts';
import type { PanelProps } from '../api.ts';
import { Button, classes, Empty, Icon } from '../widgets/index.ts';
import { controlTitle, Listening } from './listening.tsx';
import { useJsonFile } from './json-file.tsx';
import { ProjectBindings } from './project-bindings.ts';

export function BindingsPanel({ editor }: PanelProps): VNode {
  const file = useJsonFile(editor, CONFIG_FILE);
  const [asked, ask] = useState<{ name: string; replaced?: Control }>();
  const actions = editor.project.value?.rules.actions;
  if ('instead' in file) return file.instead;
  if (!actions) return <Empty icon="keyboard" title="The game's code hasn't loaded" />;
  let bindings: ProjectBindings;
  try {
    bindings = new ProjectBindings(actions, file);
  } catch (error) {
    return (
      <Empty icon="error" title={`The bindings in ${CONFIG_FILE} can't be read`}>
        {messageOf(error)}
      </Empty>
    );
  }
  const { names } = bindings;
  if (names.length === 0) {
    return (
      <Empty icon="keyboard" title="The game has no actions to bind">
        Declare buttons and axes with actions(), and pass them to rules().
      </Empty>
    );
  }
  const bind = (title: string, changes: Record<string, readonly Control[]>): void => {
    const batch = bindings.binding(title, changes);
    if (batch.operations.length > 0) editor.apply(batch);
  };
  const unbind = (control: Control, from: readonly string[]): void =>
    bind(
      `Unbind ${controlTitle(control)}`,
      Object.fromEntries(
        from.map((name) => [name, bindings.controlsOf(name).filter((one) => one !== control)]),
      ),
    );
  const reset = (title: string, some: readonly string[]): void =>
    bind(title, Object.fromEntries(some.map((name) => [name, bindings.declaredOf(name)])));

  function found(control: Control): void {
    const { name, replaced } = asked!;
    const old = bindings.controlsOf(name);
    ask(undefined);
    bind(`Bind ${name}`, {
      [name]: replaced ? old.map((one) => (one === replaced ? control : one)) : [...old, control],
    });
  }

  function row(name: string): VNode {
    const controls = bindings.controlsOf(name);
    const clashes = controls.filter((control) => bindings.conflictsOf(name, control).length > 0);
    const { context } = actions!.spec[name] ?? actions!.spec[name.slice(0, name.lastIndexOf('.'))]!;
    const isChanged = bindings.isChanged(name);
    return (
      <div
        key={name}
        class={classes('form-row bindings-row', isChanged && 'overridden')}
        role="group"
        aria-label={name}
      >
        <span class="form-label">
          <span class="ellipsis">{name}</span>
          {context && <span class="inspector-note">{context}</span>}
        </span>
        <div class="form-value">
          {controls.map((control) => (
            <span
              key={control}
              class={classes(
                'bindings-control',
                kindOfControl(control),
                clashes.includes(control) && 'clash',
              )}
            >
              <button
                type="button"
                title={`Replace ${control}`}
                onClick={() => ask({ name, replaced: control })}
              >
                {controlTitle(control)}
              </button>
              <button
                type="button"
                aria-label={`Unbind ${controlTitle(control)}`}
                onClick={() => unbind(control, [name])}
              >
                <Icon name="close" size={10} />
              </button>
            </span>
          ))}
          <Button icon="add" label={`Add a control to ${name}`} onClick={() => ask({ name })} />
          {clashes.map((control) => {
            const others = bindings.conflictsOf(name, control);
            return (
              <p key={control} class="bindings-clash">
                <Icon name="warning" size={12} /> {controlTitle(control)} is also bound to{' '}
                {others.join(' and ')}.{' '}
                <button type="button" onClick={() => unbind(control, others)}>
                  Keep it only here
                </button>
              </p>
            );
          })}
        </div>
        {isChanged && (
          <Button icon="revert" label={`Reset ${name}`} onClick={() => reset(`Reset ${name}`, [name])} />
        )}
      </div>
    );
  }

  return (
    <div class="column">
      <div class="toolbar">
        <span class="grow muted ellipsis bindings-lead">
          The game's default controls. Click one to replace it.
        </span>
        <Button
          icon="revert"
          disabled={!names.some((name) => bindings.isChanged(name))}
          onClick={() => reset('Reset the bindings', names)}
        >
          Reset all
        </Button>
      </div>
      <div class="scroll form inspector-file inspector-page">{names.map(row)}</div>
      {asked && <Listening name={asked.name} onFound={found} onCancel={() => ask(undefined)} />}
    </div>
  );
}
