import type { Frame } from '../../features/index.ts';
import type { Layer, LayerOptions, UiNode } from '../../ui/index.ts';
import type { TransitionChoice } from './transitions.ts';

/** A title, a menu, a level being played. It is a plain description, and can be opened any number of times. */
export interface Screen {
  /** What `stack.names` calls it. */
  readonly name: string;
  /** What is beneath still shows. */
  readonly overlay?: boolean;
  /** While it is in the stack, no tick runs, and nor does `eachFrame` beneath. By default, true of an overlay. */
  readonly pauses?: boolean;
  /** Its UI takes all input. Default true: give false for a HUD. */
  readonly modal?: boolean;
  readonly transition?: TransitionChoice;
  /** For the layer that shows what `open` returns. */
  readonly layer?: LayerOptions;
  /** Runs each time that it is opened, and may return a node to show. What it adds through `screen` ends with it. */
  open(screen: OpenScreen): UiNode | undefined | void;
}

/** A screen while it is in the stack. Whatever is added through this is gone when it ends. */
export interface OpenScreen extends Pick<Frame, 'subscribe' | 'on' | 'spawn'> {
  readonly name: string;
  readonly frame: Frame;
  readonly stack: Screens;
  /** Aborts when it ends. */
  readonly signal: AbortSignal;
  readonly isTop: boolean;
  /** It hasn't ended, and nothing above hides or pauses it. */
  readonly active: boolean;
  /** What Escape and the pad's east button do. By default they close it, unless it is the only one. */
  onBack: () => void;
  /** Runs before each frame while it is `active`. */
  eachFrame(run: () => void): () => void;
  /** One more layer, which hides, fades and ends with the screen. */
  show(node: UiNode, options?: LayerOptions): Layer;
  onEnd(run: () => void): void;
  /** Ends it, and all that is above it. */
  close(): void;
}

/** A view's stack of screens, from `openScreens`. Changes act at once, and it holds at most 64. */
export interface Screens {
  readonly top: OpenScreen | undefined;
  /** Bottom first. */
  readonly names: readonly string[];
  /** Some screen is still coming or going. */
  readonly moving: boolean;
  /** Opens a screen over the rest, which keep their state. */
  push(screen: Screen): OpenScreen;
  /** Ends the top screen. */
  pop(): void;
  /** Ends the top screen, and opens this in its place. */
  replace(screen: Screen): OpenScreen;
  /** Ends every screen, and opens this. */
  reset(screen: Screen): OpenScreen;
}

/** How the stack of `openScreens` starts, and how its screens come and go. */
export interface ScreensOptions {
  readonly first?: Screen;
  /** For screens that name none. Default `fade`. */
  readonly transition?: TransitionChoice;
}
