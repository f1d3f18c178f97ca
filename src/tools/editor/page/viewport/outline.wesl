// A line round what a picture of meshes' ids covers.

// In the canvas's pixels.
override WIDTH: f32 = 2.0;

// The theme's accent, in linear light.
const COLOR = vec4f(0.95, 0.42, 0.06, 1.0);

@group(0) @binding(0) var ids: texture_2d<u32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

fn covered(at: vec2f) -> f32 {
  let texel = clamp(vec2i(at), vec2i(0), vec2i(textureDimensions(ids)) - 1);
  return f32(textureLoad(ids, texel, 0).w != 0u);
}

@fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let far = vec2f(WIDTH, 0.0);
  let near = vec2f(WIDTH, -WIDTH) * 0.5;
  let sides = covered(at.xy + far) + covered(at.xy - far) + covered(at.xy + far.yx) + covered(at.xy - far.yx);
  let corners = covered(at.xy + near) + covered(at.xy - near) + covered(at.xy + near.xx) + covered(at.xy - near.xx);
  return COLOR * saturate((sides + corners) * 0.5) * (1.0 - covered(at.xy));
}
