import type { World } from '../../../core/ecs/index.ts';
import { Mat2d, Vec2 } from '../../../core/math/index.ts';
import type { Entity } from '../../../core/schema/index.ts';
import { refuseShape, TileCollider } from '../../collision/index.ts';
import type { Tick } from '../../schedule/index.ts';
import { tileGeometry, TileLayer, type TileGeometry, type TilePatch } from '../../tilemap/index.ts';
import type { Piece } from '../dimension.ts';
import { lift, sameStretch, UNTURNED, volumeOf, type Stretch } from '../placing.ts';
import type { Shape } from '../rapier/shapes.ts';
import { chainOf, ledgesOf, matrixOf, numbersOf } from './pieces.ts';

interface Style {
  readonly stretch: Stretch;
  readonly trigger: boolean;
  readonly oneWay: boolean;
}

const stamps = /* @__PURE__ */ new WeakMap<TileGeometry, readonly string[]>();
/** So that an edit costs only the chunks that it changed. */
const latest = /* @__PURE__ */ new WeakMap<TilePatch, Style & { readonly pieces: readonly Piece[] }>();

export function stampsOf(world: World, entity: Entity): readonly string[] {
  const geometry = geometryOf(world, entity);
  if (!stamps.has(geometry)) stamps.set(geometry, geometry.patches.map(keyOf));
  return stamps.get(geometry)!;
}

export function tilePieces(world: World, entity: Entity, stretch: Stretch): Piece[] {
  const { trigger, oneWay } = world.get(entity, TileCollider);
  return geometryOf(world, entity).patches.flatMap((patch) => {
    const known = latest.get(patch);
    if (known?.trigger === trigger && known.oneWay === oneWay && sameStretch(known.stretch, stretch))
      return known.pieces;
    const style = { stretch, trigger, oneWay };
    latest.set(patch, { ...style, pieces: piecesOfPatch(patch, style) });
    return latest.get(patch)!.pieces;
  });
}

function geometryOf(world: World, entity: Entity): TileGeometry {
  if (!world.has(entity, TileLayer))
    refuseShape(
      entity,
      'is a TileCollider with no TileLayer',
      "Put it on a tile layer's entity, or use a Collider2.",
    );
  const assets = world.original as World & Pick<Tick, 'read'>;
  return tileGeometry(assets, world.get(entity, TileLayer), world.get(entity, TileCollider));
}

function keyOf({ key, stamp }: TilePatch): string {
  return `${key}:${stamp}`;
}

/** Bodies meet the outlines, which have no joins to catch on. The solids serve triggers and overlaps. */
function piecesOfPatch(patch: TilePatch, { stretch, trigger, oneWay }: Style): Piece[] {
  const matrix = matrixOf(stretch);
  const place = (point: Readonly<Vec2>): Vec2 => Mat2d.transformPoint(matrix, point);
  const key = keyOf(patch);
  const lines = patch.outlines.map(({ points, closed }) =>
    (closed ? [...points, points[0]!] : points).map(place),
  );
  const solids = patch.solids.map(({ points }) => points.map(place));
  const corners = [...lines, ...solids].flat();
  const center = corners[0]!;
  const reach = corners.reduce((most, corner) => Math.max(most, Vec2.distance(corner, center)), 0);
  const piece = (name: string, shape: Shape, filling = false): Piece => {
    return {
      key: `${key}/${name}`,
      pose: { position: lift(center), rotation: UNTURNED },
      reach,
      shape,
      filling,
    };
  };

  const inside: Shape = { kind: 'hulls', parts: solids.map((points) => numbersOf(points, center)) };
  const pieces = solids.length > 0 ? [piece('inside', inside, !trigger)] : [];
  if (trigger) return pieces;
  // A mirror puts the solid on the other side of a line.
  const isMirrored = volumeOf(stretch) < 0;
  const walls: Vec2[][] = [];
  lines.forEach((line, nth) => {
    if (isMirrored) line.reverse();
    if (!oneWay && !patch.outlines[nth]!.oneWay) return void walls.push(line);
    for (let i = 1; i < line.length; i++) {
      const facesUp = Vec2.cross(stretch[1], Vec2.subtract(line[i]!, line[i - 1]!)) > 0;
      if (facesUp) pieces.push(...ledgesOf(`${key}/${nth}/${i}`, line.slice(i - 1, i + 1), stretch[1]));
    }
  });
  if (walls.length > 0) pieces.push(piece('outline', chainOf(walls, center)));
  return pieces;
}
