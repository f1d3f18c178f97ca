// Fills the gaps between the samples of each disc.

import super::super::post::screen::{Spot, coverCorner};
import super::circle::{spacingIn, TILE, unpackCircle};

// The side of the square that is averaged, in spacings.
const SPREAD = 1.2;

@group(0) @binding(3) var own: texture_2d<f32>;
@group(0) @binding(4) var front: texture_2d<f32>;
@group(0) @binding(5) var circles: texture_2d<f32>;
@group(0) @binding(6) var reaches: texture_2d<f32>;
@group(0) @binding(7) var bilinear: sampler;

struct Layers {
  @location(0) own: vec4f,
  @location(1) front: vec4f,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn soften(spot: Spot) -> Layers {
  let size = vec2f(textureDimensions(own));
  let middle = vec2i(spot.pixel.xy);
  let circle = unpackCircle(textureLoad(circles, middle, 0));
  let reach = -unpackCircle(textureLoad(reaches, middle / TILE, 0));
  var sum = textureLoad(own, middle, 0);
  var total = 1.0;
  var over = textureLoad(front, middle, 0);
  for (var nth = 0u; nth < 4u; nth++) {
    let way = (vec2f(f32(nth & 1u), f32(nth >> 1u)) - 0.5) * SPREAD / size;
    if abs(circle) > 1.0 {
      let uv = spot.uv + way * spacingIn(abs(circle));
      // Nothing sharper is let in.
      let weight = saturate(4.0 * unpackCircle(textureSampleLevel(circles, bilinear, uv, 0.0)) / circle - 2.8);
      sum += textureSampleLevel(own, bilinear, uv, 0.0) * weight;
      total += weight;
    }
    if reach > 0.0 { over += textureSampleLevel(front, bilinear, spot.uv + way * spacingIn(reach), 0.0); }
  }
  return Layers(sum / total, over / 5.0);
}
