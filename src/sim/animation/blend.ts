import type { Rig, RigClip } from './rig.ts';

/** A clip's place in a blend. */
export interface BlendPoint {
  readonly clip: string;
  readonly x: number;
  readonly y: number;
}

/** What a clip's name, or failing that a blend, comes to at one point. One serves many entities in turn. */
export class Blend {
  count = 0;
  readonly clips: RigClip[] = [];
  /** Above 0, and adding up to 1. */
  readonly weights: number[] = [];
  /** Its time counts cycles, which keeps clips of different lengths in step. A lone clip's counts seconds. */
  isPhased = false;

  /** Clips that the model lacks are left out. */
  set(rig: Rig, name: string, points: readonly BlendPoint[], x: number, y: number): this {
    const { clips, weights } = this;
    let count = 0;
    let total = 0;
    this.isPhased = name === '';
    for (let i = 0, end = this.isPhased ? points.length : 1; i < end; i++) {
      const weight = this.isPhased ? influence(points, points[i]!, x, y) : 1;
      const clip = weight > 0 && rig.clips.get(this.isPhased ? points[i]!.clip : name);
      if (!clip) continue;
      clips[count] = clip;
      total += weights[count++] = weight;
    }
    for (let i = 0; i < count; i++) weights[i]! /= total;
    this.count = count;
    return this;
  }

  /** In its own time. */
  get cycle(): number {
    return this.isPhased ? 1 : this.count && this.clips[0]!.duration;
  }

  /** Its own time in a second. A still pose doesn't hurry the clips that it is blended with. */
  get rate(): number {
    if (!this.isPhased) return 1;
    let moving = 0;
    let seconds = 0;
    for (let i = 0; i < this.count; i++) {
      const { duration } = this.clips[i]!;
      if (duration > 0) moving += this.weights[i]!;
      seconds += this.weights[i]! * duration;
    }
    return seconds > 0 ? moving / seconds : 1;
  }

  /** The first of equals. */
  get heaviest(): RigClip {
    let best = 0;
    for (let i = 1; i < this.count; i++) if (this.weights[i]! > this.weights[best]!) best = i;
    return this.clips[best]!;
  }

  /** One of its clips' seconds, for a time of its own. */
  secondsOf(nth: number, time: number): number {
    return this.isPhased ? time * this.clips[nth]!.duration : time;
  }
}

/**
 * Gradient band interpolation (Johansen, 2009): a point's influence falls from 1 to 0 on the way to each other
 * point, and the least of those counts. Along a line, that is a linear blend of the two neighbours.
 */
function influence(points: readonly BlendPoint[], own: BlendPoint, x: number, y: number): number {
  let least = 1;
  for (let i = 0; i < points.length && least > 0; i++) {
    const dx = points[i]!.x - own.x;
    const dy = points[i]!.y - own.y;
    const apart = dx * dx + dy * dy;
    if (apart > 0) least = Math.min(least, 1 - ((x - own.x) * dx + (y - own.y) * dy) / apart);
  }
  return least;
}

export function isSameBlend(a: readonly BlendPoint[], b: readonly Partial<BlendPoint>[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    const { clip, x = 0, y = 0 } = b[i]!;
    if (a[i]!.clip !== clip || a[i]!.x !== x || a[i]!.y !== y) return false;
  }
  return true;
}
