// The gizmos of probes, area lights, decals, fog and 2D lights.

import { probeCounts } from '../../../../core/formats/index.ts';
import { PI, Vec3 } from '../../../../core/math/index.ts';
import { Rect } from '../../../../core/spatial/index.ts';
import {
  AreaLight,
  Decal,
  DirectionalLight2,
  FogVolume,
  IrradianceVolume,
  PointLight2,
  ReflectionProbe,
  ShadowCaster2,
} from '../../../../sim/appearance/index.ts';
import type { EntityGizmo, Ink } from './api.ts';
import { roundTo } from './changes.ts';
import { gizmoMaker, type Grip } from './gizmo-maker.ts';
import { LIGHT_COLOR, PLAIN_COLOR, PROBE_COLOR } from './markers.ts';
import type { CanvasPen } from './pen.ts';
import { AXIS_NAMES, WORLD_AXES } from './sight.ts';
import type { ViewportState } from './state.ts';

const ORIGIN = Vec3.create();
const [RIGHT, UP, BACK] = WORLD_AXES;
const LIGHT = { color: LIGHT_COLOR, opacity: 0.9 };
const PROBES = { color: PROBE_COLOR };
const PLAIN = { color: PLAIN_COLOR };
/** More dots would hide the room. */
const MOST_DOTS = 2000;
const FINEST = 1e-6;

interface Boxed {
  readonly size: Readonly<Vec3>;
  readonly offset?: Readonly<Vec3>;
}

export function effectOutlinesOf(state: ViewportState): EntityGizmo[] {
  const gizmo = gizmoMaker(state);
  const scaled = { scaled: true };
  return [
    gizmo(
      IrradianceVolume,
      'Probes',
      (pen, { world, entity }, { grip }) => {
        const volume = world.get(entity, IrradianceVolume);
        drawProbes(pen, volume, volume.spacing);
        drawBox(pen, volume, PROBES, grip);
      },
      scaled,
    ),
    gizmo(
      ReflectionProbe,
      'Probes',
      (pen, { world, entity }, { grip }) => drawBox(pen, world.get(entity, ReflectionProbe), PROBES, grip),
      scaled,
    ),
    gizmo(
      Decal,
      'Decals and fog',
      (pen, { world, entity }, { grip }) => {
        const { size } = world.get(entity, Decal);
        drawBox(pen, { size }, PLAIN, grip);
        pen.arrow(Vec3.scale(BACK, size.z / 2), Vec3.scale(BACK, -size.z / 2), PLAIN);
      },
      scaled,
    ),
    gizmo(
      FogVolume,
      'Decals and fog',
      (pen, { world, entity }, { grip }) => {
        const { shape, size } = world.get(entity, FogVolume);
        if (shape !== 'everywhere') drawBox(pen, { size }, { ...PLAIN, dashed: shape === 'sphere' }, grip);
      },
      scaled,
    ),
    gizmo(AreaLight, 'Lights', (pen, { world, entity }, { token, sizer }) => {
      const { width, height, range } = world.get(entity, AreaLight);
      pen.rect(Rect.create(-width / 2, -height / 2, width, height), LIGHT);
      pen.arrow(ORIGIN, Vec3.scale(BACK, -(range || token)), LIGHT);
      sizer('width', width, Vec3.scale(RIGHT, 0.5), LIGHT);
      sizer('height', height, Vec3.scale(UP, 0.5), LIGHT);
      sizer('range', range, Vec3.negate(BACK), LIGHT);
    }),
    gizmo(PointLight2, 'Lights', (pen, { world, entity }, { sizer }) => {
      const { range, outerAngle } = world.get(entity, PointLight2);
      pen.circle(ORIGIN, range, { ...LIGHT, opacity: 0.6, dashed: outerAngle < PI });
      const edge = (side: number): Vec3 =>
        Vec3.create(range * Math.cos(outerAngle), side * range * Math.sin(outerAngle));
      if (outerAngle < PI) pen.path([edge(1), ORIGIN, edge(-1)], LIGHT);
      sizer('range', range, RIGHT, LIGHT);
    }),
    gizmo(DirectionalLight2, 'Lights', (pen, _, { token }) => {
      for (const y of [-token / 4, 0, token / 4]) pen.arrow({ x: 0, y }, { x: token, y }, LIGHT);
    }),
    gizmo(
      ShadowCaster2,
      'Lights',
      (pen, { world, entity }) =>
        pen.polygon([...world.get(entity, ShadowCaster2).points], { ...LIGHT, dashed: true }),
      scaled,
    ),
  ];
}

/** A side's handle moves that side alone if the box has an offset, and otherwise the opposite side too. */
function drawBox(pen: CanvasPen, { size, offset }: Boxed, ink: Ink, grip: Grip): void {
  const middle = Vec3.copy(offset ?? ORIGIN);
  pen.box(Vec3.addScaled(middle, size, -0.5), Vec3.addScaled(middle, size, 0.5), ink);
  AXIS_NAMES.forEach((name, axis) => {
    for (const side of [1, -1]) {
      const out = Vec3.scale(WORLD_AXES[axis]!, side);
      const sized = (length: number) => ({ size: { ...Vec3.copy(size), [name]: length } });
      const opposite = Vec3.addScaled(middle, out, -size[name] / 2);
      if (!offset) grip('size', size[name], Vec3.scale(out, 0.5), ink, middle, sized);
      else
        grip('size', size[name], out, ink, opposite, (length) => ({
          ...sized(length),
          offset: { ...middle, [name]: roundTo(opposite[name] + (side * length) / 2, FINEST) },
        }));
    }
  });
}

/** Where they lie before the bake moves any clear of geometry. */
function drawProbes(pen: CanvasPen, { size, offset }: Required<Boxed>, spacing: number): void {
  const origin = pen.inWorld(ORIGIN);
  const scale = Vec3.create(...WORLD_AXES.map((axis) => Vec3.distance(pen.inWorld(axis), origin)));
  const [across, high, deep] = probeCounts(Vec3.multiply(size, scale), spacing);
  const count = across * high * deep;
  for (let probe = 0; probe < count && count <= MOST_DOTS; probe++) {
    const share = Vec3.create(
      (probe % across) / (across - 1) - 0.5,
      (Math.floor(probe / across) % high) / (high - 1) - 0.5,
      Math.floor(probe / (across * high)) / (deep - 1) - 0.5,
    );
    pen.dot(Vec3.add(offset, Vec3.multiply(size, share)), 1.5, { ...PROBES, opacity: 0.7 });
  }
}
