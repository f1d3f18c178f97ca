// The numbers of core/rays/sampler.ts, bit for bit, so that both tracers follow the same paths.

var<private> key: u32;
var<private> reversedSample: u32;

fn stir(word: u32) -> u32 {
  var bits = (word ^ (word >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  return bits ^ (bits >> 16u);
}

// In [0, 1).
fn fractionOf(word: u32) -> f32 {
  return f32(word >> 8u) / 16777216.0;
}

fn scrambled(word: u32, salt: u32) -> u32 {
  var bits = word + salt;
  bits ^= bits * 0x6c50b47cu;
  bits ^= bits * 0xb82f1e52u;
  bits ^= bits * 0xc7afe638u;
  return reverseBits(bits ^ (bits * 0x8d22f6e6u));
}

fn startSample(stream: u32, nth: u32) {
  key = stir(stream + 0x2545f491u);
  reversedSample = reverseBits(nth);
}

fn nextPair() -> vec2f {
  key = stir(key + 0x9e3779b9u);
  let index = scrambled(reversedSample, key);
  var bits = index ^ ((index >> 1u) & 0x55555555u);
  bits ^= (bits >> 2u) & 0x33333333u;
  bits ^= (bits >> 4u) & 0x0f0f0f0fu;
  bits ^= (bits >> 8u) & 0x00ff00ffu;
  bits ^= bits >> 16u;
  return vec2f(
    fractionOf(scrambled(index, (key * 0x2c1b3c6du) >> 1u)),
    fractionOf(scrambled(bits, (key * 0x297a2d39u) >> 2u)),
  );
}

// Never 0.
fn nextLuck() -> u32 {
  key = stir(key + 1u);
  return stir(key ^ reversedSample) | 1u;
}
