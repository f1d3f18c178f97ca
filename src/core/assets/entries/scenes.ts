import type { BaseEntry } from './base.ts';

export interface ScenesEntry extends BaseEntry {
  readonly kind: 'scene' | 'prefab' | 'tuning';
}
