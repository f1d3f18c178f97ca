/** Widths are given in pixels of a view of this height. */
const REFERENCE_HEIGHT = 1080;

/** The pixels of a picture for each of those. */
export function widthScaleOf(height: number): number {
  return height / REFERENCE_HEIGHT;
}
