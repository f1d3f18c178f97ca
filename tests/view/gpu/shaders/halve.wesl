@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var reader: sampler;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment fn halve() -> @location(0) vec4f {
  return textureLoad(source, vec2u(), 0) * 0.5;
}

@fragment fn coarsest() -> @location(0) vec4f {
  return textureSampleLevel(source, reader, vec2f(0.5), 10.0);
}
