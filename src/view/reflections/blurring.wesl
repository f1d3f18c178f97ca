// Averages what five texels of one surface found, across or down.

import super::super::lens::blocks::{beside, DOWN, likeness, STEPS};
import super::super::lens::lens::{depthAt, depthOfFootprint, lens, pixelOfTexel};
import super::super::post::screen::{Spot, coverCorner};
import super::roughness::{blurFor, castBy, NO_RAY};

// A texel counts for nothing once it is this many texels' widths off the surface.
const LEEWAY = 2.0;
// At half size even a mirror is blurred this much, which hides the stairs of its texels.
const SMOOTHING = vec4f(0.0, 0.25, 0.25, 0.0);

@group(0) @binding(2) var normals: texture_2d<f32>;
@group(0) @binding(3) var found: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn foundAt(texel: vec2f) -> vec4f {
  return textureLoad(found, vec2i(texel), 0);
}

fn depthOf(texel: vec2f) -> f32 {
  return depthAt(pixelOfTexel(texel));
}

@fragment fn blur(spot: Spot) -> @location(0) vec4f {
  let middle = spot.pixel.xy;
  let own = foundAt(middle);
  var total = castBy(own);
  var sum = own * total;
  let amount = blurFor(textureLoad(normals, vec2i(pixelOfTexel(middle)), 0).a);
  let amounts = max(vec4f(amount), SMOOTHING * (lens.stride - 1.0));
  if amounts.y > 0.0 {
    let at = array(beside(middle, STEPS.x), beside(middle, STEPS.y), beside(middle, STEPS.z), beside(middle, STEPS.w));
    let others = mat4x4f(foundAt(at[0]), foundAt(at[1]), foundAt(at[2]), foundAt(at[3]));
    if own.a + (others * vec4f(1.0)).a > 0.0 {
      let depth = depthOf(middle);
      let depths = vec4f(depthOf(at[0]), depthOf(at[1]), depthOf(at[2]), depthOf(at[3]));
      let rays = vec4f(castBy(others[0]), castBy(others[1]), castBy(others[2]), castBy(others[3]));
      let weights = likeness(depth, depths, LEEWAY * lens.stride * depthOfFootprint(depth)) * amounts * rays;
      sum += others * weights;
      total += dot(weights, vec4f(1.0));
    }
  }
  return select(sum / max(total, 1e-6), NO_RAY, !DOWN && total == 0.0);
}
