// Each texel of a 5×5 block takes other samples, and a blur of five texels across and then down averages them all.
// The pattern is fixed, so within one surface none of it is left.

import super::lens::lens;

override DOWN: bool = false;

// To the texels that the blur takes in.
const STEPS = vec4f(-2.0, -1.0, 1.0, 2.0);

// Two numbers from 0 to 1, of a lattice of 25. Every row and column spans both, so a block that an edge cuts is still fair.
fn shareOf(texel: vec2f) -> vec2f {
  let cell = floor(texel) - 5.0 * floor(texel / 5.0);
  let fifths = fract(vec2f(cell.x + 2.0 * cell.y + 0.01, 2.0 * cell.x + cell.y + 0.01) / 5.0);
  return fifths + fifths.yx / 5.0 + 0.018;
}

fn beside(texel: vec2f, steps: f32) -> vec2f {
  let moved = texel + select(vec2f(steps, 0.0), vec2f(0.0, steps), DOWN);
  return clamp(moved, vec2f(0.5), lens.texels - 0.5);
}

// How far each is of the middle one's surface, which is taken to go on as it does toward the likelier neighbour.
fn likeness(own: f32, others: vec4f, leeway: f32) -> vec4f {
  let slope = select(others.z - own, own - others.y, abs(own - others.y) < abs(others.z - own));
  return saturate(2.0 - abs(others - own - STEPS * slope) * (2.0 / leeway));
}
