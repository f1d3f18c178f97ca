import type { KeyStroke } from '../../devices/index.ts';
import type { TextLayout } from '../../text/index.ts';
import type { EditEnd, EditState } from '../text-editing.ts';

const ENDS: Readonly<Record<string, EditEnd>> = {
  Enter: 'submit',
  NumpadEnter: 'submit',
  Escape: 'cancel',
  Tab: 'next',
  ArrowUp: 'up',
  ArrowDown: 'down',
};

export function select(text: string, anchor: number, caret: number): EditState {
  return { text, start: Math.min(anchor, caret), end: Math.max(anchor, caret), backward: caret < anchor };
}

/** What a key makes of a field that nothing else edits. `layout` is of its text, and knows the graphemes. */
export function editByKey(
  state: EditState,
  stroke: KeyStroke,
  typed: string,
  layout: TextLayout,
  maxLength: number,
): EditState | EditEnd {
  const { text, start, end, backward } = state;
  const { code, shiftKey, ctrlKey, altKey, metaKey } = stroke;
  const [anchor, caret] = backward ? [end, start] : [start, end];
  const replace = (from: number, to: number, put: string) =>
    select(text.slice(0, from) + put + text.slice(to), from + put.length, from + put.length);
  const beside = (forward: boolean) => {
    if (!ctrlKey && !altKey) return forward ? layout.next(caret) : layout.previous(caret);
    return forward
      ? caret + /^\s*\S*/.exec(text.slice(caret))![0].length
      : text.slice(0, caret).trimEnd().search(/\S*$/);
  };
  const move = (to: number) => select(text, shiftKey ? anchor : to, to);

  if (typed)
    return text.length - (end - start) + typed.length > maxLength ? state : replace(start, end, typed);
  if (code in ENDS) return code === 'Tab' && shiftKey ? 'previous' : ENDS[code]!;
  if (stroke.key === 'a' && (ctrlKey || metaKey)) return select(text, 0, text.length);
  if (code === 'Home' || code === 'End') return move(code === 'Home' ? 0 : text.length);
  if (code === 'ArrowLeft' || code === 'ArrowRight') {
    const forward = (code === 'ArrowRight') !== layout.rtl;
    return move(start < end && !shiftKey ? (forward ? end : start) : beside(forward));
  }
  if (code !== 'Backspace' && code !== 'Delete') return state;
  if (start < end) return replace(start, end, '');
  return code === 'Delete' ? replace(caret, beside(true), '') : replace(beside(false), caret, '');
}
