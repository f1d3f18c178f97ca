// Where everything goes on a screen of any shape. The world's unit is a cell, and its origin is the well's
// bottom left corner, so the camera alone fits the scene to the screen.

import type { Rect, Vec2 } from 'tickwright';

export interface Layout {
  readonly upright: boolean;
  /** CSS pixels to a cell. */
  readonly cell: number;
  /** The world's origin, in CSS pixels from the top left. */
  readonly origin: Vec2;
  readonly places: Places;
}

export type Figure = 'score' | 'best' | 'level' | 'lines';

/** In cells. A tray or a figure is placed by the middle of its top edge. */
interface Places {
  /** What has to be in sight. */
  readonly edges: Edges;
  readonly trays: Readonly<Record<'hold' | 'next' | 'figures', Rect>>;
  readonly figures: Readonly<Partial<Record<Figure, Vec2>>>;
  /** The size of a held or coming piece, beside one in the well. */
  readonly previews: number;
}

type Edges = Readonly<Record<'top' | 'right' | 'bottom' | 'left', number>>;

const WIDE: Places = {
  edges: { left: -6.2, right: 16.2, bottom: -1.2, top: 21 },
  trays: {
    hold: { x: -3.2, y: 19.1, width: 4.8, height: 3.1 },
    next: { x: 13.2, y: 19.1, width: 4.8, height: 13.6 },
    figures: { x: -3.2, y: 10.6, width: 4.8, height: 10.78 },
  },
  figures: {
    score: { x: -3.2, y: 10 },
    best: { x: -3.2, y: 7.5 },
    level: { x: -3.2, y: 5 },
    lines: { x: -3.2, y: 2.5 },
  },
  previews: 0.9,
};

const UPRIGHT: Places = {
  edges: { left: -0.6, right: 14, bottom: -0.9, top: 23.2 },
  trays: {
    hold: { x: 12.1, y: 19.1, width: 3.1, height: 2.25 },
    next: { x: 12.1, y: 15.4, width: 3.1, height: 10 },
    figures: { x: 5, y: 22.85, width: 10.36, height: 2.35 },
  },
  figures: { score: { x: 2.4, y: 22.6 }, level: { x: 6.2, y: 22.6 }, lines: { x: 8.7, y: 22.6 } },
  previews: 0.66,
};

/** What the on-screen buttons take, in CSS pixels: a band under an upright well, or one on each side. */
const THUMBS = 150;

export function layoutFor(screen: Pick<Rect, 'width' | 'height'>, safe: Edges, touch: boolean): Layout {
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
