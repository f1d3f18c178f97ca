// The sea. Its mesh carries the depth of the water, in metres, as u.
import tickwright::{Fragment, Surface};

struct Params {
  @color @initial(0x0b4a66) deep: vec3f,
  @color @initial(0x3fd0bd) shallow: vec3f,
  @initial(0.045) choppiness: f32,
}

// The slope of a train of waves. Longer ones travel faster.
fn ripple(at: vec2f, wave: vec2f, time: f32) -> vec2f {
  let frequency = length(wave);
  let phase = dot(at, wave) + time * sqrt(frequency) * 1.2;
  // It fades out before it is too fine for the pixels.
  return wave / frequency * cos(phase) * saturate(1.5 - 0.6 * fwidth(phase));
}

fn surface(given: Surface, fragment: Fragment, params: Params) -> Surface {
  let time = fragment.time;
  // Bending the plane hides the waves' regularity.
  let at = fragment.worldPosition.xz + 0.9 * sin(fragment.worldPosition.zx * vec2f(0.47, 0.31));
  let swell = ripple(at, vec2f(0.2, 0.55), time) + ripple(at, vec2f(-0.7, 1.3), time);
  let chop = ripple(at + swell * 0.3, vec2f(1.3, 2.9), time) + ripple(at - swell * 0.3, vec2f(-2.3, 5.7), time);
  let glitter = ripple(at + chop * 0.2, vec2f(5.1, 8.3), time) + ripple(at - chop * 0.2, vec2f(-9.7, 11.9), time);
  let slope = (swell * 0.5 + chop * 0.8 + glitter) * params.choppiness;

  let depth = fragment.uv.x + slope.y;
  let surf = smoothstep(0.6, 0.9, sin(depth * 13.0 + time * 1.3 + swell.x)) * saturate(1.0 - depth * 1.2);
  let foam = max(surf, 1.0 - smoothstep(0.08, 0.16, depth));

  var out = given;
  out.color = vec4f(mix(mix(params.shallow, params.deep, smoothstep(-0.4, 2.6, depth)), vec3f(0.9), foam), 1.0);
  out.normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
  out.roughness = mix(0.13, 0.8, foam);
  return out;
}
