import type { TickwrightError } from '../errors/index.ts';
import { Color, type Quat, type Vec2, type Vec3, type Vec4 } from '../math/index.ts';
import type { Intake } from './intake.ts';
import { float32, number, type NumberOptions, type NumberSchema } from './numbers.ts';
import { StructSchema, type Bag } from './struct.ts';

type Axes<Name extends string> = { readonly [K in Name]: NumberSchema<Float64Array> };
export type Vec2Schema = StructSchema<Axes<'x' | 'y'>>;
export type Vec3Schema = StructSchema<Axes<'x' | 'y' | 'z'>>;
export type Vec4Schema = StructSchema<Axes<'x' | 'y' | 'z' | 'w'>>;

function axes<Name extends string>(
  kind: string,
  initial: Readonly<Record<Name, number>>,
  options: NumberOptions,
): StructSchema<Axes<Name>> {
  const fields = Object.entries<number>(initial).map(([name, value]) => [name, number(value, options)]);
  return new StructSchema(Object.fromEntries(fields) as Axes<Name>, kind);
}

/** A field with `x` and `y`, by default 0. It is read in place, so keep or spread only a `copy` of it. */
export function vec2({ x = 0, y = 0 }: Partial<Vec2> = {}, options: NumberOptions = {}): Vec2Schema {
  return axes('vec2', { x, y }, options);
}

/** A field with `x`, `y` and `z`, by default 0. It is read in place, so keep or spread only a `copy` of it. */
export function vec3({ x = 0, y = 0, z = 0 }: Partial<Vec3> = {}, options: NumberOptions = {}): Vec3Schema {
  return axes('vec3', { x, y, z }, options);
}

/** A field with `x`, `y`, `z` and `w`. */
export function vec4(
  { x = 0, y = 0, z = 0, w = 0 }: Partial<Vec4> = {},
  options: NumberOptions = {},
): Vec4Schema {
  return axes('vec4', { x, y, z, w }, options);
}

/** A field that holds a rotation. By default it is none. */
export function quat({ x = 0, y = 0, z = 0, w = 1 }: Partial<Quat> = {}): Vec4Schema {
  return axes('quat', { x, y, z, w }, {});
}

type Channels = { readonly [K in keyof Color]: NumberSchema<Float32Array> };
/** Channels, or `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. A field holds channels, so assign it `Color.parse('#f80')`. */
export type ColorInit = Partial<Readonly<Color>> | `#${string}`;

export class ColorSchema extends StructSchema<Channels, ColorInit> {
  override expand(input: unknown, intake: Intake): Bag {
    if (typeof input !== 'string') return super.expand(input, intake);
    try {
      return { ...Color.parse(input) };
    } catch (error) {
      return intake.reject('not a colour.', (error as TickwrightError).remedy);
    }
  }
}

/**
 * A field that holds an sRGB colour with straight alpha, from 0 to 1, by default white. A spawn takes `'#f80'`, and
 * an assignment `Color.parse('#f80')`.
 */
export function color(initial: ColorInit = {}): ColorSchema {
  const { r = 1, g = 1, b = 1, a = 1 } = typeof initial === 'string' ? Color.parse(initial) : initial;
  const channel = (value: number): NumberSchema<Float32Array> => float32(value, { min: 0, max: 1 });
  return new ColorSchema({ r: channel(r), g: channel(g), b: channel(b), a: channel(a) }, 'color');
}
