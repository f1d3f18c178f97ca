export const SCALINGS = ['fit', 'fill', 'expand', 'integer'] as const;

/**
 * `fit` shows the whole screen between bars, and `integer` does so at a whole multiple. `fill` crops
 * it to cover the canvas. `expand` shows all of it, and more of the world in place of bars.
 */
export type Scaling = (typeof SCALINGS)[number];

/** The size that a game is designed for, in its own pixels. */
export interface ScreenOptions {
  readonly width: number;
  readonly height: number;
  /** Default `fit`. */
  readonly scaling?: Scaling;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A rectangle in whole canvas pixels, from the top left. */
export interface Area extends Size {
  readonly left: number;
  readonly top: number;
}

/** Where the screen lies on the canvas. */
export interface ScreenLayout extends Area {
  /** Canvas pixels to one of the screen's. */
  readonly scale: number;
  /** Canvas pixels to a CSS pixel. Rounding makes the two differ a little. */
  readonly densityX: number;
  readonly densityY: number;
}

/** Without a designed size, the screen's pixel is the CSS pixel. */
export function layoutScreen(screen: ScreenOptions | undefined, css: Size, canvas: Size): ScreenLayout {
  let { width, height } = canvas;
  const densityX = width / (css.width || width);
  const densityY = height / (css.height || height);
  let scale = densityX;
  if (screen) {
    const { scaling = 'fit' } = screen;
    scale = (scaling === 'fill' ? Math.max : Math.min)(width / screen.width, height / screen.height);
    // A canvas too small for one whole multiple still shows everything.
    if (scaling === 'integer' && scale > 1) scale = Math.floor(scale);
    if (scaling === 'fit' || scaling === 'integer') {
      width = Math.round(screen.width * scale);
      height = Math.round(screen.height * scale);
    }
  }
  const left = (canvas.width - width) >> 1;
  const top = (canvas.height - height) >> 1;
  return { left, top, width, height, scale, densityX, densityY };
}

/** Whether a point in CSS pixels lies in an area. */
export function covers(
  { screen, area }: { screen: ScreenLayout; area: Area },
  x: number,
  y: number,
): boolean {
  const across = x * screen.densityX - area.left;
  const down = y * screen.densityY - area.top;
  return across >= 0 && across < area.width && down >= 0 && down < area.height;
}
