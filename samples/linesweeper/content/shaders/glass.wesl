// One cell of a piece of sea glass. It flows into the neighbours that belong to the same piece.
// params.x has a bit for each of those: right 1, left 2, down 4, up 8.
// params.y whitens it, params.z leaves only its outline, and params.w is the size of a pixel, in cells.
import tickwright::Fragment;

const GAP = 0.05;
const RADIUS = 0.26;

fn shade(fragment: Fragment) -> vec4f {
  let links = u32(fragment.params.x + 0.5);
  let point = fragment.uv - 0.5;
  // Only the two nearest sides matter. A joined one is moved out of sight.
  let sides = vec2u(select(2u, 1u, point.x > 0.0), select(8u, 4u, point.y > 0.0));
  let joined = (vec2u(links) & sides) != vec2u();
  let beyond = abs(point) - select(vec2f(0.5 - GAP), vec2f(2.0), joined) + RADIUS;
  var depth = RADIUS - length(max(beyond, vec2f())) - min(max(beyond.x, beyond.y), 0.0);
  if all(joined) { depth = length(abs(point) - 0.5) - GAP; }

  let pixel = fragment.params.w;
  let rim = 1.0 - smoothstep(0.06 - pixel * 0.5, 0.06 + pixel * 0.5, depth);
  let frost = 1.0 - smoothstep(0.0, 0.4, depth);
  let bead = 1.0 - smoothstep(0.07 - pixel * 0.5, 0.07 + pixel * 0.5, length(point));
  let tint = fragment.tint.rgb;
  let body = tint * (0.56 + 0.34 * frost + 0.3 * bead);
  let glass = mix(body, mix(tint, vec3f(1.0), 0.22), rim);
  let alpha = saturate(depth / pixel + 0.5) * mix(1.0, max(rim * 0.6, 0.035), fragment.params.z);
  return vec4f(mix(glass, vec3f(1.0), fragment.params.y), alpha * fragment.tint.a);
}
