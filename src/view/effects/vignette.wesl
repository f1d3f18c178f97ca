// Darkens a picture toward its corners. It is drawn over the scene, whose light it multiplies.

import super::super::post::screen::{Spot, coverCorner};

struct Vignette {
  strength: f32,
  // Where it starts, as a share of the way from the middle to a corner.
  start: f32,
}

@group(0) @binding(0) var<uniform> vignette: Vignette;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn darken(spot: Spot) -> @location(0) vec4f {
  let reach = length(spot.uv - 0.5) * sqrt(2.0);
  return vec4f(1.0 - vignette.strength * smoothstep(vignette.start, 1.0, reach));
}
