import { fail } from '../../../core/errors/index.ts';
import { describeValue, formatPath, isBag, type Json, type Path } from '../../../core/schema/index.ts';

/** A file that is nested deeper can't be read back. */
export const MAX_NESTING = 64;

export type JsonObject = { readonly [key: string]: Json };

/** Whether two values are equal, whatever the order of their keys. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && sameItems(a, b);
  if (!isBag(a) || !isBag(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]))
  );
}

/** A map's layer is a list of a million numbers, so it makes no call for those that are equal. */
function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !sameJson(a[at], b[at])) return false;
  return true;
}

export function valueAt(root: unknown, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(memberOf, root as Json | undefined);
}

function memberOf(holder: Json | undefined, key: string | number): Json | undefined {
  if (Array.isArray(holder)) return typeof key === 'number' ? holder[key] : undefined;
  return isBag(holder) && Object.hasOwn(holder, key) ? (holder as JsonObject)[key] : undefined;
}

/** `root` with `value` at `path`, or with nothing there. All that is off the path is shared. */
export function withValueAt(
  root: Json | undefined,
  path: Path,
  value: Json | undefined,
  depth = 0,
): Json | undefined {
  if (depth === path.length) return value;
  const key = path[depth]!;
  const old = memberOf(root, key);
  if (value === undefined && old === undefined) return root;
  const fits =
    typeof key === 'number'
      ? Array.isArray(root) && key <= root.length
      : isBag(root) || root === undefined || root === null;
  if (!fits) {
    const problem = `${pathText(path.slice(0, depth + 1))} leads nowhere: it would lie in ${describeValue(root)}.`;
    fail('path-invalid', problem, 'Set what holds it as a whole.');
  }
  const inner = withValueAt(old, path, value, depth + 1);
  if (inner === old) return root;
  if (typeof key === 'number')
    return (root as Json[]).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  const { [key]: _old, ...others } = (root ?? {}) as JsonObject;
  return Object.freeze(inner === undefined ? others : { ...(root as JsonObject), [key]: inner });
}

export function pathText(path: Path): string {
  return formatPath('', path).replace(/^\./, '');
}

/** A copy that means the same after a trip through JSON text, with its objects frozen. `path` names it in errors. */
export function plainCopy(value: unknown, maxDepth: number = MAX_NESTING, path: Path = [], depth = 0): Json {
  if (depth > maxDepth)
    fail('value-too-deep', `A value is nested more than ${maxDepth} deep.`, 'Flatten it.');
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  // Adding zero drops the sign of −0.
  if (Number.isFinite(value)) return (value as number) + 0;
  if (isNumberList(value) && depth < maxDepth) return value.map((item) => item + 0);
  if (Array.isArray(value))
    return Array.from(value, (item, at) => plainCopy(item, maxDepth, [...path, at], depth + 1));
  if (!isBag(value) || Object.prototype.toString.call(value) !== '[object Object]') {
    const problem = `${pathText(path)}: a file can't hold ${describeValue(value)}.`;
    return fail(
      'value-invalid',
      problem,
      'Give text, a finite number, true, false, null, a list or an object.',
    );
  }
  const given = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.freeze(
    Object.fromEntries(
      given.map(([key, item]) => [key, plainCopy(item, maxDepth, [...path, key], depth + 1)]),
    ),
  );
}

/** Unlike `every`, `findIndex` sees a list's holes. */
function isNumberList(value: unknown): value is number[] {
  return Array.isArray(value) && value.findIndex((item) => !Number.isFinite(item)) < 0;
}
