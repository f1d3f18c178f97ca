// Fills what no mesh covers.

import super::surroundings::{BRIGHTEST, Surroundings, mistAmount, turned};

// Whether it has a sun and stars.
override HEAVENS: bool = false;

@group(0) @binding(0) var<uniform> surroundings: Surroundings;
@group(0) @binding(1) var backdropCube: texture_cube<f32>;
@group(0) @binding(2) var cubeSampler: sampler;

// In metres: as far as the fog in front of the sky is followed.
const FAR = 1e5;
// To a radian.
const STAR_CELLS = 70.0;

struct Ray {
  @builtin(position) clip: vec4f,
  @location(0) direction: vec3f,
}

@vertex fn corner(@builtin(vertex_index) index: u32) -> Ray {
  let clip = vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
  return Ray(clip, (surroundings.rays * clip).xyz);
}

// Some cells of a lattice hold a star, which is about a pixel wide and keeps clear of the cell's walls.
fn stars(direction: vec3f, pixel: f32) -> f32 {
  let cell = floor(direction * STAR_CELLS);
  let whole = vec3u(cell + 128.0);
  var bits = (whole.x + (whole.y << 8u) + (whole.z << 16u)) * 0x9e3779b1u;
  bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
  let random = vec4f((vec4u(bits) >> vec4u(24u, 18u, 12u, 6u)) & vec4u(255u, 63u, 63u, 63u)) / 63.0;
  let size = clamp(pixel, 7e-4, 4e-3);
  let away = distance(direction, normalize(cell + 0.3 + 0.4 * random.yzw)) / size;
  let brightness = saturate(1.0 - 3.0 * random.x);
  return saturate(1.2 - away) * brightness * brightness * brightness * min(2e-3 / pixel, 1.0);
}

@fragment fn fill(ray: Ray) -> @location(0) vec4f {
  let direction = normalize(ray.direction);
  let texel = textureSampleLevel(backdropCube, cubeSampler, turned(direction, surroundings.backdrop.turn), surroundings.backdropLevel);
  var color = (surroundings.backdrop.colors * texel).rgb;
  if HEAVENS {
    let pixel = length(dpdy(direction));
    let away = distance(direction, surroundings.sun.xyz);
    let disc = saturate((surroundings.sun.w - away) / pixel + 0.5) * saturate(direction.y / pixel + 0.5);
    let halo = 0.3 / (1.0 + 14.0 * away * away) + 1.0 / (1.0 + 600.0 * away * away);
    // The first channel is how much clear sky there is, and the third how much ground.
    let starlight = stars(direction, pixel) * surroundings.starlight * texel.r;
    color += surroundings.disc.rgb * disc * disc + surroundings.halo.rgb * (halo * (1.0 - texel.b)) + starlight;
  }
  let mist = surroundings.mist;
  let covered = surroundings.cover * mistAmount(mist, FAR, direction.y * FAR, direction.y);
  return mix(vec4f(min(color, vec3f(BRIGHTEST)), 1.0) * surroundings.opacity, vec4f(mist.color.rgb, 1.0), covered);
}
