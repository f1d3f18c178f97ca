// Steps each state in a fragment, where there is no compute.

import super::super::post::screen::{Spot, coverCorner};
import super::forces::{State, simulate};

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn advance(spot: Spot) -> State {
  return simulate(u32(spot.pixel.y) * 1024u + u32(spot.pixel.x));
}
