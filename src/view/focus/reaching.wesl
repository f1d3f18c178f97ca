// Finds for each tile the widest circle of the foreground that reaches it.

import super::super::post::screen::{Spot, coverCorner};
import super::circle::{focus, packCircle, TILE, unpackCircle};

@group(0) @binding(3) var circles: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn circleIn(texel: vec2i) -> f32 {
  return unpackCircle(textureLoad(circles, clamp(texel, vec2i(), vec2i(textureDimensions(circles)) - 1), 0));
}

@fragment fn within(spot: Spot) -> @location(0) vec4f {
  var nearest = 0.0;
  for (var nth = 0; nth < TILE * TILE; nth++) {
    nearest = min(nearest, circleIn(vec2i(spot.pixel.xy) * TILE + vec2i(nth % TILE, nth / TILE)));
  }
  return vec4f(packCircle(nearest));
}

// It reaches half a tile too far, since the result is read between tiles.
@fragment fn around(spot: Spot) -> @location(0) vec4f {
  let tiles = i32(ceil(focus.widest / f32(TILE) + 0.5));
  var nearest = 0.0;
  for (var y = -tiles; y <= tiles; y++) {
    for (var x = -tiles; x <= tiles; x++) {
      let circle = circleIn(vec2i(spot.pixel.xy) + vec2i(x, y));
      let gap = length(max(abs(vec2f(f32(x), f32(y))) - 1.5, vec2f())) * f32(TILE);
      nearest = min(nearest, select(0.0, circle, -circle > gap));
    }
  }
  return vec4f(packCircle(nearest));
}
