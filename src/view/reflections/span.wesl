// One word holds the depths that a cell of the pyramid spans. Depth is from 0 to 1, so its bits order as it does and fit in 30.
// The upper 27 bits are the nearest depth, and the lower 5 are the logarithm of how far the farthest one's bits are below it.

fn packDepth(depth: f32) -> u32 {
  return (bitcast<u32>(depth) >> 3u) << 5u;
}

// The bits of the nearest depth and of the farthest, which may be rounded farther.
fn spanBits(word: u32) -> vec2u {
  let nearest = (word >> 5u) << 3u;
  return vec2u(nearest, nearest - min((1u << (word & 31u)) - 1u, nearest));
}

fn packSpan(bits: vec2u) -> u32 {
  let extent = bits.x - bits.y;
  // A float's exponent counts the bits of a whole number.
  let size = max(bitcast<u32>(f32(extent)) >> 23u, 126u) - 126u;
  return ((bits.x >> 3u) << 5u) | size;
}

fn unpackSpan(word: u32) -> vec2f {
  return bitcast<vec2f>(spanBits(word));
}
