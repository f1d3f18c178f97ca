import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeShortcut } from '../shell/shortcuts.ts';
import { Button, Separator, TextField, Toolbar } from '../widgets/index.ts';
import type { MenuEntry } from '../widgets/index.ts';
import type { ViewportState } from './state.ts';

type Props = { readonly state: ViewportState };

export function ViewportBar({ state }: Props): VNode {
  const { editor, settings, tool, dimensions } = state;
  const isFlat = dimensions.value === '2d';
  const isLocked = !state.editable;
  return (
    <Toolbar label="Viewport">
      {state.tools.items.value
        .filter(({ icon }) => icon)
        .map(({ id, title, icon, shortcut }) => (
          <Button
            key={id}
            icon={icon}
            label={title}
            title={shortcut ? `${title} (${describeShortcut(shortcut)})` : title}
            pressed={tool.value === id}
            disabled={isLocked}
            onClick={() => (tool.value = id)}
          />
        ))}
      <Separator />
      <Button
        icon={settings.local ? 'local' : 'world'}
        variant="quiet"
        class="viewport-axes"
        title="Whose axes moving and rotating follow (X)"
        onClick={() => editor.run('viewport.local')}
      >
        {settings.local ? 'Local' : 'World'}
      </Button>
      <Button
        icon="snap"
        label="Snap"
        title={`Snap (S). Holding ${describeShortcut('Mod')} does the opposite.`}
        pressed={settings.snap}
        onClick={() => editor.run('viewport.snap')}
      />
      <Step
        state={state}
        name={isFlat ? 'flatStep' : 'solidStep'}
        label="Move step"
        unit={isFlat ? '' : 'm'}
      />
      {settings.snap && <Step state={state} name="rotateStep" label="Rotate step" unit="°" />}
      {settings.snap && <Step state={state} name="scaleStep" label="Scale step" unit="×" />}
      <span class="grow" />
      <div class="row tight">
        {!isFlat && <TraceButton state={state} />}
        <Button
          icon="focus"
          label="Frame the selection"
          title="Frame the selection (F)"
          onClick={() => state.frame()}
        />
        <Button
          icon="eye"
          label="Show"
          aria-haspopup="menu"
          onClick={(event) => editor.showMenu(event.currentTarget, showMenu(state))}
        />
        <Separator />
        {(['2d', '3d'] as const).map((choice) => (
          <Button
            key={choice}
            variant="quiet"
            pressed={dimensions.value === choice}
            onClick={() => state.moveTo({ dimensions: choice })}
          >
            {choice.toUpperCase()}
          </Button>
        ))}
      </div>
    </Toolbar>
  );
}

function TraceButton({ state }: Props): VNode {
  const { editor, traces, canTrace } = state;
  return (
    <Button
      icon="rays"
      label="Path tracing"
      title={canTrace ? `Path tracing (${describeShortcut('Shift+T')})` : 'Path tracing needs WebGPU.'}
      pressed={traces.value}
      disabled={!canTrace}
      onClick={() => editor.run('viewport.trace')}
    />
  );
}

function Step({
  state,
  name,
  label,
  unit,
}: Props & { name: `${'flat' | 'solid' | 'rotate' | 'scale'}Step`; label: string; unit: string }): VNode {
  const [isRefused, setRefused] = useState(false);
  const commit = (text: string): void => {
    const step = Number(text.replace(',', '.'));
    const isUsable = step >= 1e-6 && step <= 1e6;
    setRefused(!isUsable);
    if (isUsable) state.set({ [name]: step });
    else state.editor.notify(`“${text}” is no step. Give a number from 0.000001 to a million.`, 'warn');
  };
  return (
    <span class="viewport-step" title={label} onFocusIn={() => setRefused(false)}>
      <TextField
        label={label}
        value={String(state.settings[name] || state.steps.move)}
        invalid={isRefused}
        onCommit={commit}
      />
      <span aria-hidden="true">{unit}</span>
    </span>
  );
}

function showMenu(state: ViewportState): (MenuEntry | string)[] {
  const { hidden } = state.settings;
  const titles = new Set(state.gizmos.items.value.flatMap(({ title }) => title ?? []));
  return [
    ...['grid', 'icons', 'colliders', 'headlamp', 'effects'].map((name) => `viewport.${name}`),
    '-',
    ...Array.from(titles, (title) => ({
      title,
      checked: !hidden.includes(title),
      run: () =>
        state.set({
          hidden: hidden.includes(title) ? hidden.filter((other) => other !== title) : [...hidden, title],
        }),
    })),
  ];
}
