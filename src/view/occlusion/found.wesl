// One word holds a texel's distance, and in place of its lowest byte, how open it is. Smoothing then reads one word for each.

fn packFound(distance: f32, open: f32) -> u32 {
  return (bitcast<u32>(distance) & 0xffffff00u) | u32(saturate(open) * 255.0 + 0.5);
}

// The distance, and how open it is out of 255.
fn unpackFound(word: u32) -> vec2f {
  return vec2f(bitcast<f32>(word & 0xffffff00u), f32(word & 0xffu));
}
