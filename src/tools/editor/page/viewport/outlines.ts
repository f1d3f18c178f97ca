// The engine's own gizmos: what lights reach, what cameras see, and how far sounds carry.

import { Quat, TAU, Vec2, Vec3 } from '../../../../core/math/index.ts';
import { Rect } from '../../../../core/spatial/index.ts';
import {
  Camera2,
  Camera3,
  DirectionalLight,
  PointLight,
  SoundSource,
  SpotLight,
} from '../../../../sim/appearance/index.ts';
import { Collider2 } from '../../../../sim/collision/index.ts';
import { Collider3 } from '../../../../sim/physics/index.ts';
import { Transform2, worldPosition2 } from '../../../../sim/transform/index.ts';
import type { EntityGizmo, GizmoSubject, Ink, Point } from './api.ts';
import { finestStep, roundTo } from './changes.ts';
import { CAMERA_COLOR, LIGHT_COLOR, SOUND_COLOR } from './markers.ts';
import type { CanvasPen } from './pen.ts';
import { WORLD_AXES } from './sight.ts';
import type { ViewportState } from './state.ts';

const ORIGIN = Vec3.create();
const [RIGHT, UP, BACK] = WORLD_AXES;
const FORWARD = Vec3.negate(BACK);
const COLLIDER_INK = { color: '#7fe08a' };
/** In pixels: the length of what has none of its own, such as the sun's rays. */
const TOKEN = 70;
/** In pixels, from a handle to the middle of what it sizes. */
const LEAST_ROOM = 14;

/** Draws a handle at `along` times a field's value, from `from`, whose drag sets that field. */
type Sizer = (field: string, value: number, along: Vec3, ink: Ink, from?: Point) => void;

