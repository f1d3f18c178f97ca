// Takes the screen's part of the canvas into a picture of its own, and wipes it for what comes back.

import super::super::post::screen::{Spot, coverCorner};

// Of the screen in the canvas.
@group(0) @binding(0) var<uniform> origin: vec2f;
@group(0) @binding(1) var canvas: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn take(spot: Spot) -> @location(0) vec4f {
  return textureLoad(canvas, vec2i(spot.pixel.xy + origin), 0);
}

@fragment fn wipe() -> @location(0) vec4f {
  return vec4f();
}
