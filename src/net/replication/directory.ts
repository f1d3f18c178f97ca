import { slotOf } from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { BitReader, BitWriter } from '../wire/index.ts';
import type { Ghost } from './ghost.ts';
import type { Ghosts } from './ghosts.ts';
import { NO_LINK, type Cell } from './parts.ts';
import type { Scheme } from './scheme.ts';

/** How many entities that have gone can still be named, by an event or a field. */
const REMEMBERED = 4096;

/** Which of the client's entities stands for which of the server's, and who refers to whom. */
export class Directory {
  readonly #scheme: Scheme;
  readonly #ghosts: Ghosts;
  readonly #bySlot = new Map<number, Ghost>();
  /** Oldest first. */
  readonly #departed = new Map<number, Entity>();
  readonly #referrers = new Map<number, Set<Ghost>>();
  readonly #writer = new BitWriter();

  constructor(scheme: Scheme, ghosts: Ghosts) {
    this.#scheme = scheme;
    this.#ghosts = ghosts;
  }

  inSlot(slot: number): Ghost | undefined {
    return this.#bySlot.get(slot);
  }

  ghostOf(entity: Entity): Ghost | undefined {
    const ghost = this.#bySlot.get(slotOf(entity));
    return ghost?.entity === entity ? ghost : undefined;
  }

  entityOf(id: number): Entity | undefined {
    return this.#ghosts.byId.get(id)?.entity ?? this.#departed.get(id);
  }

  /** Those that refer to it are shown again. */
  enter(ghost: Ghost, entity: Entity): void {
    ghost.entity = entity;
    this.#bySlot.set(slotOf(entity), ghost);
    this.#departed.delete(ghost.id);
    this.#wake(ghost.id);
  }

  leave(ghost: Ghost): void {
    this.#stopFollowing(ghost);
    const { id, entity } = ghost;
    if (entity === undefined) return;
    if (this.ghostOf(entity)) this.#bySlot.delete(slotOf(entity));
    ghost.entity = undefined;
    this.#departed.set(id, entity);
    if (this.#departed.size > REMEMBERED) this.#departed.delete(this.#departed.keys().next().value!);
  }

  /** Call it before following a ghost's references. One that keeps changing its targets is made to start afresh. */
  review(ghost: Ghost): void {
    if (!ghost.targets || ghost.targets.size <= ghost.targetLimit) return;
    ghost.targetLimit = Math.min(ghost.targets.size, REMEMBERED) * 2;
    this.#stopFollowing(ghost);
    ghost.isUnlinked = true;
  }

  /** Null for one that the client has never had. */
  follow(ghost: Ghost, link: number): Entity | null {
    if (link === NO_LINK) return null;
    const id = ghost.id + link;
    if (!ghost.targets?.has(id)) {
      (ghost.targets ??= new Set()).add(id);
      this.#referrers.set(id, (this.#referrers.get(id) ?? new Set<Ghost>()).add(ghost));
    }
    return this.entityOf(id) ?? null;
  }

  /** A cell's value with the client's entities in place of the server's. */
  localised(ghost: Ghost, { codec, holdsEntities }: Cell, value: unknown): unknown {
    if (!holdsEntities) return value;
    const { verbatim } = this.#scheme;
    codec.write(this.#writer.reset(), value, verbatim);
    const entityOf = (id: number): Entity | null => this.follow(ghost, id - ghost.id);
    return codec.read(new BitReader(this.#writer.finish()), { ...verbatim, entityOf });
  }

  #wake(id: number): void {
    for (const referrer of this.#referrers.get(id) ?? []) {
      referrer.isUnlinked = true;
      this.#ghosts.active.add(referrer);
    }
  }

  #stopFollowing(ghost: Ghost): void {
    for (const id of ghost.targets ?? []) {
      const referrers = this.#referrers.get(id)!;
      referrers.delete(ghost);
      if (referrers.size === 0) this.#referrers.delete(id);
    }
    ghost.targets = undefined;
  }
}
