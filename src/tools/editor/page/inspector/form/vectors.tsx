import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { fail } from '../../../../../core/errors/index.ts';
import { Color, Quat, type Vec3 } from '../../../../../core/math/index.ts';
import type { Json, StructSchema } from '../../../../../core/schema/index.ts';
import { Entry } from './entry.tsx';
import { newMerge, type Field } from './field.ts';
import { FieldNumber, NumberEntry } from './number-entry.tsx';
import { tell } from './row.tsx';
import { isSame, tidied } from './values.ts';

type Props = { readonly field: Field };

const AXES = ['x', 'y', 'z'] as const;
const ANGLE = { unit: 'rad' };
const OPACITY = { min: 0, max: 100, unit: '%' };

export function VectorInput({ field }: Props): VNode {
  return (
    <>
      {(field.schema as StructSchema).names.map((name) => (
        <FieldNumber key={name} field={field.member(name)} axis={name.toUpperCase()} />
      ))}
    </>
  );
}

/** Each value, with all its fields as numbers. */
function numbersOf<Numbers>(field: Field): Numbers[] {
  const members = (field.schema as StructSchema).names.map((name) => [name, field.member(name)] as const);
  return field.values.map(
    (_, index) =>
      Object.fromEntries(members.map(([name, { values }]) => [name, Number(values[index])])) as Numbers,
  );
}

function rounded<Numbers extends object>(numbers: Numbers, decimals: number): Numbers {
  const entries = Object.entries(numbers).map(([name, value]) => [name, Number(value.toFixed(decimals)) + 0]);
  return Object.fromEntries(entries) as Numbers;
}

/** Pitch, yaw and roll. */
export function RotationInput({ field }: Props): VNode {
  // Many angles give one rotation, so those that were entered stay for as long as they still give it.
  const entered = useRef<readonly Vec3[]>([]);
  const rotationOf = ({ x, y, z }: Vec3): Quat => rounded(Quat.fromEuler(x, y, z), 12);
  const angles = numbersOf<Quat>(field).map((rotation, index) => {
    const own = entered.current[index];
    return own && isSame(rotationOf(own), rotation)
      ? own
      : rounded(Quat.toEuler(Quat.normalize(rotation)), 10);
  });
  const turn = (axis: keyof Vec3, values: readonly number[], merge?: string): string | undefined => {
    entered.current = angles.map((old, index) => ({ ...old, [axis]: values[index]! }));
    return field.revise((_, index) => ({ ...rotationOf(entered.current[index]!) }), merge);
  };
  return (
    <>
      {AXES.map((axis) => (
        <NumberEntry
          field={field}
          key={axis}
          name={`${field.name} ${axis.toUpperCase()}`}
          axis={axis.toUpperCase()}
          values={angles.map((one) => one[axis])}
          options={ANGLE}
          onChange={field.isReadOnly ? undefined : (values, merge) => turn(axis, values, merge)}
        />
      ))}
    </>
  );
}

/** Hex with or without its `#` or `0x`, or `rgb(255, 136, 0)`. With no alpha it has none. */
export function readColor(typed: string): Partial<Color> {
  const text = typed.normalize('NFKC').trim();
  const hex = /^(?:#|0x)?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1];
  if (hex) {
    const { a, ...rgb } = Color.parse(`#${hex}`);
    return hex.length % 3 === 0 ? rgb : { ...rgb, a };
  }
  const [, r, g, b, a] =
    /^(?:rgba?\(\s*)?(\d+)[\s,;]+(\d+)[\s,;]+(\d+)(?:[\s,;/]+(\d*\.?\d+))?\s*\)?;?$/i.exec(text) ??
    fail('color-invalid', `"${text}" is not a colour.`, 'Give it as #ff8800, or as rgb(255, 136, 0).');
  return { r: Number(r) / 255, g: Number(g) / 255, b: Number(b) / 255, ...(a && { a: Number(a) }) };
}

export function ColorInput({ field }: Props): VNode {
  const merge = useRef<string | undefined>(undefined);
  const colors = numbersOf<Color>(field);
  const hexes = colors.map((one) => Color.toHex(one).slice(0, 7));
  const isMixed = hexes.some((hex) => hex !== hexes[0]);
  const paint = (changes: (index: number) => Partial<Color>, joins?: string): string | undefined =>
    field.revise((_, index) => tidied(field.schema, { ...colors[index], ...changes(index) } as Json), joins);
  const { isReadOnly } = field;
  return (
    <>
      <Entry
        name={field.name}
        class="color"
        text={isMixed ? undefined : hexes[0]}
        before={
          <input
            type="color"
            class={isMixed ? 'mixed' : undefined}
            aria-label={`${field.name} swatch`}
            value={hexes[0]}
            disabled={isReadOnly}
            onInput={({ currentTarget: { value } }) =>
              tell(
                field,
                paint(() => readColor(value), (merge.current ??= newMerge())),
              )
            }
            onChange={() => (merge.current = undefined)}
          />
        }
        onCommit={isReadOnly ? undefined : (text) => paint(() => readColor(text))}
      />
      <NumberEntry
        field={field}
        name={`${field.name} opacity`}
        axis="A"
        values={colors.map(({ a }) => Number((a * 100).toFixed(1)))}
        options={OPACITY}
        onChange={
          isReadOnly ? undefined : (values, joins) => paint((at) => ({ a: values[at]! / 100 }), joins)
        }
      />
    </>
  );
}
