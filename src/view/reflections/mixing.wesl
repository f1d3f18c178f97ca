// Adds to the scene what the found reflection gives, less what the probes and the surroundings gave in its place.

import super::super::effects::prepass::unpackNormal;
import super::super::effects::screen::{Shaded, shaded};
@if(WITH_FOG) import super::super::fog::fog::{throughFog, WITH_FOG};
import super::super::lens::lens::{
  depthAt, depthOfFootprint, insideScene, inWorld, lens, pixelOfTexel, placeOf, texelOfPixel, towardEye,
};
import super::super::post::screen::{Spot, coverCorner};
import super::super::shading::ambient::reflectedLight;
import super::super::shading::microfacets::{specularOcclusion, withBounces};

override MSAA: bool = false;
// An 8-bit target takes no negative light, so there a second draw subtracts it.
override SIGN: f32 = 1.0;
// A surface that bends by this much of a pixel's width has an edge or a crease.
const EDGE = 0.4;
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
// Only with MSAA, since otherwise it is what is being drawn into.
@group(0) @binding(7) var scene: texture_2d<f32>;
@group(0) @binding(8) var bilinear: sampler;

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
  let leeway = depthOfFootprint(point.z);
  var sum = vec4f();
  var total = 0.0;
  for (var nth = 0u; nth < 4u; nth++) {
    let middle = min(floor(texel - 0.5) + vec2f(f32(nth & 1u), f32(nth >> 1u)) + 0.5, lens.texels - 0.5);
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
  let change = share * (light.rgb - fallback * light.a) * (glossy * mixing.strength);
  @if(WITH_FOG) if WITH_FOG { return throughFog(change, shaded.position, true); }
  return change;
}

fn colorAt(point: vec3f) -> vec3f {
  return textureLoad(scene, vec2i(point.xy), 0).rgb;
}

// With MSAA a pixel on an edge holds some of each side, and its colour tells how much. What neither side explains is
// the pixel's own, as of a wire.
fn sharesOf(point: vec3f, before: vec3f, after: vec3f) -> vec3f {
  let own = colorAt(point);
  let base = colorAt(before);
  let contrast = colorAt(after) - base;
  let doubt = 0.002 * dot(own, own) + 1e-12;
  let share = saturate((dot(own - base, contrast) + 0.5 * doubt) / (dot(contrast, contrast) + doubt));
  let rest = own - base - contrast * share;
  let unexplained = saturate((8.0 * dot(rest, rest) + doubt) / (dot(contrast, contrast) + doubt));
  return vec3f(unexplained, vec2f(1.0 - share, share) * (1.0 - unexplained));
}

@fragment fn mixIn(spot: Spot) -> @location(0) vec4f {
  let pixel = spot.pixel.xy;
  var light = textureSampleLevel(found, bilinear, texelOfPixel(pixel) / lens.texels, 0.0);
  var change = vec3f();
  if MSAA || light.a > 0.0 {
    var point = pointAt(pixel);
    var before = pointAt(pixel - 1.0);
    var after = pointAt(pixel + 1.0);
    let lower = pointAt(pixel + vec2f(-1.0, 1.0));
    let upper = pointAt(pixel + vec2f(1.0, -1.0));
    // Depth is linear across a flat surface.
    let bends = abs(vec2f(before.z + after.z, lower.z + upper.z) - 2.0 * point.z);
    if bends.y > bends.x {
      before = lower;
      after = upper;
    }
    let isEdge = max(bends.x, bends.y) > EDGE * depthOfFootprint(point.z);
    var shares = vec3f(1.0, 0.0, 0.0);
    if MSAA && isEdge { shares = sharesOf(point, before, after); }
    while any(shares > vec3f()) {
      if isEdge { light = foundNear(point); }
      if light.a * shares.x > 0.0 { change += changeAt(point, light) * shares.x; }
      shares = vec3f(shares.yz, 0.0);
      point = before;
      before = after;
    }
  }
  return vec4f(change * SIGN, 0.0);
}
