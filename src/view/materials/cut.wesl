// Copies one frame of an image, upright and untrimmed, into a texture of its own.

// Lengths are in the image's pixels.
struct Cut {
  rectangle: vec4f,
  trim: vec2f,
  rotated: f32,
  premultiplies: f32,
  // Texels for each of those pixels: below 1 where the image was too large for the device.
  scale: f32,
}

@group(0) @binding(0) var<uniform> cut: Cut;
@group(0) @binding(1) var source: texture_2d<f32>;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment fn copy(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var at = pixel.xy / cut.scale - cut.trim;
  if cut.rotated > 0.0 { at = vec2f(cut.rectangle.z - at.y, at.x); }
  if any(at < vec2f()) || any(at > cut.rectangle.zw) { return vec4f(); }
  let color = textureLoad(source, vec2i((cut.rectangle.xy + at) * cut.scale), 0);
  return vec4f(color.rgb * mix(1.0, color.a, cut.premultiplies), color.a);
}
