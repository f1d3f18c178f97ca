// The icons of entities that have no look of their own.

import { having, without, type Holdable } from '../../../../core/ecs/index.ts';
import { Mat4, Vec3, type Vec2 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import { Rect } from '../../../../core/spatial/index.ts';
import {
  AmbientLight2,
  AreaLight,
  Camera2,
  Camera3,
  Decal,
  DirectionalLight,
  DirectionalLight2,
  Emitter,
  FogVolume,
  IrradianceVolume,
  Mesh,
  PointLight,
  PointLight2,
  ReflectionProbe,
  Shape,
  SoundListener,
  SoundSource,
  SpotLight,
  Sprite,
  Text,
} from '../../../../sim/appearance/index.ts';
import { Collider2 } from '../../../../sim/collision/index.ts';
import { Collider3 } from '../../../../sim/physics/index.ts';
import { Viewer } from '../../../../sim/streaming/index.ts';
import { ImageLayer, LevelBackground, TileLayer, TileObject } from '../../../../sim/tilemap/index.ts';
import { Transform2, Transform3 } from '../../../../sim/transform/index.ts';
import type { EntitySource } from '../../../authoring/index.ts';
import type { IconName } from '../widgets/index.ts';
import type { Dimensions, Sight } from './api.ts';
import type { Extents } from './extents.ts';

export interface Marker {
  readonly entity: Entity;
  readonly icon: IconName;
  readonly color: string;
}

export interface PlacedMarker extends Marker {
  readonly screen: Vec2;
}

/** In pixels. */
export const MARKER_RADIUS = 11;
export const [LIGHT_COLOR, CAMERA_COLOR, SOUND_COLOR] = ['#ffd97a', '#c9b2ff', '#7fd3c8'];
export const PROBE_COLOR = '#8fc7ff';
export const PLAIN_COLOR = '#dfe2e8';
/** More would only cover the scene. */
const MOST_MARKERS = 400;

type Kind = readonly [component: Holdable, icon: IconName, color: string];

const SHARED: readonly Kind[] = [
  [SoundSource, 'sound', SOUND_COLOR],
  [SoundListener, 'sound', SOUND_COLOR],
  [Viewer, 'world', CAMERA_COLOR],
];

/** `marked` always get an icon. Any other entity gets a plain one if it has none of the `looks`. */
const TABLES: Record<Dimensions, { place: Holdable; collider: Holdable; looks: Holdable[]; marked: Kind[] }> =
  {
    '2d': {
      place: Transform2,
      collider: Collider2,
      looks: [Sprite, Shape, Text, TileLayer, TileObject, ImageLayer, LevelBackground],
      marked: [
        [Camera2, 'camera', CAMERA_COLOR],
        [PointLight2, 'light', LIGHT_COLOR],
        [DirectionalLight2, 'sun', LIGHT_COLOR],
        [AmbientLight2, 'world', LIGHT_COLOR],
        ...SHARED,
      ],
    },
    '3d': {
      place: Transform3,
      collider: Collider3,
      looks: [Mesh],
      marked: [
        [Camera3, 'camera', CAMERA_COLOR],
        [DirectionalLight, 'sun', LIGHT_COLOR],
        [PointLight, 'light', LIGHT_COLOR],
        [SpotLight, 'light', LIGHT_COLOR],
        [AreaLight, 'panel', LIGHT_COLOR],
        [IrradianceVolume, 'probes', PROBE_COLOR],
        [ReflectionProbe, 'mirror', PROBE_COLOR],
        [FogVolume, 'fog', PLAIN_COLOR],
        [Decal, 'decal', PLAIN_COLOR],
        [Text, 'text', PLAIN_COLOR],
        ...SHARED,
      ],
    },
  };

export function markersOf(source: EntitySource, dimensions: Dimensions): Marker[] {
  const { world } = source;
  const { place, collider, looks, marked } = TABLES[dimensions];
  const markers = new Map<Entity, Marker>();
  for (const [component, icon, color] of marked)
    for (const entity of world.all([having(component), having(place)]))
      if (!markers.has(entity)) markers.set(entity, { entity, icon, color });
  for (const entity of world.all([having(place), ...looks.map((look) => without(look))])) {
    // A parent is seen through its children, and a model's joints would be a swarm.
    if (markers.has(entity) || world.childrenOf(entity).length > 0 || source.pathOf(entity)?.includes('/'))
      continue;
    const icon = world.has(entity, Emitter)
      ? 'particles'
      : world.has(entity, collider)
        ? 'collider'
        : 'entity';
    markers.set(entity, { entity, icon, color: PLAIN_COLOR });
  }
  return [...markers.values()];
}

/** Those that are in sight, in the order in which they are drawn. */
export function placeMarkers(markers: readonly Marker[], extents: Extents, sight: Sight): PlacedMarker[] {
  const area = Rect.grow(Rect.create(0, 0, sight.width, sight.height), MARKER_RADIUS);
  const placed: PlacedMarker[] = [];
  const spare = Mat4.create();
  for (const marker of markers) {
    const matrix = extents.matrixOf(marker.entity, spare);
    const screen = sight.toScreen(Vec3.create(matrix[12], matrix[13], matrix[14]));
    if (screen && Rect.contains(area, screen) && placed.push({ ...marker, screen }) === MOST_MARKERS) break;
  }
  return placed.reverse();
}
