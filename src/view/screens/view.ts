import { DEVELOPMENT } from '#mode';
import { fail, suggest } from '../../core/errors/index.ts';
import type { ColorInit } from '../../core/schema/index.ts';
import type { Actions, ActionSpec } from '../../sim/input/index.ts';
import { SCALINGS, type ScreenOptions } from '../cameras/index.ts';
import type { Feature, Frame } from '../features/index.ts';
import type { SolidSupport } from './solid-hook.ts';

/** How a game is shown. */
export interface View<Spec extends ActionSpec = ActionSpec> {
  /** The rules' actions, given here so that `frame.controls` knows their names. */
  readonly actions?: Actions<Spec>;
  /** Without it, the screen is the canvas's CSS size. */
  readonly screen?: ScreenOptions;
  /** Default black. */
  readonly background?: ColorInit;
  /** Beside a screen that doesn't fill the canvas. Default black. */
  readonly bars?: ColorInit;
  /** Image pixels to a world unit. Default 1. */
  readonly pixelsPerUnit?: number;
  /** Keeps images' pixels sharp and on whole pixels. It is the default with `integer` scaling. */
  readonly pixelArt?: boolean;
  /** Those that the cooker can't see the game use. It adds the rest. */
  readonly features?: readonly Feature[];
  /** It has its own menu for joining, so a served page joins by itself only if its address names a room. */
  readonly lobby?: boolean;
  /** With false, the view itself says when the connection is broken or lost, and the page's plain notice doesn't. */
  readonly notices?: boolean;
  /** Runs once, before the first tick. Online, the room's world has arrived by then. */
  readonly start?: (frame: Frame<Spec>) => void;
  /** Runs before each frame is drawn. */
  readonly update?: (frame: Frame<Spec>) => void;
  /** Set by `view3`, for hosts. */
  readonly solids?: SolidSupport;
}

/** Declares a game's view, the default export of `view/index.ts`. */
export function view<Spec extends ActionSpec = ActionSpec>(
  definition: Omit<View<Spec>, 'solids'> = {},
): View {
  const erased = definition as object as View;
  if (DEVELOPMENT) check(erased);
  return erased;
}

function check({ screen, pixelsPerUnit = 1 }: View): void {
  const sizes = {
    pixelsPerUnit,
    ...(screen && { 'screen.width': screen.width, 'screen.height': screen.height }),
  };
  for (const [name, size] of Object.entries(sizes)) {
    if (!(size > 0 && size < Infinity))
      fail('view-invalid', `The view's ${name} is ${size}.`, 'Give a number above 0.');
  }
  const scaling = screen?.scaling ?? 'fit';
  if (!SCALINGS.includes(scaling))
    fail('view-invalid', `There is no scaling "${scaling}".`, suggest(scaling, SCALINGS));
}
