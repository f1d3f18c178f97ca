import { perform } from '../navigation.ts';
import { UiNode } from '../node.ts';
import type { Pen } from '../pen.ts';
import { read, type Bound, type Props } from '../props.ts';
import { clamp } from '../style.ts';
import type { EditedField, EditEnd, EditSession, EditState } from '../text-editing.ts';
import { editByKey, select } from './edit-keys.ts';
import { field, fieldControl, hold, type ValueOrGetter } from './field.ts';

/** A node's props, with what a `textField` accepts and how it shows it. */
export interface TextFieldProps extends Props {
  readonly placeholder?: Bound<string>;
  /** In UTF-16 code units. Default 256. */
  readonly maxLength?: number;
  /** Shows dots. */
  readonly secret?: boolean;
  /** Which on-screen keyboard to ask for, as in HTML. */
  readonly inputMode?: 'text' | 'numeric' | 'decimal' | 'email' | 'url' | 'search';
  /** For Enter. */
  readonly onSubmit?: (text: string) => void;
}

/** Seconds for which the caret shows, and then doesn't. */
const BLINK = 0.53;
const CARET_WIDTH = 1.5;

/** One line, cut to a length without splitting a surrogate pair. */
function tidy(text: string, maxLength: number): string {
  const line = text.replace(/[\t\n\r]/g, ' ');
  return line.slice(0, maxLength - +(line.codePointAt(maxLength - 1)! > 0xffff));
}

