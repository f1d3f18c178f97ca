import {
  FLIP_X,
  FLIP_Y,
  tileImage,
  type MapEntity,
  type MapLayerData,
  type MapObjectData,
  type MapTileset,
} from '../../../core/formats/index.ts';
import { BLEND_MODES } from '../../../sim/appearance/index.ts';
import type { LevelDraft } from './draft.ts';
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
}

/** A level in the scene format. No entity has a parent, so that rules read world positions from `Transform2`. */
export function entitiesOf(level: LevelDraft, context: EntityContext): MapEntity[] {
  const { map, asset, prefabs } = context;
  const identity = (index: number): Components => ({ map: asset, level: level.name, index });
  // Prefabs are drawn on layer 0 unless they say otherwise, so the map's layers are numbered around theirs.
  const zero = level.objects.find((object) => prefabs.named(object.class))?.layer ?? level.layers.length;

  const layers = level.layers.flatMap((layer, index): MapEntity[] => {
    if (layer.kind !== 'tiles' && layer.kind !== 'image') return [];
    const fields = { ...identity(index), layer: index - zero, ...drawingOf(layer, map) };
    const component = layer.kind === 'tiles' ? 'TileLayer' : 'ImageLayer';
    return [{ id: layer.id, ...named(layer), Transform2: { x: layer.x, y: layer.y }, [component]: fields }];
  });

  const overriding = { map, level: level.name, ids: new Set(level.objects.map(({ id }) => id)) };
  const objects = level.objects.map((object, index): MapEntity => {
    const own = {
      Transform2: transformOf(object, context),
      MapObject: { ...identity(index), layer: object.layer - zero },
    };
    const prefab = prefabs.named(object.class);
    if (prefab === undefined) return { id: object.id, ...named(object), ...own };
    map.needs.add(prefab);
    const components = withOverrides(own, object, prefabs.componentsOf(prefab), overriding);
    return { id: object.id, ...named(object), prefab, ...components };
  });
  return [...layers, ...objects];
}

function named({ name }: { name: string }): Components {
  return name === '' ? {} : { name };
}

function drawingOf({ name, blend, visible }: MapLayerData, map: MapJob): Components {
  const known = BLEND_MODES.find((mode) => mode === blend);
  if (!known)
    map.warn(`${map.job.path}: the layer "${name}" blends as "normal", since there is no "${blend}".`);
  return { ...(known && known !== 'normal' && { blend }), ...(!visible && { visible }) };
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
