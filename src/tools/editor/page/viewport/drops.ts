// Dropping assets, and whatever plug-ins accept, where the pointer is.

import { signal, type Signal } from '@preact/signals';
import { Vec3 } from '../../../../core/math/index.ts';
import { Mesh } from '../../../../sim/appearance/index.ts';
import { Transform3 } from '../../../../sim/transform/index.ts';
import { edits } from '../../../authoring/index.ts';
import type { DragPayload } from '../api.ts';
import type { Drop, DropTarget, Pointer } from './api.ts';
import { gridAxisOf } from './camera.ts';
import { finestStep, roundTo } from './changes.ts';
import { withDescendants } from './extents.ts';
import { newMerge, pointerAt, screenOf } from './input.ts';
import { pickAtOnce, pickSurface } from './picking.ts';
import { AXIS_NAMES } from './sight.ts';
import type { ViewportState } from './state.ts';

/** The field of a `Material` that each kind of asset dresses a mesh through. */
const DRESSINGS: Readonly<Record<string, string>> = { image: 'map', material: 'shader' };

/** In metres. */
const HEIGHT_STEP = 1e-3;

/** Listens for drags over an element. The result is where one would land. */
export function acceptDrops(
  state: ViewportState,
  element: HTMLElement,
  lifetime: AbortSignal,
): Signal<Vec3 | undefined> {
  const { editor } = state;
  const landing = signal<Vec3 | undefined>(undefined);
  let [isOver, isAsking] = [false, false];
  const targetOf = (payload: DragPayload | undefined): DropTarget | undefined =>
    payload && state.editable && state.dropTargets.findLast((target) => target.accepts(payload));
  const dropOf = (event: DragEvent): Promise<Drop> =>
    dropAt(state, pointerAt(state, screenOf(element, event), event));
  const leave = (): void => {
    isOver = false;
    landing.value = state.aimedAt.value = undefined;
  };
  const over = async (event: DragEvent): Promise<void> => {
    const payload = editor.dragged.value;
    if (!targetOf(payload)) return;
    event.preventDefault();
    isOver = true;
    if (isAsking) return;
    isAsking = true;
    const drop = await dropOf(event).finally(() => (isAsking = false));
    if (!isOver) return;
    const dresses = dressingOf(state, payload!) !== undefined;
    landing.value = dresses ? undefined : drop.position;
    state.aimedAt.value = dresses ? drop.over : undefined;
  };
  const land = async (event: DragEvent): Promise<void> => {
    const payload = editor.dragged.value;
    const target = targetOf(payload);
    leave();
    if (!target) return;
    event.preventDefault();
    target.drop(payload, await dropOf(event));
    element.focus({ preventScroll: true });
  };
  const options = { signal: lifetime };
  for (const type of ['dragenter', 'dragover'] as const)
    element.addEventListener(type, (event) => void over(event).catch(editor.report), options);
  element.addEventListener('drop', (event) => void land(event).catch(editor.report), options);
  element.addEventListener('dragleave', leave, options);
  return landing;
}

/** Makes entities of assets, or in 3D dresses a mesh with an image or a material. */
export function assetTarget(state: ViewportState): DropTarget<DragPayload> {
  const { editor } = state;
  return {
    accepts: (payload) =>
      payload.kind === 'assets' &&
      (dressingOf(state, payload) !== undefined || payload.assets.some(({ kind }) => edits.canAdd(kind))),
    drop(payload, { position, over }) {
      const preview = state.editable;
      if (!preview || payload.kind !== 'assets') return;
      const [{ name, kind }] = payload.assets as [(typeof payload.assets)[0]];
      const field = dressingOf(state, payload);
      if (field) {
        const entity = over === undefined ? null : preview.entityOf(over);
        if (entity === null || !preview.world.has(entity, Mesh))
          return editor.notify(`Drop “${name}” on a mesh.`);
        const operations = [
          { op: 'set', file: preview.path, id: over!, path: ['Material', field], value: name } as const,
        ];
        return void editor.apply({
          name: `Put ${name} on ${preview.describe(over!)!.label}`,
          operations,
          select: [over!],
        });
      }
      // A place among a 2D scene's pixels would be hundreds of metres off.
      const isMisplaced = state.dimensions.value === '2d' && kind === 'model';
      const edit = edits.addAssets(preview, payload.assets, {
        position: isMisplaced ? Vec3.create() : position,
      });
      const merge = newMerge();
      if (editor.apply({ ...edit, merge })) standSelection(state, position.y, { name: edit.name, merge });
    },
  };
}

/** Lifts what was just dropped in 3D until its meshes are above `floor`, since an origin is often in the middle. */
function standSelection(state: ViewportState, floor: number, step: { name: string; merge: string }): void {
  const { editor, editable: preview, extents } = state;
  if (!preview || !extents || state.dimensions.value === '2d' || gridAxisOf(state.solid) !== 'y') return;
  const operations = editor.selection.value.flatMap((id) => {
    const entity = preview.entityOf(id);
    if (entity === null || !preview.world.has(entity, Transform3)) return [];
    const depth = floor - extents.around(withDescendants(preview.world, [entity])).min.y;
    if (depth < HEIGHT_STEP) return [];
    const value = roundTo(preview.world.get(entity, Transform3).y + depth, HEIGHT_STEP);
    return [{ op: 'set', file: preview.path, id, path: ['Transform3', 'y'], value } as const];
  });
  if (operations.length > 0) editor.apply({ ...step, operations });
}

function dressingOf(state: ViewportState, payload: DragPayload): string | undefined {
  const kind = payload.kind === 'assets' && payload.assets.length === 1 ? payload.assets[0]!.kind : '';
  return state.dimensions.value === '3d' && Object.hasOwn(DRESSINGS, kind) ? DRESSINGS[kind] : undefined;
}

async function dropAt(state: ViewportState, pointer: Pointer): Promise<Drop> {
  const { sight, solid } = state;
  const isFlat = sight.dimensions === '2d';
  const hit = isFlat ? pickAtOnce(state, pointer.screen) : await pickSurface(state, pointer.screen);
  const position = Vec3.copy(hit?.position ?? pointer.world);
  const finest =
    isFlat && state.isPixelArt ? 1 / state.pixelsPerUnit : finestStep(sight.unitsPerPixel(position));
  const step = state.stepsFor(pointer)?.move ?? finest;
  // Snapping mustn't lift it off the surface, or sink it in.
  for (const axis of AXIS_NAMES)
    position[axis] = roundTo(position[axis], !isFlat && axis === gridAxisOf(solid) ? HEIGHT_STEP : step);
  return { pointer, position, over: hit?.path };
}
