// Lays the lit layers on the canvas, each pixel times the light that reaches it.

import super::super::post::screen::{Spot, coverCorner};
import super::super::render::table::floats;

override HAS_SURFACES = false;

@group(0) @binding(0) var records: texture_2d<u32>;
@group(0) @binding(1) var surfaces: texture_2d<f32>;
@group(0) @binding(2) var colors: texture_2d<f32>;
@group(0) @binding(3) var lights: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn compose(spot: Spot) -> @location(0) vec4f {
  let color = textureLoad(colors, vec2i(spot.pixel.xy), 0);
  // Pixel art takes one light for each of its own pixels, from that one's middle.
  let grid = floats(records, 1u);
  let area = floats(records, 2u);
  let middle = (floor((spot.pixel.xy - grid.xy) / grid.z) + 0.5) * grid.z + grid.xy;
  var light = textureLoad(lights, vec2i(clamp(middle, area.xy, area.zw - 0.5)), 0).rgb * grid.w;
  if HAS_SURFACES {
    let surface = textureLoad(surfaces, vec2i(spot.pixel.xy), 0);
    light = mix(light, max(light, vec3f(1.0)), saturate(surface.b / max(surface.a, 1e-3)));
  }
  return vec4f(color.rgb * light, color.a);
}
