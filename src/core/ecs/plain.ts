import { DEVELOPMENT } from '#mode';

const NOTHING: ReadonlySet<unknown> = /* @__PURE__ */ new Set();

/** Lists, maps and structs, as opposed to accessors and asset handles. */
function isContainer(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || value instanceof Map || Object.getPrototypeOf(value) === Object.prototype;
}

/** A deep, changeable copy, which checks nothing. Parts that are in `kept` are not copied. */
export function thaw<Value>(value: Value, kept: ReadonlySet<unknown> = NOTHING): Value {
  if (typeof value !== 'object' || kept.has(value)) return value;
  if (ArrayBuffer.isView(value)) return (value as ArrayBufferView as Uint8Array).slice() as Value;
  if (isAccessor(value)) return value.$copy() as Value;
  if (!isContainer(value)) return value;
  if (value instanceof Map)
    return new Map(Array.from(value, ([key, item]) => [key, thaw(item, kept)])) as Value;
  if (Array.isArray(value)) {
    const items = [...value];
    for (let i = 0; i < items.length; i++) if (typeof items[i] === 'object') items[i] = thaw(items[i], kept);
    return items as Value;
  }
  const fields = { ...value } as Record<string, unknown>;
  for (const name in fields) if (typeof fields[name] === 'object') fields[name] = thaw(fields[name], kept);
  return fields as Value;
}

export function isAccessor(value: unknown): value is { $copy(): unknown } {
  return typeof value === 'object' && value !== null && '$copy' in value;
}

/** Every container in a value, itself included. */
export function containersOf(value: unknown, found: Set<object> = new Set()): Set<object> {
  if (!isContainer(value) || found.has(value)) return found;
  found.add(value);
  for (const part of value instanceof Map ? value.values() : Object.values(value)) containersOf(part, found);
  return found;
}

function refuseChange(): never {
  throw new TypeError('Cannot change a read only Map');
}

/** One container. A typed array can't be frozen. */
export function freeze<Container extends object>(container: Container): Container {
  if (ArrayBuffer.isView(container) || Object.isFrozen(container)) return container;
  // Freezing would box each number of a long list, so that is left to development to check.
  if (!DEVELOPMENT && Array.isArray(container) && typeof container[0] === 'number') return container;
  if (container instanceof Map) {
    for (const method of ['set', 'delete', 'clear'])
      Object.defineProperty(container, method, { value: refuseChange });
  }
  return Object.freeze(container);
}
