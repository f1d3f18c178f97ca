import {
  includeInactive,
  slotOf,
  tag,
  without,
  type ColumnArguments,
  type EventKind,
  type Term,
} from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Owner, ownerOf, Predicted, type ClientSide } from '../authority/index.ts';
import { Authored } from '../scene/index.ts';
import { OnlineWorld } from './online-world.ts';

/** On an entity that a predicted system despawned, and on its descendants. To the rules they are gone. */
export const Despawned = /* @__PURE__ */ tag('$Despawned');

/** A client's world, in which the rules move only what is `Predicted`. */
export class ClientWorld extends OnlineWorld implements ClientSide {
  resumed = false;
  player: number | null = null;
  /** This tick's predicted spawns, and the entities that it hid in place of despawning them. */
  born: Entity[] = [];
  hidden: Entity[] = [];
  touches: [by: Entity | null, body: Entity][] = [];
  /** This tick's spawns that the server's own will replace. */
  #strays: Entity[] = [];
  /** The hidden entities that were active before. */
  readonly #wereActive = new Set<Entity>();

  predicts(slot: number): boolean {
    return this.storage.store(Predicted).has(slot);
  }

  /** Another player's body would be guessed without that player's input, so it stays an obstacle. */
  touch(by: Entity | null, body: Entity): void {
    if (ownerOf(this, body) === null) this.touches.push([by, body]);
  }

  /** A contact between two things that are only shown is the server's to act on. */
  override deliver(kind: EventKind, data: { bodyA?: Entity; bodyB?: Entity }): void {
    const { bodyA, bodyB } = data;
    if (!bodyA || !bodyB || this.has(bodyA, Predicted) || this.has(bodyB, Predicted))
      super.deliver(kind, data);
  }

  protected override lives(entity: Entity): boolean {
    return super.lives(entity) && !(this.system && this.storage.store(Despawned).has(slotOf(entity)));
  }

  override columns<const T extends readonly Term[]>(
    terms: T,
    visit: (...args: ColumnArguments<T>) => void,
  ): void {
    super.columns((this.system ? (this.narrow(terms) ?? NOTHING) : terms) as T, visit);
  }

  override eachWith(context: object, terms: readonly Term[], visit: (...args: never) => void): void {
    super.eachWith(context, this.system ? [...terms, Predicted] : terms, visit);
  }

  override despawnAll(terms: readonly Term[]): void {
    super.despawnAll(this.system ? [...terms, Predicted] : terms);
  }

  setPredicted(entity: Entity, predicted: boolean): void {
    for (const member of this.#familyOf(entity)) {
      if (!predicted) this.remove(member, Predicted);
      else if (!this.has(member, Predicted)) this.add(member, Predicted);
    }
  }

  revive(entity: Entity): void {
    if (!this.has(entity, Despawned)) return;
    for (const member of this.#familyOf(entity)) this.remove(member, Despawned);
    if (this.#wereActive.delete(entity)) this.setActive(entity, true);
  }

  protected override discard(entity: Entity): void {
    if (!this.system) {
      this.#wereActive.delete(entity);
      return super.discard(entity);
    }
    this.storage.slotOfLiving(entity, 'despawn');
    if (!this.isAlive(entity)) return;
    const parent = this.parentOf(entity);
    if (this.isActive(entity) || (parent !== null && !this.isActive(parent))) this.#wereActive.add(entity);
    this.setActive(entity, false);
    for (const member of this.#familyOf(entity)) this.add(member, Despawned);
    this.hidden.push(entity);
  }

  protected override spawned(entity: Entity, keyed: boolean): void {
    if (!this.system) return;
    this.setPredicted(entity, true);
    (keyed && this.get(entity, Owner).player === this.player ? this.born : this.#strays).push(entity);
  }

  protected override narrow(terms: readonly Term[]): readonly Term[] | undefined {
    if (!this.shared) return undefined;
    if (!terms.some((term) => (term as { access?: string })?.access?.endsWith('write')))
      // The scenes' directory is a cache, which a revival wouldn't refresh.
      return terms.includes(includeInactive) && terms[0] !== Authored
        ? [...terms, without(Despawned)]
        : terms;
    return [...terms, Predicted, without(Despawned)];
  }

  protected override conclude(): void {
    for (const entity of this.#strays.splice(0)) if (this.isAlive(entity)) this.despawn(entity);
    // A prefab that was spawned by a function got its parts after its root.
    for (const entity of this.born) if (this.isAlive(entity)) this.setPredicted(entity, true);
  }

  #familyOf(entity: Entity): Entity[] {
    const family = [entity];
    for (const member of family) family.push(...this.childrenOf(member));
    return family;
  }
}

const NOTHING = /* @__PURE__ */ (() => [Predicted, without(Predicted)])();
