// A material shader's defaults, which its source gives as `@initial(…)` in `struct Params`.

import type { MaterialParam } from '../../../../core/assets/index.ts';
import { Color } from '../../../../core/math/index.ts';
import type { Json } from '../../../../core/schema/index.ts';

const AXES = ['x', 'y', 'z', 'w'];

interface Member {
  /** The stretch of its `@initial(…)`, which is empty where it has none. */
  readonly start: number;
  readonly end: number;
  readonly numbers: readonly string[];
}

/** Undefined if the parameter isn't declared in this text. */
function memberOf(source: string, name: string): Member | undefined {
  const bare = source.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => ' '.repeat(comment.length));
  const struct = /\bstruct\s+Params\s*\{[^}]*/.exec(bare);
  const members = struct?.[0].matchAll(/((?:@\w+\s*(?:\([^()]*\))?\s*)*)\b(\w+)\s*:(?!:)/g) ?? [];
  const member = Array.from(members).find((one) => one[2] === name);
  if (!member) return undefined;
  const at = struct!.index + member.index;
  const initial = /@initial\s*\(([^()]*)\)/.exec(member[1]!);
  const start = at + (initial?.index ?? member[1]!.length);
  const numbers =
    initial?.[1]!
      .split(',')
      .map((text) => text.trim())
      .filter(Boolean) ?? [];
  return { start, end: start + (initial?.[0].length ?? 0), numbers };
}

/** As a `Material`'s `params` would hold it. Undefined for one that can't be edited in this text. */
export function initialOf(source: string, { name, type }: MaterialParam): Json | undefined {
  const member = type === 'image' ? undefined : memberOf(source, name);
  if (!member) return undefined;
  const { numbers } = member;
  const [first = ''] = numbers;
  const numberAt = (index: number): number => {
    const text = numbers[numbers.length === 1 ? 0 : index] ?? '0';
    return /^0x/i.test(text) ? Number(text) : Number.parseFloat(text);
  };
  if (type === 'boolean') return first === 'true';
  if (type === 'number') return numberAt(0);
  if (type !== 'color')
    return Object.fromEntries(AXES.slice(0, Number(type[3])).map((axis, at) => [axis, numberAt(at)]));
  if (numbers.length === 0) return '#ffffff';
  if (/^0x[\da-f]{6}$/i.test(first)) return `#${first.slice(2)}`;
  return { r: numberAt(0), g: numberAt(1), b: numberAt(2), a: numbers.length === 3 ? 1 : numberAt(3) };
}

/** The source with another default for one parameter, and all else as it was. */
export function withInitial(source: string, { name, type }: MaterialParam, value: Json): string {
  const { start, end } = memberOf(source, name)!;
  return `${source.slice(0, start)}@initial(${literalOf(type, value)})${start === end ? ' ' : ''}${source.slice(end)}`;
}

function literalOf(type: MaterialParam['type'], value: Json): string {
  if (type === 'number' || type === 'boolean') return JSON.stringify(value);
  const parts = value as Record<string, number>;
  if (type !== 'color')
    return AXES.slice(0, Number(type[3]))
      .map((axis) => parts[axis] ?? 0)
      .join(', ');
  const color = typeof value === 'string' ? Color.parse(value) : { r: 1, g: 1, b: 1, a: 1, ...parts };
  const channels = [color.r, color.g, color.b, color.a];
  const fitsHex = color.a === 1 && channels.every((channel) => channel <= 1);
  return fitsHex
    ? `0x${Color.toHex(color).slice(1, 7)}`
    : channels.map((channel) => Number(channel.toFixed(4))).join(', ');
}
