import { slotOf, type WorldReader } from '../../../core/ecs/index.ts';
import { fail } from '../../../core/errors/index.ts';
import { Vec2 } from '../../../core/math/index.ts';
import type { CastOptions, Hit } from '../filter.ts';
import type { Convex } from '../geometry/convex.ts';
import { Impact } from '../geometry/impact.ts';
import { Touch } from '../geometry/manifold.ts';
import { NOISE, TOUCH } from '../geometry/tolerance.ts';
import { Nearby } from '../space/nearby.ts';
import type { Part } from '../space/part.ts';
import { Probe } from '../space/probe.ts';
import { spaceOf, type Space } from '../space/space.ts';
import { checkVector, convexOf, partsIn, POINT, testOf, type QueryShape2 } from './selection.ts';

// Scratch, good while no filter is called.
const nearby = /* @__PURE__ */ new Nearby();
const probe = /* @__PURE__ */ new Probe();
const path = /* @__PURE__ */ new Probe();
const impact = /* @__PURE__ */ new Impact();
const touch = /* @__PURE__ */ new Touch();

/** The first collider along a ray. `direction` may have any length but 0. */
export function castRay2(
  world: WorldReader,
  origin: Readonly<Vec2>,
  direction: Readonly<Vec2>,
  options: CastOptions = {},
): Hit | undefined {
  return cast(spaceOf(world), POINT, origin, direction, options, false)[0];
}

/** Where a ray first meets each collider, nearest first. */
export function castRayAll2(
  world: WorldReader,
  origin: Readonly<Vec2>,
  direction: Readonly<Vec2>,
  options: CastOptions = {},
): Hit[] {
  return cast(spaceOf(world), POINT, origin, direction, options, true);
}

/** The first collider that a shape would run into. Sliding along one is no hit. */
export function castShape2(
  world: WorldReader,
  shape: QueryShape2,
  origin: Readonly<Vec2>,
  direction: Readonly<Vec2>,
  options: CastOptions = {},
): Hit | undefined {
  return cast(spaceOf(world), convexOf(shape), origin, direction, options, false)[0];
}

function cast(
  space: Space,
  convex: Convex,
  origin: Readonly<Vec2>,
  direction: Readonly<Vec2>,
  options: CastOptions,
  all: boolean,
): Hit[] {
  let { distance: reach = Infinity } = options;
  checkVector('origin', origin);
  checkVector('direction', direction);
  const from = Vec2.copy(origin);
  const toward = Vec2.normalize(direction);
  if (toward.x === 0 && toward.y === 0)
    fail('query-invalid', 'The direction is (0, 0).', 'Give it a length.');
  if (!(reach >= 0)) fail('query-invalid', `The distance is ${reach}.`, 'Give 0 or more.');
  const accepts = testOf(space, options);
  const hitAt = (part: Part): Hit | undefined => {
    if (!startsIn(space, convex, from, part)) return hitInStages(space, convex, from, toward, reach, part);
    const normal = Vec2.create(0 - toward.x, 0 - toward.y);
    return { entity: part.entity, body: part.body, point: Vec2.copy(from), normal, distance: 0 };
  };
  path.aroundShape(convex, from.x, from.y).along(toward.x, toward.y, reach);
  // A game's own filter is asked in slot order, and may make casts of its own.
  if (!all && !options.where)
    return nearestOnPath(space, (part) => (accepts(part) ? hitAt(part) : undefined));
  const hits: Hit[] = [];
  for (const part of partsIn(space, path, accepts)) {
    const hit = hitAt(part);
    if (!hit) continue;
    if (all) hits.push(hit);
    else if (hits.length === 0 || hit.distance < reach) reach = (hits[0] = hit).distance;
  }
  return hits.sort((a, b) => a.distance - b.distance);
}

/** Each hit rules out what lies beyond it. Ties go to the lowest slot, so the order of the trees doesn't show. */
function nearestOnPath({ trees, parts }: Space, hitAt: (part: Part) => Hit | undefined): Hit[] {
  let nearest: Hit | undefined;
  const visit = (slot: number): void => {
    const hit = hitAt(parts[slot]!);
    if (!hit || (nearest && (hit.distance - nearest.distance || slot - slotOf(nearest.entity)) > 0)) return;
    nearest = hit;
    path.reach = hit.distance;
  };
  for (const tree of trees) tree.sweep(path, visit);
  return nearest ? [nearest] : [];
}

function startsIn(space: Space, convex: Convex, { x, y }: Vec2, part: Part): boolean {
  nearby.count = 0;
  nearby.add(space, part, probe.aroundShape(convex, x, y), true);
  for (let i = 0; i < nearby.count; i++) {
    const piece = nearby.pieces[i]!;
    if (impact.gap.measure(convex, piece.convex, piece.x - x, piece.y - y) < -TOUCH) return true;
  }
  return false;
}

/** Tries a terrain a short way first, so that a cast with no limit needn't gather the edges of a whole map. */
function hitInStages(
  space: Space,
  convex: Convex,
  from: Vec2,
  toward: Vec2,
  reach: number,
  part: Part,
): Hit | undefined {
  const { minX, minY, maxX, maxY } = part.convex;
  const size = part.terrain ? maxX - minX + maxY - minY : 0;
  for (let stage = size / 256; stage < Math.min(size, reach); stage *= 4) {
    const hit = hitOn(space, convex, from, toward, stage, part);
    if (hit) return hit;
  }
  return hitOn(space, convex, from, toward, reach, part);
}

function hitOn(
  space: Space,
  convex: Convex,
  from: Vec2,
  toward: Vec2,
  reach: number,
  part: Part,
): Hit | undefined {
  nearby.count = 0;
  nearby.add(space, part, probe.aroundShape(convex, from.x, from.y).along(toward.x, toward.y, reach), false);
  let hit: Hit | undefined;
  for (let i = 0; i < nearby.count; i++) {
    const piece = nearby.pieces[i]!;
    if (piece.sided && piece.outward(toward.x, toward.y) > -NOISE) continue;
    if (!impact.find(convex, piece.convex, piece.x - from.x, piece.y - from.y, toward.x, toward.y, reach))
      continue;
    const { distance, gap } = impact;
    if (hit && distance >= hit.distance) continue;
    const point = Vec2.addScaled(from, toward, distance);
    if (convex !== POINT) {
      touch.find(convex, point, piece.convex, piece, gap);
      Vec2.copy(touch, point);
    }
    hit = {
      entity: part.entity,
      body: part.body,
      point,
      normal: Vec2.create(0 - gap.x, 0 - gap.y),
      distance,
    };
  }
  return hit;
}
