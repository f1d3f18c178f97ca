// Lays decals on a surface before it is lit. marks.ts writes the records.

import super::super::materials::surface::Fragment;
import super::super::meshes::placing::{ATTRIBUTES, has};
import super::super::shading::ambient::cubeSampler;
import super::super::shading::shade::Surface;

override WITH_DECALS: bool = false;

// Clusters along each axis of the view.
const DECAL_GRID = 32.0;

struct Decal {
  // From positions relative to the eye to a cube of −1 to 1. A point goes on the left.
  rows: mat3x4f,
  color: vec4f,
  // Paint, finish, roughness and metalness.
  shares: vec4f,
  // The image's layer and the normal map's, from 1, as 1,024 × the first + the second. Negated, it marks skins too.
  layers: f32,
  normalScale: f32,
  glow: f32,
  leastCosine: f32,
}

struct Decals {
  // A position's clip X, Y and W, and its depth. It goes on the left.
  toView: mat4x4f,
  // From the logarithm of one plus a depth to its slice. 0 where there is no decal.
  sliceScale: f32,
  // For the columns, the rows and then the slices: a bit for each decal that reaches it.
  masks: array<vec4u, 96>,
  records: array<Decal, 128>,
}

@group(2) @binding(12) var<uniform> decals: Decals;
// Colours are premultiplied.
@group(2) @binding(13) var decalImages: texture_2d_array<f32>;

// The sampler is only trilinear, so a slanted pixel takes up to four samples along its length.
fn decalTexel(layer: u32, uv: vec2f, across: vec2f, down: vec2f) -> vec4f {
  let sides = vec2f(length(across), length(down));
  let longer = max(sides.x, sides.y);
  let stride = select(down, across, sides.x > sides.y);
  let taps = clamp(longer / max(min(sides.x, sides.y), 1e-9), 1.0, 4.0);
  let level = log2(max(longer / taps * f32(textureDimensions(decalImages).x), 1.0));
  let count = select(select(4.0, 2.0, taps < 2.5), 1.0, taps < 1.1);
  var sum = vec4f();
  for (var tap = 0.5; tap < count; tap += 1.0) {
    sum += textureSampleLevel(decalImages, cubeSampler, uv + stride * (tap / count - 0.5), layer - 1u, level);
  }
  return sum / count;
}

// `across` and `down` are the steps to the next pixels.
fn withDecal(surface: Surface, decal: Decal, position: vec3f, across: vec3f, down: vec3f) -> Surface {
  let local = vec4f(position, 1.0) * decal.rows;
  let stepAcross = vec4f(across, 0.0) * decal.rows;
  let stepDown = vec4f(down, 0.0) * decal.rows;
  // Its sides fade over a pixel, and its ends over a fifth of their reach.
  let blur = vec3f(max(abs(stepAcross.xy) + abs(stepDown.xy), vec2f(1e-6)), 0.2);
  let inside = saturate((1.0 - abs(local)) / blur + vec3f(0.5, 0.5, 0.0));
  let facing = dot(surface.geometricNormal, normalize(decal.rows[2].xyz));
  let faced = saturate((facing - decal.leastCosine) / clamp(0.5 - 0.5 * decal.leastCosine, 1e-4, 0.15));
  let weight = inside.x * inside.y * inside.z * faced * decal.color.a;
  if weight <= 0.0 || (has(ATTRIBUTES, 6u) && decal.layers > 0.0) { return surface; }

  let toUv = vec2f(0.5, -0.5);
  let uv = local.xy * toUv + 0.5;
  let layers = (vec2u(u32(abs(decal.layers))) >> vec2u(10u, 0u)) & vec2u(1023u);
  var texel = vec4f(1.0);
  if layers.x > 0u { texel = decalTexel(layers.x, uv, stepAcross.xy * toUv, stepDown.xy * toUv); }
  let cover = texel.a * weight;
  let color = texel.rgb * decal.color.rgb * weight;
  let paint = decal.shares.x;
  let finish = cover * decal.shares.y;

  var out = surface;
  out.color = vec4f(surface.color.rgb * (1.0 - cover * paint) + color * paint, surface.color.a);
  out.emissive = surface.emissive * (1.0 - cover * paint) + color * decal.glow;
  out.roughness = mix(surface.roughness, decal.shares.z, finish);
  out.metallic = mix(surface.metallic, decal.shares.w, finish);
  // A finish fills the surface's own bumps.
  var normal = mix(surface.normal, surface.geometricNormal, finish);
  if layers.y > 0u {
    let bump = decalTexel(layers.y, uv, stepAcross.xy * toUv, stepDown.xy * toUv).xyz * 2.0 - 1.0;
    let slope = bump.xy * (decal.normalScale * cover / max(bump.z, 0.1));
    let lean = normalize(decal.rows[0].xyz) * slope.x + normalize(decal.rows[1].xyz) * slope.y;
    normal += lean - surface.geometricNormal * dot(lean, surface.geometricNormal);
  }
  out.normal = normalize(normal);
  return out;
}

// It takes derivatives, so call it in uniform control flow.
fn withDecals(surface: Surface, fragment: Fragment) -> Surface {
  let across = dpdx(fragment.position);
  let down = dpdy(fragment.position);
  if decals.sliceScale == 0.0 { return surface; }
  let view = vec4f(fragment.position, 1.0) * decals.toView;
  let tile = (view.xy / max(view.z, 1e-9) + 1.0) * (DECAL_GRID / 2.0);
  let slice = log2(1.0 + max(view.w, 0.0)) * decals.sliceScale;
  let cluster = vec3u(clamp(vec3f(tile, slice), vec3f(), vec3f(DECAL_GRID - 1.0))) + vec3u(0u, 1u, 2u) * u32(DECAL_GRID);
  var words = decals.masks[cluster.x] & decals.masks[cluster.y] & decals.masks[cluster.z];
  var out = surface;
  var first = 0u;
  while any(words != vec4u()) {
    let lowest = words.x & (~words.x + 1u);
    if lowest == 0u {
      words = vec4u(words.yzw, 0u);
      first += 32u;
    } else {
      words.x ^= lowest;
      // A float's exponent says which bit is set.
      let nth = first + (bitcast<u32>(f32(lowest)) >> 23u) - 127u;
      out = withDecal(out, decals.records[nth], fragment.position, across, down);
    }
  }
  return out;
}
