import type { Key, MouseButton, PadAxis, PadButton, PadStick } from './controls.ts';

type OneOrMore<Item> = Item | readonly Item[];
type Pair<Item> = readonly [negative: Item, positive: Item];

export type KeySet = 'wasd' | 'arrows' | Readonly<Record<'up' | 'down' | 'left' | 'right', Key>>;

/** What every action takes. Contexts start off, until the view calls `controls.enable`. */
export interface ActionOptions {
  /** The action is idle unless this context is enabled. Without one it is always on. */
  readonly context?: string;
}

/** The default controls of a `button`. */
export interface ButtonOptions extends ActionOptions {
  /** By position, as `KeyboardEvent.code` names them, so `KeyW` is the same key in every layout. */
  readonly keys?: readonly Key[];
  readonly pad?: OneOrMore<PadButton>;
  readonly mouse?: OneOrMore<MouseButton>;
  /** A finger anywhere, or one that lands on that half of the canvas. */
  readonly touch?: boolean | 'left' | 'right';
}

interface AnalogOptions extends ActionOptions {
  /** The share of a stick's travel that reads as zero, from 0 to below 1. Defaults to 0.2. */
  readonly deadzone?: number;
  /** The value of one wheel notch, or of one CSS pixel of mouse motion. Defaults to 1. */
  readonly sensitivity?: number;
  /** Online, the greatest size or length that a tick takes. Defaults to 1, plus 4,096 notches or pixels of any motion. */
  readonly limit?: number;
}

/** The default controls of an `axis`. */
export interface AxisOptions extends AnalogOptions {
  /** `[negative, positive]`, or several such pairs. */
  readonly keys?: OneOrMore<Pair<Key>>;
  /** A lone button or trigger is the positive side. */
  readonly pad?: PadAxis | PadButton | OneOrMore<Pair<PadButton>>;
  /** Adds the notches turned during the tick. Away from the player is positive. */
  readonly wheel?: boolean;
}

/** The default controls of an `axis2`. */
export interface Axis2Options extends AnalogOptions {
  /** `'wasd'`, `'arrows'` or `{ up, down, left, right }`, or several of those. */
  readonly keys?: OneOrMore<KeySet>;
  readonly pad?: OneOrMore<PadStick>;
  /** Adds the mouse's motion during the tick. */
  readonly mouse?: boolean;
  /** A drag acts as a stick centred where the finger landed: anywhere, or on that half of the canvas. */
  readonly touch?: boolean | 'left' | 'right';
  /** Snaps the value to a unit vector in one of this many directions. */
  readonly directions?: 4 | 8;
}

export type ButtonAction = ButtonOptions & { readonly kind: 'button' };
export type AxisAction = AxisOptions & { readonly kind: 'axis' };
export type Axis2Action = Axis2Options & { readonly kind: 'axis2' };
export type PointerAction = ActionOptions & { readonly kind: 'pointer' };
export type TextAction = ActionOptions & { readonly kind: 'text' };
export type Action = ButtonAction | AxisAction | Axis2Action | PointerAction | TextAction;
export type ActionKind = Action['kind'];
/** A game's actions, by name. */
export type ActionSpec = Readonly<Record<string, Action>>;

/** Something that is down or up. */
export function button(options?: ButtonOptions): ButtonAction {
  return { ...options, kind: 'button' };
}

/** A number: from −1 to 1 for keys and pads, plus whatever the wheel adds. */
export function axis(options?: AxisOptions): AxisAction {
  return { ...options, kind: 'axis' };
}

/** A vector with Y up: no longer than 1 for keys, pads and touch, plus whatever the mouse adds. */
export function axis2(options?: Axis2Options): Axis2Action {
  return { ...options, kind: 'axis2' };
}

/** Where the mouse or the latest finger is, in world space. */
export function pointer(options?: ActionOptions): PointerAction {
  return { ...options, kind: 'pointer' };
}

/** The text typed during the tick. */
export function text(options?: ActionOptions): TextAction {
  return { ...options, kind: 'text' };
}
