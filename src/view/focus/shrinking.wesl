// Halves the picture, and gives each texel its circle.

import super::super::lens::lens::{depthAt, insideScene};
import super::super::post::screen::finite;
import super::circle::packCircle;
import super::focusing::{circleOf, Focused, focusedCorner};

// One glint would otherwise show every sample of its disc.
const BRIGHTEST = 64.0;

@group(0) @binding(3) var scene: texture_2d<f32>;

struct Shrunk {
  @location(0) color: vec4f,
  @location(1) circle: vec4f,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Focused {
  return focusedCorner(index);
}

// At an edge the texel is of the more blurred side, so that sharp things keep their colour to themselves.
@fragment fn shrink(at: Focused) -> Shrunk {
  var color = vec4f();
  var total = 0.0;
  var widest = 0.0;
  for (var nth = 0u; nth < 4u; nth++) {
    let pixel = insideScene(2.0 * floor(at.pixel.xy) + vec2f(f32(nth & 1u), f32(nth >> 1u)));
    let circle = circleOf(depthAt(pixel), at.sharp);
    let weight = circle * circle + 0.05;
    color += min(finite(textureLoad(scene, vec2i(pixel), 0)), vec4f(BRIGHTEST)) * weight;
    total += weight;
    widest = select(widest, circle, abs(circle) > abs(widest));
  }
  return Shrunk(color / total, vec4f(packCircle(widest)));
}