export function outlinesOf(state: ViewportState): EntityGizmo[] {
  /** `draw` gets a pen without the entity's scale, unless it is `scaled`. */
  const gizmo = (
    component: EntityGizmo['component'] & { name: string },
    title: string,
    draw: (pen: CanvasPen, subject: GizmoSubject, parts: { token: number; sizer: Sizer }) => void,
    { always = false, scaled = false } = {},
  ): EntityGizmo => ({
    id: `outline.${component.name}`,
    title,
    component,
    always,
    draw(given, subject) {
      const own = given as CanvasPen;
      const pen = scaled ? own : own.unscaled();
      const pixel = pen.sight.unitsPerPixel(pen.inWorld(ORIGIN));
      const sizer: Sizer = (field, value, along, ink, from = ORIGIN) => {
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
            const path = [component.name, field];
            const set = { op: 'set', file: state.editable!.path, id: subject.path!, path } as const;
            const operations = [{ ...set, value: Math.max(roundTo(size, step), step) }];
            state.editor.apply({ name: `Set ${component.name}’s ${field}`, operations, merge });
          },
        });
      };
      draw(pen, subject, { token: TOKEN * pixel, sizer });
    },
  });
  const light = { color: LIGHT_COLOR, opacity: 0.9 };
  return [
    gizmo(DirectionalLight, 'Lights', (pen, _, { token }) => {
      pen.circle(ORIGIN, token / 4, light);
      for (const from of rimOf(token / 4, 0, 6))
        pen.arrow(from, Vec3.addScaled(from, FORWARD, token * 1.5), light);
    }),
    gizmo(PointLight, 'Lights', (pen, { world, entity }, { sizer }) => {
      const { range } = world.get(entity, PointLight);
      if (range === 0) return;
      pen.sphere(ORIGIN, range, { ...light, opacity: 0.6 });
      sizer('range', range, RIGHT, light);
    }),
    gizmo(SpotLight, 'Lights', (pen, { world, entity }, { token, sizer }) => {
      const { range, innerAngle, outerAngle } = world.get(entity, SpotLight);
      const reach = range || token * 2;
      const depth = (angle: number): number => -reach * Math.cos(angle);
      pen.circle({ ...ORIGIN, z: depth(innerAngle) }, reach * Math.sin(innerAngle), {
        ...light,
        dashed: true,
      });
      pen.circle({ ...ORIGIN, z: depth(outerAngle) }, reach * Math.sin(outerAngle), light);
      for (const end of rimOf(reach * Math.sin(outerAngle), depth(outerAngle), 4))
        pen.line(ORIGIN, end, light);
      sizer('range', reach, FORWARD, light);
    }),
    gizmo(
      Camera3,
      'Cameras',
      (pen, { world, entity, selected }, { token }) => {
        const { projection, fieldOfView, height, aspect } = world.get(entity, Camera3);
        const { screen = { width: 16, height: 9 } } = state.look.value;
        const depth = selected ? token * 2.5 : token * 0.7;
        const [near, far] = [0, depth].map((z) => {
          const y = projection === 'perspective' ? z * Math.tan(Math.min(fieldOfView, 3) / 2) : height / 2;
          const x = y * (aspect || screen.width / screen.height);
          return [
            Vec3.create(-x, y, -z),
            Vec3.create(x, y, -z),
            Vec3.create(x, -y, -z),
            Vec3.create(-x, -y, -z),
          ];
        });
        const ink = { color: CAMERA_COLOR, opacity: selected ? 1 : 0.6 };
        for (const side of [near!, far!]) pen.polygon(side, ink);
        far!.forEach((corner, i) => pen.line(near![i]!, corner, ink));
        // A roof shows which way is up.
        const [left, right] = [0.35, 0.65].map((part) => Vec3.lerp(far![0]!, far![1]!, part));
        pen.path([left!, Vec3.create(0, left!.y * 1.35, -depth), right!], ink);
      },
      { always: true },
    ),
    gizmo(
      Camera2,
      'Cameras',
      (pen, { world, entity, selected }) => {
        const { zoom, viewport, follow } = world.get(entity, Camera2);
        // A game with no screen of its own fills its canvas, which in the editor is the viewport.
        const { screen = pen.sight } = state.look.value;
        const scale = zoom * state.pixelsPerUnit;
        const [width, height] = [
          (screen.width * viewport.width) / scale,
          (screen.height * viewport.height) / scale,
        ];
        // Its own position is an offset from what it follows, along the world's axes.
        const subject = follow && world.has(follow, Transform2) ? worldPosition2(world, follow) : ORIGIN;
        const along = (axis: Vec3): number =>
          Vec2.dot(subject, Vec3.subtract(pen.inWorld(axis), pen.inWorld(ORIGIN)));
        pen.rect(Rect.create(along(RIGHT) - width / 2, along(UP) - height / 2, width, height), {
          color: CAMERA_COLOR,
          width: selected ? 2 : 1,
        });
      },
      { always: true },
    ),
    gizmo(SoundSource, 'Sounds', (pen, { world, entity }, { sizer }) => {
      const { range, near } = world.get(entity, SoundSource);
      const ink = { color: SOUND_COLOR };
      if (range === 0) return;
      pen[pen.sight.dimensions === '2d' ? 'circle' : 'sphere'](ORIGIN, range, { ...ink, opacity: 0.7 });
      pen.circle(ORIGIN, near, { ...ink, dashed: true }, pen.sight.dimensions === '2d' ? BACK : UP);
      sizer('range', range, RIGHT, ink);
    }),
    // The engine's debug drawing gives colliders their lines.
    gizmo(
      Collider2,
      'Colliders’ handles',
      (_, { world, entity }, { sizer }) => {
        const collider = world.get(entity, Collider2);
        sizeCollider(collider, Quat.fromAxisAngle(BACK, collider.rotation), sizer);
      },
      { scaled: true },
    ),
    gizmo(
      Collider3,
      'Colliders’ handles',
      (_, { world, entity }, { sizer }) => {
        const collider = world.get(entity, Collider3);
        sizeCollider(collider, collider.rotation, sizer);
      },
      { scaled: true },
    ),
  ];
}

type Sized = Record<'width' | 'height' | 'radius', number> & { shape: string; depth?: number; offset: Point };

function sizeCollider(
  { shape, width, height, depth, radius, offset }: Sized,
  turn: Readonly<Quat>,
  sizer: Sizer,
): void {
  const add = (field: string, value: number, axis: Vec3, part: number): void => {
    for (const side of [part, -part])
      sizer(field, value, Vec3.scale(Vec3.rotate(axis, turn), side), COLLIDER_INK, offset);
  };
  const isTall = ['capsule', 'cylinder', 'cone'].includes(shape);
  if (shape === 'box') add('width', width, RIGHT, 0.5);
  if (shape === 'box' && depth !== undefined) add('depth', depth, BACK, 0.5);
  if (shape === 'box' || isTall) add('height', height, UP, 0.5);
  if (shape === 'circle' || shape === 'sphere' || isTall) add('radius', radius, RIGHT, 1);
}

function rimOf(radius: number, z: number, count: number): Vec3[] {
  return Array.from({ length: count }, (_, nth) =>
    Vec3.create(radius * Math.cos((nth / count) * TAU), radius * Math.sin((nth / count) * TAU), z),
  );
}
