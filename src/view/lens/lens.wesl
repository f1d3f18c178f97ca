// From the prepass's depth to places, for effects that work on the picture. `lens.ts` fills it in.
// Camera space follows the pixels: X is right, Y is down, and Z is the distance ahead.

struct Lens {
  // From the world's axes.
  toCamera: mat4x4f,
  // The lower right quarter of the projection, by columns.
  depth: vec4f,
  // The scene's, in pixels.
  size: vec2f,
  // Metres to a pixel, where clip w is 1.
  pitch: vec2f,
  // Pixels along a side of one of the effect's own texels. A texel stands for the first of its pixels.
  stride: f32,
  near: f32,
  // How many of those there are.
  texels: vec2f,
}

@group(0) @binding(0) var<uniform> lens: Lens;
@group(0) @binding(1) @unfilterable var sceneDepth: texture_2d<f32>;

fn insideScene(pixel: vec2f) -> vec2f {
  return clamp(floor(pixel), vec2f(), lens.size - 1.0) + 0.5;
}

fn depthAt(pixel: vec2f) -> f32 {
  return textureLoad(sceneDepth, vec2i(pixel), 0).r;
}

// Where no mesh is, it is the far plane's, and at most 1e9.
fn distanceOf(depth: f32) -> f32 {
  return min((lens.depth.z - depth * lens.depth.w) / max(lens.depth.x - depth * lens.depth.y, 1e-30), 1e9);
}

fn clipW(distance: f32) -> f32 {
  return lens.depth.w - lens.depth.y * distance;
}

// How many metres a pixel spans at that distance.
fn footprint(distance: f32) -> f32 {
  return lens.pitch.y * clipW(distance);
}

// By how much depth changes over as many metres as a pixel spans there.
fn depthOfFootprint(depth: f32) -> f32 {
  return max(lens.pitch.y * (lens.depth.x - depth * lens.depth.y), 1e-30);
}

fn placeOf(pixel: vec2f, depth: f32) -> vec3f {
  let distance = distanceOf(depth);
  return vec3f((pixel - 0.5 * lens.size) * lens.pitch * clipW(distance), distance);
}

// The pixel and the depth.
fn projected(place: vec3f) -> vec3f {
  let flat = vec3f(place.xy / lens.pitch, lens.depth.z - lens.depth.x * place.z) / clipW(place.z);
  return flat + vec3f(0.5 * lens.size, 0.0);
}

fn towardEye(place: vec3f) -> vec3f {
  return normalize(place * lens.depth.y - vec3f(0.0, 0.0, lens.depth.w));
}

fn inCamera(direction: vec3f) -> vec3f {
  return (lens.toCamera * vec4f(direction, 0.0)).xyz;
}

fn inWorld(direction: vec3f) -> vec3f {
  return (vec4f(direction, 0.0) * lens.toCamera).xyz;
}

// Both take and give middles, as `@builtin(position)` has them.
fn pixelOfTexel(texel: vec2f) -> vec2f {
  return (texel - 0.5) * lens.stride + 0.5;
}

fn texelOfPixel(pixel: vec2f) -> vec2f {
  return (pixel - 0.5) / lens.stride + 0.5;
}
