// Where everything goes on a screen of any shape. The world's unit is a cell, and its origin is the well's
// bottom left corner, so the camera alone fits the scene to the screen.

import type { Vec2 } from 'tickwright';

export interface Layout {
  readonly upright: boolean;
  /** CSS pixels to a cell. */
  readonly cell: number;
  /** The world's origin, in CSS pixels from the top left. */
  readonly origin: Vec2;
  readonly places: Places;
}

type Places = typeof WIDE;

/** In cells: the middle of a tray's first piece, and the top of a figure. `edges` is what has to be in sight. */
const WIDE = {
  edges: { left: -6.4, right: 16.4, bottom: -1.2, top: 21 },
  hold: { x: -3.2, y: 17.4 },
  next: { x: 13.2, y: 17.4 },
  /** The size of a held or coming piece, beside one in the well. */
  previews: 0.9,
  score: { x: -3.2, y: 8.6 },
  level: { x: -3.2, y: 5.4 },
  lines: { x: -3.2, y: 2.2 },
  best: { x: 13.2, y: 2.2 },
};

const UPRIGHT: Places = {
  ...WIDE,
  edges: { left: -0.6, right: 13.8, bottom: -0.9, top: 23 },
  hold: { x: 12, y: 17.9 },
  next: { x: 12, y: 13.6 },
  previews: 0.66,
  score: { x: 2.2, y: 22.5 },
  level: { x: 6.3, y: 22.5 },
  lines: { x: 9, y: 22.5 },
};

/** What the on-screen buttons take, in CSS pixels: a band under an upright well, or one on each side. */
const THUMBS = 150;

interface Room {
  readonly width: number;
  readonly height: number;
}
type Insets = Readonly<Record<'top' | 'right' | 'bottom' | 'left', number>>;

export function layoutFor(screen: Room, safe: Insets, touch: boolean): Layout {
  const upright = screen.width < screen.height * 0.85;
  const places = upright ? UPRIGHT : WIDE;
  const { left, right, bottom, top } = places.edges;
  const width = screen.width - safe.left - safe.right;
  const height = screen.height - safe.top - safe.bottom - (touch && upright ? THUMBS : 0);
  const free = width - (touch && !upright ? 2 * THUMBS : 0);
  const cell = Math.max(1, Math.min(free / (right - left), height / (top - bottom)));
  const origin = {
    x: safe.left + (width - (left + right) * cell) / 2,
    y: safe.top + (height + (top + bottom) * cell) / 2,
  };
  return { upright, cell, origin, places };
}
