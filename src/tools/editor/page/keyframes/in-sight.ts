// A long animation has far more keys than the panel has room for, and each that is drawn is an element.

import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { keyframes } from '../../../authoring/index.ts';

/** In pixels. What is drawn reaches at least this far out of sight, and is renewed after a scroll of so much. */
const STRIDE = 400;
/** In pixels. A key that is nearer to the one before would lie on top of it. */
const LEAST_APART = 4;

/** The part of a scrolling element's width that should be drawn, in pixels from the start of its contents. */
export function useStretch(scroller: RefObject<HTMLElement | null>): readonly [from: number, to: number] {
  const [stride, setStride] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current!;
    const note = (): void => setStride(Math.floor(element.scrollLeft / STRIDE));
    element.addEventListener('scroll', note);
    return () => element.removeEventListener('scroll', note);
  }, []);
  // The screen's width holds however the panel is resized or popped out.
  return [(stride - 1) * STRIDE, (stride + 2) * STRIDE + Math.max(screen.width, innerWidth)];
}

/** The indices of those within a span of seconds, less any that another hides. A selected one is hidden only by its like. */
export function indicesInSight(
  items: readonly keyframes.Timed[],
  [from, to]: readonly [number, number],
  scale: number,
  isChosen: (index: number) => boolean,
): number[] {
  const indices: number[] = [];
  const lastDrawn = { chosen: -Infinity, other: -Infinity };
  items.forEach(({ time }, index) => {
    if (time < from || time > to) return;
    const sort = isChosen(index) ? 'chosen' : 'other';
    // Events may share a moment, and no zoom would part those.
    if (time !== lastDrawn[sort] && (time - lastDrawn[sort]) * scale < LEAST_APART) return;
    lastDrawn[sort] = time;
    indices.push(index);
  });
  return indices;
}
