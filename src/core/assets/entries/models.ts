import type { BaseEntry } from './base.ts';

export interface ModelsEntry extends BaseEntry {
  readonly kind: 'model' | 'environment';
}
