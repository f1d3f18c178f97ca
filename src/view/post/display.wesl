// Turns the scene's light into what a display shows.

import super::screen::{Spot, coverCorner, finite, peakOf};
import super::tone_maps::{aces, agx, neutral};

// Its place in TONE_MAPS, or 4 to keep light beyond white.
override TONE_MAP = 0u;
override BLOOM = false;
// Whether the scene has another size than the viewport.
override SCALED = false;

struct Display {
  // Linear and premultiplied.
  background: vec4f,
  // Of the viewport in the target.
  corner: vec2f,
  exposure: f32,
  bloom: f32,
}

@group(0) @binding(0) var<uniform> display: Display;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var glow: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

@fragment fn show(spot: Spot) -> @location(0) vec4f {
  var color = finite(textureLoad(scene, vec2i(spot.pixel.xy - display.corner), 0));
  if SCALED { color = finite(textureSampleLevel(scene, bilinear, spot.uv, 0.0)); }
  var light = color.rgb * display.exposure;
  if BLOOM { light += textureSampleLevel(glow, bilinear, spot.uv, 0.0).rgb * display.bloom; }
  // The curve is for a surface's own colour, so coverage is divided out. Light that was added without
  // covering anything, such as a glow, counts as coverage here.
  let share = clamp(max(color.a, peakOf(light)), 1e-6, 1.0);
  light /= share;
  if TONE_MAP == 1u { light = neutral(light); }
  if TONE_MAP == 2u { light = agx(light); }
  if TONE_MAP == 3u { light = aces(light); }
  if TONE_MAP < 4u { light = saturate(light); }
  return vec4f(light * share, color.a) + display.background * (1.0 - color.a);
}
