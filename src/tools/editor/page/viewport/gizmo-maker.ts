// What the engine's own gizmos share: a pen without scale, and handles that set fields.

import { Vec3 } from '../../../../core/math/index.ts';
import { edits } from '../../../authoring/index.ts';
import type { EntityGizmo, GizmoSubject, Ink, Point } from './api.ts';
import { finestStep, roundTo } from './changes.ts';
import type { CanvasPen } from './pen.ts';
import type { ViewportState } from './state.ts';

const ORIGIN = Vec3.create();
/** In pixels: the length of what has none of its own, such as the sun's rays. */
const TOKEN = 70;
/** In pixels, from a handle to the middle of what it sizes. */
const LEAST_ROOM = 14;

/** Draws a handle at `along` times a field's value, from `from`, whose drag sets that field. */
export type Sizer = (field: string, value: number, along: Vec3, ink: Ink, from?: Point) => void;

type Fields = Record<string, number | Record<string, number>>;

/** As a `Sizer`, for a length that `fieldsFor` turns into fields. */
export type Grip = (
  field: string,
  value: number,
  along: Vec3,
  ink: Ink,
  from: Point,
  fieldsFor: (length: number) => Fields,
) => void;

type GizmoMaker = (
  component: EntityGizmo['component'] & { name: string },
  title: string,
  draw: (pen: CanvasPen, subject: GizmoSubject, parts: { token: number; sizer: Sizer; grip: Grip }) => void,
  options?: { readonly always?: boolean; readonly scaled?: boolean },
) => EntityGizmo;

/** `draw` gets a pen without the entity's scale, unless it is `scaled`. */
export function gizmoMaker(state: ViewportState): GizmoMaker {
  return (component, title, draw, { always = false, scaled = false } = {}) => ({
    id: `outline.${component.name}`,
    title,
    component,
    always,
    draw(given, subject) {
      const own = given as CanvasPen;
      const pen = scaled ? own : own.unscaled();
      const pixel = pen.sight.unitsPerPixel(pen.inWorld(ORIGIN));
      const grip: Grip = (field, value, along, ink, from, fieldsFor) => {
        const start = Vec3.create(from.x, from.y, from.z);
        const at = Vec3.addScaled(start, along, value);
        const isAlone = state.selected.value.length === 1 && state.selected.value[0] === subject.entity;
        // They would be in the way of the other tools' arrows, and of dragging something small.
        const isCramped = Vec3.distance(pen.inWorld(start), pen.inWorld(at)) < LEAST_ROOM * pixel;
        if (state.tool.value !== 'select' || !isAlone || isCramped) return;
        pen.handle(at, {
          ink,
          along,
          drag(to, merge) {
            const size = Vec3.dot(Vec3.subtract(to, start), along) / Vec3.lengthSquared(along);
            const step = state.settings.snap ? state.steps.move : finestStep(pixel);
            const fields = fieldsFor(Math.max(roundTo(size, step), step));
            const { operations } = edits.set(state.editable!, subject.path!, { [component.name]: fields });
            state.editor.apply({ name: `Set ${component.name}’s ${field}`, operations, merge });
          },
        });
      };
      const sizer: Sizer = (field, value, along, ink, from = ORIGIN) =>
        grip(field, value, along, ink, from, (length) => ({ [field]: length }));
      draw(pen, subject, { token: TOKEN * pixel, sizer, grip });
    },
  });
}
