// What shines and is no lamp: the sky, and meshes that glow. See core/rays/sky.ts and emitters.ts. `glow.ts` uploads it.

import super::super::shading::surroundings::turned;
import super::caster::Hit;
import super::scene::{ADDED, BLENDED, CUT_OUT, floats, materialRow, point, SEEN};

struct Sky {
  colors: mat4x4f,
  matteColors: mat4x4f,
  turn: vec2f,
  side: f32,
  // Where its texels start in `glows`.
  texels: f32,
}

// Whole numbers are floats here too. A sum is the chance of picking that item or an earlier one.
struct Glow {
  // The one that lights the scene, and the backdrop.
  skies: array<Sky, 2>,
  skySums: f32,
  // 0 for a sky that is even enough to be found by chance.
  skyCount: f32,
  emitterSums: f32,
  emitterCount: f32,
  // Pairs of an instance and a triangle.
  emitters: f32,
  // Of all of them together.
  power: f32,
}

@group(0) @binding(14) var<uniform> glow: Glow;
@group(0) @binding(15) var<storage> glows: array<u32>;

struct SkyLight {
  light: vec3f,
  // The chance, for each steradian, that `pickSky` gives that direction.
  density: f32,
}

struct Picked {
  index: u32,
  // Where in the item's share the number fell, from 0 to 1.
  rest: f32,
}

// Those of the items before this one, and of this one too.
fn sumsAround(start: f32, index: u32) -> vec2f {
  let at = u32(start) + index;
  return bitcast<vec2f>(vec2u(select(0u, glows[at - 1u], index > 0u), glows[at]));
}

fn pickAmong(start: f32, count: f32, chance: f32) -> Picked {
  var low = 0u;
  var high = u32(count) - 1u;
  while low < high {
    let middle = (low + high) >> 1u;
    if bitcast<f32>(glows[u32(start) + middle]) > chance { high = middle; } else { low = middle + 1u; }
  }
  let sums = sumsAround(start, low);
  return Picked(low, saturate((chance - sums.x) / (sums.y - sums.x)));
}

fn readSky(direction: vec3f, isBackdrop: bool, isMatte: bool) -> SkyLight {
  let which = u32(isBackdrop);
  let side = glow.skies[which].side;
  let way = turned(direction, glow.skies[which].turn);
  let most = max(abs(way.x), max(abs(way.y), abs(way.z)));
  var flat = vec3f(way.x * sign(way.z), -way.y, 4.0 + f32(way.z < 0.0));
  if most == abs(way.y) { flat = vec3f(way.x, way.z * sign(way.y), 2.0 + f32(way.y < 0.0)); }
  if most == abs(way.x) { flat = vec3f(-way.z * sign(way.x), -way.y, f32(way.x < 0.0)); }
  var spot = clamp((flat.xy / most + 1.0) * (0.5 * side) - 0.5, vec2f(), vec2f(side - 1.0));
  var density = 0.0;
  // Filtering would smear a small sun over texels that are seldom picked.
  if !isBackdrop && glow.skyCount > 0.0 {
    spot = floor(spot + 0.5);
    let sums = sumsAround(glow.skySums, u32((flat.z * side + spot.y) * side + spot.x));
    density = (sums.y - sums.x) * side * side / (4.0 * most * most * most);
  }
  var sum = vec4f();
  for (var corner = 0u; corner < 4u; corner++) {
    let texel = floor(spot) + vec2f(f32(corner & 1u), f32(corner >> 1u));
    let weights = 1.0 - abs(spot - texel);
    let within = min(texel, vec2f(side - 1.0));
    let at = u32(glow.skies[which].texels) + 4u * u32((flat.z * side + within.y) * side + within.x);
    sum += floats(vec4u(glows[at], glows[at + 1u], glows[at + 2u], glows[at + 3u])) * (weights.x * weights.y);
  }
  return SkyLight(select(glow.skies[which].colors * sum, glow.skies[which].matteColors * sum, isMatte).rgb, density);
}

// For a sky that is uneven.
fn pickSky(pair: vec2f) -> vec3f {
  let side = u32(glow.skies[0].side);
  let picked = pickAmong(glow.skySums, glow.skyCount, pair.x);
  let texel = vec2f(f32(picked.index % side), f32((picked.index / side) % side));
  let spot = (texel + vec2f(picked.rest, pair.y)) * 2.0 / f32(side) - 1.0;
  let face = picked.index / (side * side);
  let facing = 1.0 - 2.0 * f32(face & 1u);
  var way = vec3f(spot.x * facing, -spot.y, facing);
  if face < 4u { way = vec3f(spot.x, facing, spot.y * facing); }
  if face < 2u { way = vec3f(facing, -spot.y, -spot.x * facing); }
  return turned(normalize(way), glow.skies[0].turn * vec2f(1.0, -1.0));
}

// A point of a mesh that glows, as seen from its front.
fn pickEmitter(pair: vec2f) -> Hit {
  let picked = pickAmong(glow.emitterSums, glow.emitterCount, pair.x);
  let at = u32(glow.emitters) + picked.index * 2u;
  return Hit(true, false, 0.0, glows[at], glows[at + 1u], vec2f(pair.y, 1.0 - pair.y) * sqrt(picked.rest));
}

// The chance, for each square metre, that `pickEmitter` gives a point of a surface.
fn emitterDensity(flags: u32, material: u32) -> f32 {
  let isSought = (flags & (SEEN | CUT_OUT | BLENDED | ADDED)) == SEEN && materialRow(material, 4u).x == 0u;
  return select(0.0, dot(point(materialRow(material, 1u)), vec3f(1.0)) / glow.power, isSought && glow.emitterCount > 0.0);
}
