import { assetHandle, type AssetHandle } from '../../core/assets/index.ts';
import { slotOf, World, type Addition, type Kind } from '../../core/ecs/index.ts';
import { TickwrightError } from '../../core/errors/index.ts';
import {
  REFERENCE_BIAS,
  type EntityList,
  type LevelList,
  type Template,
  type TemplateNode,
} from '../../core/formats/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Instance } from '../../sim/authority/index.ts';
import { Authored, Inner, keyOf, mapLevel, sceneTemplate, templateOf } from '../../sim/scene/index.ts';
import type { Tick } from '../../sim/schedule/index.ts';
import type { Content, Simulation } from '../../sim/simulation/index.ts';
import { malformed, type BitReader, type BitWriter } from '../wire/index.ts';
import { sampleLanes } from './batch.ts';
import { NO_LINK } from './parts.ts';
import type { Scheme } from './scheme.ts';
import { DRIVEN, LINKS, PARENT, State, SWITCHED_OFF, type Box, type Shape } from './shape.ts';

/** A scene, a map's level, a prefab or a model. */
interface Source {
  readonly asset: AssetHandle;
  readonly level: number;
  /** The scene's key; undefined for what is spawned. */
  readonly scene: string | undefined;
  readonly template: Template;
  readonly origins: Origin[];
  readonly byId: ReadonlyMap<string, number>;
}

/** What an entity has before anything is sent. */
interface Initial {
  readonly state: State;
  /** The lanes' values before rounding. */
  readonly exact: Float64Array;
}

const EMPTY: Box = { value: [] };
const SPAWNED = ['prefab', 'model'];

/** Where an entity came from: a node of some content, which both ends have, or else nowhere. */
export class Origin {
  readonly source: Source | undefined;
  readonly index: number;
  readonly node: TemplateNode | undefined;
  readonly #scheme: Scheme;
  readonly #scratch: World;
  readonly #kinds: readonly Kind[];
  readonly #shapes: (Shape | undefined)[] = [];
  readonly #initials = new Map<Shape, Initial>();

  constructor(scheme: Scheme, scratch: World, kinds: readonly Kind[], source?: Source, index = 0) {
    this.#scheme = scheme;
    this.#scratch = scratch;
    this.#kinds = kinds;
    this.source = source;
    this.index = index;
    this.node = source?.template.nodes[index];
  }

  /** What the scene functions know such an entity by. */
  get marks(): Addition[] {
    if (!this.source) return [];
    const { scene, asset } = this.source;
    const { id, name } = this.node!;
    if (scene !== undefined) return [Authored({ scene, id, name })];
    return [Instance({ prefab: asset.name }), ...(this.index > 0 ? [Inner({ id, name })] : [])];
  }

  shapeFor(forOwner: boolean): Shape {
    return (this.#shapes[forOwner ? 1 : 0] ??= this.#scheme.shapeOf(this.#kinds, forOwner));
  }

  /** What an entity starts from, for an audience. */
  stateFor(forOwner: boolean): State {
    return this.initialOf(this.shapeFor(forOwner)).state;
  }

  initialOf(shape: Shape): Initial {
    let initial = this.#initials.get(shape);
    if (!initial) this.#initials.set(shape, (initial = this.#measure(shape)));
    return initial;
  }

  /** Gives the node's components to an entity in a world of its own, and reads them back. */
  #measure(shape: Shape): Initial {
    const { node, index } = this;
    const world = this.#scratch;
    const state = new State(shape);
    const exact = new Float64Array(shape.laneCount);
    const parent = !node
      ? -1
      : this.source!.scene === undefined && index > 0
        ? Math.max(node.parent, 0)
        : node.parent;
    state.lanes[PARENT] = parent < 0 ? NO_LINK : parent - index;
    state.lanes[SWITCHED_OFF] = node && !node.active ? 1 : 0;
    for (const at of [LINKS, DRIVEN]) state.setBox(at, EMPTY);
    const entity = world.spawn();
    for (const part of shape.parts) {
      const { kind } = part;
      const store = world.storage.store(kind);
      const isResource = kind.role === 'resource';
      const given = node?.parts.find(({ component }) => component === kind);
      if (!isResource) world.add(entity, given ?? { component: kind, values: undefined });
      const row = isResource ? store.reset(0) : store.rowOf(slotOf(entity));
      sampleLanes(
        state.lanes,
        part,
        store,
        isResource ? 0 : slotOf(entity),
        REFERENCE_BIAS,
        this.#scheme.assets,
      );
      part.lanes.forEach(({ column }, i) => (exact[part.firstLane + i] = store.columns[column]!.data[row]!));
      part.cells.forEach(({ column, holdsEntities }, i) => {
        const source = holdsEntities ? kind.layout.values[column]?.initial : store.values[column]?.save(row);
        state.setBox(part.firstCell + i, { value: source });
      });
    }
    world.despawn(entity);
    return { state, exact };
  }
}

