// Darkens the corners, and reddens them by `pain`, from 0 to 1.
import tickwright::Pixel;

struct Params { pain: f32 }

fn shade(pixel: Pixel, params: Params) -> vec4f {
  let edge = smoothstep(0.25, 0.75, length(pixel.uv - 0.5));
  return vec4f(mix(pixel.color.rgb * (1.0 - 0.3 * edge), vec3f(0.8, 0.0, 0.03), 0.7 * edge * params.pain), pixel.color.a);
}
