import type { AuthoredEntity } from '../../../core/formats/index.ts';
import { Siblings } from './siblings.ts';

interface Link {
  entity: AuthoredEntity;
  previous: Link | undefined;
  next: Link | undefined;
  /** Rises along the file, with room between. */
  rank: number;
}

const SPACING = 2 ** 24;
const NONE: readonly string[] = Object.freeze([]);

/** The id of the file's own entity that a path starts at. */
export function hostOf(path: string): string {
  return path.split('/', 1)[0]!;
}

/** A file's entities, in their order and by parent. It checks nothing, and no change passes over them all. */
export class EntityTree {
  readonly #links = new Map<string, Link>();
  readonly #children = new Map<string | null, Siblings>();
  /** For an instance: the paths into it that have been parents. */
  readonly #innerParents = new Map<string, Set<string>>();
  #first: Link | undefined;
  #list: AuthoredEntity[] | undefined;

  constructor(entities: readonly AuthoredEntity[]) {
    let last: Link | undefined;
    for (const entity of entities) {
      last = this.#link(entity, last);
      this.#siblingsOf(entity).append(entity.id);
    }
  }

  get size(): number {
    return this.#links.size;
  }

  get list(): readonly AuthoredEntity[] {
    if (this.#list) return this.#list;
    this.#list = [];
    for (let link = this.#first; link; link = link.next) this.#list.push(link.entity);
    return this.#list;
  }

  get(id: string): AuthoredEntity | undefined {
    return this.#links.get(id)?.entity;
  }

  /** The id of the entity before it in the file. */
  previous(id: string): string | null {
    return this.#links.get(id)?.previous?.entity.id ?? null;
  }

  /** The id of the entity after it, or of the first. */
  next(id: string | null): string | undefined {
    return (id === null ? this.#first : this.#links.get(id)?.next)?.entity.id;
  }

  childrenOf(parent: string | null): readonly string[] {
    return this.#children.get(parent)?.ids ?? NONE;
  }

  indexOf(id: string): number {
    const entity = this.get(id);
    return entity ? this.#siblingsOf(entity).indexOf(id) : -1;
  }

  compare(a: string, b: string): number {
    return this.#links.get(a)!.rank - this.#links.get(b)!.rank;
  }

  subtree(id: string): AuthoredEntity[] {
    const ids = this.#links.has(id) ? [id] : [];
    for (const one of ids)
      for (const parent of [one, ...(this.#innerParents.get(one) ?? [])])
        for (const child of this.childrenOf(parent)) ids.push(child);
    return ids.sort((a, b) => this.compare(a, b)).map((one) => this.get(one)!);
  }

  insert(entity: AuthoredEntity, after: string | null): void {
    this.#link(entity, after === null ? undefined : this.#links.get(after));
    this.#siblingsOf(entity).add(entity.id);
  }

  /** Its children must have gone already. */
  remove(id: string): void {
    const { entity, previous, next } = this.#links.get(id)!;
    this.#siblingsOf(entity).delete(id);
    this.#join(previous, next);
    this.#links.delete(id);
  }

  /** Its id and parent must be as they were. */
  replace(entity: AuthoredEntity): void {
    this.#links.get(entity.id)!.entity = entity;
    this.#list = undefined;
  }

  #siblingsOf({ parent }: AuthoredEntity): Siblings {
    let siblings = this.#children.get(parent ?? null);
    if (siblings) return siblings;
    this.#children.set(parent ?? null, (siblings = new Siblings((a, b) => this.compare(a, b))));
    if (parent?.includes('/'))
      this.#innerParents.set(
        hostOf(parent),
        (this.#innerParents.get(hostOf(parent)) ?? new Set<string>()).add(parent),
      );
    return siblings;
  }

  #link(entity: AuthoredEntity, previous: Link | undefined): Link {
    const next = previous ? previous.next : this.#first;
    const link: Link = { entity, previous, next, rank: 0 };
    this.#links.set(entity.id, link);
    this.#join(previous, link);
    this.#join(link, next);
    if (previous) spreadAfter(previous);
    else link.rank = (next?.rank ?? 0) - SPACING;
    return link;
  }

  #join(previous: Link | undefined, next: Link | undefined): void {
    if (previous) previous.next = next;
    else this.#first = next;
    if (next) next.previous = previous;
    this.#list = undefined;
  }
}

/** Ranks the link after `base`. Where there is no room, it spreads out a run whose room is the square of its length. */
function spreadAfter(base: Link): void {
  let count = 2;
  let bound = base.next!.next;
  for (; bound && bound.rank - base.rank < count * count; bound = bound.next) count++;
  const step = bound ? Math.floor((bound.rank - base.rank) / count) : SPACING;
  for (let link = base.next; link && link !== bound; link = link.next) link.rank = link.previous!.rank + step;
}
