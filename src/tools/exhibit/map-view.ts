import { assetHandle, type AssetHandle } from '../../core/assets/index.ts';
import type { Addition, Component } from '../../core/ecs/index.ts';
import { tileCorner, type MapEntity, type MapLevelData } from '../../core/formats/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Rect } from '../../core/spatial/index.ts';
import { ImageLayer, LevelBackground, readMap, TileLayer, TileObject } from '../../sim/tilemap/index.ts';
import { Transform2 } from '../../sim/transform/index.ts';
import { view, type View } from '../../view/screens/index.ts';
import { tilemapFeature } from '../../view/tilemap/index.ts';
import { flatCamera, type Framing } from './flat-camera.ts';
import type { Choices, Showing } from './showing.ts';

type Fields = Record<string, unknown>;

const DRAWN = [TileLayer, ImageLayer, TileObject, LevelBackground] as readonly Component[];

/** Shows one of a map's levels, or all that lie together with its first. No prefab is spawned, since no rules are loaded. */
export function mapView(
  { subject }: { readonly subject: { readonly name: string } },
  showing: Showing,
): View {
  const { choices } = showing;
  const map = assetHandle('map', subject.name);
  return view({
    background: choices.background ?? '#333',
    pixelArt: true,
    features: [tilemapFeature],
    start(frame) {
      let spawned: Entity[] = [];
      let shown: string | undefined;
      let framing: Framing;
      flatCamera(frame, showing, () => {
        const wanted = `${choices.parallax} ${choices.level}`;
        if (wanted === shown) return framing;
        shown = wanted;
        const levels = levelsChosen(readMap(frame, map).levels, choices);
        for (const entity of spawned) frame.despawn(entity);
        spawned = levels.flatMap((level) =>
          level.entities.flatMap((entity) => {
            const additions = additionsOf(entity, level, map, choices);
            return additions.length > 0 ? frame.spawn(...additions) : [];
          }),
        );
        const area = choices.area ?? Rect.fromPoints(levels.flatMap(cornersOf));
        return (framing = { area, fill: 1, pixelArt: true });
      });
    },
  });
}

function levelsChosen(levels: readonly MapLevelData[], { level }: Choices): MapLevelData[] {
  const named = levels.filter(({ name }) => name === level);
  if (named.length > 0) return named;
  return levels.filter(({ world, depth }) => world === levels[0]!.world && depth === levels[0]!.depth);
}

/** A tile object that a prefab would draw shows its tile, and an IntGrid with no tiles its colours. */
function additionsOf(
  entity: MapEntity,
  level: MapLevelData,
  map: AssetHandle<'map'>,
  choices: Choices,
): Addition[] {
  const place = entity['MapObject'] as { index: number } | undefined;
  const object = place && level.objects[place.index]!;
  const component = object?.tile ? (TileObject as Component) : DRAWN.find(({ name }) => name in entity);
  if (!component) return [];
  const fields: Fields = { ...place, ...(entity[component.name] as Fields), map };
  const pose: Fields = { ...(entity['Transform2'] as Fields) };
  if (!choices.parallax) fields['parallax'] = { x: 1, y: 1 };
  if (object && !('TileObject' in entity)) Object.assign(pose, { x: object.x, y: object.y });
  const layer = level.layers[fields['index'] as number];
  if (component.name === 'TileLayer' && layer?.kind === 'tiles')
    fields['showValues'] = layer.chunks.length === 0;
  return [Transform2(pose), component(fields)];
}

/** An infinite map's size says nothing of where its tiles are. */
function cornersOf({ x, y, width, height, infinite, layers }: MapLevelData): { x: number; y: number }[] {
  const filled = layers.flatMap((layer) => {
    if (!infinite || layer.kind !== 'tiles' || layer.chunks.length === 0) return [];
    const { grid, bounds } = layer;
    return [0, 1, 2, 3].flatMap((corner) => {
      const column = bounds.column + (corner & 1 ? bounds.columns - 1 : 0);
      const at = tileCorner(grid, column, bounds.row + (corner & 2 ? bounds.rows - 1 : 0));
      const [left, bottom] = [layer.x + at.x, layer.y + at.y];
      return [
        { x: left, y: bottom },
        { x: left + grid.cellWidth, y: bottom + grid.cellHeight },
      ];
    });
  });
  return filled.length > 0
    ? filled
    : [
        { x, y },
        { x: x + width, y: y - height },
      ];
}
