// What every pass over the whole picture shares.

struct Spot {
  @builtin(position) pixel: vec4f,
  // From (0, 0) at the top left to (1, 1).
  @location(0) uv: vec2f,
}

// A corner of one triangle that covers the viewport.
fn coverCorner(index: u32) -> Spot {
  let uv = vec2f(f32(index & 1u) * 2.0, f32(index & 2u));
  return Spot(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

// Makes NaN and negative light 0, and infinity the largest half float. It tests bits, since a compiler may
// assume that no float is NaN.
fn finite(color: vec4f) -> vec4f {
  let isLight = bitcast<vec4u>(color) <= vec4u(0x7f800000u);
  return select(vec4f(), min(color, vec4f(65504.0, 65504.0, 65504.0, 1.0)), isLight);
}

fn peakOf(light: vec3f) -> f32 {
  return max(light.r, max(light.g, light.b));
}
