import {
  FLIP_X,
  FLIP_Y,
  tileImage,
  type MapEntity,
  type MapLayerData,
  type MapObjectData,
  type MapTileset,
} from '../../../core/formats/index.ts';
import { clamp } from '../../../core/math/index.ts';
import { BLEND_MODES } from '../../../sim/appearance/index.ts';
import { WHITE, type LevelDraft } from './draft.ts';
import type { MapJob } from './map-job.ts';
import { withOverrides, type Components } from './overrides.ts';
import type { Prefabs } from './prefabs.ts';

export interface EntityContext {
  readonly map: MapJob;
  /** The map's name as an asset. */
  readonly asset: string;
  readonly prefabs: Prefabs;
  readonly tilesets: readonly MapTileset[];
  readonly anchor: 'center' | 'origin';
  /** The names of tile layers that get a `TileCollider`. */
  readonly colliders: readonly string[];
}

/** Far enough back to leave room for sprites behind the map. */
const BACKGROUND_LAYER = -1_000_000;
/** A layer's class property of this name sets its fields. */
const LAYER_COMPONENTS: ReadonlySet<string> = new Set(['TileCollider']);

/** A level in the scene format. No entity has a parent, so that rules read world positions from `Transform2`. */
export function entitiesOf(level: LevelDraft, context: EntityContext): MapEntity[] {
  const { map, asset, prefabs } = context;
  // Prefabs are drawn on layer 0 unless they say otherwise, so the map's layers are numbered around theirs.
  const zero = level.objects.find((object) => prefabs.named(object.class))?.layer ?? level.layers.length;
  const place = ({ id }: { id: string }, index: number, layer: number): Components => ({
    map: asset,
    level: level.name,
    index,
    id,
    layer: layer - zero,
  });
  const overriding = { map, level: level.name, ids: new Set(level.objects.map(({ id }) => id)) };

  const layers = level.layers.flatMap((layer, index): MapEntity[] => {
    if (layer.kind !== 'tiles' && layer.kind !== 'image') return [];
    const isTiles = layer.kind === 'tiles';
    // Tiled makes a new property text, so anything but "false" counts.
    const asked = layer.properties['TileCollider'];
    const collides = asked !== undefined || context.colliders.includes(layer.name);
    const own = {
      Transform2: { x: layer.x, y: layer.y },
      [isTiles ? 'TileLayer' : 'ImageLayer']: { ...place(layer, index, index), ...drawingOf(layer, map) },
      ...(isTiles && collides && { TileCollider: {} }),
    };
    const components = withOverrides(own, layer, LAYER_COMPONENTS, overriding);
    if (asked !== false && asked !== 'false') return [{ id: layer.id, ...named(layer), ...components }];
    const { TileCollider: _, ...others } = components;
    return [{ id: layer.id, ...named(layer), ...others }];
  });

  const objects = level.objects.map((object, index): MapEntity => {
    const prefab = prefabs.named(object.class);
    const owned = prefab === undefined ? undefined : prefabs.componentsOf(prefab);
    const own = {
      Transform2: transformOf(object, context),
      MapObject: place(object, index, object.layer),
      ...(object.tile &&
        (owned?.has('TileObject') ?? true) && {
          TileObject: { ...place(object, index, object.layer), ...tileObjectOf(object, level, context) },
        }),
    };
    if (prefab === undefined) return { id: object.id, ...named(object), ...own };
    map.needs.add(prefab);
    return { id: object.id, ...named(object), prefab, ...withOverrides(own, object, owned!, overriding) };
  });

  if (level.background === undefined) return [...layers, ...objects];
  const background = {
    id: 'level-background',
    Transform2: { x: level.x, y: level.y },
    LevelBackground: { map: asset, level: level.name, layer: BACKGROUND_LAYER, tint: level.background },
  };
  return [...layers, ...objects, background];
}

function named({ name }: { name: string }): Components {
  return name === '' ? {} : { name };
}

/** Leaves out the defaults. */
function drawingOf(
  layer: MapLayerData,
  map: MapJob,
  { opacity, visible } = { opacity: 1, visible: true },
): Components {
  const { name, blend, parallax } = layer;
  const known = BLEND_MODES.find((mode) => mode === blend);
  if (!known)
    map.warn(`${map.job.path}: the layer "${name}" blends as "normal", since there is no "${blend}".`);
  const alpha = Math.round(Number.parseInt(layer.tint.slice(7), 16) * clamp(layer.opacity * opacity, 0, 1));
  const tint = layer.tint.slice(0, 7) + alpha.toString(16).padStart(2, '0');
  return {
    ...(known && known !== 'normal' && { blend }),
    ...(!(layer.visible && visible) && { visible: false }),
    ...(tint !== WHITE && { tint }),
    ...((parallax.x !== 1 || parallax.y !== 1) && { parallax: { ...parallax } }),
  };
}

function tileObjectOf(object: MapObjectData, level: LevelDraft, context: EntityContext): Components {
  const layer = level.layers[object.layer]!;
  return {
    ...drawingOf(layer, context.map, object),
    ...(layer.kind === 'objects' && layer.ySort && { ySort: true }),
    ...(context.anchor === 'origin' && { anchor: 'origin' }),
  };
}

/** `x` and `y` are always given, since they must replace those of a prefab. */
function transformOf(object: MapObjectData, { anchor, tilesets }: EntityContext): Components {
  const { x, y } = anchor === 'center' ? object : object.origin;
  const pose = { x, y, ...(object.rotation !== 0 && { rotation: object.rotation }) };
  if (!object.tile) return pose;
  const [tileset, id, flags = 0] = object.tile;
  const image = tileImage(tilesets[tileset]!, id);
  const scaleX = (flags & FLIP_X ? -1 : 1) * (image?.width ? object.width / image.width : 1);
  const scaleY = (flags & FLIP_Y ? -1 : 1) * (image?.height ? object.height / image.height : 1);
  return { ...pose, ...(scaleX !== 1 && { scaleX }), ...(scaleY !== 1 && { scaleY }) };
}
