// How terminals spell keys: xterm's sequences, and https://sw.kovidgoyal.net/kitty/keyboard-protocol/.

import { isKey } from '../../sim/input/index.ts';
import { checkKeyName } from '../../view/cells/index.ts';
import { UNMODIFIED, type KeyEvent, type Modifiers } from './events.ts';

/** A US keyboard, beside its letters: each position, with what it types plain and shifted. */
const PUNCTUATION = {
  ...Object.fromEntries(Array.from(')!@#$%^&*(', (shifted, digit) => [`Digit${digit}`, digit + shifted])),
  Space: ' ',
  Backquote: '`~',
  Minus: '-_',
  Equal: '=+',
  BracketLeft: '[{',
  BracketRight: ']}',
  Backslash: '\\|',
  Semicolon: ';:',
  Quote: `'"`,
  Comma: ',<',
  Period: '.>',
  Slash: '/?',
};

const POSITIONS = new Map(
  Object.entries(PUNCTUATION).flatMap(([code, typed]) => Array.from(typed, (one) => [one, code] as const)),
);

/** By the last character of `CSI 1 ; modifiers X` or `SS3 X`. */
const LETTERED: Readonly<Record<string, string>> = {
  A: 'ArrowUp',
  B: 'ArrowDown',
  C: 'ArrowRight',
  D: 'ArrowLeft',
  F: 'End',
  H: 'Home',
  P: 'F1',
  Q: 'F2',
  R: 'F3',
  S: 'F4',
};

function numbered(first: number, names: string): [number, string][] {
  return names.split(' ').map((name, index) => [first + index, name]);
}

/** By the number in `CSI number ~`. */
const NUMBERED = new Map([
  ...numbered(1, 'Home Insert Delete End PageUp PageDown Home End'),
  ...numbered(11, 'F1 F2 F3 F4 F5'),
  ...numbered(17, 'F6 F7 F8 F9 F10'),
  ...numbered(23, 'F11 F12'),
]);

/** By the number in `CSI number u`: a name, or a name and its position where those differ. */
const FUNCTIONAL = new Map([
  ...numbered(8, 'Backspace Tab'),
  ...numbered(13, 'Enter'),
  ...numbered(27, 'Escape'),
  ...numbered(127, 'Backspace'),
  ...numbered(57_358, 'CapsLock ScrollLock NumLock PrintScreen Pause ContextMenu'),
  ...Array.from({ length: 10 }, (_, digit) => [57_399 + digit, `${digit}:Numpad${digit}`] as const),
  ...numbered(57_409, '.:NumpadDecimal /:NumpadDivide *:NumpadMultiply -:NumpadSubtract +:NumpadAdd'),
  ...numbered(57_414, 'Enter:NumpadEnter =:NumpadEqual ,:NumpadComma'),
  ...numbered(57_417, 'ArrowLeft ArrowRight ArrowUp ArrowDown PageUp PageDown Home End Insert Delete'),
  ...numbered(57_441, 'Shift:ShiftLeft Control:ControlLeft Alt:AltLeft Meta:MetaLeft'),
  ...numbered(57_447, 'Shift:ShiftRight Control:ControlRight Alt:AltRight Meta:MetaRight'),
]);

const PHASES = ['press', 'press', 'repeat', 'release'] as const;
const CAPS_LOCK = 64;

/** A stroke of the key that types a character, or that has a name. */
export function strokeOf(key: string, modifiers: Partial<Modifiers> = {}): KeyEvent {
  const shift = /^[A-Z]$/.test(key);
  return { kind: 'key', key, code: positionOf(key), phase: 'stroke', ...UNMODIFIED, shift, ...modifiers };
}

/** A stroke by the name that a region's `pressed` takes, such as 'q', 'Space' or 'Shift+Tab'. */
export function keyNamed(name: string): KeyEvent {
  checkKeyName(name);
  const [, ctrl, alt, shift, key] = /^(Ctrl\+)?(Alt\+)?(Shift\+)?(.+)$/su.exec(name)!;
  return strokeOf(key === 'Space' ? ' ' : key!, { ctrl: !!ctrl, alt: !!alt, ...(shift && { shift: true }) });
}

function positionOf(key: string): string {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return POSITIONS.get(key) ?? (isKey(key) ? key : '');
}

/** One character that came by itself, or with `alt` after an Escape. */
export function plainKey(character: string, alt: boolean): KeyEvent | undefined {
  const point = character.codePointAt(0)!;
  const name = point === 10 ? 'Enter' : point < 128 && FUNCTIONAL.get(point);
  if (name) return strokeOf(name, { alt });
  if (point >= 32) return isText(point) ? strokeOf(character, { alt }) : undefined;
  return strokeOf(point === 0 ? ' ' : String.fromCharCode(point + 64).toLowerCase(), { alt, ctrl: true });
}

/** The key that a control sequence stands for, if any. With `releases`, the terminal has promised to report them. */
export function sequenceKey(parameters: string, final: string, releases: boolean): KeyEvent | undefined {
  if (final === 'Z') return strokeOf('Tab', { shift: true });
  const [[number = 1, shifted, base] = [], [held = 1, type] = [], text = []] = parameters
    .split(';')
    .map((field) => field.split(':').map((part) => (part === '' ? undefined : Number(part))));
  const bits = Math.max(0, held - 1);
  const modifiers = { shift: !!(bits & 1), alt: !!(bits & 2), ctrl: !!(bits & 4), meta: !!(bits & 40) };
  const phase = releases || type ? PHASES[type ?? 1] : 'stroke';
  const named =
    final === 'u' ? FUNCTIONAL.get(number) : final === '~' ? NUMBERED.get(number) : LETTERED[final];
  if (!phase) return undefined;
  if (named) {
    const [key, code = key] = named.split(':') as [string, string?];
    return { kind: 'key', key, code, phase, ...modifiers };
  }
  if (final !== 'u') return undefined;
  const unshifted = characterOf(number);
  const capital = modifiers.shift !== !!(bits & CAPS_LOCK) && !modifiers.ctrl;
  const key =
    text.map(characterOf).join('') ||
    (modifiers.shift && !modifiers.ctrl && characterOf(shifted)) ||
    (capital ? unshifted.toUpperCase() : unshifted);
  if (!key) return undefined;
  const code = positionOf(characterOf(base) || unshifted);
  // Text from an input method belongs to no key, so nothing will release it.
  return { kind: 'key', key, code, phase: unshifted ? phase : 'stroke', ...modifiers };
}

function characterOf(point: number | undefined): string {
  return point !== undefined && isText(point) ? String.fromCodePoint(point) : '';
}

/** Controls, surrogates and the private use area, where keys have their numbers, type nothing. */
function isText(point: number): boolean {
  return (
    (point >= 32 && point < 127) || (point >= 160 && point < 0xd800) || (point > 0xf8ff && point <= 0x10ffff)
  );
}
