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

/** How a cooked material finds its parameters: so many texels into a record, and in so many spare units. */
export const STANDARD_TEXELS = 11;
export const MOST_PARAM_TEXELS = 32;
export const SPARE_UNITS = 5;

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
