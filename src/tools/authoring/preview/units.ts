import { indexAt, type AuthoredEntity } from '../../../core/formats/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import type { EntityDocument } from '../document/documents.ts';
import { hostOf } from '../document/entity-tree.ts';
import type { Compiled } from './compile.ts';
import { Multimap } from './multimap.ts';
import { innerOf } from './references.ts';

/** One of the document's entities, with all that its prefab gives. */
export interface Unit {
  authored: AuthoredEntity;
  compiled: Compiled;
  /** One for each of the compiled nodes. */
  entities: Entity[];
  /** The path of the entity that it is attached to. */
  parent: string | null;
}

export interface Spot {
  readonly unit: Unit;
  /** Among the unit's nodes. */
  readonly index: number;
}

/** The tree that a document's entities make with their prefabs expanded. */
export class Units extends Map<string, Unit> {
  readonly document: EntityDocument;
  /** By parent: those whose file gives that parent by another path, or by one that leads nowhere. */
  readonly #strays = new Multimap<string, string>();
  /** For instances and the parents of strays, until the tree next changes. */
  readonly #children = new Map<string, readonly string[]>();
  /** The children that each node has from its prefab. */
  readonly #inner = new WeakMap<Compiled, string[][]>();

  constructor(document: EntityDocument) {
    super();
    this.document = document;
  }

  locate(path: string): Spot | undefined {
    const unit = this.get(hostOf(path));
    if (!unit) return undefined;
    if (path.length === unit.authored.id.length) return { unit, index: 0 };
    const { prefab } = unit.compiled;
    const index = prefab ? indexAt(prefab, innerOf(path)) : -1;
    return index < 0 ? undefined : { unit, index };
  }

  /** An instance's root can also be reached by the id that it has in its prefab. This gives the path without that. */
  canonical(path: string): string | undefined {
    const spot = this.locate(path);
    return spot?.unit.compiled.nodes[spot.index]!.id;
  }

  entityOf(path: string): Entity | null {
    const spot = this.locate(path);
    return spot ? spot.unit.entities[spot.index]! : null;
  }

  /** Finds its parent. One whose parent has gone from a prefab goes under the instance. */
  settle(unit: Unit): void {
    this.unsettle(unit);
    const { id, parent } = unit.authored;
    unit.parent = parent === undefined ? null : (this.canonical(parent) ?? hostOf(parent));
    if (unit.parent !== null && unit.parent !== parent) this.#strays.add(unit.parent, id);
  }

  unsettle({ parent, authored }: Unit): void {
    if (parent !== null) this.#strays.delete(parent, authored.id);
    if (this.#children.size > 0) this.#children.clear();
  }

  parentOf(path: string): string | null {
    const spot = this.locate(path);
    if (!spot || spot.index === 0) return spot?.unit.parent ?? null;
    const { nodes } = spot.unit.compiled;
    return nodes[nodes[spot.index]!.parent]!.id;
  }

  childrenOf(path: string | null): readonly string[] {
    const own = this.document.childrenOf(path);
    if (path === null) return own;
    const [inner, strays] = [this.#innerChildrenOf(path), this.#strays.get(path)];
    if (strays.size === 0 && (inner.length === 0 || own.length === 0)) return own.length > 0 ? own : inner;
    if (!this.#children.has(path)) {
      const added = strays.size > 0 ? [...own, ...strays].sort((a, b) => this.document.compare(a, b)) : own;
      this.#children.set(path, inner.concat(added));
    }
    return this.#children.get(path)!;
  }

  indexOf(path: string): number {
    const spot = this.locate(path);
    if (!spot) return -1;
    const parent = this.parentOf(path);
    if (parent === null) return this.document.indexOf(path);
    if (spot.index > 0 || this.#strays.get(parent).size > 0) return this.childrenOf(parent).indexOf(path);
    return this.#innerChildrenOf(parent).length + this.document.indexOf(path);
  }

  #innerChildrenOf(path: string): readonly string[] {
    const spot = this.locate(path);
    if (!spot || spot.unit.compiled.nodes.length === 1) return NONE;
    const { compiled } = spot.unit;
    let lists = this.#inner.get(compiled);
    if (!lists) {
      this.#inner.set(compiled, (lists = compiled.nodes.map(() => [])));
      for (const { id, parent } of compiled.nodes) lists[parent]?.push(id);
    }
    return lists[spot.index]!;
  }
}

const NONE: readonly string[] = [];
