// Averages each 3×3 block of what `horizons.wesl` found, within one surface.

import super::super::effects::prepass::packDistance;
import super::super::lens::lens::{footprint, lens, slopeBetween};
import super::super::post::screen::{Spot, coverCorner};
import super::found::unpackFound;

// A texel counts for nothing once it is this many texels' widths off the surface.
const LEEWAY = 6.0;

@group(0) @binding(2) var<uniform> strength: f32;
@group(0) @binding(3) var found: texture_2d<u32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn foundAt(texel: vec2i) -> vec2f {
  return unpackFound(textureLoad(found, texel, 0).r);
}

// How open it is times its weight, and its weight.
fn weighed(other: vec2f, expected: f32, strictness: f32) -> vec2f {
  return vec2f(other.y, 1.0) * saturate(2.0 - abs(other.x - expected) * strictness);
}

// Red is how open it is, green is 1 beside an edge, and the rest is its distance.
@fragment fn average(spot: Spot) -> @location(0) vec4f {
  let middle = vec2i(spot.pixel.xy);
  let low = max(middle - 1, vec2i());
  let high = min(middle + 1, vec2i(ceil(lens.size / lens.stride)) - 1);
  let own = foundAt(middle);
  let left = foundAt(vec2i(low.x, middle.y));
  let right = foundAt(vec2i(high.x, middle.y));
  let above = foundAt(vec2i(middle.x, low.y));
  let below = foundAt(vec2i(middle.x, high.y));
  let across = slopeBetween(left.x, own.x, right.x);
  let down = slopeBetween(above.x, own.x, below.x);
  let strictness = 2.0 / (LEEWAY * lens.stride * footprint(own.x));
  let sum = vec2f(own.y, 1.0)
    + weighed(left, own.x - across, strictness)
    + weighed(right, own.x + across, strictness)
    + weighed(above, own.x - down, strictness)
    + weighed(below, own.x + down, strictness)
    + weighed(foundAt(low), own.x - across - down, strictness)
    + weighed(foundAt(high), own.x + across + down, strictness)
    + weighed(foundAt(vec2i(high.x, low.y)), own.x + across - down, strictness)
    + weighed(foundAt(vec2i(low.x, high.y)), own.x - across + down, strictness);
  let open = pow(max(sum.x / (255.0 * sum.y), 1e-4), strength);
  return vec4f(open, f32(sum.y < 8.9), packDistance(vec3f(0.0, 0.0, own.x)));
}
