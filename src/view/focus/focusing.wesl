// From depth to circles of confusion, as a thin lens has them.

import super::super::lens::lens::{depthAt, distanceOf, insideScene, lens};
import super::super::post::screen::coverCorner;
import super::circle::focus;

// Focusing by itself, it looks at a disc of this share of the picture's height, so that an edge moves the focus by degrees.
const SPOT = 0.04;
const SPOT_SAMPLES = 32.0;
const GOLDEN_ANGLE = 2.39996323;

struct Focused {
  @builtin(position) pixel: vec4f,
  // The distances at which sharpness starts and ends.
  @location(0) @interpolate(flat) sharp: vec2f,
}

// One of `count` points that are spread evenly over a disc of radius 1.
fn inDisc(nth: f32, count: f32) -> vec2f {
  return vec2f(cos(nth * GOLDEN_ANGLE), sin(nth * GOLDEN_ANGLE)) * sqrt((nth + 0.5) / count);
}

fn focusedCorner(index: u32) -> Focused {
  var distance = focus.distance;
  if distance == 0.0 {
    var nearness = 0.0;
    for (var nth = 0.0; nth < SPOT_SAMPLES; nth += 1.0) {
      let pixel = insideScene(0.5 * lens.size + inDisc(nth, SPOT_SAMPLES) * (SPOT * lens.size.y));
      nearness += 1.0 / max(distanceOf(depthAt(pixel)), 1e-3);
    }
    distance = SPOT_SAMPLES / nearness;
  }
  return Focused(coverCorner(index).pixel, distance + vec2f(-focus.range, focus.range));
}

fn circleOf(depth: f32, sharp: vec2f) -> f32 {
  let distance = max(distanceOf(depth), 1e-3);
  return max(1.0 - clamp(distance, sharp.x, sharp.y) / distance, -1.0) * focus.widest;
}
