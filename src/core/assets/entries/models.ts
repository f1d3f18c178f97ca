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

export interface MaterialParam {
  readonly name: string;
  readonly type: 'number' | 'boolean' | 'vec2' | 'vec3' | 'vec4' | 'color' | 'image';
}

/** A game's own vertex and surface functions. */
export interface MaterialEntry extends BaseEntry {
  readonly kind: 'material';
  /** A `CustomMaterial` in JSON. */
  readonly file: string;
  readonly params: readonly MaterialParam[];
}

export type ModelsEntry = ModelEntry | EnvironmentEntry | MaterialEntry;
