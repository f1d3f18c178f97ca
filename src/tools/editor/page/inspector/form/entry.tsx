import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from '../../widgets/index.ts';

/** What a control shows where the things that it edits differ. */
export const MIXED = '—';

export interface EntryProps {
  readonly name: string;
  /** Undefined where it is mixed. */
  readonly text: string | undefined;
  /** Gives the reason, if it refuses the text. Without it the entry is read-only. */
  readonly onCommit: ((text: string) => string | undefined) | undefined;
  readonly placeholder?: string;
  readonly class?: string;
  readonly before?: ComponentChildren;
  readonly after?: ComponentChildren;
  /** Shown while nothing typed has been refused. */
  readonly problem?: string | undefined;
  /** Shift+Enter then starts a line. */
  readonly multiline?: boolean;
  readonly input?: Pick<InputHTMLAttributes<HTMLInputElement>, 'inputMode' | 'title' | 'autocomplete'>;
  readonly onPointerDown?: (event: PointerEvent) => void;
  /** Hears the up and down arrows, while nothing is being typed. */
  readonly onStep?: (direction: 1 | -1, event: KeyboardEvent) => void;
}

/** Text that is committed by Enter or by leaving. What is refused stays, with the reason, until Escape. */
export function Entry(props: EntryProps): VNode {
  const { text, onCommit, multiline } = props;
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; problem?: string }>();
  // Leaving may follow Enter before the next render, and the selection may change before either.
  const latest = useRef({ typed: undefined as string | undefined, onCommit });
  latest.current.onCommit = onCommit;
  const commit = (): void => {
    const { typed, onCommit: take } = latest.current;
    if (typed === undefined) return;
    latest.current.typed = undefined;
    const problem = take?.(typed);
    setDraft(problem === undefined ? undefined : { text: typed, problem });
  };
  useLayoutEffect(() => () => queueMicrotask(commit), []);
  useLayoutEffect(() => {
    if (latest.current.typed === undefined) setDraft(undefined);
  }, [text]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (event.isComposing) return;
    const isCommand = event.ctrlKey || event.metaKey;
    // Saving and playing should have what was typed.
    if ((isCommand && key === 's') || /^F\d/.test(key)) return commit();
    if (isCommand && /^[zy]$/i.test(key) && !draft) {
      // With no typing to take back, undo is the editor's, which leaves a text field's keys alone.
      (event.target as Element).parentElement!.dispatchEvent(new KeyboardEvent('keydown', event));
    } else if (key === 'Enter' && !(multiline && event.shiftKey)) commit();
    else if (key === 'Escape') {
      if (!draft) (event.target as HTMLElement).blur();
      latest.current.typed = undefined;
      setDraft(undefined);
    } else if ((key === 'ArrowUp' || key === 'ArrowDown') && props.onStep && !draft)
      props.onStep(key === 'ArrowUp' ? 1 : -1, event);
    else return;
    event.preventDefault();
  }

  const problem = draft?.problem ?? props.problem;
  const value = draft?.text ?? text ?? '';
  const shared = {
    'aria-label': props.name,
    'aria-invalid': problem !== undefined,
    'aria-describedby': problem && id,
    placeholder: text === undefined ? MIXED : props.placeholder,
    readOnly: !onCommit,
    spellcheck: false,
    value,
    onInput(event: Event): void {
      latest.current.typed = (event.target as HTMLInputElement).value;
      setDraft({ text: latest.current.typed });
    },
    onBlur: commit,
    onKeyDown,
  };
  return (
    <>
      <span
        class={classes('form-entry', props.class, problem && 'invalid', !onCommit && 'fixed')}
        onPointerDown={props.onPointerDown}
      >
        {props.before}
        {multiline ? (
          <textarea rows={Math.min(8, value.split('\n').length)} {...shared} />
        ) : (
          <input type="text" autocomplete="off" {...props.input} {...shared} />
        )}
        {props.after}
      </span>
      <Problem id={id} text={problem} />
    </>
  );
}

/** Takes a line of its own under the controls of its row. */
export function Problem({ id, text }: { id?: string; text: string | undefined }): VNode | null {
  return text ? (
    <p id={id} class="form-problem" role="alert">
      {text}
    </p>
  ) : null;
}
