// What the shaders of `Text` share: a corner of a quad from quads.ts, and what its pixels need.

import super::super::render::table::{floats, texel};
import super::glyph::inkOf;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat) glyph: vec2u,
  @location(2) @interpolate(flat) ink: vec4f,
}

// Its `position` is still the entity's own x and y, and the quad's tag in z.
fn cornerOf(quads: texture_2d<u32>, vertex: u32) -> Corner {
  let first = vertex / 6u * 2u;
  let bit = vertex % 6u;
  let uv = vec2f(vec2u((0x32u >> bit) & 1u, (0x2cu >> bit) & 1u));
  let rectangle = floats(quads, first);
  let words = texel(quads, first + 1u);
  let at = rectangle.xy + uv * rectangle.zw;
  return Corner(vec4f(at.x, -at.y, f32(words.w), 0.0), uv, words.xy, inkOf(words.z));
}
