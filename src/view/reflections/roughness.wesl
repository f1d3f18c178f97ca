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
