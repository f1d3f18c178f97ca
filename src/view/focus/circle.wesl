// A point's circle of confusion. Its radius is in half-size texels, and is negative in front of the focus.

struct Focus {
  // In metres, or 0 for whatever is in the middle.
  distance: f32,
  // The metres on each side of it that are sharp.
  range: f32,
  // The radius of what is infinitely far, which no circle exceeds.
  widest: f32,
  samples: f32,
}

@group(0) @binding(2) var<uniform> focus: Focus;

// Texels along a side of the tiles in which the foreground's reach is found.
const TILE = 8;

// A byte holds a circle, with 0 exact.
fn packCircle(radius: f32) -> f32 {
  return (radius / focus.widest * 127.0 + 127.0) / 255.0;
}

fn unpackCircle(texel: vec4f) -> f32 {
  return (texel.r * 255.0 - 127.0) / 127.0 * focus.widest;
}

// The distance between the samples of a disc.
fn spacingIn(radius: f32) -> f32 {
  return radius * sqrt(3.14159265 / focus.samples);
}
