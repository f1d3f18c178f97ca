// The move, rotate and scale tools.

import { computed, signal, type Signal } from '@preact/signals';
import { degrees, Quat, Vec2, Vec3 } from '../../../../core/math/index.ts';
import type { Drag, Pen, Pointer, Tool } from './api.ts';
import { roundTo, type Change } from './changes.ts';
import { ARM, CENTRE, CENTRE_RADIUS, followerOf, gripAt, gripsOf } from './handles.ts';
import type { Grip, Manner, Stand } from './handles.ts';
import { standOf, startMoving, subjectsOf } from './moving.ts';
import { SHADE } from './pen.ts';
import { AXIS_COLORS, AXIS_NAMES, meet, WORLD_AXES } from './sight.ts';
import type { ViewportState } from './state.ts';

/** A drag that is under way. */
interface Held {
  readonly grip: Grip;
  /** Where the gizmo stood, and where the pointer was, at its start. */
  readonly stand: Stand;
  readonly start: Vec2;
  readonly change?: Change;
}

const HOT = '#ffe16b';
const NEUTRAL = '#e8ebf0';

export function transformTool(state: ViewportState, manner: Manner, title: string, shortcut: string): Tool {
  const held = signal<Held | undefined>(undefined);
  // The pointer's moves redraw the gizmo, and needn't go through the selection again.
  const selectionStand = computed(() => {
    const subjects = subjectsOf(state);
    // A transform can be stretched only along its own axes.
    return subjects.length > 0 ? standOf(subjects, manner === 'scale' || state.settings.local) : undefined;
  });
  // No signal tells of the first drawing, before which there are no extents.
  const standNow = (): Stand | undefined => state.extents && selectionStand.value;
  return {
    id: manner,
    title,
    icon: manner,
    shortcut,
    press(pointer, merge) {
      const stand = standNow();
      const grips = stand ? gripsOf(manner, stand, state.sight) : [];
      const grip = grips[gripAt(grips, state.sight, pointer.screen)];
      return grip && dragOf(state, manner, { grip, stand: stand!, start: pointer.screen }, merge, held);
    },
    draw(pen, hover) {
      const stand = standNow();
      if (!stand) return;
      const drag = held.value;
      if (drag) drawGuide(pen, state, drag, stand);
      const grips = gripsOf(manner, drag && manner !== 'move' ? drag.stand : stand, state.sight);
      const hot = drag?.grip ?? (hover && grips[gripAt(grips, state.sight, hover.screen)]);
      for (const grip of grips) {
        const isHot = grip.shape === hot?.shape && grip.axis === hot.axis;
        if (isHot || !drag) drawGrip(pen, manner, grip, isHot ? HOT : (AXIS_COLORS[grip.axis] ?? NEUTRAL));
      }
      if (drag?.change) pen.text(hover?.world ?? stand.origin, describe(drag.change, drag));
    },
  };
}

/** Moves the selection with the pointer, as a drag on an entity does in 2D. */
export function carry(state: ViewportState, pointer: Pointer, merge: string): Drag | undefined {
  const subjects = subjectsOf(state);
  if (subjects.length === 0) return undefined;
  return dragOf(
    state,
    'move',
    { grip: CENTRE, stand: standOf(subjects, false), start: pointer.screen },
    merge,
  );
}

function dragOf(
  state: ViewportState,
  manner: Manner,
  hold: Held,
  merge: string,
  held?: Signal<Held | undefined>,
): Drag {
  const { editor, sight, settings } = state;
  const { grip, stand, start } = hold;
  const moving = startMoving(state, subjectsOf(state), merge);
  const follow = followerOf(manner, grip, stand, sight, start);
  // Pixel art keeps to its pixels even without snapping.
  const isSharp = manner === 'move' && sight.dimensions === '2d' && state.isPixelArt;
  const leastSteps = isSharp ? { ...state.steps, move: 1 / state.pixelsPerUnit } : undefined;
  const show = (value?: Held): void => void (held && (held.value = value));
  show(hold);
  return {
    move(pointer) {
      const change = follow(pointer.screen, state.stepsFor(pointer) ?? leastSteps);
      if (!change) return;
      const batch = moving.batchFor({ ...change, ...(!settings.ownPivots && { pivot: stand.origin }) });
      if (batch) editor.apply(batch);
      show({ ...hold, change });
    },
    end() {
      if (moving.isHome) editor.workspace.cancel(merge);
      show();
    },
    cancel: () => show(),
  };
}

function drawGrip(pen: Pen, manner: Manner, { shape, points }: Grip, color: string): void {
  const [first, last] = [points[0]!, points.at(-1)!];
  if (shape === 'centre') return pen.dot(first, CENTRE_RADIUS - 2, { color, fill: '#ffffff30', width: 1.5 });
  if (shape === 'plane') return pen.polygon(points, { color, fill: `${color}55` });
  // A dark edge keeps it clear on a scene of its own colour.
  pen.path(shape === 'ring' ? points : [first, Vec3.lerp(first, last, 0.85)], {
    color: SHADE,
    width: 4.5,
    opacity: 0.45,
  });
  if (shape === 'axis' && manner === 'move') return pen.arrow(first, last, { color, width: 2.5 });
  pen.path(points, { color, width: 2.5 });
  if (shape === 'axis') pen.dot(last, 6, { color });
}

/** The line that a move keeps to, or the sector that a turn has swept. */
function drawGuide(
  pen: Pen,
  { sight }: ViewportState,
  { grip, stand, start, change }: Held,
  now: Stand,
): void {
  const { origin, axes } = stand;
  const color = AXIS_COLORS[grip.axis] ?? NEUTRAL;
  const arm = ARM * sight.unitsPerPixel(origin);
  if (grip.shape === 'axis') {
    const [from, to] = [-100, 100].map((reach) => Vec3.addScaled(origin, axes[grip.axis]!, reach * arm));
    pen.line(from!, to!, { color, opacity: 0.7 });
  }
  if (change?.kind === 'move') pen.line(origin, now.origin, { color: NEUTRAL, dashed: true });
  if (change?.kind !== 'rotate') return;
  const grabbed = meet(sight.ray(start), origin, change.axis);
  if (!grabbed) return;
  const spoke = Vec3.scale(Vec3.direction(origin, grabbed), Vec3.distance(origin, grip.points[0]!));
  const rim = Array.from({ length: 49 }, (_, nth) =>
    Vec3.add(
      origin,
      Vec3.rotate(spoke, Quat.fromAxisAngle(change.axis, ((change.angle % (2 * Math.PI)) * nth) / 48)),
    ),
  );
  pen.polygon([origin, ...rim], { color, fill: `${color}40` });
}

function describe(change: Change, { grip, stand }: Held): string {
  if (change.kind === 'rotate') return `${roundTo(degrees(change.angle), 0.1)}°`;
  if (change.kind === 'scale')
    return `× ${Object.values(change.factors).find((factor) => factor !== 1) ?? 1}`;
  const axes = grip.shape === 'centre' ? WORLD_AXES : stand.axes;
  const parts = axes.flatMap((axis, i) => {
    const distance = roundTo(Vec3.dot(change.by, axis), 1e-4);
    return distance === 0
      ? []
      : `${AXIS_NAMES[i]!.toUpperCase()} ${distance > 0 ? '+' : '−'}${Math.abs(distance)}`;
  });
  return parts.join('   ') || '0';
}
