import type { BaseEntry } from './base.ts';

export interface ModelEntry extends BaseEntry {
  readonly kind: 'model';
  /** For `decodeModel`. */
  readonly file: string;
  /** A `ModelData`. */
  readonly data: string;
}

/** A panorama of light. */
export interface EnvironmentEntry extends BaseEntry {
  readonly kind: 'environment';
  /** For `decodeEnvironment`. */
  readonly file: string;
  readonly width: number;
  readonly height: number;
}

export type ModelsEntry = ModelEntry | EnvironmentEntry;
