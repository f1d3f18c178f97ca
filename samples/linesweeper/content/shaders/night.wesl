// The sky, the sea and the lighthouse. The tint is the glow on the horizon, and its alpha is the daylight.
// params has the width and the height in pixels, the time in seconds, and how brightly the lamp flares.
import tickwright::Fragment;

const HORIZON = 0.24;
const INK = vec3f(0.002, 0.005, 0.011);
const LAMP = vec3f(1.0, 0.72, 0.3);

fn hash(point: vec2f) -> f32 {
  let mixed = fract(point * vec2f(0.1031, 0.0973));
  let stirred = mixed + dot(mixed, mixed.yx + 33.33);
  return fract((stirred.x + stirred.y) * stirred.x);
}

fn sky(point: vec2f, glow: vec4f, time: f32) -> vec3f {
  let height = point.y - HORIZON;
  let base = mix(vec3f(0.003, 0.008, 0.022), vec3f(0.03, 0.09, 0.2), glow.a) + glow.rgb * exp(-height * 6.5);
  let chance = hash(floor(point * 26.0) + 40.0);
  let centre = 0.2 + 0.6 * fract(chance * vec2f(17.0, 71.0));
  let star = saturate(1.0 - length(fract(point * 26.0) - centre) * 18.0) * step(0.72, chance);
  return base + star * (0.7 + 0.3 * sin(time + chance * 90.0)) * saturate(height * 2.0) * (1.0 - glow.a);
}

fn sea(point: vec2f, glow: vec3f, time: f32) -> vec3f {
  let near = HORIZON - point.y;
  let far = 1.0 / (near + 0.05);
  let wave = sin(far * 11.0 + time * 0.7 + 1.6 * sin(point.x * far * 1.3 + far * 2.3));
  return vec3f(0.002, 0.009, 0.018) + glow * exp(-near * 11.0) * (0.3 + 0.14 * smoothstep(0.3, 1.0, wave));
}

fn shade(fragment: Fragment) -> vec4f {
  let size = fragment.params.xy;
  let time = fragment.params.z;
  let aspect = size.x / size.y;
  // In heights of the screen, from its bottom left.
  let point = vec2f(fragment.uv.x * aspect, 1.0 - fragment.uv.y);
  var color = sky(point, fragment.tint, time);
  if point.y < HORIZON { color = sea(point, fragment.tint.rgb, time); }

  // From the lamp, in heights of the tower.
  let tall = min(0.27, aspect * 0.3);
  let at = (point - vec2f(aspect * 0.115, HORIZON + tall)) / tall;
  let pixels = size.y * tall;
  let tower = min(0.062 - at.y * 0.05 - abs(at.x), min(-0.06 - at.y, at.y + 1.0));
  let gallery = min(0.095 - abs(at.x), 0.014 - abs(at.y + 0.062));
  let roof = min(0.15 - at.y - abs(at.x) * 1.15, at.y - 0.055);
  let crags = 0.018 * sin(at.x * 19.0) + 0.025 * sin(at.x * 7.0 + 1.0);
  let rock = min(-0.88 - at.x * at.x * 0.5 + crags - at.y, at.y + 1.09 + crags * 0.2);
  let stripe = step(0.5, fract(at.y * 2.6 + at.x * 0.9)) * saturate(0.6 + at.x * 5.0);
  color = mix(color, INK + stripe * (0.012 + fragment.tint.rgb * 0.16), saturate(tower * pixels + 0.5));
  color = mix(color, INK, saturate(max(rock, max(gallery, roof)) * pixels + 0.5));
  color = mix(color, LAMP, saturate((0.05 - max(abs(at.x), abs(at.y))) * pixels + 0.5));

  let reach = length(at) + 0.001;
  let angle = 0.2 + 0.17 * sin(time * 0.3);
  let beam = smoothstep(0.988, 0.999, dot(at / reach, vec2f(cos(angle), sin(angle))));
  color += LAMP * (1.0 + fragment.params.w * 2.5) * (beam * 0.2 / (1.0 + reach * reach * 0.6 + reach) + 0.003 / (0.004 + reach * reach));
  // A little noise hides the steps in so dark a gradient.
  return vec4f(color + (hash(floor(fragment.uv * size)) - 0.5) * 0.012 * sqrt(color), 1.0);
}
