import type { Reading } from '../../core/ecs/index.ts';
import { Color, Mat2d } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import { DirectionalLight2, PointLight2 } from '../../sim/appearance/index.ts';
import type { Projection } from '../cameras/index.ts';
import type { Texture } from '../gpu/index.ts';
import { Table, type Stage } from '../render/index.ts';
import { poseOnCanvas } from './canvas-pose.ts';

/*
 * The records are in the canvas's pixels. They start with three texels:
 *
 *     the canvas's size
 *     a corner and the side of the squares that each take one light, and the light that 1 stands for
 *     the camera's area, as two corners
 *
 * Each lamp has five:
 *
 *     x, y, height, range       or for a far one, the way to it and the length of its shadows
 *     its light, and falloff    which is -1 for a far one
 *     its axis, and its cone's inner and outer angles
 *     the box that it lights, as two corners
 *     its radius
 *
 * The edges that cast each one's shadows follow, as two points.
 */
const HEAD_TEXELS = 3;
const LAMP_TEXELS = 5;
/** A smaller source would leave a shadow's edge jagged. */
const LEAST_RADIUS = 0.75;
/** Past every direction, so that no cone's edge shows. */
const ALL_ROUND = 8;

export const POINTS = [PointLight2] as const;
export const DIRECTIONALS = [DirectionalLight2] as const;

const pose = /* @__PURE__ */ Mat2d.create();

/** A light as one camera sees it. */
export class Lamp {
  stage!: Stage;
  entity!: Entity;
  /** Whole pixels that it lights. */
  readonly box: Rect = Rect.create();
  /** Only what lies in here can shade those pixels. It is empty for a light that casts no shadows. */
  readonly reach: Rect = Rect.create();
  /** Its position, or for a far one the way to it, as long as its shadows. */
  x = 0.5;
  y = 0.5;
  isFar = false;
  radius = 0.5;
  /** Its edges' texels. */
  firstEdge = 0;
  edgeCount = 0;
}

/** The lights that one camera sees. */
export class Lamps {
  readonly table: Table = new Table('2D lights');
  /** The first `count` are in use. */
  readonly all: Lamp[] = [];
  count = 0;
  #stage!: Stage;
  #projection!: Projection;
  #gain = 1;

  /** A stored 1 stands for a light of `fullScale`. */
  gather(stages: readonly Stage[], projection: Projection, canvas: Texture, fullScale: number): void {
    const { area, centre, lens, scale } = projection;
    const cell = lens.snap && lens.rotation === 0 ? Math.max(scale / lens.pixelsPerUnit, 1) : 1;
    const { table } = this;
    table.floats.set([canvas.width, canvas.height, 0, 0, centre.x, centre.y, cell, fullScale]);
    table.floats.set([area.left, area.top, area.left + area.width, area.top + area.height], 8);
    table.count = HEAD_TEXELS;
    this.count = 0;
    this.#projection = projection;
    this.#gain = 1 / fullScale;
    for (const stage of stages) {
      this.#stage = stage;
      stage.world.each(DIRECTIONALS, this.#addDirectional);
      stage.world.each(POINTS, this.#addPoint);
    }
  }

  readonly #addPoint = (light: Reading<typeof PointLight2>, entity: Entity): void => {
    if (!(light.intensity > 0) || !poseOnCanvas(this.#stage, entity, this.#projection, pose)) return;
    const { tx: x, ty: y } = pose;
    const across = Math.hypot(pose.a, pose.b);
    const scale = Math.max(across, Math.hypot(pose.c, pose.d));
    const range = light.range * scale;
    const lamp = this.#open(entity, x - range, y - range, x + range, y + range);
    if (!lamp || !(across > 0 && range > 0)) return;
    const { box, reach } = lamp;
    const radius = Math.max(light.radius * scale, LEAST_RADIUS);
    lamp.x = x;
    lamp.y = y;
    lamp.isFar = false;
    lamp.radius = radius;
    if (light.castShadows)
      Rect.union(box, Rect.set(reach, x - radius, y - radius, 2 * radius, 2 * radius), reach);
    const at = this.#close(lamp, light, light.falloff);
    const { floats } = this.table;
    const isCone = light.outerAngle < Math.PI;
    put(floats, at, x, y, light.height * scale, range);
    const inner = isCone ? Math.min(light.innerAngle, light.outerAngle) : ALL_ROUND;
    put(floats, at + 2, pose.a / across, pose.b / across, inner, isCone ? light.outerAngle : ALL_ROUND);
  };

  readonly #addDirectional = (light: Reading<typeof DirectionalLight2>, entity: Entity): void => {
    if (!(light.intensity > 0) || !poseOnCanvas(this.#stage, entity, this.#projection, pose)) return;
    const across = Math.hypot(pose.a, pose.b);
    const lamp = this.#open(entity, -Infinity, -Infinity, Infinity, Infinity);
    if (!lamp || !(across > 0)) return;
    const { box, reach } = lamp;
    const length = light.shadowLength * this.#projection.scale;
    const radius = Math.max(length * Math.tan(light.softness), LEAST_RADIUS);
    lamp.x = (-pose.a / across) * length;
    lamp.y = (-pose.b / across) * length;
    lamp.isFar = true;
    lamp.radius = radius;
    if (light.castShadows && length > 0) {
      const [left, top] = [box.x + lamp.x - radius, box.y + lamp.y - radius];
      Rect.union(box, Rect.set(reach, left, top, box.width + 2 * radius, box.height + 2 * radius), reach);
    }
    const at = this.#close(lamp, light, -1);
    const level = -Math.max(Math.cos(light.elevation), 1e-6) / across;
    put(this.table.floats, at, pose.a * level, pose.b * level, Math.sin(light.elevation), length);
  };

  /** The next lamp, with the part of a box that the camera sees, if there is any. */
  #open(entity: Entity, left: number, top: number, right: number, bottom: number): Lamp | undefined {
    const { area } = this.#projection;
    const x = Math.max(Math.floor(left), area.left);
    const y = Math.max(Math.floor(top), area.top);
    const width = Math.min(Math.ceil(right), area.left + area.width) - x;
    const height = Math.min(Math.ceil(bottom), area.top + area.height) - y;
    if (!(width > 0 && height > 0)) return undefined;
    const lamp = (this.all[this.count] ??= new Lamp());
    lamp.stage = this.#stage;
    lamp.entity = entity;
    lamp.edgeCount = 0;
    Rect.set(lamp.box, x, y, width, height);
    Rect.set(lamp.reach, 0, 0, 0, 0);
    return lamp;
  }

  /** Counts the lamp, writes what both kinds have, and returns its first texel. */
  #close(
    { box, radius }: Lamp,
    light: { color: Readonly<Color>; intensity: number },
    falloff: number,
  ): number {
    const { table } = this;
    const { r, g, b, a } = light.color;
    const gain = light.intensity * a * this.#gain;
    const at = table.count;
    table.reserve(LAMP_TEXELS);
    table.count += LAMP_TEXELS;
    this.count++;
    const linear = Color.channelToLinear;
    put(table.floats, at + 1, linear(r) * gain, linear(g) * gain, linear(b) * gain, falloff);
    put(table.floats, at + 3, box.x, box.y, box.x + box.width, box.y + box.height);
    table.floats[(at + 4) * 4] = radius;
    return at;
  }
}

export function put(floats: Float32Array, texel: number, x: number, y: number, z: number, w: number): void {
  floats[texel * 4] = x;
  floats[texel * 4 + 1] = y;
  floats[texel * 4 + 2] = z;
  floats[texel * 4 + 3] = w;
}
