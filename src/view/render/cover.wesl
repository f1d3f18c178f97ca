// Covers the viewport, pixel for pixel.

@group(0) @binding(0) @dynamic var<uniform> color: vec4f;
@group(1) @binding(0) var source: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment fn fill() -> @location(0) vec4f {
  return color;
}

@fragment fn merge(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return textureLoad(source, vec2i(at.xy), 0) * color;
}

@fragment fn premultiply(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let straight = textureLoad(source, vec2i(at.xy), 0);
  return vec4f(straight.rgb * straight.a, straight.a);
}
