import { baseNameOf } from '../../../core/assets/index.ts';
import type { KindFinder, World } from '../../../core/ecs/index.ts';
import { TickwrightError } from '../../../core/errors/index.ts';
import { isAuthorable, RESERVED_KEYS, type EntityChanges } from '../../../core/formats/index.ts';
import { compareValues, isBag, type Entity, type Path } from '../../../core/schema/index.ts';
import type { Project } from '../../../runtime/game/index.ts';
import { LiveContent } from '../../../runtime/reload/index.ts';
import { Authored } from '../../../sim/scene/index.ts';
import { originOf, Simulation, type Content, type Rules } from '../../../sim/simulation/index.ts';
import type { EntityDocument } from '../document/documents.ts';
import type { Notice } from '../notices.ts';
import type { Workspace } from '../workspace.ts';
import { assetNameOf } from '../document/paths.ts';
import { Prefabs } from './prefabs.ts';
import { problemsIn, type EntityProblem } from './problems.ts';
import { componentsIn, encoded, stateOf } from './reading.ts';
import { innerOf } from './references.ts';
import type { Components, EntityInfo, EntitySource, SourceChange } from './source.ts';
import { Stage } from './stage.ts';
import type { Unit } from './units.ts';

/** A change to a preview's world that is only for show. Calling either method twice in a row does no more than once. */
export interface Pose {
  /** The entities that it changes. */
  readonly paths: readonly string[];
  lay(): void;
  lift(): void;
}

const EVERYTHING: SourceChange = { paths: undefined, structural: true };

/**
 * A world that equals a fresh load of one open scene or prefab, with its spawn groups, and follows the workspace
 * in place. No system runs in it.
 */
export class Preview implements EntitySource {
  readonly workspace: Workspace;
  /** The document's, in the project. */
  readonly path: string;
  readonly #listeners = new Set<(change: SourceChange) => void>();
  readonly #stopListening: () => void;
  #project: Project;
  #simulation!: Simulation;
  #prefabs!: Prefabs;
  #stage!: Stage;
  #isStacked = true;
  #pose: Pose | undefined;

  constructor(workspace: Workspace, path: string, project: Project) {
    this.workspace = workspace;
    this.path = path;
    this.#project = project;
    this.#start(workspace.entities(path));
    this.#stopListening = workspace.listen((notice) => this.unposed(() => this.#follow(notice)));
  }

  /** It holds the world, and never steps. It is replaced when the rules are. */
  get simulation(): Simulation {
    return this.#simulation;
  }

  get world(): World {
    return this.#simulation.world;
  }

  get content(): Content {
    return this.#simulation.content;
  }

  get project(): Project {
    return this.#project;
  }

  get document(): EntityDocument {
    return this.#stage.units.document;
  }

  get isPrefab(): boolean {
    return this.document.kind === 'prefab';
  }

  /** As the rules' own, but it remembers its answers. */
  get findKind(): KindFinder {
    return this.#prefabs.findKind;
  }

  /** The prefabs and models that the document can hold. */
  get prefabs(): Prefabs {
    return this.#prefabs;
  }

  /** Whether slots are in the file's order, which decides how the sprites of one layer overlap. */
  get isStacked(): boolean {
    return this.#isStacked;
  }

