// What the left button does where no tool wants it: gizmos' handles, selecting, and carrying in 2D.

import type { Signal } from '@preact/signals';
import { Mat4, Vec2, Vec3 } from '../../../../core/math/index.ts';
import { Rect } from '../../../../core/spatial/index.ts';
import { TileLayer } from '../../../../sim/tilemap/index.ts';
import type { Drag, Pointer } from './api.ts';
import { across } from './handles.ts';
import { HANDLE_RADIUS, type DrawnHandle } from './pen.ts';
import { pathFor, pickAt, pickAtOnce, pickWithin } from './picking.ts';
import { lift, meet } from './sight.ts';
import type { ViewportState } from './state.ts';
import { carry } from './transform-tools.ts';

/** In pixels. A press that stays this near is a click. */
export const SLACK = 4;

export function handleAt(handles: readonly DrawnHandle[], screen: Vec2): DrawnHandle | undefined {
  return handles.findLast((drawn) => Vec2.distance(drawn.screen, screen) <= HANDLE_RADIUS + SLACK);
}

export function dragHandle(
  { sight }: ViewportState,
  drawn: DrawnHandle,
  press: Pointer,
  merge: string,
): Drag {
  const { world, matrix, handle } = drawn;
  const along = handle.along && Mat4.transformVector(matrix, lift(handle.along));
  const normal = along ? across(along, sight.toEye(world)) : sight.axes[2];
  const [from, toPen] = [meet(press.ray, world, normal), Mat4.invert(matrix)];
  return {
    move({ ray }) {
      const to = meet(ray, world, normal);
      if (!from || !to || !toPen) return;
      const by = Vec3.subtract(to, from);
      handle.drag(Mat4.transformPoint(toPen, Vec3.add(world, along ? Vec3.project(by, along) : by)), merge);
    },
  };
}

/** A click selects. A drag carries what it began on in 2D, and otherwise draws a box. */
export function dragSelection(
  state: ViewportState,
  press: Pointer,
  merge: string,
  box: Signal<Rect | undefined>,
): Drag {
  let drag: Drag | undefined;
  return {
    move(pointer) {
      if (!drag && Vec2.distance(pointer.screen, press.screen) <= SLACK) return;
      drag ??= grab(state, press, merge) ?? dragBox(state, press, box);
      drag.move?.(pointer);
    },
    end: (pointer) => (drag ? drag.end?.(pointer) : void click(state, press)),
    cancel: () => drag?.cancel?.(),
  };
}

/** With `stays`, what is selected already is left so, as before a menu. */
export async function click(
  state: ViewportState,
  { screen, shift, mod }: Pointer,
  stays = false,
): Promise<void> {
  const { editor } = state;
  const hit = await pickAt(state, screen);
  const path = hit && pathFor(state, hit.path, stays || shift || mod);
  if (stays && (!path || editor.selection.value.includes(path))) return;
  editor.select(path ? [path] : [], shift || mod ? 'toggle' : 'replace');
}

function grab(state: ViewportState, press: Pointer, merge: string): Drag | undefined {
  const { editor, editable, highlighted, dimensions } = state;
  const hit =
    editable && dimensions.value === '2d' && !press.shift ? pickAtOnce(state, press.screen) : undefined;
  // Layers of tiles lie under everything, and would leave nowhere to start a box.
  if (!hit || editable!.world.has(hit.entity, TileLayer)) return undefined;
  if (!highlighted.value.has(hit.entity)) editor.select([pathFor(state, hit.path, true)]);
  return carry(state, press, merge);
}

function dragBox(state: ViewportState, press: Pointer, box: Signal<Rect | undefined>): Drag {
  const cancel = (): void => void (box.value = undefined);
  return {
    move: ({ screen }) => void (box.value = Rect.fromCorners(press.screen, screen)),
    end({ screen, shift, mod }) {
      cancel();
      const paths = pickWithin(state, Rect.fromCorners(press.screen, screen));
      state.editor.select(paths, mod ? 'toggle' : shift ? 'add' : 'replace');
    },
    cancel,
  };
}
