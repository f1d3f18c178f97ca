import { z } from 'zod';

/** Of one page's items together, as JSON. It is about 1,500 tokens. */
const PAGE_CHARACTERS = 6000;
const LONGEST_TEXT = 400;
const DEEPEST = 8;

export const PAGING = {
  offset: z.int().min(0).default(0).describe('How many to skip. Give the "next" of the last answer.'),
  limit: z.int().min(1).max(200).default(40).describe('The most to return. Large items make a page shorter.'),
};

export interface PageRequest {
  readonly offset: number;
  readonly limit: number;
}

export interface Page {
  readonly total: number;
  readonly items: readonly unknown[];
  /** The offset of the next page, if there is one. */
  readonly next?: number;
}

/** Only the items on the page are shown, so `show` may be costly. */
export function pageOf<Item>(
  all: readonly Item[],
  { offset, limit }: PageRequest,
  show: (item: Item, index: number) => unknown = (item) => item,
): Page {
  const items: unknown[] = [];
  let room = PAGE_CHARACTERS;
  for (let at = offset; at < all.length && items.length < limit; at++) {
    const item = abridged(show(all[at]!, at));
    room -= JSON.stringify(item ?? null).length;
    if (room < 0 && items.length > 0) break;
    items.push(item);
  }
  const next = offset + items.length;
  return { total: all.length, items, ...(next < all.length && { next }) };
}

/** A value that fits in `room`. What is left out is marked with an ellipsis. */
export function abridged(value: unknown, room: number = PAGE_CHARACTERS): unknown {
  let cut = value;
  for (let most = 64, depth = DEEPEST; JSON.stringify(cut ?? null).length > room && depth >= 0;) {
    cut = shortened(value, most, depth);
    if (most > 4) most /= 2;
    else depth--;
  }
  return cut;
}

function shortened(value: unknown, most: number, depth: number): unknown {
  if (typeof value === 'string')
    return value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value;
  if (typeof value !== 'object' || value === null) return value;
  if (depth === 0) return '…';
  if (Array.isArray(value)) {
    const rest = value.length > most ? [`… ${value.length - most} more`] : [];
    return [...value.slice(0, most).map((item) => shortened(item, most, depth - 1)), ...rest];
  }
  const entries = Object.entries(value);
  // Keys say more than items do.
  const kept = entries.slice(0, most * 4).map(([key, member]) => [key, shortened(member, most, depth - 1)]);
  if (kept.length < entries.length) kept.push(['…', `${entries.length - kept.length} more`]);
  return Object.fromEntries(kept);
}

/** One part of a large value: a list by the page, and anything else abridged. */
export function partOf(value: unknown, request: PageRequest): object {
  return Array.isArray(value) ? pageOf(value, request) : { value: abridged(value) ?? null };
}
