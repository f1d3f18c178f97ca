// The cloud tops far below, which drift, and catch the low sun on one side.
import tickwright::{Fragment, Surface};

fn billow(place: vec2f) -> f32 {
  let at = place + 0.9 * sin(place.yx * 1.3);
  return abs(sin(at.x) * sin(at.y)) + 0.4 * abs(sin(at.x * 2.7 + at.y) * sin(at.y * 2.3 - at.x));
}

fn surface(given: Surface, fragment: Fragment) -> Surface {
  let at = fragment.worldPosition.xz * 0.018 + fragment.time * 0.015;
  let height = billow(at);
  let lit = saturate(0.3 * height + 1.4 * (height - billow(at - vec2f(0.12, 0.08))) + 0.2);

  var out = given;
  out.color = vec4f(mix(vec3f(0.2, 0.13, 0.36), vec3f(1.0, 0.52, 0.4), lit), 1.0);
  return out;
}