/** A game's origins, each made when it is first needed. */
export class Origins {
  readonly none: Origin;
  /** By the resource's id. */
  readonly resources: readonly Origin[];
  readonly #scheme: Scheme;
  readonly #content: Content;
  readonly #library: Tick;
  readonly #scratch = new World();
  readonly #sources = new Map<string, Source>();

  constructor(scheme: Scheme, { content, rules }: Simulation) {
    this.#scheme = scheme;
    this.#content = content;
    // An entity may outlive the bundle that it came from, so this doesn't ask what is loaded.
    this.#library = { read: (asset: AssetHandle) => content.read(asset), findKind: rules.findKind } as Tick;
    this.none = new Origin(scheme, this.#scratch, []);
    this.resources = scheme.resources.map((kind) => new Origin(scheme, this.#scratch, [kind]));
  }

  /** On the server. One whose content has gone, or has changed since a save, comes from nowhere. */
  of(world: World, entity: Entity): Origin {
    const authored = world.find(entity, Authored);
    const name = authored?.scene ?? world.find(entity, Instance)?.prefab;
    const source = name === undefined ? undefined : ifPresent(() => this.#named(name));
    const id = (authored ?? world.find(entity, Inner))?.id;
    const index = id === undefined ? 0 : source?.byId.get(id);
    return source && index !== undefined ? this.#at(source, index) : this.none;
  }

  write(writer: BitWriter, { source, index }: Origin): void {
    writer.uint(this.#scheme.assets.numberOf(source?.asset ?? null), 1);
    if (source?.asset.kind === 'map') writer.uint(source.level);
    if (source) writer.uint(index);
  }

  /** Gives the asset instead, if its data hasn't arrived. */
  read(reader: BitReader): Origin | AssetHandle {
    const asset = this.#scheme.assets.assetAt(reader.uint(1));
    if (!asset) return this.none;
    if (![...SPAWNED, 'scene', 'map'].includes(asset.kind)) malformed('That asset has no entities.');
    const level = asset.kind === 'map' ? reader.uint() : 0;
    const source = ifPresent(() => this.#sourceOf(asset, level));
    return source ? this.#at(source, reader.below(source.template.nodes.length)) : asset;
  }

  /** The node after this one. */
  after({ source, index }: Origin): Origin {
    return source?.template.nodes[index + 1] ? this.#at(source, index + 1) : malformed('No such node.');
  }

  #at(source: Source, index: number): Origin {
    if (!source.origins[index]) {
      const kinds = source.template.nodes[index]!.parts.map(({ component }) => component);
      source.origins[index] = new Origin(this.#scheme, this.#scratch, kinds, source, index);
    }
    return source.origins[index];
  }

  /** By an asset's name, or a level's key. */
  #named(key: string): Source | undefined {
    if (this.#sources.has(key)) return this.#sources.get(key);
    const { assets } = this.#content.source.manifest;
    for (let end = key.length; end > 0; end = key.lastIndexOf('/', end - 1)) {
      const name = key.slice(0, end);
      if (!Object.hasOwn(assets, name)) continue;
      const asset = assetHandle(assets[name]!.kind, name);
      if (asset.kind !== 'map') return this.#sourceOf(asset, 0);
      const level = this.#levelsOf(asset).findIndex((one) => one.name === key.slice(end + 1));
      return level < 0 ? undefined : this.#sourceOf(asset, level);
    }
    return undefined;
  }

  #levelsOf(map: AssetHandle): LevelList['levels'] {
    return this.#library.read<LevelList>(map).levels;
  }

  #sourceOf(asset: AssetHandle, level: number): Source {
    const library = this.#library;
    const scene =
      asset.kind === 'map'
        ? mapLevel(
            asset as AssetHandle<'map'>,
            (this.#levelsOf(asset)[level] ?? malformed('No such level.')).name,
          )
        : (asset as AssetHandle<'scene'>);
    const key = keyOf(scene);
    if (!this.#sources.has(key)) {
      const isSpawned = SPAWNED.includes(asset.kind);
      const template = isSpawned
        ? templateOf(library, asset, library.read<EntityList>(asset))
        : sceneTemplate(library, scene);
      const byId = new Map(template.nodes.map(({ id }, index) => [id, index]));
      const origins = Array.from<Origin>({ length: template.nodes.length });
      this.#sources.set(key, { asset, level, scene: isSpawned ? undefined : key, template, origins, byId });
    }
    return this.#sources.get(key)!;
  }
}

function ifPresent<Found>(find: () => Found): Found | undefined {
  try {
    return find();
  } catch (thrown) {
    if (thrown instanceof TickwrightError && thrown.code === 'asset-pending') return undefined;
    throw thrown;
  }
}
