import { assetHandle } from '../../../core/assets/index.ts';
import type { Kind, KindFinder } from '../../../core/ecs/index.ts';
import { TickwrightError } from '../../../core/errors/index.ts';
import {
  placedProblem,
  type AuthoredEntity,
  type CompileContext,
  type Complaint,
  type EntityList,
  type Nested,
} from '../../../core/formats/index.ts';
import { contentOf, type Project } from '../../../runtime/game/index.ts';
import type { Content } from '../../../sim/simulation/index.ts';
import { missingAsset } from '../../scene-files/index.ts';
import type { Workspace } from '../workspace.ts';
import { compileLeniently } from './compile.ts';
import { Multimap } from './multimap.ts';
import { assetNameOf, prefabPath } from '../document/paths.ts';

interface Prefab extends Nested {
  /** The first mistake in it, or in a prefab that it holds. */
  readonly flaw: Complaint | undefined;
  /** The prefab of each instance in it, by id. */
  readonly nested: ReadonlyMap<string, string>;
}

type Found = Prefab | Complaint;

/** The templates of a project's prefabs and models. An open prefab counts as it stands, saved or not. */
export class Prefabs {
  readonly findKind: KindFinder;
  readonly #workspace: Workspace;
  readonly #onArrival: (name: string) => void;
  readonly #found = new Map<string, Found>();
  /** The prefabs that hold an instance of each. */
  readonly #holders = new Multimap<string, string>();
  /** The text of bundled data, by file. Undefined while it is on its way. */
  readonly #fetched = new Map<string, string | undefined>();
  /** The assets that any field has named. */
  readonly #named = new Set<string>();
  #project!: Project;
  #content!: Content;

  /** `onArrival` hears of a bundled asset whose data has come, which a page has to fetch. */
  constructor(workspace: Workspace, project: Project, onArrival: (name: string) => void) {
    this.#workspace = workspace;
    this.#onArrival = onArrival;
    const kinds = new Map<string, Kind | undefined>();
    this.findKind = (name) => {
      if (!kinds.has(name)) kinds.set(name, project.rules.findKind(name));
      return kinds.get(name);
    };
    this.follow(project);
  }

