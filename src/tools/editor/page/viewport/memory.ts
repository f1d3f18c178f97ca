// What the viewport remembers between visits. The browser's storage may hold anything, so each part is checked.

import { effect, signal, type Signal } from '@preact/signals';
import { recall, remember } from '../shell/remembered.ts';
import type { Dimensions } from './api.ts';
import { FLAT_HOME, SOLID_HOME, type FlatCamera, type SolidCamera } from './camera.ts';

export interface Settings {
  readonly snap: boolean;
  /** In 2D, 0 leaves it to the game's `pixelsPerUnit`. */
  readonly flatStep: number;
  readonly solidStep: number;
  /** In degrees. */
  readonly rotateStep: number;
  readonly scaleStep: number;
  /** Whether the move and rotate gizmos lie along the entity's own axes. */
  readonly local: boolean;
  /** Whether several entities turn and grow each about its own origin. */
  readonly ownPivots: boolean;
  readonly grid: boolean;
  readonly icons: boolean;
  /** Those of entities that aren't selected, too. */
  readonly colliders: boolean;
  readonly headlamp: boolean;
  /** Those that the game's view lists. */
  readonly effects: boolean;
  /** The titles of gizmos. */
  readonly hidden: readonly string[];
}

export const DEFAULT_SETTINGS: Settings = {
  snap: false,
  flatStep: 0,
  solidStep: 0.5,
  rotateStep: 15,
  scaleStep: 0.1,
  local: false,
  ownPivots: false,
  grid: true,
  icons: true,
  colliders: false,
  headlamp: false,
  effects: true,
  hidden: [],
};

/** How a document was last looked at. A camera is missing until the document has been framed. */
export interface Vantage {
  readonly dimensions?: Dimensions;
  readonly flat?: FlatCamera;
  readonly solid?: SolidCamera;
}

/** A camera moves many times a second, and the storage is slow. */
const WAIT_MS = 300;

/** A signal that starts as it was left. */
export function kept<Value>(key: string, read: (stored: unknown) => Value): Signal<Value> {
  const state = signal(read(recall(key)));
  const first = state.peek();
  effect(() => {
    const { value } = state;
    const timer = value === first ? undefined : setTimeout(() => remember(key, value), WAIT_MS);
    return () => clearTimeout(timer);
  });
  return state;
}

export function settingsFrom(stored: unknown): Settings {
  const entries = Object.entries(DEFAULT_SETTINGS).map(([name, initial]) => {
    const value = partOf(stored, name);
    return [name, isLike(value, initial) && !((value as number) < 0) ? value : initial];
  });
  return Object.fromEntries(entries);
}

export function vantageFrom(stored: unknown): Vantage {
  const dimensions = partOf(stored, 'dimensions');
  const flat = partOf(stored, 'flat') as FlatCamera;
  const solid = partOf(stored, 'solid') as SolidCamera;
  return {
    dimensions: dimensions === '2d' || dimensions === '3d' ? dimensions : undefined,
    flat: isLike(flat, FLAT_HOME) && flat.scale > 0 ? flat : undefined,
    solid: isLike(solid, SOLID_HOME) && solid.distance > 0 ? solid : undefined,
  };
}

function partOf(whole: unknown, name: string): unknown {
  return (whole as Record<string, unknown> | null | undefined)?.[name];
}

function isLike(value: unknown, model: unknown): boolean {
  if (Array.isArray(model)) return Array.isArray(value);
  if (typeof model !== 'object') return typeof value === typeof model;
  return Object.entries(model!).every(([name, part]) => isLike(partOf(value, name), part));
}
