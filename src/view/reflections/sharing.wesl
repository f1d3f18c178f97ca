// How the texels of a rough surface share out its rays. Each of a 5×5 block casts another, and the blur averages them.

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

// Two numbers from 0 to 1, of a lattice of 25. Every row and column of a block spans both.
fn shareOf(texel: vec2f) -> vec2f {
  let cell = floor(texel) - 5.0 * floor(texel / 5.0);
  let fifths = fract(vec2f(cell.x + 2.0 * cell.y + 0.01, 2.0 * cell.x + cell.y + 0.01) / 5.0);
  return fifths + fifths.yx / 5.0 + 0.018;
}
