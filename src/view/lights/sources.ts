import { describeEntity, Parent, type Reading, type WorldReader } from '../../core/ecs/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Color, Mat4, Vec3 } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Sphere } from '../../core/spatial/index.ts';
import { DAYLIGHT, DirectionalLight, PointLight, SpotLight } from '../../sim/appearance/index.ts';
import { Transform3 } from '../../sim/transform/index.ts';
import type { Places } from '../posing/index.ts';
import { sphereRoundCone } from './volumes.ts';

export interface LitWorld {
  readonly world: WorldReader;
  readonly places: Places;
}

export interface Sun {
  /** Toward it. */
  readonly direction: Readonly<Vec3>;
  /** Linear, and multiplied by the intensity. */
  readonly color: Readonly<Vec3>;
}

/** The sun included. */
export const MOST_DIRECTIONAL = 8;
/** 50° above the horizon, over the right shoulder of a camera that looks along −Z. */
const DAYTIME = /* @__PURE__ */ (() => Vec3.normalize({ x: 0.52, y: 0.77, z: 0.38 }))();
const DEFAULT_SUN = { color: { r: 1, g: 1, b: 1, a: 1 }, intensity: DAYLIGHT, castShadows: true };
const [DIRECTIONALS, POINTS, SPOTS] = [[DirectionalLight], [PointLight], [SpotLight]] as const;

const matrix = /* @__PURE__ */ Mat4.create();
const axis = /* @__PURE__ */ Vec3.create();

/** A light as it stands in this frame. The next frame may give the object to another. */
export class Light implements Sun {
  world: WorldReader | undefined;
  entity: Entity | undefined;
  readonly position: Vec3 = Vec3.create();
  /** Against the way it shines. */
  readonly direction: Vec3 = Vec3.create();
  readonly color: Vec3 = Vec3.create();
  /** The greatest of `color`. */
  brightness = 0;
  castsShadows = false;
  range = Infinity;
  innerAngle = Math.PI;
  outerAngle = Math.PI;
  /** Round all that a lamp lights. */
  readonly bounds: Sphere = Sphere.create();
  /** To the present view. */
  importance = 0;
  /** In the present view, as `Lamp.shadow` in lights.wesl. */
  shadow = 0;
  readonly #encoded = Color.create();
  readonly #linear = Color.create();

  shine({ color, intensity, castShadows }: Reading<typeof DirectionalLight>): void {
    if (!Color.equals(color, this.#encoded)) Color.toLinear(Color.copy(color, this.#encoded), this.#linear);
    const { r, g, b } = this.#linear;
    Vec3.set(this.color, r * intensity, g * intensity, b * intensity);
    this.brightness = Math.max(r, g, b) * intensity;
    this.castsShadows = castShadows;
  }
}

/** The lights that shine in some worlds. */
export class Sources {
  sun: Light | undefined;
  /** The directional lights other than the sun. */
  readonly fills: Light[] = [];
  readonly lamps: Light[] = [];
  /** What the worlds hold, counting lights that are dark for now. */
  directionalCount = 0;
  lampCount = 0;
  sunCasts = false;
  lampsCast = false;
  readonly #pool: Light[] = [];
  #used = 0;
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  collect(worlds: readonly LitWorld[], defaultSun: boolean): void {
    const { fills } = this;
    this.#used = fills.length = this.lamps.length = this.directionalCount = this.lampCount = 0;
    this.sunCasts = this.lampsCast = false;
    for (const lit of worlds) {
      lit.world.each(DIRECTIONALS, (fields, entity) => this.#addDirectional(lit, entity, fields));
      lit.world.each(POINTS, (fields, entity) => this.#addLamp(lit, entity, fields, Math.PI, Math.PI));
      lit.world.each(SPOTS, (fields, entity) => {
        this.#addLamp(lit, entity, fields, fields.innerAngle, fields.outerAngle);
      });
    }
    if (defaultSun && this.directionalCount === 0) {
      const light = this.#take(DEFAULT_SUN);
      Vec3.copy(DAYTIME, light.direction);
      fills.push(light);
      this.sunCasts = true;
    }
    this.#pool.length = this.#used;
    fills.sort((a, b) => Number(b.castsShadows) - Number(a.castsShadows) || b.brightness - a.brightness);
    if (fills.length > MOST_DIRECTIONAL) {
      this.#log.warnOnce(`Only ${MOST_DIRECTIONAL} directional lights shine. Remove the others.`, {
        code: 'lights-directional-limit',
        count: fills.length,
      });
      fills.length = MOST_DIRECTIONAL;
    }
    this.sun = fills.shift();
  }

  #addDirectional(lit: LitWorld, entity: Entity, fields: Reading<typeof DirectionalLight>): void {
    this.directionalCount++;
    this.sunCasts ||= fields.castShadows;
    const light = this.#take(fields);
    this.#pose(light, lit, entity);
    if (!lit.world.has(entity, Transform3) && !lit.world.has(entity, Parent))
      Vec3.copy(DAYTIME, light.direction);
    if (this.#shines(light, light.direction.x)) this.fills.push(light);
  }

  #addLamp(
    lit: LitWorld,
    entity: Entity,
    fields: Reading<typeof PointLight>,
    inner: number,
    outer: number,
  ): void {
    this.lampCount++;
    this.lampsCast ||= fields.castShadows;
    const light = this.#take(fields);
    const { position, direction, bounds } = light;
    const { range } = fields;
    this.#pose(light, lit, entity);
    // Turning a point light changes nothing, and its scale may be 0.
    if (outer === Math.PI) Vec3.set(direction, 0, 0, 1);
    light.range = range === 0 ? Infinity : range;
    light.innerAngle = inner;
    light.outerAngle = outer;
    const sum = position.x + position.y + position.z + direction.x + inner + outer + 1 / light.range;
    if (!this.#shines(light, sum) || outer <= 0 || range < 0) return;
    sphereRoundCone(position, Vec3.negate(direction, axis), outer, light.range, bounds);
    this.lamps.push(light);
  }

  #take(fields: Reading<typeof DirectionalLight>): Light {
    const light = (this.#pool[this.#used++] ??= new Light());
    light.shine(fields);
    return light;
  }

  #pose(light: Light, { world, places }: LitWorld, entity: Entity): void {
    const m = places.matrixOf(entity, matrix);
    light.world = world;
    light.entity = entity;
    Vec3.set(light.position, m[12]!, m[13]!, m[14]!);
    Vec3.set(axis, m[8]!, m[9]!, m[10]!);
    Vec3.scale(axis, 1 / Math.sqrt(Vec3.lengthSquared(axis)), light.direction);
  }

  /** `sum` is of the other numbers that must be finite. */
  #shines(light: Light, sum: number): boolean {
    if (Number.isFinite(sum + Math.fround(light.brightness))) return light.brightness > 0;
    this.#log.warnOnce(
      'A light is left out. Give it finite fields, a finite pose, and a scale other than 0.',
      {
        code: 'light-invalid',
        entity: describeEntity(light.entity!),
      },
    );
    return false;
  }
}
