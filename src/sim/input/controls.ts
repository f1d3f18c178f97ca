// The names that default bindings use. They lie here because rules declare actions, and rules see no view.

const NAMED_KEYS = [
  'ArrowUp',
  'ArrowDown',
  'ArrowLeft',
  'ArrowRight',
  'Space',
  'Enter',
  'Escape',
  'Tab',
  'Backspace',
  'Delete',
  'Insert',
  'Home',
  'End',
  'PageUp',
  'PageDown',
  'CapsLock',
  'NumLock',
  'ScrollLock',
  'Pause',
  'PrintScreen',
  'ContextMenu',
  'ShiftLeft',
  'ShiftRight',
  'ControlLeft',
  'ControlRight',
  'AltLeft',
  'AltRight',
  'MetaLeft',
  'MetaRight',
  'Backquote',
  'Minus',
  'Equal',
  'BracketLeft',
  'BracketRight',
  'Backslash',
  'Semicolon',
  'Quote',
  'Comma',
  'Period',
  'Slash',
  'IntlBackslash',
  'IntlRo',
  'IntlYen',
  'NumpadAdd',
  'NumpadSubtract',
  'NumpadMultiply',
  'NumpadDivide',
  'NumpadDecimal',
  'NumpadComma',
  'NumpadEqual',
  'NumpadEnter',
] as const;

type CharacterOf<Text> = Text extends `${infer First}${infer Rest}` ? First | CharacterOf<Rest> : never;
type Digit = CharacterOf<'0123456789'>;

/** A key by its position (`KeyboardEvent.code`), so `KeyW` is above `KeyS` on every layout. */
export type Key =
  | `Key${CharacterOf<'ABCDEFGHIJKLMNOPQRSTUVWXYZ'>}`
  | `${'Digit' | 'Numpad'}${Digit}`
  | `F${Exclude<Digit, '0'> | 10 | 11 | 12}`
  | (typeof NAMED_KEYS)[number];

export function isKey(code: string): code is Key {
  return /^(Key[A-Z]|(Digit|Numpad)\d|F([1-9]|1[0-2]))$/.test(code) || NAMED_KEYS.some((key) => key === code);
}

export type MouseButton = 'left' | 'middle' | 'right' | 'back' | 'forward';

/** In the order of the standard gamepad mapping. Face buttons go by position, since their labels vary. */
export const PAD_BUTTONS = [
  'south',
  'east',
  'west',
  'north',
  'leftBumper',
  'rightBumper',
  'leftTrigger',
  'rightTrigger',
  'select',
  'start',
  'leftStickPress',
  'rightStickPress',
  'dpadUp',
  'dpadDown',
  'dpadLeft',
  'dpadRight',
  'home',
] as const;

export type Direction = 'Left' | 'Right' | 'Down' | 'Up';
export type PadStick = 'leftStick' | 'rightStick' | 'dpad';
export type PadAxis = `${PadStick}${'X' | 'Y'}`;
/** Anything on a pad that can be down, a stick pushed one way included. */
export type PadButton = (typeof PAD_BUTTONS)[number] | `${PadStick}${Direction}`;
