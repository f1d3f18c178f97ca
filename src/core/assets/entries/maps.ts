import type { BaseEntry } from './base.ts';

export interface MapsEntry extends BaseEntry {
  readonly kind: 'map';
  /** A `MapData` in JSON. */
  readonly data: string;
}
