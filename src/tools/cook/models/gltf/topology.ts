import type { ModelGeometry } from '../../../../core/formats/index.ts';

export interface Mode {
  readonly topology: ModelGeometry['topology'];
  /** Indices for each point, line or triangle. */
  readonly size: number;
  /** How many of those this many indices draw. */
  count(indices: number): number;
  /** Which of the indices is this corner of the nth of them. */
  place(nth: number, corner: number, indices: number): number;
}

const list = (topology: Mode['topology'], size: number): Mode => ({
  topology,
  size,
  count: (indices) => Math.floor(indices / size),
  place: (nth, corner) => nth * size + corner,
});
const [LINES, TRIANGLES] = [list('line-list', 2), list('triangle-list', 3)];

/** By glTF's number. Loops, strips and fans become lists, which both back ends draw and batch alike. */
export const MODES: Readonly<Record<number, Mode>> = {
  0: list('point-list', 1),
  1: LINES,
  2: {
    ...LINES,
    count: (indices) => (indices > 1 ? indices : 0),
    place: (nth, corner, indices) => (nth + corner) % indices,
  },
  3: { ...LINES, count: (indices) => indices - 1, place: (nth, corner) => nth + corner },
  4: TRIANGLES,
  // Every other triangle of a strip is turned over, so that all face the same way.
  5: {
    ...TRIANGLES,
    count: (indices) => indices - 2,
    place: (nth, corner) => nth + (nth % 2 && corner ? 3 - corner : corner),
  },
  6: {
    ...TRIANGLES,
    count: (indices) => indices - 2,
    place: (nth, corner) => (corner === 2 ? 0 : nth + corner + 1),
  },
};

export function cornerCount({ count, size }: Mode, indices: number): number {
  return Math.max(0, count(indices)) * size;
}

/** The vertex at each corner. Without `indices`, the `length` vertices are taken in order. */
export function listCorners(mode: Mode, indices: Uint32Array | undefined, length: number): Uint32Array {
  const corners = new Uint32Array(cornerCount(mode, length));
  for (let at = 0; at < corners.length; at++) {
    const place = mode.place(Math.floor(at / mode.size), at % mode.size, length);
    corners[at] = indices ? indices[place]! : place;
  }
  return corners;
}
