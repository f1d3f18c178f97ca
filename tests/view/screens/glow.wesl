import tickwright::{Fragment, sample};

// Mixes towards a colour from left to right, and draws a yellow rim on the right of whatever is opaque.
fn shade(fragment: Fragment) -> vec4f {
  let rim = sample(fragment.uv - vec2f(1.0 / fragment.size.x, 0.0)).a * (1.0 - fragment.color.a);
  let color = mix(fragment.color.rgb, fragment.params.rgb, fragment.uv.x * (1.0 - fragment.time));
  return mix(vec4f(color, fragment.color.a * (1.0 - fragment.params.w * fragment.uv.y)), vec4f(1.0, 1.0, 0.0, 1.0), rim);
}
