// Joins the shadow rays of neighbouring pixels. The tent weighs all four of a block alike, so their pattern doesn't show.

import super::super::lens::lens::{depthAt, footprint, inCamera, insideScene, placeOf};
import super::super::post::screen::{Spot, coverCorner};

@group(0) @binding(2) var found: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

// From 1 for a pixel on the same surface as `place`, to 0 for one that is off its plane or turned from it.
fn kinship(place: vec3f, normal: vec3f, pixel: vec2f, otherNormal: vec3f) -> f32 {
  let height = abs(dot(placeOf(pixel, depthAt(pixel)) - place, inCamera(normal))) / footprint(place.z);
  return saturate(3.0 - height) * smoothstep(0.7, 0.95, dot(normal, otherNormal));
}

@fragment fn soften(spot: Spot) -> @location(0) vec4f {
  let own = textureLoad(found, vec2i(spot.pixel.xy), 0);
  if own.a == 1.0 { return own.aaaa; }
  let place = placeOf(spot.pixel.xy, depthAt(spot.pixel.xy));
  var sum = vec2f();
  for (var nth = 0; nth < 9; nth++) {
    let offset = vec2f(f32(nth % 3), f32(nth / 3)) - 1.0;
    let pixel = insideScene(spot.pixel.xy + offset);
    let other = textureLoad(found, vec2i(pixel), 0);
    let tent = (2.0 - abs(offset.x)) * (2.0 - abs(offset.y)) * f32(other.a < 1.0);
    sum += vec2f(other.a, 1.0) * (tent * kinship(place, own.xyz * 2.0 - 1.0, pixel, other.xyz * 2.0 - 1.0));
  }
  return vec4f(sum.x / sum.y);
}
