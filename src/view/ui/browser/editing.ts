import type { EditedField, EditEnd, EditSession, TextEditing } from '../text-editing.ts';
import { place } from './mirror.ts';

const ENDS: Readonly<Record<string, EditEnd>> = {
  Enter: 'submit',
  Escape: 'cancel',
  Tab: 'next',
  ArrowUp: 'up',
  ArrowDown: 'down',
};
/** What Safari gives for the key that settles a composition, which it sends after the composition has ended. */
const PROCESS_KEY = 229;

/** Edits in an unseen field that lies over the drawn one, so that an input method's window opens beside it. */
export class DomEditing implements TextEditing {
  readonly #canvas: HTMLCanvasElement;
  readonly #host: HTMLElement;
  readonly #onEdit: (id: number | undefined) => void;
  #follow: (() => void) | undefined;

  constructor(canvas: HTMLCanvasElement, host: HTMLElement, onEdit: (id: number | undefined) => void) {
    this.#canvas = canvas;
    this.#host = host;
    this.#onEdit = onEdit;
  }

  /** Call it after each frame, since the drawn field may have moved. */
  update(): void {
    this.#follow?.();
  }

  begin(field: EditedField): EditSession {
    const canvas = this.#canvas;
    const input = inputFor(field);
    const lifetime = new AbortController();
    const options = { signal: lifetime.signal };
    /** The length of what an input method has not settled, and where that starts. */
    let composing: { from: number; length: number } | undefined;

    const report = (): void => {
      const { value: text, selectionStart, selectionEnd } = input;
      field.change({
        text,
        start: selectionStart ?? text.length,
        end: selectionEnd ?? text.length,
        backward: input.selectionDirection === 'backward',
        composing: composing && [composing.from, Math.min(text.length, composing.from + composing.length)],
      });
    };
    const update = (): void => {
      const { text, start, end, backward } = field.state;
      input.focus({ preventScroll: true });
      if (input.value !== text) input.value = text;
      input.setSelectionRange(start, end, backward ? 'backward' : 'forward');
    };
    const hear = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => input.addEventListener(type, listener, options);

    hear('input', report);
    // Older browsers tell only the document.
    document.addEventListener('selectionchange', () => input.matches(':focus') && report(), options);
    hear('compositionstart', () => (composing = { from: input.selectionStart ?? 0, length: 0 }));
    hear('compositionupdate', ({ data }) => composing && (composing.length = data.length));
    hear('compositionend', () => {
      composing = undefined;
      report();
    });
    hear('keydown', (event) => {
      const end = ENDS[event.key];
      if (!end || event.isComposing || event.keyCode === PROCESS_KEY) return;
      event.preventDefault();
      // The key that began the editing may still be down.
      if (!event.repeat) field.finish(end === 'next' && event.shiftKey ? 'previous' : end);
    });
    hear('blur', ({ relatedTarget }) => {
      // The UI judges a press on the canvas for itself, and a window that comes back gives the focus back.
      if (relatedTarget !== canvas && document.hasFocus()) field.finish('blur');
    });

    const follow = (this.#follow = (): void => place(input, field.bounds));
    this.#host.append(input);
    this.#onEdit(field.id);
    follow();
    update();
    return {
      update,
      end: () => {
        lifetime.abort();
        this.#follow = undefined;
        this.#onEdit(undefined);
        if (input.matches(':focus')) canvas.focus({ preventScroll: true });
        input.remove();
      },
    };
  }
}

function inputFor({ label, secret, maxLength, inputMode }: EditedField): HTMLInputElement {
  const input = Object.assign(document.createElement('input'), {
    type: secret ? 'password' : 'text',
    ariaLabel: label,
    maxLength,
    inputMode,
    enterKeyHint: 'done',
    autocomplete: 'off',
    spellcheck: false,
    dir: 'auto',
  });
  // With smaller text, iOS zooms the page in.
  input.style.cssText = 'position:absolute;margin:0;padding:0;border:0;font:16px sans-serif';
  return input;
}
