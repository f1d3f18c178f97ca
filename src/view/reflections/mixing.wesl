// Adds to the scene what the found reflection gives, less what the probes and the surroundings gave in its place.

import super::super::effects::prepass::unpackNormal;
import super::super::effects::screen::{Shaded, shaded};
import super::super::lens::lens::{
  depthAt, depthOfFootprint, insideScene, inWorld, lens, pixelOfTexel, placeOf, texelOfPixel, towardEye,
};
import super::super::post::screen::{Spot, coverCorner};
import super::super::shading::ambient::reflectedLight;
import super::super::shading::microfacets::{specularOcclusion, withBounces};

// With MSAA a pixel on an edge holds two surfaces. Each is drawn by itself, and the depth test sorts the samples between them.
// It is 1 for the nearer surface and for all other pixels, −1 for the farther, and 0 without MSAA.
override SIDE: f32 = 0.0;
// An 8-bit target takes no negative light, so there a second draw subtracts it.
override SIGN: f32 = 1.0;
// Surfaces that are this many pixels' widths apart meet at an edge.
const EDGE = 2.0;
// Reflections give way to the probes over this last share of the roughness that is allowed.
const FADING_SHARE = 0.25;

struct Mixing {
  strength: f32,
  roughness: f32,
}

@group(0) @binding(2) var<uniform> mixing: Mixing;
@group(0) @binding(3) var normals: texture_2d<f32>;
@group(0) @binding(4) var reflectance: texture_2d<f32>;
@group(0) @binding(5) var openness: texture_2d<f32>;
@group(0) @binding(6) var found: texture_2d<f32>;
@group(0) @binding(7) var bilinear: sampler;

struct Mixed {
  @location(0) light: vec4f,
  @builtin(frag_depth) divide: f32,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

// A pixel and its depth.
fn pointAt(pixel: vec2f) -> vec3f {
  let inside = insideScene(pixel);
  return vec3f(inside, depthAt(inside));
}

// Of the four texels round a point, it takes those on the same surface.
fn foundNear(point: vec3f) -> vec4f {
  let texel = texelOfPixel(point.xy);
  let last = ceil(lens.size / lens.stride) - 0.5;
  let leeway = depthOfFootprint(point.z);
  var sum = vec4f();
  var total = 0.0;
  for (var nth = 0u; nth < 4u; nth++) {
    let middle = min(floor(texel - 0.5) + vec2f(f32(nth & 1u), f32(nth >> 1u)) + 0.5, last);
    let shares = 1.001 - abs(middle - texel);
    let gap = 2.0 + min(abs(depthAt(pixelOfTexel(middle)) - point.z) / leeway, 1e4);
    let weight = shares.x * shares.y / (gap * gap);
    sum += textureLoad(found, vec2i(middle), 0) * weight;
    total += weight;
  }
  return sum / total;
}

fn changeAt(point: vec3f, light: vec4f) -> vec3f {
  let pixel = vec2i(point.xy);
  let surface = textureLoad(normals, pixel, 0);
  let share = textureLoad(reflectance, pixel, 0).rgb;
  let place = placeOf(point.xy, point.z);
  let normal = unpackNormal(surface);
  let toEye = inWorld(towardEye(place));
  shaded = Shaded(inWorld(place), normal, point.xy);
  let open = specularOcclusion(textureLoad(openness, pixel, 0).r, surface.a, saturate(dot(normal, toEye)));
  let fallback = reflectedLight(normal, toEye, surface.a) * withBounces(open, share);
  let glossy = saturate((1.0 - surface.a / mixing.roughness) / FADING_SHARE);
  return share * (light.rgb - fallback * light.a) * (glossy * mixing.strength);
}

@fragment fn mixIn(spot: Spot) -> Mixed {
  let pixel = spot.pixel.xy;
  var light = textureSampleLevel(found, bilinear, texelOfPixel(pixel) / ceil(lens.size / lens.stride), 0.0);
  var change = vec3f();
  var divide = 0.0;
  if light.a > 0.0 {
    var point = pointAt(pixel);
    var gap = 0.0;
    var other = point;
    for (var lean = -1.0; lean < 2.0; lean += 2.0) {
      let before = pointAt(pixel - vec2f(1.0, lean));
      let after = pointAt(pixel + vec2f(1.0, lean));
      let bend = before.z + after.z - 2.0 * point.z;
      if abs(bend) > abs(gap) {
        gap = bend;
        other = select(after, before, abs(before.z - point.z) > abs(after.z - point.z));
      }
    }
    let isEdge = abs(gap) > EDGE * depthOfFootprint(max(point.z, other.z));
    if isEdge {
      divide = 0.5 * (point.z + other.z);
      if (other.z - point.z) * SIDE > 0.0 { point = other; }
      light = foundNear(point);
    }
    if isEdge || SIDE >= 0.0 { change = changeAt(point, light); }
  }
  if all(change == vec3f()) { discard; }
  return Mixed(vec4f(change * SIGN, 0.0), divide);
}
