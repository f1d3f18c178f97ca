// Finds silhouettes and creases in the prepass, and draws lines along them.

import super::super::effects::prepass::unpackNormal;
import super::super::post::screen::{Spot, coverCorner};

struct Ink {
  // Linear and premultiplied.
  color: vec4f,
  // The lower right quarter of the projection, by columns.
  lens: vec4f,
  // A pixel's height in metres, where clip W is 1.
  pixelSize: f32,
  // In pixels.
  width: f32,
  creaseCosine: f32,
  // In metres: where lines have faded out.
  reach: f32,
}

@group(0) @binding(0) var<uniform> ink: Ink;
// For `find`, the prepass's normals. For `paint`, what that found.
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) @unfilterable var depths: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn metresOf(depth: f32) -> f32 {
  return min((ink.lens.z - depth * ink.lens.w) / max(ink.lens.x - depth * ink.lens.y, 1e-30), 1e9);
}

// How much of an edge lies between the two pixels that are `offset` to either side of one.
fn edgeAcross(pixel: vec2i, offset: vec2i, depth: f32) -> f32 {
  let last = vec2i(textureDimensions(source)) - 1;
  let one = clamp(pixel - offset, vec2i(), last);
  let other = clamp(pixel + offset, vec2i(), last);
  if any(other - one != offset * 2) { return 0.0; }
  let sides = vec2f(textureLoad(depths, one, 0).x, textureLoad(depths, other, 0).x);
  // Depth is linear across a plane at any slant. A pixel well in front of its neighbours' mean is on a silhouette.
  let metres = metresOf(depth);
  let footprint = ink.pixelSize * (ink.lens.w - ink.lens.y * metres) * length(vec2f(offset));
  let ahead = (metresOf((sides.x + sides.y) / 2.0) - metres) / footprint;
  let silhouette = smoothstep(3.0, 6.0, ahead);
  // Only the nearer side of a silhouette is inked, and only one side of a crease.
  if ahead < -3.0 || sides.y == 0.0 { return silhouette; }
  let cosine = dot(unpackNormal(textureLoad(source, pixel, 0)), unpackNormal(textureLoad(source, other, 0)));
  return max(silhouette, saturate((ink.creaseCosine - cosine) * 10.0));
}

@fragment fn find(spot: Spot) -> @location(0) vec4f {
  let pixel = vec2i(spot.pixel.xy);
  let depth = textureLoad(depths, pixel, 0).x;
  if depth == 0.0 { return vec4f(); }
  // The last pixel of a width that isn't whole is fainter.
  let outer = ceil(ink.width);
  var edge = (ink.width - outer + 1.0) * max(edgeAcross(pixel, vec2i(i32(outer), 0), depth), edgeAcross(pixel, vec2i(0, i32(outer)), depth));
  if outer > 1.0 {
    let inner = i32(outer) - 1;
    edge = max(edge, max(edgeAcross(pixel, vec2i(inner, 0), depth), edgeAcross(pixel, vec2i(0, inner), depth)));
  }
  return vec4f(edge * saturate(2.0 - 2.0 * metresOf(depth) / ink.reach));
}

// The prepass has one sample, so its steps are smoothed over the pixels round each.
@fragment fn paint(spot: Spot) -> @location(0) vec4f {
  let step = 0.4 / vec2f(textureDimensions(source));
  var edge = 0.0;
  for (var nth = 0u; nth < 4u; nth++) {
    let way = vec2f(f32(nth & 1u) * 2.0, f32(nth & 2u)) - 1.0;
    edge += textureSampleLevel(source, bilinear, spot.uv + way * step, 0.0).r;
  }
  return ink.color * saturate(edge * 0.4);
}
