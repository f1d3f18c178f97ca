// What a game's pass reads. It imports `Pixel`, `colorAt` and `depthAt` from here.

import super::screen::finite;

struct Frame {
  // The lower right quarter of the projection, by columns.
  lens: vec4f,
  time: f32,
}

@group(0) @binding(0) var<uniform> passFrame: Frame;
@group(0) @binding(1) var sceneColor: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) @unfilterable var sceneDepth: texture_2d<f32>;

struct Pixel {
  // In linear light, premultiplied.
  color: vec4f,
  // From (0, 0) at the picture's top left to (1, 1).
  uv: vec2f,
  // The picture's, in pixels.
  size: vec2f,
  // Seconds since the view started.
  time: f32,
}

// The picture so far, filtered. Its edges repeat beyond it.
fn colorAt(uv: vec2f) -> vec4f {
  return finite(textureSampleLevel(sceneColor, bilinear, uv, 0.0));
}

// Metres in front of the camera, along its axis. Where no mesh is, it is the far plane's, and at most 1e9.
fn depthAt(uv: vec2f) -> f32 {
  let size = vec2f(textureDimensions(sceneDepth));
  let depth = textureLoad(sceneDepth, vec2i(clamp(uv * size, vec2f(), size - 1.0)), 0).r;
  let lens = passFrame.lens;
  return min((lens.z - depth * lens.w) / max(lens.x - depth * lens.y, 1e-30), 1e9);
}
