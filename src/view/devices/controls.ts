import {
  type Direction,
  isKey,
  type Key,
  type MouseButton,
  PAD_BUTTONS,
  type PadButton,
} from '../../sim/input/index.ts';

export type DeviceKind = 'keyboard' | 'mouse' | 'touch' | 'pad';
export type MouseControl = `mouse${Capitalize<MouseButton>}` | `${'wheel' | 'motion'}${Direction}`;
export type TouchStick = 'drag' | 'leftDrag' | 'rightDrag';
export type TouchControl = 'touch' | 'leftTouch' | 'rightTouch' | `${TouchStick}${Direction}`;

/** One thing that a player can push, in one direction. No two kinds of device share a name. */
export type Control = Key | MouseControl | TouchControl | PadButton;

export const DIRECTIONS = ['Left', 'Right', 'Down', 'Up'] as const;

/** In the order of `MouseEvent.buttons`' bits. */
export const MOUSE_BUTTONS = ['mouseLeft', 'mouseRight', 'mouseMiddle', 'mouseBack', 'mouseForward'] as const;

/** The kind of device that has this control, if there is such a control. */
export function kindOfControl(name: string): DeviceKind | undefined {
  if (isKey(name)) return 'keyboard';
  if (/^(mouse(Left|Right|Middle|Back|Forward)|(wheel|motion)(Left|Right|Down|Up))$/.test(name))
    return 'mouse';
  if (/^(touch|(left|right)Touch|(drag|(left|right)Drag)(Left|Right|Down|Up))$/.test(name)) return 'touch';
  const onPad = PAD_BUTTONS.some((button) => button === name);
  return onPad || /^(left|right)Stick(Left|Right|Down|Up)$/.test(name) ? 'pad' : undefined;
}

/** Whether a control reports an amount moved, and so has no position to rest at. */
export function isRelative(control: Control): boolean {
  return /^(wheel|motion)/.test(control);
}

/** Whether a control can be partly down. */
export function isAnalog(control: Control): boolean {
  return /(Stick|[dD]rag)(Left|Right|Down|Up)$|Trigger$/.test(control);
}
