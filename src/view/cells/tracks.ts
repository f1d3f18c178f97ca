import { fail } from '../../core/errors/index.ts';

/** A number of cells, or a share of what the numbers leave: '*' is one share, and '2*' is two. */
export type Track = number | '*' | `${number}*`;

/** The size of each track in `room` cells. Shares fill it exactly, and fixed tracks are served first to last. */
export function trackSizes(tracks: readonly Track[], room: number): number[] {
  let left = Math.max(0, room);
  const sizes = tracks.map((track) => {
    const size = typeof track === 'number' ? Math.min(left, Math.max(0, track | 0)) : 0;
    left -= size;
    return size;
  });
  const weights = tracks.map(weightOf);
  let shares = weights.reduce((sum, weight) => sum + weight, 0);
  weights.forEach((weight, index) => {
    if (weight === 0) return;
    sizes[index] = Math.round((left * weight) / shares);
    left -= sizes[index];
    shares -= weight;
  });
  return sizes;
}

function weightOf(track: Track): number {
  if (typeof track === 'number') return 0;
  const weight = track === '*' ? 1 : Number(track.slice(0, -1));
  if (!track.endsWith('*') || !(weight > 0 && weight < Infinity)) {
    fail(
      'track-invalid',
      `${JSON.stringify(track)} is not the size of a row or column.`,
      "Give a number of cells, or a share of the rest such as '*' or '2*'.",
    );
  }
  return weight;
}
