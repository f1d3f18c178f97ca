import type { Path } from './intake.ts';

export interface ValueDifference {
  readonly path: Path;
  readonly left: unknown;
  readonly right: unknown;
}

/** The first place at which two accepted values differ. As in a hash, NaN equals NaN and −0 isn't 0. */
export function compareValues(left: unknown, right: unknown): ValueDifference | undefined {
  if (Object.is(left, right)) return undefined;
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right)
    return { path: [], left, right };
  if (left instanceof Map && right instanceof Map) {
    const keys = compareValues([...left.keys()], [...right.keys()]);
    return keys
      ? under('keys', keys)
      : firstOf(left.keys(), (key) => compareValues(left.get(key), right.get(key)));
  }
  const [a, b] = [left as Record<PropertyKey, unknown>, right as Record<PropertyKey, unknown>];
  if (!Array.isArray(left) && !ArrayBuffer.isView(left)) {
    return firstOf(Object.keys({ ...a, ...b }), (key) => compareValues(a[key], b[key]));
  }
  for (let i = 0, shared = Math.min(a.length as number, b.length as number); i < shared; i++) {
    const difference = compareValues(a[i], b[i]);
    if (difference) return under(i, difference);
  }
  return a.length === b.length ? undefined : { path: ['length'], left: a.length, right: b.length };
}

function firstOf<Key extends string | number>(
  keys: Iterable<Key>,
  compare: (key: Key) => ValueDifference | undefined,
): ValueDifference | undefined {
  for (const key of keys) {
    const difference = compare(key);
    if (difference) return under(key, difference);
  }
  return undefined;
}

function under(key: string | number, difference: ValueDifference): ValueDifference {
  return { ...difference, path: [key, ...difference.path] };
}
