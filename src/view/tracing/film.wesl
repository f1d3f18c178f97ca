// What the path tracer adds up for each pixel. `film.ts` fills it in.

struct Film {
  // Between clip space and the world's axes about the eye.
  fromClip: mat4x4f,
  toClip: mat4x4f,
  eye: vec3f,
  layers: u32,
  // How many paths each pixel has, and how many it is to get.
  taken: u32,
  adding: u32,
  bounces: u32,
}

@group(0) @binding(0) var<uniform> film: Film;
// Summed over a pixel's paths: their light, and 1 for each that met a mesh.
@group(0) @binding(1) @unfilterable var lightSums: texture_2d<f32>;
// The bits of a float: the depths of those meshes, summed.
@group(0) @binding(2) var depthSums: texture_2d<u32>;

// From the eye.
fn placeAt(pixel: vec2f, depth: f32) -> vec3f {
  let uv = pixel / vec2f(textureDimensions(lightSums));
  let place = film.fromClip * vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0);
  return place.xyz / place.w;
}

fn directionAt(pixel: vec2f) -> vec3f {
  return normalize(placeAt(pixel, 0.01) - placeAt(pixel, 1.0));
}
