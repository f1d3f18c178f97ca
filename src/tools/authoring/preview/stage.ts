import {
  attachBefore,
  childOf,
  Parent,
  type Addition,
  type Holdable,
  type World,
} from '../../../core/ecs/index.ts';
import { TickwrightError } from '../../../core/errors/index.ts';
import type { CompileContext, Part, TemplateNode } from '../../../core/formats/index.ts';
import { compareValues, type Entity } from '../../../core/schema/index.ts';
import { Authored, Linker } from '../../../sim/scene/index.ts';
import type { EntityDocument } from '../document/documents.ts';
import { hostOf } from '../document/entity-tree.ts';
import { assetNameOf } from '../document/paths.ts';
import { compileAlone, type Compiled } from './compile.ts';
import { Multimap } from './multimap.ts';
import type { Prefabs } from './prefabs.ts';
import type { SourceChange } from './source.ts';
import { Units, type Unit } from './units.ts';

/** What one update has still to do, and has done. */
interface Pass {
  readonly placing: Set<Unit>;
  readonly linking: Set<Unit>;
  readonly paths: Set<string>;
  structural: boolean;
}

/** Keeps a world's entities as a document has them, touching only those that it is told of and their dependants. */
export class Stage {
  readonly units: Units;
  /** By the id of an entity: those that refer to it, or into its prefab. */
  readonly referrers = new Multimap<string, Unit>();
  /** By the name of a prefab or a model. */
  readonly instances = new Multimap<string, Unit>();
  /** Those that have a mistake, or a path that leads nowhere. */
  readonly faulty = new Set<Unit>();
  readonly #world: World;
  readonly #prefabs: Prefabs;
  readonly #context: CompileContext;

