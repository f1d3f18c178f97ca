// Brings the smoothed occlusion to the scene's size, keeping each side of an edge to itself.

import super::super::effects::prepass::{codeIn, distanceCode};
import super::super::lens::lens::{depthAt, distanceOf, lens, texelOfPixel};
import super::super::post::screen::{Spot, coverCorner};

@group(0) @binding(2) var smoothed: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn spread(spot: Spot) -> @location(0) vec4f {
  let texel = texelOfPixel(spot.pixel.xy);
  let blend = textureSampleLevel(smoothed, bilinear, texel / lens.texels, 0.0);
  var sum = vec2f(blend.r, 1.0);
  if blend.g > 0.99 {
    let own = distanceCode(vec3f(0.0, 0.0, distanceOf(depthAt(spot.pixel.xy))));
    sum = vec2f();
    for (var nth = 0u; nth < 4u; nth++) {
      let middle = floor(texel - 0.5) + vec2f(f32(nth & 1u), f32(nth >> 1u)) + 0.5;
      let other = textureLoad(smoothed, vec2i(min(middle, lens.texels - 0.5)), 0);
      let shares = 1.001 - abs(middle - texel);
      let gap = abs(codeIn(other) - own) + 8.0;
      sum += vec2f(other.r, 1.0) * (shares.x * shares.y / (gap * gap));
    }
  }
  return vec4f(sum.x / sum.y);
}
