// Lays the blurred layers over the sharp picture.

import super::super::lens::lens::{depthAt, insideScene};
import super::super::post::screen::finite;
import super::focusing::{circleOf, Focused, focusedCorner};

// The radii, in half-size texels, between which a pixel goes from the sharp picture to the blurred one.
const SHARP = 0.25;
const BLURRED = 1.0;

@group(0) @binding(3) var scene: texture_2d<f32>;
@group(0) @binding(4) var own: texture_2d<f32>;
@group(0) @binding(5) var front: texture_2d<f32>;
@group(0) @binding(6) var bilinear: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Focused {
  return focusedCorner(index);
}

fn blurOf(depth: f32, sharp: vec2f) -> f32 {
  return saturate((abs(circleOf(depth, sharp)) - SHARP) / (BLURRED - SHARP));
}

@fragment fn compose(at: Focused) -> @location(0) vec4f {
  let uv = 0.5 * at.pixel.xy / vec2f(textureDimensions(own));
  let depth = depthAt(at.pixel.xy);
  var nearest = depth;
  for (var way = -1.0; way < 2.0; way += 2.0) {
    nearest = max(nearest, depthAt(insideScene(at.pixel.xy + vec2f(way, 0.0))));
    nearest = max(nearest, depthAt(insideScene(at.pixel.xy + vec2f(0.0, way))));
  }
  // Beside something sharp, a pixel keeps half of itself, which holds that edge's antialiasing.
  let itself = blurOf(depth, at.sharp);
  let blurred = 0.5 * (itself + min(itself, blurOf(nearest, at.sharp)));
  let sharp = finite(textureLoad(scene, vec2i(at.pixel.xy), 0));
  let over = textureSampleLevel(front, bilinear, uv, 0.0);
  return mix(sharp, textureSampleLevel(own, bilinear, uv, 0.0), blurred) * (1.0 - over.a) + over;
}
