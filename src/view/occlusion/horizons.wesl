// Finds how much of the sky each point can see, from the horizons in two slices through it (Jimenez and others, 2016).

import super::super::effects::prepass::unpackNormal;
import super::super::lens::blocks::shareOf;
import super::super::lens::lens::{depthAt, footprint, inCamera, insideScene, lens, pixelOfTexel, placeOf, towardEye};
import super::super::post::screen::{Spot, coverCorner};
import super::found::packFound;

const QUARTER_TURN = 1.5707963;
// The longest search, as a share of the picture's height. Longer ones miss the cache and step over things.
const WIDEST = 0.25;
// What is in the outer part of the radius counts for less, so that nothing pops as it comes in.
const FADING_SHARE = 0.4;

struct Search {
  radius: f32,
  // On each side of each slice.
  steps: f32,
}

@group(0) @binding(2) var<uniform> search: Search;
@group(0) @binding(3) var normals: texture_2d<f32>;

struct Point {
  pixel: vec2f,
  place: vec3f,
  normal: vec3f,
  toEye: vec3f,
  // The search's, in pixels.
  reach: f32,
  // One over it in metres.
  nearness: f32,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

// Within 0.005.
fn arcCosine(x: vec2f) -> vec2f {
  let size = min(abs(x), vec2f(1.0));
  let angle = (QUARTER_TURN - 0.16 * size) * sqrt(1.0 - size);
  return select(2.0 * QUARTER_TURN - angle, angle, x >= vec2f());
}

// Raises a horizon toward what is at a pixel. A horizon is the cosine of its angle from the eye.
fn horizonAt(point: Point, offset: vec2f, horizon: f32) -> f32 {
  let pixel = insideScene(point.pixel + offset);
  let toward = placeOf(pixel, depthAt(pixel)) - point.place;
  let square = dot(toward, toward) + 1e-12;
  let scale = inverseSqrt(square);
  let near = saturate((1.0 - square * scale * point.nearness) / FADING_SHARE);
  // A pixel's middle lies beside the slice, so a slope would otherwise shade itself.
  let risen = saturate(dot(toward, point.normal) * scale * 10.0 - 0.5);
  return horizon + max(dot(toward, point.toEye) * scale - horizon, 0.0) * (near * risen);
}

// The light between the eye's direction and a horizon on each side, weighed by its cosine to the normal.
fn lightWithin(cosines: vec2f, normal: vec2f) -> f32 {
  let sines = sqrt(saturate(1.0 - cosines * cosines));
  let sideways = arcCosine(cosines) - sines * cosines;
  return normal.y * dot(sines, sines) + normal.x * (sideways.x - sideways.y);
}

// The light that reaches the point within one slice, and the light that would if nothing stood near.
fn slice(point: Point, heading: vec2f, jitter: f32) -> vec2f {
  let side = normalize(vec3f(heading, 0.0) - point.toEye * dot(heading, point.toEye.xy));
  let normal = vec2f(dot(point.normal, side), max(dot(point.normal, point.toEye), 1e-3));
  let lowest = vec2f(-normal.x, normal.x) * inverseSqrt(dot(normal, normal));
  var horizons = lowest;
  for (var step = jitter; step < search.steps; step += 1.0) {
    let share = step / search.steps;
    let offset = heading * (1.0 + share * (0.25 + 0.75 * share) * point.reach);
    horizons = vec2f(horizonAt(point, offset, horizons.x), horizonAt(point, -offset, horizons.y));
  }
  return vec2f(lightWithin(horizons, normal), lightWithin(lowest, normal));
}

@fragment fn seek(spot: Spot) -> @location(0) u32 {
  let pixel = pixelOfTexel(spot.pixel.xy);
  let depth = depthAt(pixel);
  let place = placeOf(pixel, depth);
  let metres = footprint(place.z);
  let reach = min(search.radius / metres, WIDEST * lens.size.y);
  var open = 1.0;
  if depth > 0.0 && reach > 1.0 {
    let normal = inCamera(unpackNormal(textureLoad(normals, vec2i(pixel), 0)));
    let point = Point(pixel, place, normal, towardEye(place), reach, 1.0 / (reach * metres));
    let pattern = shareOf(spot.pixel.xy);
    let heading = vec2f(cos(pattern.x * QUARTER_TURN), sin(pattern.x * QUARTER_TURN));
    let light = slice(point, heading, pattern.y) + slice(point, vec2f(-heading.y, heading.x), 1.0 - pattern.y);
    open = light.x / light.y;
    // Far away the search shrinks to nothing, and so does what it finds.
    open = mix(1.0, open, saturate(0.25 * (reach - 1.0)));
  }
  return packFound(place.z, open);
}
