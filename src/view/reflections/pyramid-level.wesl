// Each further level of the pyramid spans four cells of the one below.

import super::super::post::screen::{Spot, coverCorner};
import super::span::{packSpan, spanBits};

@group(0) @binding(0) var below: texture_2d<u32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn spanAt(cell: vec2i) -> vec2u {
  return spanBits(textureLoad(below, cell, 0).r);
}

fn joined(one: vec2u, other: vec2u) -> vec2u {
  return vec2u(max(one.x, other.x), min(one.y, other.y));
}

@fragment fn halve(spot: Spot) -> @location(0) u32 {
  let first = vec2i(spot.pixel.xy) * 2;
  let upper = joined(spanAt(first), spanAt(first + vec2i(1, 0)));
  return packSpan(joined(upper, joined(spanAt(first + vec2i(0, 1)), spanAt(first + 1))));
}