  constructor(world: World, document: EntityDocument, prefabs: Prefabs) {
    this.#world = world;
    this.#prefabs = prefabs;
    const context = (this.#context = prefabs.contextFor([assetNameOf(document.path)]));
    this.units = new Units(document);
    for (const authored of document.entities) {
      const unit = { authored, compiled: compileAlone(authored, context), entities: [], parent: null };
      this.units.set(authored.id, unit);
      this.#index(unit, 'add');
      this.units.settle(unit);
    }
    this.respawn();
  }

  /** Spawns everything again, so that slots are in the file's order, as they are in a fresh load. */
  respawn(): void {
    const world = this.#world;
    const { units } = this;
    const ordered = units.document.entities.map(({ id }) => units.get(id)!);
    this.clear();
    world.transact(() => {
      for (const unit of ordered) {
        this.#spawn(unit, 0);
        if (unit.parent !== null) world.add(unit.entities[0]!, childOf(units.entityOf(unit.parent)!));
      }
      for (const unit of ordered) this.#link(unit);
    });
  }

  clear(): void {
    const world = this.#world;
    world.transact(() => {
      for (const { entities } of this.units.values()) {
        if (world.isAlive(entities[0] ?? null)) world.despawn(entities[0]!);
        entities.length = 0;
      }
    });
  }

  /** Brings these entities up to date with the document. Each maps to whether it may have another parent or place. */
  update(ids: ReadonlyMap<string, boolean>): SourceChange {
    const pass: Pass = { placing: new Set(), linking: new Set(), paths: new Set(), structural: false };
    this.#world.transact(() => {
      for (const [id, moved] of ids) this.#update(id, moved, pass);
      const isLiving = (unit: Unit): boolean => this.units.get(unit.authored.id) === unit;
      const placed = [...pass.placing].filter(isLiving);
      this.#place(placed);
      for (const unit of placed) this.#judge(unit);
      for (const unit of [...pass.linking].filter(isLiving)) {
        this.#link(unit);
        for (const { id } of unit.compiled.nodes) pass.paths.add(id);
      }
    });
    return { paths: pass.paths, structural: pass.structural || pass.placing.size > 0 };
  }

  /** Turns the references in a unit's parts into handles. */
  linkerOf({ entities, compiled }: Unit): Linker {
    return new Linker(
      (index) => entities[index] ?? this.units.entityOf(compiled.targets[index - entities.length]!),
    );
  }

  /** The paths in a unit that lead nowhere. */
  brokenPathsOf({ authored: { parent }, compiled: { targets } }: Unit): string[] {
    return (parent === undefined ? targets : [parent, ...targets]).filter((path) => !this.units.locate(path));
  }

  #update(id: string, moved: boolean, pass: Pass): void {
    const { units } = this;
    const authored = units.document.get(id);
    let unit = units.get(id);
    if (unit) this.#index(unit, 'delete');
    if (!authored) {
      if (!unit) return;
      this.#despawn(unit, 0, pass);
      units.unsettle(unit);
      units.delete(id);
      this.faulty.delete(unit);
      return this.#reshaped(id, pass);
    }
    const compiled = compileAlone(authored, this.#context);
    if (!unit) units.set(id, (unit = { authored, compiled, entities: [], parent: null }));
    const old = unit.entities.length > 0 ? unit.compiled : undefined;
    const kept = !old ? 0 : hasSameTree(old, compiled) ? old.nodes.length : 1;
    const isReshaped = kept !== compiled.nodes.length || kept !== old?.nodes.length;
    if (old && isReshaped) this.#despawn(unit, kept, pass);
    Object.assign(unit, { authored, compiled });
    this.#index(unit, 'add');
    for (let at = 0; at < kept; at++) this.#patch(unit.entities[at]!, old!.nodes[at], compiled.nodes[at]!);
    if (isReshaped) this.#spawn(unit, kept);
    // Another template may know the same entities by other paths.
    if (isReshaped || old.prefab !== compiled.prefab) this.#reshaped(id, pass, unit, isReshaped);
    if (moved || !old) pass.placing.add(unit);
    pass.linking.add(unit);
  }

  /** Follows up a change to which paths lead into an entity. */
  #reshaped(id: string, pass: Pass, unit?: Unit, isStructural = true): void {
    pass.structural ||= isStructural;
    for (const referrer of this.referrers.get(id)) pass.linking.add(referrer);
    if (unit && !isStructural) for (const child of this.#guestsOf(unit)) pass.placing.add(child);
  }

  #index(unit: Unit, change: 'add' | 'delete'): void {
    for (const target of unit.compiled.targets) this.referrers[change](hostOf(target), unit);
    if (unit.authored.prefab !== undefined) this.instances[change](unit.authored.prefab, unit);
  }

  /** Spawns a unit's nodes from this one on. */
  #spawn({ compiled: { nodes }, entities }: Unit, from: number): void {
    for (const node of nodes.slice(from)) {
      const entity = this.#world.spawn();
      this.#patch(entity, undefined, node);
      if (entities.length > 0) this.#world.add(entity, childOf(entities[node.parent]!));
      entities.push(entity);
    }
  }

  /** Despawns a unit's nodes from this one on. Other units that hang on any of its nodes are set free, to be placed again. */
  #despawn(unit: Unit, from: number, pass: Pass): void {
    const world = this.#world;
    for (const guest of this.#guestsOf(unit)) {
      world.remove(guest.entities[0]!, Parent);
      pass.placing.add(guest);
    }
    for (const entity of unit.entities.splice(from)) if (world.isAlive(entity)) world.despawn(entity);
    for (const { id } of unit.compiled.nodes) pass.paths.add(id);
  }

  #guestsOf({ entities }: Unit): Unit[] {
    const world = this.#world;
    return entities
      .flatMap((entity) => world.childrenOf(entity))
      .flatMap((child) => this.units.get(world.get(child, Authored).id) ?? []);
  }

  /** Parts that refer to entities are left to `#link`. */
  #patch(entity: Entity, old: TemplateNode | undefined, node: TemplateNode): void {
    const world = this.#world;
    const { id, name, active, parts } = node;
    if (old?.name !== name) world.add(entity, Authored({ scene: this.#context.chain[0]!, id, name }));
    if ((old?.active ?? true) !== active) world.setActive(entity, active);
    if (old?.parts === parts) return;
    for (const { component } of old?.parts ?? [])
      if (!parts.some((part) => part.component === component)) world.remove(entity, component as Holdable);
    for (const part of parts)
      if (!part.linked && !old?.parts.some((other) => isSame(part, other)))
        this.#put(entity, () => part, part);
  }

  #link(unit: Unit): void {
    let linker: Linker | undefined;
    unit.compiled.nodes.forEach(({ parts }, at) => {
      for (const part of parts)
        if (part.linked)
          this.#put(unit.entities[at]!, () => (linker ??= this.linkerOf(unit)).link(part, at), part);
    });
    this.#judge(unit);
  }

  /** A component with a faulty item in a list can't be made, and is left out. The compiler has noted why. */
  #put(entity: Entity, make: () => Addition, { component }: Part): void {
    try {
      this.#world.add(entity, make());
    } catch (thrown) {
      if (!(thrown instanceof TickwrightError)) throw thrown;
      this.#world.remove(entity, component as Holdable);
    }
  }

  #judge(unit: Unit): void {
    const { prefab } = unit.authored;
    const isFlawed =
      unit.compiled.mistakes.length > 0 || (prefab !== undefined && this.#prefabs.flawOf(prefab));
    if (isFlawed || this.brokenPathsOf(unit).length > 0) this.faulty.add(unit);
    else this.faulty.delete(unit);
  }

  #place(placed: Unit[]): void {
    const world = this.#world;
    const { units } = this;
    for (const unit of placed) {
      world.remove(unit.entities[0]!, Parent);
      units.settle(unit);
    }
    // From the last, so that the sibling that follows each is in its place already.
    placed.sort((one, other) => units.document.compare(other.authored.id, one.authored.id));
    for (const { parent, authored, entities } of placed) {
      if (parent === null) continue;
      const next = units.childrenOf(parent)[units.indexOf(authored.id) + 1];
      if (next === undefined) world.add(entities[0]!, childOf(units.entityOf(parent)!));
      else attachBefore(world, entities[0]!, units.entityOf(next)!);
    }
  }
}

function hasSameTree({ nodes }: Compiled, other: Compiled): boolean {
  return (
    nodes.length === other.nodes.length &&
    nodes.every(({ id, parent }, at) => id === other.nodes[at]!.id && parent === other.nodes[at]!.parent)
  );
}

function isSame(part: Part, other: Part): boolean {
  return part.component === other.component && !other.linked && !compareValues(part.values, other.values);
}
