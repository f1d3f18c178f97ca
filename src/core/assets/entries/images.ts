import type { BaseEntry } from './base.ts';

/** A rectangle of an image in pixels, from its top left corner. */
export interface ImageFrame {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface ImageEntry extends BaseEntry {
  readonly kind: 'image';
  /** The cooked file, relative to the content address. Its name holds a hash of its bytes. */
  readonly file: string;
  readonly width: number;
  readonly height: number;
  /** At least one. A plain image has one that covers it. */
  readonly frames: readonly ImageFrame[];
  /** Unset, the screen's scaling chooses. */
  readonly filter?: 'nearest' | 'linear';
}

export type PictureEntry = ImageEntry;
