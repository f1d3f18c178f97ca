// How the prepass packs what it finds into 8-bit targets, which every device can draw.

// The normal is folded onto an octahedron, with 12 bits for each coordinate. Alpha is the roughness.
fn packNormal(normal: vec3f, roughness: f32) -> vec4f {
  let folded = normal / max(dot(abs(normal), vec3f(1.0)), 1e-9);
  let signs = select(vec2f(-1.0), vec2f(1.0), folded.xz >= vec2f());
  let spot = select((1.0 - abs(folded.zx)) * signs, folded.xz, folded.y >= 0.0);
  // An even number of steps, so that the axes are exact.
  let code = round(spot * 2047.0) + 2047.0;
  let high = floor(code / 16.0);
  return vec4f(vec3f(high, dot(code - high * 16.0, vec2f(16.0, 1.0))) / 255.0, roughness);
}

// From a texel of `normals`, which must be loaded and not filtered.
fn unpackNormal(texel: vec4f) -> vec3f {
  let bytes = round(texel.xyz * 255.0);
  let low = floor(bytes.z / 16.0);
  let spot = (bytes.xy * 16.0 + vec2f(low, bytes.z - low * 16.0)) / 2047.0 - 1.0;
  let height = 1.0 - abs(spot.x) - abs(spot.y);
  let across = spot + select(vec2f(-1.0), vec2f(1.0), spot >= vec2f()) * min(height, 0.0);
  return normalize(vec3f(across.x, height, across.y));
}

// Steps of the distance code to a doubling. 16 bits then span from 4 mm to 65 km.
const STEPS = 2730.0;

fn distanceCode(position: vec3f) -> f32 {
  return clamp((0.5 * log2(max(dot(position, position), 1e-9)) + 8.0) * STEPS, 0.0, 65534.0);
}

// For blue and alpha of `screen`.
fn packDistance(position: vec3f) -> vec2f {
  let code = round(distanceCode(position));
  let high = floor(code / 256.0);
  return vec2f(high, code - high * 256.0) / 255.0;
}

fn codeIn(texel: vec4f) -> f32 {
  return dot(texel.ba, vec2f(255.0 * 256.0, 255.0));
}
