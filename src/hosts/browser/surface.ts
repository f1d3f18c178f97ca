import type { Size } from '../../view/cameras/index.ts';

/** A game's canvas, which follows its element's size and the display's density. */
export class Surface {
  readonly canvas: HTMLCanvasElement = document.createElement('canvas');
  cssSize: Size;
  /** The pixels that the canvas really covers, where the browser says. */
  #exact: ResizeObserverSize | undefined;
  #changed = true;
  #ratio = 0;
  readonly #observer = new ResizeObserver(([entry]) => {
    this.cssSize = entry!.contentRect;
    this.#exact = entry!.devicePixelContentBoxSize?.[0];
    this.#changed = true;
  });

  constructor(element: Element, fullPage: boolean) {
    const { canvas } = this;
    // Containment stops its size in pixels from feeding back into layout. The ratio serves an element with no height.
    canvas.style.cssText = `display:block;width:100%;height:100%;contain:size;aspect-ratio:16/9;${fullPage ? 'outline:none' : ''}`;
    element.append(canvas);
    this.cssSize = { width: canvas.clientWidth, height: canvas.clientHeight };
    this.#observer.observe(canvas);
  }

  /** Call it just before drawing, since resizing blanks the canvas. Returns whether anything changed. */
  fit(longestSide: number): boolean {
    if (!this.#changed && this.#ratio === devicePixelRatio) return false;
    this.#changed = false;
    this.#ratio = devicePixelRatio;
    const width = pixels(this.cssSize.width, this.#exact?.inlineSize);
    const height = pixels(this.cssSize.height, this.#exact?.blockSize);
    const shrink = Math.min(1, longestSide / Math.max(width, height));
    const [fitWidth, fitHeight] = [Math.round(width * shrink) || 1, Math.round(height * shrink) || 1];
    if (this.canvas.width !== fitWidth) this.canvas.width = fitWidth;
    if (this.canvas.height !== fitHeight) this.canvas.height = fitHeight;
    return true;
  }

  dispose(): void {
    this.#observer.disconnect();
    this.canvas.remove();
  }
}

/** `exact` settles the rounding. It is out of date after a change of density alone, and wrong under emulation. */
function pixels(css: number, exact = NaN): number {
  const estimate = css * devicePixelRatio;
  return Math.abs(exact - estimate) <= 1 ? exact : Math.round(estimate);
}
