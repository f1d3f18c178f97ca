// The texels of a rough surface scatter their rays over its lobe, and the blur averages them.

// The blur is whole before rays start to scatter, or their pattern would show.
const SHARP = 0.06;
const BLURRED = 0.11;
const SCATTERED = 0.16;

fn blurFor(roughness: f32) -> f32 {
  return saturate((roughness - SHARP) / (BLURRED - SHARP));
}

fn scatterFor(roughness: f32) -> f32 {
  return saturate((roughness - BLURRED) / (SCATTERED - BLURRED));
}

// What a texel holds if it casts no ray, so that the blur doesn't take it for a miss. No ray gives light without alpha.
const NO_RAY = vec4f(1.0, 0.0, 0.0, 0.0);

// 0 or 1.
fn castBy(found: vec4f) -> f32 {
  return f32(found.a > 0.0 || found.r < 1.0);
}
