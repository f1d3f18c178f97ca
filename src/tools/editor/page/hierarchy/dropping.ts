import { edits, type Edit, type Placement, type Preview } from '../../../authoring/index.ts';
import type { DragPayload } from '../api.ts';
import type { Row } from './rows.ts';

export type Zone = 'before' | 'into' | 'after';

/** The share of a row's height, at its top and at its bottom, that means "beside". */
const EDGE = 0.27;

/** `height` runs from 0 at the row's top to 1. */
export function zoneAt(height: number): Zone {
  return height < EDGE ? 'before' : height > 1 - EDGE ? 'after' : 'into';
}

/** With no row, it is the end of the top level. */
export function placementAt(preview: Preview, row: Row | undefined, zone: Zone): Placement {
  if (!row) return { before: null };
  const { path, expanded } = row;
  if (zone === 'into') return { parent: path };
  if (zone === 'after' && expanded) return { parent: path, before: preview.childrenOf(path)[0] };
  return zone === 'before' ? { parent: preview.parentOf(path), before: path } : placementAfter(preview, path);
}

export function placementAfter(preview: Preview, path: string): Placement {
  const parent = preview.parentOf(path);
  return { parent, before: preview.childrenOf(parent)[preview.indexOf(path) + 1] ?? null };
}

/** Whether letting go there would do anything. It is asked for each move of the pointer, so it builds no batch. */
export function canDrop(preview: Preview, payload: DragPayload, { parent = null }: Placement): boolean {
  if (payload.kind === 'assets') return payload.assets.some(({ kind }) => edits.canAdd(kind));
  const dragged = new Set(payload.paths);
  for (let above = parent; above !== null; above = preview.parentOf(above))
    if (dragged.has(above)) return false;
  return payload.paths.some((path) => preview.describe(path)?.inner === false);
}

export function dropEdit(preview: Preview, payload: DragPayload, placement: Placement): Edit {
  if (payload.kind === 'entities')
    return { ...edits.reparent(preview, payload.paths, placement), select: payload.paths };
  return edits.addAssets(preview, payload.assets, placement);
}
