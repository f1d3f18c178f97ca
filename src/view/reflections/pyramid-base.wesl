// The first level of the pyramid: the scene's depth, for each of the effect's texels. The texture is larger, so that
// every level halves it exactly.

import super::super::lens::lens::{depthAt, insideScene, pixelOfTexel};
import super::super::post::screen::{Spot, coverCorner};
import super::span::packDepth;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn copy(spot: Spot) -> @location(0) u32 {
  return packDepth(depthAt(insideScene(pixelOfTexel(spot.pixel.xy))));
}
