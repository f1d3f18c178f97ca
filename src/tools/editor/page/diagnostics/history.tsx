import type { VNode } from 'preact';
import type { PanelProps } from '../api.ts';
import { classes, VirtualList } from '../widgets/index.ts';

/** Choosing a step undoes or redoes up to it. */
export function HistoryPanel({ editor, visible }: PanelProps): VNode | null {
  if (!visible.value) return null;
  void editor.revision.value;
  const { workspace } = editor;
  const { done, undone } = workspace.history;
  const names = ['Start', ...done, ...undone];
  const present = done.length;

  function goTo(index: number): void {
    try {
      for (let left = present - index; left > 0; left--) workspace.undo();
      for (let left = index - present; left > 0; left--) workspace.redo();
    } catch (error) {
      editor.report(error);
    }
  }

  return (
    <VirtualList
      class="history"
      role="listbox"
      aria-label="Undo history"
      aria-activedescendant={`step-${present}`}
      count={names.length}
      reveal={present}
      onKeyDown={(event) => {
        const to = { ArrowUp: present - 1, ArrowDown: present + 1, Home: 0, End: names.length - 1 }[
          event.key
        ];
        if (to === undefined) return;
        event.preventDefault();
        if (to in names) goTo(to);
      }}
      row={(index) => (
        <div
          key={index}
          id={`step-${index}`}
          class={classes('tree-row', index > present && 'undone')}
          role="option"
          aria-selected={index === present}
          onClick={() => goTo(index)}
        >
          <span class="ellipsis">{names[index]}</span>
        </div>
      )}
    />
  );
}
