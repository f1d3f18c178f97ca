// Follows one reflected ray for each texel across the picture, through a pyramid of depths that lets it stride over empty space.
// It gives the light that it finds times how sure that is, and how sure that is.

import super::super::effects::prepass::unpackNormal;
import super::super::lens::blocks::shareOf;
import super::super::lens::lens::{
  depthAt, depthOfFootprint, distanceOf, footprint, inCamera, insideScene, lens, pixelOfTexel, placeOf, projected,
  texelOfPixel, towardEye,
};
import super::super::post::screen::{Spot, coverCorner, finite, peakOf};
import super::roughness::{NO_RAY, scatterFor};
import super::span::unpackSpan;

const TURN = 6.2831853;
// The outermost rays of the lobe would each leave a ghost, so it is sampled this far out.
const LOBE_SHARE = 0.85;
// Where rays scatter, one that finds more than this would sparkle.
const BRIGHTEST_SCATTERED = 12.0;
// A ray that is about to leave the picture fades over this share of its height.
const BORDER = 0.08;

struct March {
  distance: f32,
  thickness: f32,
  roughness: f32,
  steps: f32,
  topLevel: f32,
}

@group(0) @binding(2) var<uniform> march: March;
@group(0) @binding(3) var normals: texture_2d<f32>;
@group(0) @binding(4) var pyramid: texture_2d<u32>;
@group(0) @binding(5) var scene: texture_2d<f32>;
@group(0) @binding(6) var bilinear: sampler;

// In texels and depth, along which a ray is straight. It moves one texel along its longer axis for each unit.
struct Ray {
  start: vec3f,
  along: vec3f,
  length: f32,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

// A facet of GGX that the eye can see, by spherical caps (Dupuy and Benyoub, 2023).
fn facetOf(normal: vec3f, toEye: vec3f, alpha: f32, share: vec2f) -> vec3f {
  let cosine = dot(normal, toEye);
  let stretched = normalize(mix(normal * cosine, toEye, alpha));
  let height = 1.0 - share.y * LOBE_SHARE * (1.0 + dot(stretched, normal));
  let across = normalize(cross(normal, toEye) + vec3f(1e-6, 0.0, 0.0));
  let round = across * cos(share.x * TURN) + cross(normal, across) * sin(share.x * TURN);
  let halfway = stretched + normal * height + round * sqrt(saturate(1.0 - height * height));
  return normalize(mix(normal * dot(halfway, normal), halfway, alpha));
}

fn inTexels(place: vec3f) -> vec3f {
  let seen = projected(place);
  return vec3f(texelOfPixel(seen.xy), seen.z);
}

fn rayFrom(place: vec3f, direction: vec3f) -> Ray {
  let toNear = (place.z - lens.near) / max(-direction.z, 1e-6);
  let start = inTexels(place);
  let whole = inTexels(place + direction * clamp(toNear, 0.0, march.distance)) - start;
  let length = max(max(abs(whole.x), abs(whole.y)), 1e-4);
  let along = whole / length;
  return Ray(start, vec3f(select(along.xy, vec2f(1e-5), abs(along.xy) < vec2f(1e-5)), along.z), length);
}

// How far along the ray it meets something, and how sure that is.
fn follow(ray: Ray) -> vec2f {
  let ahead = vec2f(ray.along.xy > vec2f());
  let pace = 1.0 / ray.along.xy;
  let borders = (ahead * lens.texels - ray.start.xy) * pace;
  let border = min(borders.x, borders.y);
  let end = min(ray.length, border - 0.01);
  var travelled = 0.0;
  var level = 0;
  var side = 1.0;
  var left = march.steps;
  for (; left > 0.0 && travelled < end && level >= 0; left -= 1.0) {
    let entry = ray.start + ray.along * travelled;
    let cell = floor(entry.xy / side);
    let exits = ((cell + ahead) * side - ray.start.xy) * pace;
    let exit = max(min(exits.x, exits.y), travelled) + 0.01;
    let exitDepth = ray.start.z + ray.along.z * exit;
    let span = unpackSpan(textureLoad(pyramid, vec2i(cell), level).r);
    let farthest = distanceOf(span.y);
    let isBefore = min(entry.z, exitDepth) > span.x || span.x == 0.0;
    let isBehind = distanceOf(max(entry.z, exitDepth)) > farthest + march.thickness + 4.0 * lens.stride * footprint(farthest);
    var change = -1;
    if isBefore || isBehind {
      travelled = exit;
      // Within the same larger cell, rising would only lead back here.
      let leaves = any(floor((ray.start.xy + ray.along.xy * exit) / (2.0 * side)) != floor(cell * 0.5));
      change = i32(leaves && f32(level) < march.topLevel);
    } else if entry.z > span.x {
      travelled = clamp((span.x - ray.start.z) / ray.along.z, travelled, max(exit - 0.02, travelled));
    }
    level += change;
    side = f32(1u << u32(max(level, 0)));
  }
  let inside = saturate((border - travelled) / min(BORDER * lens.texels.y, travelled + 1e-3));
  return vec2f(travelled, select(0.0, inside * saturate((left + 1.0) / 6.0), level < 0));
}

// A ray that meets a hidden side, or the foot of something, ends on its outline. There the picture has other things'
// colours too, so it is read a little farther in.
fn lightAt(ray: Ray, travelled: f32) -> vec3f {
  let end = ray.start.xy + ray.along.xy * travelled;
  let seen = pixelOfTexel(floor(end) + 0.5);
  let depth = depthAt(seen);
  let step = (depth - depthAt(insideScene(seen - ray.along.xy * lens.stride))) / (lens.stride * depthOfFootprint(depth));
  let pixel = mix(pixelOfTexel(end), seen + 1.5 * ray.along.xy, saturate(max(step - 1.0, 2.0 - travelled)));
  return finite(textureSampleLevel(scene, bilinear, pixel / lens.size, 0.0)).rgb;
}

@fragment fn find(spot: Spot) -> @location(0) vec4f {
  let pixel = pixelOfTexel(spot.pixel.xy);
  let depth = depthAt(pixel);
  let surface = textureLoad(normals, vec2i(pixel), 0);
  let roughness = surface.a;
  var found = NO_RAY;
  if depth > 0.0 && roughness < march.roughness {
    found = vec4f();
    let place = placeOf(pixel, depth);
    let toEye = towardEye(place);
    let normal = inCamera(unpackNormal(surface));
    let scatter = scatterFor(roughness);
    var direction = reflect(-toEye, facetOf(normal, toEye, roughness * roughness * scatter, shareOf(spot.pixel.xy)));
    // What would go into the surface bounces again.
    direction -= normal * (2.0 * min(dot(direction, normal), 0.0));
    // The pyramid has a slope as stairs, so the ray starts where it is clear of them.
    let lift = lens.stride * footprint(place.z) / max(dot(direction, normal), 0.1);
    let ray = rayFrom(place + direction * lift, direction);
    let hit = follow(ray);
    if hit.y > 0.0 {
      let end = ray.start + ray.along * hit.x;
      let endPlace = placeOf(pixelOfTexel(end.xy), end.z);
      let light = lightAt(ray, hit.x);
      let dimming = mix(1.0, BRIGHTEST_SCATTERED / max(peakOf(light), BRIGHTEST_SCATTERED), scatter);
      let near = saturate(4.0 - 4.0 * distance(endPlace, place) / march.distance);
      found = vec4f(light * dimming, 1.0) * (hit.y * near);
    }
  }
  return found;
}
