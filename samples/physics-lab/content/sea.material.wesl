// A toy sea: two blues, and wavering lines of foam.
import tickwright::{Fragment, Surface};

struct Params {
  @color @initial(0x1490d4) deep: vec3f,
  @color @initial(0x2fb9e6) light: vec3f,
}

fn surface(given: Surface, fragment: Fragment, params: Params) -> Surface {
  let place = fragment.worldPosition.xz;
  let at = place + 1.3 * sin(place.yx * vec2f(0.37, 0.29) + fragment.time * 0.5);
  let swell = sin(at.x * 0.55 + sin(at.y * 0.7)) * sin(at.y * 0.8 + fragment.time * 0.4);
  // The foam fades out before it is too fine for the pixels.
  let blur = fwidth(swell);
  let foam = (1.0 - smoothstep(0.02, 0.03 + blur, abs(swell - 0.55))) * saturate(1.0 - 4.0 * blur);

  var out = given;
  let water = mix(params.deep, params.light, smoothstep(-0.8, 0.8, swell));
  out.color = vec4f(mix(water, vec3f(0.9), 0.6 * foam), 1.0);
  return out;
}
