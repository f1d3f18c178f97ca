import type { MouseControl } from '../../view/devices/index.ts';

export interface Modifiers {
  readonly shift: boolean;
  readonly alt: boolean;
  readonly ctrl: boolean;
  readonly meta: boolean;
}

export interface KeyEvent extends Modifiers {
  readonly kind: 'key';
  /** As the DOM has it: the text that the key types, or a name such as `Enter`. */
  readonly key: string;
  /** The key's position, or else where a US keyboard has that character. Empty if neither is known. */
  readonly code: string;
  /** A `stroke` may be a press or a repeat, and no release will follow it. */
  readonly phase: 'stroke' | 'press' | 'repeat' | 'release';
}

interface AtCell {
  /** From 0 at the top left. */
  readonly x: number;
  readonly y: number;
}

/** What a terminal reports. */
export type TerminalEvent =
  | KeyEvent
  | (AtCell & { readonly kind: 'move' })
  | (AtCell & { readonly kind: 'button'; readonly button: MouseControl; readonly down: boolean })
  | (AtCell & { readonly kind: 'wheel'; readonly across: number; readonly down: number })
  | { readonly kind: 'paste'; readonly text: string }
  | { readonly kind: 'focus'; readonly focused: boolean };

export const UNMODIFIED: Modifiers = { shift: false, alt: false, ctrl: false, meta: false };