  /** Takes new content, for the same rules. What was compiled stays until it is forgotten. */
  follow(project: Project): void {
    this.#project = project;
    const content = (this.#content = contentOf(project));
    const fromDisk = content.textOf!;
    content.textOf = (file, name) =>
      this.#fetched.get(file) ?? fromDisk(file, name) ?? this.#fetch(file, name);
  }

  /** A bundled asset's data. A page has to fetch it, and hears when it has arrived. */
  textOf(file: string, name: string): string | undefined {
    return this.#content.textOf!(file, name);
  }

  /** For compiling the entities of the last asset in `chain`. */
  contextFor(chain: readonly string[]): CompileContext {
    return {
      findKind: this.findKind,
      chain,
      checkAsset: ({ kind, name }) => {
        this.#named.add(name);
        return kind === 'prefab' && this.#open(name)
          ? undefined
          : missingAsset(this.#project.manifest, name, [kind]);
      },
      prefab: (name) => this.find(name, chain),
    };
  }

  find(name: string, outer: readonly string[] = []): Found {
    let found = this.#found.get(name);
    if (!found) this.#found.set(name, (found = this.#compile(name, outer)));
    return found;
  }

  /** False for a model, and for a name that leads nowhere. */
  isPrefab(name: string): boolean {
    return (this.find(name) as Prefab).asset?.kind === 'prefab';
  }

  /** Whether one prefab is another, or holds an instance of it at any depth. */
  holds(outer: string, inner: string): boolean {
    const reached = new Set([outer]);
    for (const name of reached)
      for (const held of (this.find(name) as Prefab).nested?.values() ?? []) reached.add(held);
    return reached.has(inner);
  }

  /** What is wrong inside a prefab that has been compiled. */
  flawOf(name: string): Complaint | undefined {
    return (this.#found.get(name) as Prefab | undefined)?.flaw;
  }

  /** The prefab whose instance starts at this path inside another. */
  nestedAt(name: string, path: string): string | undefined {
    let found: string | undefined = name;
    for (const id of path.split('/'))
      found &&= (this.#found.get(found) as Prefab | undefined)?.nested?.get(id);
    return found;
  }

  /** The cooked data of any asset that has some. */
  read<Data>(name: string): Data {
    const kind = this.#project.manifest.assets[name]?.kind ?? 'prefab';
    return this.#content.read(assetHandle(kind, name)) as Data;
  }

  /** A prefab's or a model's own, unexpanded. */
  entitiesOf(name: string): readonly AuthoredEntity[] {
    return this.#open(name) ?? this.read<EntityList>(name).entities;
  }

  /** Of prefabs, in order. */
  names(): string[] {
    const cooked = Object.entries(this.#project.manifest.assets).filter(([, { kind }]) => kind === 'prefab');
    const open = [...this.#workspace.documents.values()].filter(({ kind }) => kind === 'prefab');
    return [
      ...new Set([...cooked.map(([name]) => name), ...open.map(({ path }) => assetNameOf(path))]),
    ].sort();
  }

  /** Drops these prefabs' templates, and those of all that hold them. Returns all their names. */
  forget(names: Iterable<string>): Set<string> {
    const all = new Set(names);
    for (const name of all) {
      this.#found.delete(name);
      for (const holder of this.#holders.get(name)) all.add(holder);
    }
    return all;
  }

  /** Whether anything that was compiled may have this asset in a field. */
  isNamed(asset: string): boolean {
    return this.#named.has(asset);
  }

  /** The names of those that have been asked for. */
  known(): string[] {
    return [...this.#found.keys()];
  }

  #open(name: string): readonly AuthoredEntity[] | undefined {
    const document = this.#workspace.get(prefabPath(name));
    return document?.kind === 'prefab' ? document.entities : undefined;
  }

  #compile(name: string, outer: readonly string[]): Found {
    const { manifest } = this.#project;
    const isOpen = this.#open(name) !== undefined;
    const missing = isOpen ? undefined : missingAsset(manifest, name, ['prefab', 'model']);
    if (missing) return missing;
    let entities: readonly AuthoredEntity[];
    try {
      entities = this.entitiesOf(name);
    } catch (thrown) {
      if (!(thrown instanceof TickwrightError)) throw thrown;
      return { code: thrown.code, problem: `the data of "${name}" isn't here.`, remedy: thrown.remedy };
    }
    const nested = new Map<string, string>();
    for (const { id, prefab } of entities) if (prefab !== undefined) nested.set(id, prefab);
    for (const prefab of nested.values()) this.#holders.add(prefab, name);
    const asset = assetHandle(isOpen ? 'prefab' : manifest.assets[name]!.kind, name);
    const { template, mistakes } = compileLeniently(entities, this.contextFor([...outer, name]));
    const [first] = mistakes;
    const flaw = first
      ? { code: first.code, problem: placedProblem(`in "${name}",`, first), remedy: first.remedy }
      : Array.from(nested.values(), (prefab) => this.flawOf(prefab)).find(Boolean);
    return { asset, data: entities, template, flaw, nested };
  }

  #fetch(file: string, name: string): undefined {
    if (this.#fetched.has(file)) return;
    this.#fetched.set(file, undefined);
    const arrive = async (response: Response): Promise<void> => {
      if (!response.ok) return void this.#fetched.delete(file);
      this.#fetched.set(file, await response.text());
      this.#onArrival(name);
    };
    // A failure stays listed as the instance's problem, and is tried again when that is next compiled.
    fetch(this.#project.files[file]!).then(arrive, () => this.#fetched.delete(file));
  }
}
