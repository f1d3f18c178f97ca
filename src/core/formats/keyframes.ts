import type { Json } from '../schema/index.ts';

/** A `*.keyframes.json`, as it is written and as it is cooked. Times are in seconds. */
export interface KeyframesData {
  readonly loop?: boolean;
  readonly pingPong?: boolean;
  readonly duration?: number;
  readonly tracks: readonly TrackData[];
  readonly events?: readonly { readonly time: number; readonly name: string }[];
}

export interface TrackData {
  readonly target?: string;
  readonly component: string;
  /** With a dot for each step, as in `tint.a`. Unset, the whole component. */
  readonly field?: string;
  readonly relative?: boolean;
  readonly keys: readonly KeyData[];
}

export interface KeyData {
  readonly time: number;
  /** As a scene would hold it. */
  readonly value: Json;
  /** The name of one of `ease`, or `step`. */
  readonly easing?: string;
}
