// Averages each block of what `horizons.wesl` found, within one surface.

import super::super::effects::prepass::packDistance;
import super::super::lens::blocks::{beside, likeness, STEPS};
import super::super::lens::lens::{footprint, lens};
import super::super::post::screen::{Spot, coverCorner};
import super::found::{BESIDE_EDGE, distancesIn, opennessIn, packFound};

// A texel counts for nothing once it is this many texels' widths off the surface.
const LEEWAY = 5.0;

@group(0) @binding(2) var<uniform> strength: f32;
@group(0) @binding(3) var found: texture_2d<u32>;

struct Average {
  distance: f32,
  open: f32,
  isBesideEdge: bool,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn wordAt(texel: vec2f, steps: f32) -> u32 {
  return textureLoad(found, vec2i(beside(texel, steps)), 0).r;
}

fn averageAt(texel: vec2f) -> Average {
  let own = vec4u(textureLoad(found, vec2i(texel), 0).r);
  let others = vec4u(wordAt(texel, STEPS.x), wordAt(texel, STEPS.y), wordAt(texel, STEPS.z), wordAt(texel, STEPS.w));
  let distance = distancesIn(own).x;
  let weights = likeness(distance, distancesIn(others), LEEWAY * lens.stride * footprint(distance));
  let open = (opennessIn(own).x + dot(opennessIn(others), weights)) / (1.0 + dot(weights, vec4f(1.0)));
  return Average(distance, open, weights.y + weights.z < 1.9 || ((own.x | others.y | others.z) & BESIDE_EDGE) != 0u);
}

@fragment fn across(spot: Spot) -> @location(0) u32 {
  let average = averageAt(spot.pixel.xy);
  return packFound(average.distance, average.open) | select(0u, BESIDE_EDGE, average.isBesideEdge);
}

// Red is how open it is, green is 1 beside an edge, and the rest is its distance.
@fragment fn down(spot: Spot) -> @location(0) vec4f {
  let average = averageAt(spot.pixel.xy);
  let open = pow(max(average.open, 1e-4), strength);
  return vec4f(open, f32(average.isBesideEdge), packDistance(vec3f(0.0, 0.0, average.distance)));
}
