// Premultiplies an image, and clears the pixels of its transparent colour.

// As sRGB bytes, and 1 if there is one.
@group(0) @binding(0) var<uniform> key: vec4f;
@group(0) @binding(1) var source: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment fn clear(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let straight = textureLoad(source, vec2i(at.xy), 0);
  let curved = 1.055 * pow(straight.rgb, vec3f(1.0 / 2.4)) - 0.055;
  let bytes = 255.0 * mix(straight.rgb * 12.92, curved, step(vec3f(0.0031308), straight.rgb));
  if key.a > 0.0 && all(abs(bytes - key.rgb) < vec3f(0.5)) { return vec4f(); }
  return vec4f(straight.rgb * straight.a, straight.a);
}
