// Averages what five texels of one surface found, across or down.

import super::super::lens::lens::{depthAt, depthOfFootprint, lens, pixelOfTexel, slopeBetween};
import super::super::post::screen::{Spot, coverCorner};
import super::sharing::blurFor;

override DOWN: bool = false;
// A texel counts for nothing once it is this many texels' widths off the surface.
const LEEWAY = 2.0;

@group(0) @binding(2) var normals: texture_2d<f32>;
@group(0) @binding(3) var found: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn beside(texel: vec2f, steps: f32) -> vec2f {
  let moved = texel + select(vec2f(steps, 0.0), vec2f(0.0, steps), DOWN);
  return clamp(moved, vec2f(0.5), ceil(lens.size / lens.stride) - 0.5);
}

fn foundAt(texel: vec2f) -> vec4f {
  return textureLoad(found, vec2i(texel), 0);
}

fn depthOf(texel: vec2f) -> f32 {
  return depthAt(pixelOfTexel(texel));
}

@fragment fn blur(spot: Spot) -> @location(0) vec4f {
  let middle = spot.pixel.xy;
  var sum = foundAt(middle);
  let amount = blurFor(textureLoad(normals, vec2i(pixelOfTexel(middle)), 0).a);
  if amount > 0.0 {
    let steps = vec4f(-2.0, -1.0, 1.0, 2.0);
    let texels = mat4x2f(beside(middle, steps.x), beside(middle, steps.y), beside(middle, steps.z), beside(middle, steps.w));
    let others = mat4x4f(foundAt(texels[0]), foundAt(texels[1]), foundAt(texels[2]), foundAt(texels[3]));
    if sum.a + (others * vec4f(1.0)).a > 0.0 {
      let own = depthOf(middle);
      let depths = vec4f(depthOf(texels[0]), depthOf(texels[1]), depthOf(texels[2]), depthOf(texels[3]));
      let gaps = abs(depths - own - steps * slopeBetween(depths.y, own, depths.z));
      let leeway = LEEWAY * lens.stride * depthOfFootprint(own);
      let weights = saturate(2.0 - 2.0 * gaps / leeway) * amount;
      sum = (sum + others * weights) / (1.0 + dot(weights, vec4f(1.0)));
    }
  }
  return sum;
}
