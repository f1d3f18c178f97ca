@group(0) @binding(0) @unfilterable var light: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return textureLoad(light, vec2i(at.xy), 0);
}
