// One word holds a texel's distance, and in place of its lowest bits whether it is beside an edge and how open it is.
// Smoothing then reads one word for each.

const BESIDE_EDGE = 0x100u;

fn packFound(distance: f32, open: f32) -> u32 {
  return (bitcast<u32>(distance) & 0xfffffe00u) | u32(saturate(open) * 255.0 + 0.5);
}

fn distancesIn(words: vec4u) -> vec4f {
  return bitcast<vec4f>(words & vec4u(0xfffffe00u));
}

fn opennessIn(words: vec4u) -> vec4f {
  return vec4f(words & vec4u(0xffu)) / 255.0;
}
