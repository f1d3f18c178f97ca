import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Question, TextQuestion } from '../api.ts';
import { Button, Dialog, openLayer, type ButtonProps } from '../widgets/index.ts';

export interface Choice<Answer> {
  readonly answer: Answer;
  readonly title: string;
  readonly variant?: ButtonProps['variant'];
  /** It has the focus, so Enter gives it. */
  readonly isDefault?: boolean;
}

export interface Choosing<Answer> extends Pick<Question, 'title' | 'message'> {
  readonly choices: readonly Choice<Answer>[];
  readonly details?: ComponentChildren;
  /** Closes it unanswered. */
  readonly signal?: AbortSignal;
}

function ask<Answer>(
  page: Document,
  content: (give: (answer?: Answer) => void) => VNode,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const give = (answer?: Answer): void => {
      close();
      resolve(answer);
    };
    const close = openLayer(page.body, () => content(give));
    signal?.addEventListener('abort', () => give());
  });
}

/** Escape gives undefined. */
export function choose<Answer>(page: Document, question: Choosing<Answer>): Promise<Answer | undefined> {
  const { title, message, details, choices, signal } = question;
  return ask<Answer>(
    page,
    (give) => (
      <Dialog
        title={title}
        onCancel={() => give()}
        actions={choices.map((choice) => (
          <Button variant={choice.variant} autofocus={choice.isDefault} onClick={() => give(choice.answer)}>
            {choice.title}
          </Button>
        ))}
      >
        {message && <p>{message}</p>}
        {details}
      </Dialog>
    ),
    signal,
  );
}

export async function confirm(page: Document, question: Question): Promise<boolean> {
  const { action = 'OK', danger = false } = question;
  const choices: Choice<boolean>[] = [
    { answer: false, title: 'Cancel', isDefault: danger },
    { answer: true, title: action, variant: danger ? 'danger' : 'primary', isDefault: !danger },
  ];
  return (await choose(page, { ...question, choices })) === true;
}

export function prompt(page: Document, question: TextQuestion): Promise<string | undefined> {
  return ask<string>(page, (give) => <Prompt question={question} give={give} />);
}

function Prompt({ question, give }: { question: TextQuestion; give(text?: string): void }): VNode {
  const { title, message, label, value = '', action = 'OK', check } = question;
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(value);
  useLayoutEffect(() => input.current!.select(), []);
  const problem = text === '' ? undefined : check?.(text);
  const submit = (entry: string): void => {
    if (entry !== '' && !check?.(entry)) give(entry);
  };
  const actions = (
    <>
      <Button onClick={() => give()}>Cancel</Button>
      <Button variant="primary" disabled={text === '' || problem !== undefined} onClick={() => submit(text)}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onCancel={() => give()}>
      {message && <p>{message}</p>}
      <label class="prompt">
        {label}
        <input
          ref={input}
          value={text}
          spellcheck={false}
          aria-invalid={problem !== undefined}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.isComposing) return;
            // The button that gets the focus back would be pressed by it.
            event.preventDefault();
            submit(event.currentTarget.value);
          }}
        />
      </label>
      <div class="field-problem" role="alert">
        {problem}
      </div>
    </Dialog>
  );
}
