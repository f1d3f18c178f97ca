import type { AssetHandle } from '../../assets/index.ts';
import { kindsOf, Parent, type Kind, type KindFinder } from '../../ecs/index.ts';
import { suggest } from '../../errors/index.ts';
import { FileIntake, type AssetCheck } from './file-intake.ts';
import { RESERVED_KEYS, type AuthoredEntity, type EntityChanges } from './format.ts';
import { nestingComplaint, sizeComplaint, type Complaint, type Mistake } from './mistakes.ts';
import { indexAt, overlay, REFERENCE_BIAS, type Template, type TemplateNode } from './template.ts';

export interface CompileContext {
  readonly findKind: KindFinder;
  readonly checkAsset?: AssetCheck | undefined;
  /** The names of the assets that are being compiled, from the outermost to this one. */
  readonly chain: readonly string[];
  /** The prefab or model with this name, or what is wrong with naming it. */
  prefab(name: string): Nested | Complaint;
}

export interface Nested {
  readonly asset: AssetHandle;
  readonly data: unknown;
  readonly template: Template;
}

/** What an entity starts from when it is no instance. */
const BARE: readonly TemplateNode[] = [{ id: '', name: '', parent: -1, group: '', active: true, parts: [] }];

/** Whether a file may give this kind to an entity. */
export function isAuthorable(kind: Kind): boolean {
  return kind.role !== 'resource' && kind !== Parent && !kind.name.startsWith('$');
}

/** Checks entities against the game's schemas and expands their prefabs. A template with mistakes can't be spawned. */
export function compile(
  entities: readonly AuthoredEntity[],
  context: CompileContext,
): { template: Template; mistakes: Mistake[] } {
  const compiler = new Compiler(context);
  // Every entity has its place before any is filled in, since a reference may point ahead.
  const starts = entities.map((entity, at) => compiler.place(entity, at));
  entities.forEach((entity, at) => compiler.fill(entity, at, starts[at]!));
  const { nodes, places, groups, sources, depth, mistakes } = compiler;
  return { template: { nodes, places, groups, sources, depth }, mistakes };
}

/** Tools extend it, to compile a part of a file. */
export class Compiler extends FileIntake {
  readonly nodes: TemplateNode[] = [];
  readonly places = new Map<string, { index: number; prefab: Template | undefined }>();
  readonly groups = new Map<string, number[]>([['', []]]);
  readonly sources = new Map<AssetHandle, unknown>();
  depth = 0;
  readonly #context: CompileContext;
  readonly #kinds = new Map<string, Kind | undefined>();
  readonly #prefabs = new Map<string, Nested | Complaint>();
  /** The ids of instances whose prefab is at fault. A path into one is no further mistake. */
  readonly #unexpanded = new Set<string>();
  /** The node whose values are being read. */
  #holder = 0;
  #references = 0;

  constructor(context: CompileContext) {
    super(context.checkAsset);
    this.#context = context;
  }

  /** Adds the entity's nodes, and returns the index of the first. */
  place(entity: AuthoredEntity, at: number): number {
    this.path = ['entities', at];
    const { id } = entity;
    const index = this.nodes.length;
    const parent = entity.parent === undefined ? -1 : this.#find(entity.parent, 'parent');
    const group = entity.group ?? this.nodes[parent]?.group ?? '';
    const prefab = entity.prefab === undefined ? undefined : this.#nest(entity.prefab);
    if (this.places.has(id))
      this.note(
        { code: 'id-taken', problem: `an earlier entity has the id "${id}".`, remedy: 'Give it another.' },
        'id',
      );
    if (entity.prefab !== undefined && !prefab) this.#unexpanded.add(id);
    this.places.set(id, { index, prefab });
    for (const inner of prefab?.nodes.length ? prefab.nodes : BARE) {
      const isRoot = this.nodes.length === index;
      this.nodes.push({
        id: isRoot ? id : `${id}/${inner.id}`,
        name: inner.name,
        parent: isRoot ? parent : index + inner.parent,
        group,
        active: inner.active,
        parts: inner.parts,
      });
    }
    if (!this.groups.has(group)) this.groups.set(group, []);
    for (let i = index; i < this.nodes.length; i++) this.groups.get(group)!.push(i);
    return index;
  }

  fill(entity: AuthoredEntity, at: number, index: number): void {
    this.path = ['entities', at];
    this.#change(index, entity);
    const { prefab, index: start } = this.places.get(entity.id)!;
    if (!prefab || start !== index) return;
    for (const [path, changes] of Object.entries(entity.overrides ?? {})) {
      this.path = ['entities', at, 'overrides'];
      const inner = indexAt(prefab, path);
      if (inner < 0) this.noteStray(path, 'entity', () => prefab.nodes.map((node) => node.id));
      this.path.push(path);
      if (inner >= 0) this.#change(index + inner, changes);
    }
  }

  override entityById(id: string): number | null {
    const target = this.#find(id);
    this.#references++;
    return REFERENCE_BIAS + target - this.#holder;
  }

  #find(path: string, key?: string): number {
    const index = indexAt(this, path);
    if (index < 0 && !this.isFull && !this.#unexpanded.has(path.split('/')[0]!)) {
      const remedy = suggest(
        path,
        this.nodes.map((node) => node.id),
      );
      this.note({ code: 'entity-unknown', problem: `no entity has the id "${path}".`, remedy }, key);
    }
    return index;
  }

  #nest(name: string): Template | undefined {
    const { chain } = this.#context;
    let found = this.#prefabs.get(name);
    if (!found) {
      found = nestingComplaint(name, chain) ?? this.#context.prefab(name);
      if ('template' in found) found = nestingComplaint(name, chain, found.template.depth) ?? found;
      this.#prefabs.set(name, found);
    }
    if ('code' in found) return void this.note(found, 'prefab');
    const { asset, data, template } = found;
    const tooLarge = sizeComplaint(this.nodes.length + template.nodes.length);
    if (tooLarge) return void this.note(tooLarge, 'prefab');
    if (!this.sources.has(asset))
      for (const [inner, itsData] of template.sources) this.sources.set(inner, itsData);
    this.sources.set(asset, data);
    this.depth = Math.max(this.depth, template.depth + 1);
    return template;
  }

  #change(index: number, changes: EntityChanges): void {
    const node = this.nodes[index]!;
    const parts = [...node.parts];
    node.name = changes.name ?? node.name;
    node.active = changes.active ?? node.active;
    this.#holder = index;
    for (const name in changes) {
      const component = RESERVED_KEYS.includes(name) ? undefined : this.#kindNamed(name);
      if (!component) continue;
      const at = parts.findIndex((part) => part.component === component);
      if (changes[name] === null) {
        // Where the prefab has since lost the component, there is nothing left to do.
        if (at >= 0) parts.splice(at, 1);
        continue;
      }
      const references = this.#references;
      const given = this.given(name, component.schema, changes[name]);
      const base = parts[at];
      const values = base ? overlay(component.layout.root, base.values, given) : given;
      parts[base ? at : parts.length] = {
        component,
        values,
        linked: !!base?.linked || this.#references > references,
      };
    }
    node.parts = parts;
  }

  #kindNamed(name: string): Kind | undefined {
    const { findKind } = this.#context;
    if (!this.#kinds.has(name)) this.#kinds.set(name, findKind(name));
    const kind = this.#kinds.get(name);
    if (kind && isAuthorable(kind)) return kind;
    this.noteStray(name, 'component', () => [
      ...kindsOf(findKind)
        .filter(isAuthorable)
        .map((other) => other.name),
      ...RESERVED_KEYS,
    ]);
    return undefined;
  }
}
