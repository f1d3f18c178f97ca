import type { BaseEntry } from './base.ts';

export interface MediaEntry extends BaseEntry {
  readonly kind: 'sound' | 'soundBank' | 'font';
}
