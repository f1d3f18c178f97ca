// Stretches an image over one layer of the decals' texture.

import super::super::post::screen::{Spot, coverCorner};

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn stretch(spot: Spot) -> @location(0) vec4f {
  return textureSample(source, smoothly, spot.uv);
}
