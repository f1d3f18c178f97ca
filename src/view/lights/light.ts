import { USES_AREA_LIGHTS } from '#mode';
import type { Reading } from '../../core/ecs/index.ts';
import { Color, Vec3, type Mat4 } from '../../core/math/index.ts';
import { Sphere } from '../../core/spatial/index.ts';
import type { AreaLight, DirectionalLight, PointLight, SpotLight } from '../../sim/appearance/index.ts';
import { Panel } from './panel.ts';
import { sphereRoundCone } from './volumes.ts';

export interface Sun {
  /** Toward it. */
  readonly direction: Readonly<Vec3>;
  /** Linear, and multiplied by the intensity. */
  readonly color: Readonly<Vec3>;
}

export const NO_SUN: Sun = { direction: { x: 0, y: 1, z: 0 }, color: { x: 0, y: 0, z: 0 } };

type Fields =
  | Reading<typeof DirectionalLight>
  | Reading<typeof PointLight>
  | Reading<typeof SpotLight>
  | Reading<typeof AreaLight>;

/** 50° above the horizon, over the right shoulder of a camera that looks along −Z. */
const DAYTIME = { x: 0.48, y: 0.768, z: 0.424 };

const axis = /* @__PURE__ */ Vec3.create();

/** One light component, in the world. A directional light or a point light has angles of π. */
export class Light implements Sun {
  readonly position: Vec3 = Vec3.create();
  /** Against the way it shines. */
  readonly direction: Vec3 = Vec3.create();
  readonly color: Vec3 = Vec3.create();
  /** The greatest of `color`, or 0 if it gives no light. */
  brightness = 0;
  castsShadows = false;
  range = Infinity;
  innerAngle = Math.PI;
  outerAngle = Math.PI;
  /** An area light's rectangle. To all but meshes it is a spot at the centre, with the whole rectangle's light. */
  declare panel: Panel | undefined;
  /** Round all that a lamp lights. */
  readonly bounds: Sphere = Sphere.create();
  /** To the present view. */
  importance = 0;
  /** In the present view, as `Lamp.shadow` in lights.wesl. */
  shadow = 0;
  readonly #encoded = Color.create();
  readonly #linear = Color.create();

  /** Without a matrix it shines from high in the sky. Returns false, and goes dark, if a number is unusable. */
  set(fields: Fields, matrix: Mat4 | undefined): boolean {
    const { position, direction } = this;
    const { color } = fields;
    const isArea = USES_AREA_LIGHTS && 'width' in fields;
    const intensity = fields.intensity * (isArea ? (this.panel ??= new Panel()).set(fields, matrix!) : 1);
    if (!Color.equals(color, this.#encoded)) Color.toLinear(Color.copy(color, this.#encoded), this.#linear);
    const { r, g, b } = this.#linear;
    Vec3.set(this.color, r * intensity, g * intensity, b * intensity);
    this.castsShadows = fields.castShadows;

    const isLamp = 'range' in fields;
    const isSpot = 'outerAngle' in fields;
    if (isLamp) this.range = fields.range === 0 ? Infinity : fields.range;
    if (isSpot) ({ innerAngle: this.innerAngle, outerAngle: this.outerAngle } = fields);
    if (isArea) this.outerAngle = Math.PI / 2;
    if (matrix) Vec3.set(position, matrix[12]!, matrix[13]!, matrix[14]!);
    // Turning a point light changes nothing, and its scale may be 0.
    if (matrix && (isLamp === isSpot || isArea)) Vec3.set(axis, matrix[8]!, matrix[9]!, matrix[10]!);
    else Vec3.copy(DAYTIME, axis);
    Vec3.scale(axis, 1 / Math.sqrt(Vec3.lengthSquared(axis)), direction);
    const { range, innerAngle, outerAngle } = this;
    sphereRoundCone(position, Vec3.negate(direction, axis), outerAngle, range, this.bounds);

    const brightness = Math.max(r, g, b) * intensity;
    const sum = Vec3.dot(position, direction) + innerAngle + outerAngle + 1 / range + Math.fround(brightness);
    const isUsable = Number.isFinite(sum);
    this.brightness = isUsable && range > 0 && outerAngle > 0 ? brightness : 0;
    return isUsable;
  }
}
