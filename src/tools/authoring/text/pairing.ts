import type { Json } from '../../../core/schema/index.ts';
import { sameJson, type JsonObject } from '../document/json.ts';

/** A member of the new container: its key or index, and the index of the written member that it continues, or -1. */
export type Pair = readonly [key: string | number, written: number];

/** Written keys keep their order. A new one goes before the first that it would come before in a new file. */
export function pairKeys(
  written: readonly string[],
  value: JsonObject,
  compare: (a: string, b: string) => number,
): Pair[] {
  const pairs = written.flatMap((key, at): Pair[] => (Object.hasOwn(value, key) ? [[key, at]] : []));
  const known = new Set(written);
  let at = 0;
  for (const key of Object.keys(value)
    .filter((one) => !known.has(one))
    .sort(compare)) {
    while (at < pairs.length && compare(pairs[at]![0] as string, key) < 0) at++;
    pairs.splice(at, 0, [key, -1]);
  }
  return pairs;
}

/** Whether both are lists, and each item continues the one that was written in its place. */
export function isInPlace(written: Json, items: Json): boolean {
  if (!Array.isArray(written) || !Array.isArray(items) || written.length !== items.length) return false;
  return written.every((item, at) => idOf(item) === idOf(items[at]));
}

/** Items with ids are followed wherever they go. Others are paired from both ends, and then in order. */
export function pairItems(written: readonly Json[], items: readonly Json[]): Pair[] {
  const byId = new Map(written.map((item, at) => [idOf(item), at]));
  if (byId.size === written.length && !byId.has(undefined))
    return items.map((item, at) => [at, byId.get(idOf(item)) ?? -1]);
  const growth = items.length - written.length;
  let tail = 0;
  const most = growth === 0 ? 0 : Math.min(written.length, items.length);
  while (tail < most && sameJson(written.at(-1 - tail), items.at(-1 - tail))) tail++;
  return items.map((_, at) => {
    if (at >= items.length - tail) return [at, at - growth];
    return [at, at < written.length - tail ? at : -1];
  });
}

function idOf(item: Json): Json | undefined {
  return typeof item === 'object' ? (item as JsonObject | null)?.['id'] : undefined;
}
