// Streaks of cloud on a high plane.
import tickwright::{Fragment, Surface};

// From 0 to 1, and the same on every GPU.
fn chance(cell: vec2f) -> f32 {
  let whole = vec2u(vec2i(cell) + 4096);
  let bits = (whole.x + (whole.y << 13u)) * 0x9e3779b1u;
  return f32(((bits ^ (bits >> 15u)) * 0x85ebca6bu) >> 16u) / 65535.0;
}

fn noise(at: vec2f) -> f32 {
  let cell = floor(at);
  let blend = smoothstep(vec2f(0), vec2f(1), at - cell);
  let near = mix(chance(cell), chance(cell + vec2f(1, 0)), blend.x);
  let far = mix(chance(cell + vec2f(0, 1)), chance(cell + 1.0), blend.x);
  return mix(near, far, blend.y);
}

fn surface(given: Surface, fragment: Fragment) -> Surface {
  let at = (fragment.worldPosition.xz - vec2f(fragment.time * 4.0, 0.0)) / vec2f(380, 260);
  let cover = 0.6 * noise(at) + 0.27 * noise(at * 2.7) + 0.13 * noise(at * 7.1);
  let edge = 1.0 - smoothstep(1500.0, 3800.0, length(fragment.worldPosition.xz));
  // The thick of a cloud is in its own shade.
  let shade = mix(vec3f(1.35), vec3f(0.85, 0.62, 0.75), smoothstep(0.6, 0.8, cover));
  var out = given;
  out.color = vec4f(given.color.rgb * shade, smoothstep(0.5, 0.7, cover) * edge * 0.85);
  return out;
}
