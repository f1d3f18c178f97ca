import { component, describeEntity, type World } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { boolean, type Entity } from '../../core/schema/index.ts';
import type { Tick } from '../schedule/index.ts';
import { tileGeometry, TileLayer, type TileGeometry, type TilePatch } from '../tilemap/index.ts';
import { surfaceFields } from './components.ts';
import { names } from './layers.ts';
import { edgesOf, Region, Terrain } from './space/terrain.ts';

/** Makes the entity's `TileLayer` collide. It brings the code for that, so a game with no map ships none. */
export const TileCollider = /* @__PURE__ */ (() => {
  const kind = component('TileCollider', {
    /** If there are any, only the tiles of these classes, or an IntGrid's values of these names. */
    only: names(),
    /** A tile with no collision shapes of its own is passed through, and not solid all over. */
    shapesOnly: boolean(),
    /** Of all its tiles, besides those that are so themselves. */
    oneWay: boolean(),
    ...surfaceFields(),
  });
  Object.assign(kind, { source: TileLayer, terrainOf });
  return kind;
})();

const terrains = /* @__PURE__ */ new WeakMap<TileGeometry, Terrain>();
const regions = /* @__PURE__ */ new WeakMap<TilePatch, Region>();

function terrainOf(world: World, entity: Entity): Terrain {
  if (!world.has(entity, TileLayer)) {
    const problem = `Entity ${describeEntity(entity)} has a TileCollider and no TileLayer.`;
    fail('collider-invalid', problem, "Put it on a tile layer's entity, or use a Collider2.");
  }
  const assets = world.original as World & Pick<Tick, 'read'>;
  const geometry = tileGeometry(assets, world.get(entity, TileLayer), world.get(entity, TileCollider));
  if (!terrains.has(geometry)) terrains.set(geometry, new Terrain(geometry.patches.map(regionOf), true));
  return terrains.get(geometry)!;
}

function regionOf(patch: TilePatch): Region {
  if (!regions.has(patch)) {
    const edges = () =>
      patch.outlines.flatMap(({ points, closed, oneWay }) =>
        edgesOf(closed ? [...points, points[0]!] : points, oneWay),
      );
    regions.set(patch, new Region(patch.bounds, (filled) => (filled ? patch.solids : edges())));
  }
  return regions.get(patch)!;
}
