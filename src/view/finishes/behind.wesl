// Makes the picture that glass looks into: the scene so far, and ever more blurred levels of it.

import super::super::post::screen::{Spot, coverCorner, finite};

// The source is twice the size of the target.
override SHRINKS: bool = true;

// Premultiplied. It is the camera's background for the first level, and then clear.
@group(0) @binding(0) var<uniform> beneath: vec4f;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

// A pass can't read the texture that it draws into, so the next one reads a copy.
struct Level {
  @location(0) level: vec4f,
  @location(1) copy: vec4f,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Spot {
  return coverCorner(index);
}

fn readAt(uv: vec2f) -> vec4f {
  return finite(textureSampleLevel(source, bilinear, uv, 0.0));
}

@fragment fn blur(at: Spot) -> Level {
  var color: vec4f;
  if SHRINKS {
    // Weights of 1, 3, 3 and 1 each way. A plain mean of four would flicker as things cross its edges.
    let offset = 0.75 / vec2f(textureDimensions(source));
    let other = vec2f(offset.x, -offset.y);
    color = 0.25 * (readAt(at.uv + offset) + readAt(at.uv - offset) + readAt(at.uv + other) + readAt(at.uv - other));
  } else {
    color = readAt(at.uv);
  }
  color += beneath * (1.0 - color.a);
  return Level(color, color);
}
