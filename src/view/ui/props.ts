import type { Vec2 } from '../../core/math/index.ts';
import type { PointerPhase } from '../devices/index.ts';
import type { Span } from '../text/index.ts';
import type { UiNode } from './node.ts';
import type { PartName } from './parts.ts';
import type { Style } from './style.ts';

/** ARIA's names, and `text`. */
export type Role =
  | 'button'
  | 'switch'
  | 'slider'
  | 'spinbutton'
  | 'textbox'
  | 'progressbar'
  | 'option'
  | 'tab'
  | 'text'
  | 'heading'
  | 'img'
  | 'list'
  | 'listitem'
  | 'listbox'
  | 'tablist'
  | 'tabpanel'
  | 'dialog'
  | 'group'
  | 'region'
  | 'status';

export type Direction = 'left' | 'right' | 'up' | 'down';

/** What a key or a pad's button means to the UI. */
export type Intent =
  | Direction
  | 'next'
  | 'previous'
  | 'confirm'
  | 'back'
  | 'pageUp'
  | 'pageDown'
  | 'first'
  | 'last'
  | 'previousTab'
  | 'nextTab';

/** A moment to play a sound at. */
export type Cue = 'focus' | 'activate' | 'adjust' | 'back' | 'refuse' | 'lift' | 'drop';

/** A mouse or a finger on a node. `x` and `y` are from the node's top left. */
export interface UiPointer extends Readonly<Vec2> {
  readonly phase: PointerPhase;
  readonly kind: 'mouse' | 'touch';
  /** A finger's, or −1 for the mouse. */
  readonly id: number;
}

/** What a node can show as text. */
export type TextContent = string | number | readonly Span[];

/** A function is called each frame, and costs more only when what it gives has changed. */
export type Bound<Value> = Value | ((node: UiNode) => Value);

interface Facts {
  text?: TextContent;
  /** Takes its style from that part of the theme. */
  part?: PartName;
  role?: Role;
  /** What screen readers and tests call it. By default, a control is called by its text. */
  label?: string;
  /** Screen readers say its text when that changes. */
  live?: boolean;
  tooltip?: string;
  /** With everything in it. */
  disabled?: boolean;
  /** By default, true if it has `onActivate`. */
  focusable?: boolean;
  /** It takes the focus when it appears. */
  autofocus?: boolean;
  /** Tab and the arrows pass it by. */
  skip?: boolean;
  /** Whether it keeps pointers from the game. By default, true for controls and for what has a fill. */
  solid?: boolean;
  /** A CSS cursor. */
  cursor?: string;
  checked?: boolean;
  selected?: boolean;
  value?: number | string;
  valueText?: string;
  min?: number;
  max?: number;
  /** Its place among its kind, from 1, and their number. */
  position?: number;
  setSize?: number;
}

export interface Handlers {
  onActivate?: ((node: UiNode) => void) | undefined;
  onFocus?: ((node: UiNode) => void) | undefined;
  /** Hears the intents of the focused node in it. Returning true ends the matter. */
  onIntent?: ((intent: Intent, node: UiNode) => boolean | void) | undefined;
  /** Hears one pointer at a time, from `down` to `up` or `cancel`, wherever it goes. */
  onPointer?: ((pointer: UiPointer, node: UiNode) => void) | undefined;
  /** Runs before the view's `update`, while the node shows. */
  onFrame?: ((dt: number, node: UiNode) => void) | undefined;
}

type Plain = Style & { [Key in keyof Facts]?: Facts[Key] | undefined };

/** A node's props as they are in this frame. */
export type Resolved = Plain & Handlers;
/** A node's style, role and handlers. Any but a handler may be a function that gives the latest value. */
export type Props = { readonly [Key in keyof Plain]?: Bound<Plain[Key]> } & Handlers;

export function read<Value>(bound: Bound<Value>, node: UiNode): Value {
  return typeof bound === 'function' ? (bound as (node: UiNode) => Value)(node) : bound;
}
