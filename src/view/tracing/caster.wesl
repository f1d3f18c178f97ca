// Finds what a ray meets. One loop walks both levels, so that neighbouring rays stay in step.

import super::maps::readMap;
import super::sampler::{fractionOf, stir};
import super::scene::{
  ADDED, BLENDED, CUT_OUT, floats, instanceMatrix, instanceRow, materialRow, point, tables, texels, trees,
  triangles, TWO_SIDED, vertexRows, weightsOf,
};

// In a ray's mask: it passes through the backs of one-sided meshes; any hit will do.
const FRONTS_ONLY = 256u;
const ANY_HIT = 512u;
const ENDLESS = 1e30;
// An odd `luck` decides by chance which blended surfaces stop a ray. These two decide by alpha.
const UNLESS_CLEAR = 0u;
const IF_HALF_OPAQUE = 2u;

// Triangles and boxes are this much larger than they are, so that rounding opens no cracks.
const EDGE = 1e-5;
const SLACK = 1.000001;
const SOLID = 1u;
const UNKNOWN = 2u;

struct Hit {
  isFound: bool,
  isBack: bool,
  distance: f32,
  instance: u32,
  triangle: u32,
  // The weights of the second and third corners.
  along: vec2f,
}

// Rays meet the instances that share one of these.
var<private> rayLayers: u32;
// Twice `MOST_DEPTH`. It isn't a local, which would be cleared for every ray.
var<private> waiting: array<i32, 96>;

fn opacityAt(word: u32, along: vec2f) -> u32 {
  if word <= SOLID { return word; }
  let level = word & 7u;
  let side = 1u << level;
  let spot = max(along, vec2f()) * f32(side);
  let column = min(u32(spot.x), side - 1u);
  let row = min(u32(spot.y), side - 1u - column);
  var cell = (row << level) + column;
  if spot.x + spot.y - f32(column + row) > 1.0 && column + row < side - 1u { cell = side * side - 1u - cell; }
  return (texels[tables.opacity + (word >> 3u) + (cell >> 4u)] >> ((cell & 15u) * 2u)) & 3u;
}

// Of a surface that is cut out or blended.
fn stops(instance: u32, triangle: u32, along: vec2f, luck: u32) -> bool {
  let head = instanceRow(instance, 3u);
  let isCutOut = (head.y & CUT_OUT) != 0u;
  if isCutOut {
    let state = opacityAt(texels[tables.opacity + head.w + triangle], along);
    if state != UNKNOWN { return state == SOLID; }
  }
  let weights = weightsOf(along);
  let mapped = readMap(materialRow(head.z, 7u).x, vertexRows(triangle, 1u) * weights).a;
  let alpha = floats(materialRow(head.z, 0u)).a * (vertexRows(triangle, 2u) * weights).a * mapped;
  if isCutOut { return alpha >= floats(materialRow(head.z, 1u)).w; }
  return alpha > select(f32(luck) * 0.2499, fractionOf(stir(stir(luck + instance) + triangle)), (luck & 1u) != 0u);
}

fn inverseOf(direction: vec3f) -> vec3f {
  return 1.0 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
}

// Where a ray enters a box, or ENDLESS.
fn entryTo(least: vec4u, most: vec4u, origin: vec3f, inverse: vec3f, far: f32) -> f32 {
  let a = (point(least) - origin) * inverse;
  let b = (point(most) - origin) * inverse;
  let enters = min(a, b);
  let leaves = max(a, b);
  let entry = max(max(enters.x, enters.y), max(enters.z, 0.0));
  return select(ENDLESS, entry, entry <= min(min(leaves.x, leaves.y), min(leaves.z, far)) * SLACK);
}

// Each call is compiled as a copy, so a shader should have few.
fn castRay(worldOrigin: vec3f, worldDirection: vec3f, far: f32, mask: u32, luck: u32) -> Hit {
  var hit = Hit(false, false, far, 0u, 0u, vec2f());
  if tables.instanceCount == 0u { return hit; }
  let worldInverse = inverseOf(worldDirection);
  let ignored = select(0u, ADDED, (mask & ANY_HIT) != 0u);
  var origin = worldOrigin;
  var direction = worldDirection;
  var inverse = worldInverse;
  var instance = 0u;
  var flags = 0u;
  var node = 0;
  var size = 0;
  // How many nodes of the top tree are waiting, or −1 while the ray is in that tree.
  var bottom = -1;
  loop {
    if node >= 0 {
      let at = u32(node) * 4u + select(0u, tables.top, bottom < 0);
      let first = trees[at];
      let second = trees[at + 1u];
      let entries = vec2f(
        entryTo(first, second, origin, inverse, hit.distance),
        entryTo(trees[at + 2u], trees[at + 3u], origin, inverse, hit.distance),
      );
      if min(entries.x, entries.y) < ENDLESS {
        let children = bitcast<vec2i>(select(vec2u(first.w, second.w), vec2u(second.w, first.w), entries.y < entries.x));
        node = children.x;
        if max(entries.x, entries.y) < ENDLESS && children.x != children.y {
          waiting[size] = children.y;
          size++;
        }
        continue;
      }
    } else if bottom < 0 {
      instance = u32(~node);
      let head = instanceRow(instance, 3u);
      flags = head.y;
      if (flags & mask) != 0u && (flags & ignored) == 0u && (instanceRow(instance, 7u).x & rayLayers) != 0u {
        let toMesh = instanceMatrix(instance, 0u);
        origin = vec4f(worldOrigin, 1.0) * toMesh;
        direction = vec4f(worldDirection, 0.0) * toMesh;
        inverse = inverseOf(direction);
        bottom = size;
        node = i32(head.x);
        continue;
      }
    } else {
      let leaf = u32(~node);
      for (var triangle = leaf >> 3u; triangle <= (leaf >> 3u) + (leaf & 7u); triangle++) {
        let corner = point(triangles[triangle * 3u]);
        let first = point(triangles[triangle * 3u + 1u]) - corner;
        let second = point(triangles[triangle * 3u + 2u]) - corner;
        let offset = origin - corner;
        let p = cross(direction, second);
        let q = cross(offset, first);
        let facing = dot(first, p);
        let found = vec3f(dot(offset, p), dot(direction, q), dot(second, q)) / facing;
        let isInside = min(min(found.x, found.y), 1.0 - found.x - found.y) >= -EDGE;
        if !(facing != 0.0 && isInside && found.z > 0.0 && found.z < hit.distance) { continue; }
        if facing < 0.0 && (mask & FRONTS_ONLY) != 0u && (flags & TWO_SIDED) == 0u { continue; }
        if (flags & (CUT_OUT | BLENDED)) != 0u && !stops(instance, triangle, found.xy, luck) { continue; }
        hit = Hit(true, facing < 0.0, found.z, instance, triangle, found.xy);
      }
      if hit.isFound && (mask & ANY_HIT) != 0u { break; }
    }
    if size == 0 { break; }
    if size == bottom {
      bottom = -1;
      origin = worldOrigin;
      inverse = worldInverse;
    }
    size--;
    node = waiting[size];
  }
  return hit;
}
