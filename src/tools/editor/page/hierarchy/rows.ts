import { kindsOf, type Component } from '../../../../core/ecs/index.ts';
import type { EntitySource } from '../../../authoring/index.ts';

export interface Row {
  readonly path: string;
  readonly depth: number;
  /** Undefined for a leaf. */
  readonly expanded: boolean | undefined;
  /** It doesn't match the search, and is listed for a descendant that does. */
  readonly passing?: boolean;
}

/** A tree as a list of the rows that show. It is good until entities come, go or move. */
export interface Rows {
  readonly count: number;
  at(index: number): Row;
  /** -1 for an entity that has no row. */
  indexOf(path: string): number;
}

/** An expanded entity, or the top of the tree. */
interface Branch {
  readonly path: string | null;
  /** Among its siblings. */
  readonly place: number;
  /** As they were, since a running game moves on between one announcement and the next. */
  readonly children: readonly string[];
  /** Its expanded children, in order. */
  readonly open: Branch[];
  /** How many rows lie below it. */
  size: number;
  /** Its row, counted from its first sibling's. */
  offset: number;
}

/** Lists nothing, so it costs as much as there are expanded entities, however many rows there are. */
export class TreeRows implements Rows {
  readonly count: number;
  readonly #source: EntitySource;
  readonly #top: Branch;
  readonly #branches = new Map<string | null, Branch>();

  constructor(source: EntitySource, expanded: Iterable<string>) {
    this.#source = source;
    for (const path of [null, ...expanded]) {
      const place = path === null ? 0 : source.indexOf(path);
      const children = source.childrenOf(path);
      if (place >= 0) this.#branches.set(path, { path, place, children, open: [], size: 0, offset: 0 });
    }
    this.#top = this.#branches.get(null)!;
    for (const branch of this.#branches.values())
      if (branch.path !== null) this.#branches.get(source.parentOf(branch.path))?.open.push(branch);
    const showing = [this.#top];
    for (const { open } of showing) for (const child of open) showing.push(child);
    for (const branch of showing.reverse()) {
      for (const child of branch.open.sort((one, other) => one.place - other.place)) {
        child.offset = child.place + branch.size;
        branch.size += child.size;
      }
      branch.size += branch.children.length;
    }
    this.count = this.#top.size;
  }

  at(index: number): Row {
    for (let branch = this.#top, rest = index, depth = 0; ; depth++) {
      const before = lastBelow(branch.open, 'offset', rest);
      const past = before ? rest - before.offset - before.size : 0;
      if (before && past <= 0) {
        rest -= before.offset + 1;
        branch = before;
        continue;
      }
      const path = branch.children[before ? before.place + past : rest]!;
      const isLeaf = this.#source.childrenOf(path).length === 0;
      return { path, depth, expanded: isLeaf ? undefined : this.#branches.has(path) };
    }
  }

  indexOf(path: string): number {
    let index = -1;
    for (let child: string | null = path; child !== null;) {
      const place = this.#source.indexOf(child);
      if (place < 0) return -1;
      child = this.#source.parentOf(child);
      const branch = this.#branches.get(child);
      if (!branch) return -1;
      const before = lastBelow(branch.open, 'place', place);
      index += 1 + (before ? before.offset + before.size + place - before.place : place);
    }
    return index;
  }
}

function lastBelow(open: readonly Branch[], key: 'offset' | 'place', bound: number): Branch | undefined {
  let [low, high] = [0, open.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (open[middle]![key] < bound) low = middle + 1;
    else high = middle;
  }
  return open[low - 1];
}

const COMPONENT_PREFIX = 'has:';

/** The entities that match every word, below their ancestors. `has:light` asks for a component by part of its name. */
export function searchRows(source: EntitySource, query: string): Rows {
  const tests = query
    .toLowerCase()
    .split(/\s+/)
    .map((word) => testOf(source, word));
  const rows: { -readonly [Key in keyof Row]: Row[Key] }[] = [];
  const places = new Map<string, number>();
  const trail: string[] = [];
  eachBelow(source, null, (path, depth) => {
    trail[depth] = path;
    if (!tests.every((test) => test(path))) return;
    let from = depth;
    while (from > 0 && !places.has(trail[from - 1]!)) from--;
    for (let at = from; at <= depth; at++) {
      if (at > 0) rows[places.get(trail[at - 1]!)!]!.expanded = true;
      places.set(trail[at]!, rows.length);
      rows.push({ path: trail[at]!, depth: at, expanded: undefined, passing: at < depth });
    }
  });
  return { count: rows.length, at: (index) => rows[index]!, indexOf: (path) => places.get(path) ?? -1 };
}

function testOf(source: EntitySource, word: string): (path: string) => boolean {
  if (!word.startsWith(COMPONENT_PREFIX))
    return (path) => source.labelOf(path).toLowerCase().includes(word) || path === word;
  const { world } = source;
  const part = word.slice(COMPONENT_PREFIX.length);
  const kinds = kindsOf(world.findKind).filter(
    ({ name, role }) => role !== 'resource' && !name.startsWith('$') && name.toLowerCase().includes(part),
  );
  return (path) => kinds.some((kind) => world.has(source.entityOf(path), kind as Component));
}

/** Visits an entity's descendants in the order of their rows. Its children are at depth 0. */
export function eachBelow(
  source: EntitySource,
  top: string | null,
  visit: (path: string, depth: number) => void,
): void {
  const pending = [source.childrenOf(top).values()];
  while (pending.length > 0) {
    const { done, value: path } = pending.at(-1)!.next();
    if (done) {
      pending.pop();
      continue;
    }
    visit(path, pending.length - 1);
    const children = source.childrenOf(path);
    if (children.length > 0) pending.push(children.values());
  }
}
