import type { Layer } from '../../ui/index.ts';

/** How a screen comes and goes. */
export interface Transition {
  readonly seconds: number;
  /**
   * `shown` is eased, from 0 to 1. `side` is 1 for a screen that is pushed or popped, and −1 for one that is
   * covered or uncovered. It is turned round where the language runs right to left.
   */
  apply(layer: Pick<Layer, 'opacity' | 'offsetX' | 'offsetY'>, shown: number, side: number): void;
}

/** In the UI's pixels: enough to tell which way the stack went. */
const SLIDE = 40;

export const TRANSITIONS = {
  none: { seconds: 0, apply() {} },
  fade: {
    seconds: 0.15,
    apply(layer, shown) {
      layer.opacity = shown;
    },
  },
  slide: {
    seconds: 0.2,
    apply(layer, shown, side) {
      layer.opacity = shown;
      layer.offsetX = (1 - shown) * side * SLIDE;
    },
  },
} as const satisfies Record<string, Transition>;

export type TransitionChoice = keyof typeof TRANSITIONS | Transition;
