// The fence: a lattice of light that is brightest at its foot, and close to the eye.
import tickwright::{Fragment, Surface};

fn surface(given: Surface, fragment: Fragment) -> Surface {
  let at = fragment.worldPosition;
  let lattice = (at.x + at.z + vec2f(at.y, -at.y)) * 1.2;
  let lines = saturate(1.0 - (0.5 - abs(fract(lattice) - 0.5)) / (fwidth(lattice) + 0.01));
  let near = saturate(1.2 - length(fragment.position) / 12.0);
  let pulse = 0.7 + 0.3 * sin(at.y * 3.0 - fragment.time * 2.0);
  let light = 0.35 * max(lines.x, lines.y) * near * pulse + 0.5 * exp(-3.0 * at.y) + 0.6 * step(2.96, at.y);

  var out = given;
  out.color = vec4f(0.1, 0.7, 1.0, light);
  return out;
}
