import { computed } from '@preact/signals';
import type { Editor } from '../api.ts';
import type { Shell } from '../shell/shell.ts';
import { Button } from '../widgets/index.ts';
import { ConsolePanel, linesOf } from './console.tsx';
import css from './diagnostics.css?inline';
import { HistoryPanel } from './history.tsx';
import { MemoryPanel } from './memory.tsx';
import { ProfilerPanel } from './profiler.tsx';

/** The panels that say what has happened, and what it cost. */
export function addDiagnostics(editor: Editor, shell: Shell): void {
  const lines = computed(() => linesOf(shell));
  const countOf = (level: string) =>
    computed(() => lines.value.filter((line) => line.level === level).length);
  const [errors, warnings] = [countOf('error'), countOf('warn')];
  const clear = (): void => shell.messages.clear();

  editor.addStyles(css);
  editor.addPanel({
    id: 'console',
    title: 'Console',
    icon: 'console',
    badge: errors,
    component: ({ visible }) => (visible.value ? <ConsolePanel lines={lines} onClear={clear} /> : null),
  });
  editor.addPanel({ id: 'profiler', title: 'Profiler', icon: 'chart', component: ProfilerPanel });
  editor.addPanel({ id: 'memory', title: 'GPU memory', icon: 'memory', component: MemoryPanel });
  editor.addPanel({
    id: 'history',
    title: 'History',
    icon: 'history',
    place: 'left',
    component: HistoryPanel,
  });
  editor.addCommand({ id: 'console.clear', title: 'Clear the console', icon: 'trash', run: clear });
  editor.addBarItem({
    id: 'console.counts',
    bar: 'status',
    component: () => (
      <span class="row tight">
        {(
          [
            ['error', 'Errors', errors],
            ['warning', 'Warnings', warnings],
          ] as const
        ).map(([icon, name, { value }]) => (
          <Button
            variant="quiet"
            icon={icon}
            class={value > 0 ? `count-${icon}` : undefined}
            label={`${name}: ${value}`}
            onClick={() => editor.showPanel('console')}
          >
            {value}
          </Button>
        ))}
      </span>
    ),
  });
}
