import { fail } from '../errors/index.ts';
import { entity, type Entity } from '../schema/index.ts';
import { component, type Addition, type Kind } from './component.ts';
import { describeEntity, slotOf } from './entity.ts';
import type { Storage } from './storage.ts';
import type { Store } from './store.ts';
import type { WorldWriter } from './world.ts';

/** Held by every child. Add it, or `childOf`, to attach an entity; remove it to set the entity free. */
export const Parent = /* @__PURE__ */ (() => component('Parent', { entity: entity() }))();

/** Links a parent to its children and those to each other, in the order that they were attached. */
const Family = /* @__PURE__ */ (() =>
  component('$Family', { first: entity(), last: entity(), previous: entity(), next: entity() }))();

const FIRST = 0;
const LAST = 1;
const PREVIOUS = 2;
const NEXT = 3;
const NONE = 0 as Entity;

/**
 * For `spawn` or `add`: makes the entity a child of `parent`. Its transform is then relative to that one's, and it
 * is despawned with it.
 */
export function childOf(parent: Entity): Addition {
  return Parent({ entity: parent });
}

/** Makes an entity the sibling just before `next`, which has a parent, however many siblings there are. */
export function attachBefore(world: WorldWriter, child: Entity, next: Entity): void {
  const parent = world.parentOf(next)!;
  world.add(child, childOf(parent));
  const [own, above, after] = [
    world.write(child, Family),
    world.write(parent, Family),
    world.write(next, Family),
  ];
  above.last = own.previous;
  world.write(own.previous!, Family).next = null;
  if (after.previous === null) above.first = child;
  else world.write(after.previous, Family).next = child;
  own.previous = after.previous;
  own.next = next;
  after.previous = child;
}

export function refuseManaged(kind: Kind): void {
  if (kind === Parent)
    fail('write-refused', "Parent can't be written in place.", 'Use add(child, childOf(parent)).');
}

/** Parents and children, kept in columns so that snapshots and hashes cover them. */
export class Hierarchy {
  readonly #storage: Storage;
  readonly #parents: Store;
  readonly #family: Store;

  constructor(storage: Storage) {
    this.#storage = storage;
    this.#parents = storage.store(Parent);
    this.#family = storage.store(Family);
  }

  /** Whether the slot has a parent or children. */
  includes(slot: number): boolean {
    return this.#family.count > 0 && this.#family.has(slot);
  }

  parentOf(child: Entity): Entity | null {
    const slot = slotOf(child);
    return this.#parents.has(slot)
      ? (this.#parents.columns[0]!.data[this.#parents.rowOf(slot)] as Entity)
      : null;
  }

  childrenOf(parent: Entity): Entity[] {
    const children: Entity[] = [];
    for (let child = this.#link(parent, FIRST); child; child = this.#link(child, NEXT)) children.push(child);
    return children;
  }

  /** Must be called in a scope. */
  attach(child: Entity, parent: Entity): void {
    this.#storage.slotOfLiving(parent, 'attach a child to');
    // An entity with no children can only close a cycle on itself, so a long chain is built in linear time.
    const couldBeAbove = this.#link(child, FIRST) !== NONE;
    for (
      let above: Entity | null = parent;
      above !== null;
      above = couldBeAbove ? this.parentOf(above) : null
    ) {
      if (above === child) {
        fail(
          'hierarchy-cycle',
          `Entity ${describeEntity(child)} would be its own ancestor.`,
          'Detach its descendant first.',
        );
      }
    }
    this.detach(child);
    const row = this.#storage.attach(this.#parents, slotOf(child));
    this.#parents.columns[0]!.data[row] = parent;
    const last = this.#link(parent, LAST);
    this.#setLink(child, PREVIOUS, last);
    this.#setLink(last || parent, last ? NEXT : FIRST, child);
    this.#setLink(parent, LAST, child);
  }

  /** Must be called in a scope. */
  detach(child: Entity): void {
    const parent = this.parentOf(child);
    if (parent === null) return;
    const previous = this.#link(child, PREVIOUS);
    const next = this.#link(child, NEXT);
    this.#setLink(previous || parent, previous ? NEXT : FIRST, next);
    this.#setLink(next || parent, next ? PREVIOUS : LAST, previous);
    this.#setLink(child, PREVIOUS, NONE);
    this.#setLink(child, NEXT, NONE);
    this.#storage.detach(this.#parents, slotOf(child));
    this.#forgetIfAlone(parent);
    this.#forgetIfAlone(child);
  }

  /** Destroys an entity and all beneath it, without recursion, as a chain may be any length. */
  destroy(root: Entity): void {
    this.detach(root);
    for (let current: Entity | null = root; current !== null;) {
      const child = this.#link(current, FIRST);
      if (child) {
        current = child;
        continue;
      }
      const parent = this.parentOf(current);
      this.detach(current);
      this.#storage.destroy(slotOf(current));
      current = parent;
    }
  }

  /** Whether the links form trees that agree with `Parent`. Links read from a file could loop for ever. */
  isSound(): boolean {
    const reached: Entity[] = [];
    this.#family
      .slots()
      .forEachSlot((slot) => this.#parents.has(slot) || reached.push(this.#storage.entityAt(slot)));
    const roots = reached.length;
    for (const parent of reached) {
      let previous = NONE;
      for (let child = this.#link(parent, FIRST); child; previous = child, child = this.#link(child, NEXT)) {
        const agrees =
          this.#storage.isAlive(child) && this.parentOf(child) === parent && this.includes(slotOf(child));
        if (!agrees || this.#link(child, PREVIOUS) !== previous) return false;
        reached.push(child);
      }
      if (this.#link(parent, LAST) !== previous) return false;
    }
    return reached.length - roots === this.#parents.count;
  }

  #link(of: Entity, link: number): Entity {
    const slot = slotOf(of);
    return this.#family.has(slot)
      ? (this.#family.columns[link]!.data[this.#family.rowOf(slot)] as Entity)
      : NONE;
  }

  #setLink(of: Entity, link: number, to: Entity): void {
    const slot = slotOf(of);
    const row = this.#family.has(slot) ? this.#family.rowOf(slot) : this.#storage.attach(this.#family, slot);
    this.#family.columns[link]!.data[row] = to;
  }

  #forgetIfAlone(member: Entity): void {
    if (this.#link(member, FIRST) === NONE && this.parentOf(member) === null) {
      this.#storage.detach(this.#family, slotOf(member));
    }
  }
}