  /** Puts slots in the file's order. It takes a pass over the scene, and changes every handle. */
  restack(): void {
    if (this.#isStacked) return;
    this.#pose?.lift();
    this.#stage.respawn();
    this.#isStacked = true;
    this.#tell({ paths: undefined, structural: false });
  }

  /** @internal Shows a pose in place of the last, or none. It is lifted for each update, so it leaves no trace. */
  setPose(pose: Pose | undefined): void {
    const paths = new Set([...(this.#pose?.paths ?? []), ...(pose?.paths ?? [])]);
    this.#pose?.lift();
    this.#pose = pose;
    if (paths.size > 0) this.#tell({ paths, structural: false });
  }

  /** Reads or updates the world with the document's own values in it. */
  unposed<Result>(work: () => Result): Result {
    this.#pose?.lift();
    const result = work();
    this.#pose?.lay();
    return result;
  }

  /** Follows new rules or content. */
  setProject(project: Project): void {
    const old = this.#project;
    if (project === old) return;
    this.#pose?.lift();
    this.#project = project;
    if (project.rules !== old.rules) {
      this.#start(this.document);
      return this.#tell(EVERYTHING);
    }
    const content = this.content as LiveContent;
    content.replace({ manifest: project.manifest, data: project.data! });
    this.#prefabs.follow(project);
    const [before, after] = [old.manifest.assets, project.manifest.assets];
    const changed = Object.keys({ ...before, ...after }).filter((name) =>
      compareValues(before[name], after[name]),
    );
    const altered = changed.filter(
      (name) => before[name]?.kind !== after[name]?.kind && this.#prefabs.isNamed(name),
    );
    // Any field may have named an asset that has gone, but only one at fault can have named one that is new.
    const suspects = altered.some((name) => before[name]) ? this.#stage.units.values() : this.#stage.faulty;
    const prefabs = altered.length > 0 ? this.#prefabs.known() : changed;
    const change = this.#update(
      prefabs,
      new Map(Array.from(suspects, ({ authored }) => [authored.id, false])),
    );
    this.#tell({ paths: undefined, structural: change.structural });
  }

  subscribe(listener: (change: SourceChange) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  dispose(): void {
    this.#stopListening();
    this.#listeners.clear();
  }

  childrenOf(path: string | null): readonly string[] {
    return this.#stage.units.childrenOf(path);
  }

  parentOf(path: string): string | null {
    return this.#stage.units.parentOf(path);
  }

  indexOf(path: string): number {
    return this.#stage.units.indexOf(path);
  }

  entityOf(path: string): Entity | null {
    return this.#stage.units.entityOf(path);
  }

  pathOf(entity: Entity): string | undefined {
    return this.world.find(entity, Authored)?.id;
  }

  labelOf(path: string): string {
    const spot = this.#stage.units.locate(path);
    return spot?.unit.compiled.nodes[spot.index]!.name || baseNameOf(path);
  }

  describe(path: string): EntityInfo | undefined {
    const spot = this.#stage.units.locate(path);
    if (!spot) return undefined;
    const { unit, index } = spot;
    return {
      path,
      name: unit.compiled.nodes[index]!.name,
      label: this.labelOf(path),
      group: this.#groupOf(unit),
      prefab:
        index === 0 ? unit.authored.prefab : this.#prefabs.nestedAt(unit.authored.prefab!, innerOf(path)),
      inner: index > 0,
      ...stateOf(this.world, unit.entities[index]!),
    };
  }

  componentsOf(path: string): Components {
    return componentsIn(this.world, this.entityOf(path), (entity) => this.pathOf(entity));
  }

  /** What this document says of an entity: all of it, or for one that a prefab gave, its overrides. */
  authoredOf(path: string): EntityChanges | undefined {
    const spot = this.#stage.units.locate(path);
    return spot?.index ? spot.unit.authored.overrides?.[innerOf(path)] : spot?.unit.authored;
  }

  /** The components that the document gives it and the code doesn't define, with their values. */
  undefinedComponentsOf(path: string): Components {
    const entries = Object.entries(this.authoredOf(path) ?? {}).filter(([key, value]) => {
      if (RESERVED_KEYS.includes(key) || value === null) return false;
      const kind = this.findKind(key);
      return !kind || !isAuthorable(kind);
    });
    return Object.fromEntries(entries) as Components;
  }

  /** As `componentsOf`, as they would be with none of this document's overrides. Undefined outside an instance. */
  inheritedOf(path: string): Components | undefined {
    const spot = this.#stage.units.locate(path);
    const node = spot?.unit.compiled.prefab?.nodes[spot.index];
    if (!spot || !node) return undefined;
    const entries = node.parts.flatMap((part) => {
      try {
        const linked = { ...part, values: part.values ?? {} };
        const { component, values } = this.#stage.linkerOf(spot.unit).link(linked, spot.index);
        return [[component.name, encoded(component, values, (entity) => this.pathOf(entity))] as const];
      } catch (thrown) {
        if (thrown instanceof TickwrightError) return [];
        throw thrown;
      }
    });
    return Object.fromEntries(entries);
  }

  inheritedKeysOf(path: string): Pick<EntityInfo, 'name' | 'active'> | undefined {
    const spot = this.#stage.units.locate(path);
    return spot?.unit.compiled.prefab?.nodes[spot.index];
  }

  /** Whether this document changes an instance's key, component or field, as in `['Sprite', 'tint']`. */
  isOverridden(path: string, at: Path): boolean {
    if (this.#stage.units.locate(path)?.unit.authored.prefab === undefined) return false;
    let value: unknown = this.authoredOf(path);
    for (const key of at) if (isBag(value)) value = Object.hasOwn(value, key) ? value[key] : undefined;
    return value !== undefined;
  }

  /** The ids of the document's entities that refer to this one, or into its prefab. */
  referrersOf(id: string): string[] {
    return Array.from(this.#stage.referrers.get(id), ({ authored }) => authored.id);
  }

  /** Those of one entity, or of the whole document. A prefab's own are given for the roots of its instances. */
  problems(path?: string): EntityProblem[] {
    const stage = this.#stage;
    if (path === undefined)
      return [...stage.faulty].flatMap((unit) => problemsIn(stage, this.#prefabs, unit));
    const unit = stage.units.locate(path)?.unit;
    if (!unit || !stage.faulty.has(unit)) return [];
    return problemsIn(stage, this.#prefabs, unit).filter(({ entity }) => entity === path);
  }

  /** How many of the document's entities have problems. */
  get faultCount(): number {
    return this.#stage.faulty.size;
  }

  #groupOf(unit: Unit): string {
    let above: Unit | undefined = unit;
    while (above && above.authored.group === undefined)
      above = above.parent === null ? undefined : this.#stage.units.locate(above.parent)?.unit;
    return above?.authored.group ?? '';
  }

  #start(document: EntityDocument): void {
    const project = this.#project;
    const { start: _start, online: _online, ...still } = project.rules;
    const rules: Rules = still;
    const content = new LiveContent({ manifest: project.manifest, data: project.data! });
    content.textOf = (file, name) => this.#prefabs.textOf(file, name);
    const origin = originOf(rules, { players: [] });
    this.#simulation = new Simulation(rules, origin, { tickRate: project.tickRate, content });
    this.#prefabs = new Prefabs(this.workspace, project, (name) =>
      this.#tell(this.#update([name], new Map())),
    );
    this.#load(document);
  }

  #load(document: EntityDocument): void {
    this.#stage = new Stage(this.world, document, this.#prefabs);
    this.#isStacked = true;
  }

  #follow({ files }: Notice): void {
    const own = files.filter(({ file }) => file === this.path);
    const prefabs = files
      .filter(({ file }) => file.endsWith('.prefab.json'))
      .map(({ file }) => assetNameOf(file));
    const document = this.workspace.get(this.path);
    // Once its document is closed or broken, it keeps what it last showed.
    if (document?.kind !== 'scene' && document?.kind !== 'prefab') return void this.#prefabs.forget(prefabs);
    if (document !== this.document || own.some(({ kind }) => kind !== 'edited')) {
      this.#prefabs.forget(prefabs);
      this.#stage.clear();
      this.#load(document);
      return this.#tell(EVERYTHING);
    }
    const ids = new Map(own.flatMap(({ entities }) => entities.map(({ id, moved }) => [id, moved] as const)));
    const change = this.#update(prefabs, ids);
    if (change.paths!.size > 0) this.#tell(change);
  }

  /** Updates these entities, and the instances of these prefabs. */
  #update(prefabs: readonly string[], ids: Map<string, boolean>): SourceChange {
    this.#pose?.lift();
    for (const name of this.#prefabs.forget(prefabs))
      for (const { authored } of this.#stage.instances.get(name))
        ids.set(authored.id, !!ids.get(authored.id));
    const change = this.#stage.update(ids);
    if (change.structural) this.#isStacked = false;
    return change;
  }

  #tell(change: SourceChange): void {
    this.#pose?.lay();
    for (const listener of this.#listeners) listener(change);
  }
}