/** A labelled field for one line of text, with input methods and on-screen keyboards. Escape puts back the old text. */
export function textField(
  text: Bound<string>,
  value: ValueOrGetter<string>,
  onChange?: (text: string) => void,
  options: TextFieldProps = {},
): UiNode {
  const {
    placeholder = '',
    maxLength = 256,
    secret = false,
    inputMode = 'text',
    onSubmit,
    ...props
  } = options;
  const held = hold(value, onChange);
  let state: EditState = select('', 0, 0);
  let session: EditSession | undefined;
  let original = '';
  let anchor = 0;
  let blink = 0;
  let scrolled = 0;

  /** Follows a value that the game has changed, or has refused to change. */
  function current(): string {
    const now = held.get();
    if (now !== state.text && !state.composing) {
      const caret = state.end < state.text.length ? Math.min(state.end, now.length) : now.length;
      state = select(now, caret, caret);
      session?.update();
    }
    return state.text;
  }

  const shown = () => (secret ? '•'.repeat(current().length) : current());

  function change(next: EditState): void {
    const line = next.composing ? next.text : tidy(next.text, maxLength);
    state = {
      ...next,
      text: line,
      start: clamp(next.start, 0, line.length),
      end: clamp(next.end, 0, line.length),
    };
    blink = 0;
    node.layer?.ui.touch();
    if (!next.composing) held.set(line);
    if (line !== next.text) session?.update();
  }

  const edited: EditedField = {
    secret,
    maxLength,
    inputMode,
    change,
    finish,
    get id() {
      return node.id;
    },
    get label() {
      return node.props.label ?? '';
    },
    get bounds() {
      return node.layer?.toCss(view.bounds) ?? view.bounds;
    },
    get state() {
      return state;
    },
  };
  /** Ends the editing. The node may have left its layer by then. */
  let stop: (() => void) | undefined;

  function begin(): void {
    const { ui } = node.layer!;
    if (stop) return session?.update();
    ui.typing?.finish('blur');
    original = current();
    node.lit = true;
    ui.typing = {
      node,
      finish,
      stroke(stroke, typed) {
        const next = editByKey(state, stroke, typed, ui.typesetter.layout(current()), maxLength);
        if (typeof next === 'string') return finish(next);
        change(next);
        session?.update();
      },
    };
    stop = () => {
      const ended = session;
      stop = session = ui.typing = undefined;
      node.lit = false;
      ui.touch();
      ended?.end();
    };
    node.focus();
    session = ui.editing?.begin(edited);
  }

  function selectAllAndBegin(): void {
    if (!stop) state = select(current(), 0, current().length);
    begin();
  }

  function finish(how: EditEnd): void {
    if (!stop) return;
    const { layer } = node;
    stop();
    change({ ...state, composing: undefined, ...(how === 'cancel' && { text: original }) });
    if (layer?.focused === node) layer.disengage();
    if (how === 'submit') {
      layer?.ui.cue('activate', node);
      onSubmit?.(state.text);
    } else if (how !== 'cancel' && how !== 'blur' && layer?.takesKeys) {
      layer.ui.prepare('keyboard');
      perform(layer, how);
    }
  }

  function paint(pen: Pen): void {
    if (!node.lit && !node.pressed) return;
    const { layout, x, y } = letters.lettering!.placed();
    const { text: line, start, end, composing } = state;
    const draw = (
      left: number,
      top: number,
      width: number,
      height: number,
      fill: 'selection' | 'accent' | 'text',
    ) => pen.box({ x: x + left, y: y + top, width, height }, { fill });
    for (const box of layout.ranges(start, end)) draw(box.x, box.y, box.width, box.height, 'selection');
    for (const box of composing ? layout.ranges(...composing) : [])
      draw(box.x, box.y + box.height, box.width, CARET_WIDTH, 'text');
    if (start < end || blink % (2 * BLINK) >= BLINK) return;
    const caret = line
      ? layout.caretAt(end)
      : { x: node.rtl ? layout.width : 0, y: 0, height: layout.height };
    draw(caret.x - CARET_WIDTH / 2, caret.y, CARET_WIDTH, caret.height, 'accent');
  }

  /** Keeps the caret in view, and otherwise shows the text's start. */
  function settle(): boolean {
    const layout = letters.lettering!.natural;
    const room = view.width - 2 * CARET_WIDTH;
    const { x } = layout.caretAt(state.backward ? state.start : state.end);
    const along = node.rtl ? layout.width - x : x;
    const before = scrolled;
    const inView = (node.lit || node.pressed) && state.text ? clamp(scrolled, along - room, along) : 0;
    scrolled = clamp(inView, 0, Math.max(0, layout.width - room));
    return scrolled !== before;
  }

  const letters: UiNode = new UiNode({
    text: () => shown() || read(placeholder, letters),
    color: () => (state.text || node.disabled ? undefined : 'muted'),
    offsetX: () => -scrolled,
    onFrame(dt) {
      const { ui } = letters.layer!;
      if (!stop || ui.reducedMotion) return;
      const phase = Math.floor(blink / BLINK);
      if (Math.floor((blink += dt) / BLINK) !== phase) ui.touch();
    },
  });
  const view: UiNode = new UiNode(
    {
      flow: 'row',
      align: 'center',
      alignSelf: 'stretch',
      grow: 1,
      basis: 0,
      clip: true,
      padding: [0, CARET_WIDTH],
    },
    letters,
  );
  const well = new UiNode(
    {
      part: 'textWell',
      cursor: 'text',
      onPointer({ phase, x }, at) {
        if (phase === 'cancel') return;
        const index = current()
          ? letters.lettering!.natural.indexAt(x + at.bounds.x - letters.bounds.x, 0)
          : 0;
        if (phase === 'down') anchor = index;
        change(select(state.text, anchor, index));
        if (phase === 'up') begin();
      },
    },
    view,
  );
  const node: UiNode = field(
    text,
    {
      role: 'textbox',
      value: shown,
      onActivate: selectAllAndBegin,
      onFocus() {
        if (node.layer!.ui.lastDevice === 'keyboard') selectAllAndBegin();
      },
      onIntent(intent) {
        if (!stop || (intent !== 'confirm' && intent !== 'back')) return false;
        finish(intent === 'confirm' ? 'submit' : 'cancel');
        return true;
      },
      ...props,
    },
    fieldControl(text, {}, well),
  );
  letters.behavior = { paint, settle, unwrapped: true };
  node.behavior = {
    onBlur: () => finish('blur'),
    setText: (put) => change(select(put, put.length, put.length)),
  };
  return node;
}
