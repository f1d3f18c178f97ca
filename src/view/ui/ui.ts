import type { Control, InputDevice, DeviceKind } from '../devices/index.ts';
import type { Insets } from '../system/index.ts';
import type { Child, UiNode } from './node.ts';
import type { Cue } from './props.ts';
import type { Semantics } from './semantics.ts';
import type { Paint } from './style.ts';
import type { TextEditing } from './text-editing.ts';
import type { Theme } from './theme.ts';

/** `screen` is the game's screen, in the pixels that a `Hud` counts in. `canvas` is all of it, in CSS pixels. */
export type Space = 'screen' | 'canvas';

/** Where a layer is shown, and what input it takes. */
export interface LayerOptions {
  /** It lies in that player's viewport, and hears only that player's devices. */
  readonly player?: number | undefined;
  /** It keeps all its players' input from the game, and from the layers beneath. */
  readonly modal?: boolean | undefined;
  /** It takes the keys and buttons that steer a menu, and leaves the rest to the game. */
  readonly focus?: boolean | undefined;
  /** For screen readers. */
  readonly label?: string | (() => string) | undefined;
  /** Covers what is beneath. `true` is the theme's `backdrop`. */
  readonly backdrop?: Paint | boolean | undefined;
  /** What it fills, and so the units of its lengths. By default, the UI's own `space`. */
  readonly space?: Space | undefined;
  /** Whether it keeps clear of notches and rounded corners. Default true. */
  readonly safe?: boolean | undefined;
  /** The room that it needs, in its own units. Where there is less, it is scaled down to have that. */
  readonly minSize?: { readonly width: number; readonly height: number } | undefined;
  /** Higher ones lie on top, and then later ones. Default 0. */
  readonly order?: number | undefined;
  /** For Escape, or a pad's east button. */
  readonly onBack?: (() => void) | undefined;
  /** Hears presses before the focus does. Returning true takes one. */
  readonly onPress?: ((control: Control, device: InputDevice) => boolean | void) | undefined;
  readonly onClose?: (() => void) | undefined;
}

/** A tree of nodes on the screen, from `ui.show`. */
export interface Layer {
  readonly options: LayerOptions;
  readonly root: UiNode;
  readonly focused: UiNode | undefined;
  readonly closed: boolean;
  /** These three cost no layout. */
  opacity: number;
  offsetX: number;
  offsetY: number;
  /** It is neither drawn nor polled, and keeps its state. */
  hidden: boolean;
  /** It is drawn, and takes no input. */
  inert: boolean;
  close(): void;
}

/** What `openUi` takes. Each can also be set on the result, at any time. */
export interface UiSettings {
  /** By default `darkTheme`. */
  theme: Theme;
  /** For layers that don't name one. */
  space: Space;
  /** Makes everything that much larger. */
  scale: number;
  direction: 'ltr' | 'rtl';
  /** This and the next follow the system's. */
  reducedMotion: boolean;
  /** In CSS pixels from the canvas's edges. */
  safeArea: Insets;
  /** For sounds. */
  onCue: ((cue: Cue, node: UiNode) => void) | undefined;
  editing: TextEditing | undefined;
}

/** What the last frame took. */
export interface UiStats {
  readonly layouts: number;
  readonly quads: number;
  readonly draws: number;
  readonly uploadedBytes: number;
}

/** A view's HUDs and menus, from `openUi`. */
export interface Ui extends UiSettings {
  /** Bottom first. */
  readonly layers: readonly Layer[];
  readonly semantics: Semantics;
  readonly stats: UiStats;
  readonly lastDevice: DeviceKind | undefined;
  /** The CSS cursor for what the mouse is over, or `''` where it is over the game. */
  readonly cursor: string;
  /** @internal Aborts when the top screen ends, in a view that has screens. */
  scope: AbortSignal | undefined;
  show(content: Child, options?: LayerOptions): Layer;
  /** Has screen readers say something. */
  announce(text: string): void;
}
