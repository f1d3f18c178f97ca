// Starts the scene's depth just behind the prepass's, so that hidden surfaces aren't shaded.

import super::super::post::screen::{Spot, coverCorner};

// Two pipelines may round a vertex differently.
const LEEWAY = 1e-3;

@group(0) @binding(0) @unfilterable var known: texture_2d<f32>;

struct Primed {
  @location(0) masked: vec4f,
  @builtin(frag_depth) depth: f32,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn prime(spot: Spot) -> Primed {
  return Primed(vec4f(), max(textureLoad(known, vec2i(spot.pixel.xy), 0).r * (1.0 - LEEWAY) - 3e-7, 0.0));
}
