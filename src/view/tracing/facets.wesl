// Picks directions, as core/rays/microfacets.ts does.

import super::super::shading::microfacets::PI;

// The unit vector that has the part `height` along an axis, and lies `turns` round it.
fn about(axis: vec3f, height: f32, turns: f32) -> vec3f {
  // GPUs promise sines only between −π and π.
  let angle = 2.0 * PI * (turns - 0.5);
  let across = vec2f(cos(angle), sin(angle)) * -sqrt(max(1.0 - height * height, 0.0));
  let side = select(1.0, -1.0, axis.z < 0.0);
  let a = -1.0 / (side + axis.z);
  let b = axis.x * axis.y * a;
  return across.x * vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x)
    + across.y * vec3f(b, side + axis.y * axis.y * a, -axis.y)
    + height * axis;
}

// The normal of a facet that the eye sees.
fn pickFacet(normal: vec3f, toEye: vec3f, roughness: f32, pair: vec2f) -> vec3f {
  let alpha = roughness * roughness;
  let stretched = normalize(toEye * alpha + normal * ((1.0 - alpha) * clamp(dot(normal, toEye), 1e-4, 1.0)));
  let sum = about(normal, 1.0 - pair.x * (1.0 + dot(stretched, normal)), pair.y) + stretched;
  return normalize(sum * alpha + normal * ((1.0 - alpha) * dot(sum, normal) + 1e-12));
}

// The chance for each steradian, times π, that a reflection off `pickFacet` has this halfway vector.
fn facetDensity(width: f32, toEye: f32, toHalf: f32) -> f32 {
  let falloff = 1.0 - toHalf * toHalf + toHalf * toHalf * width;
  return 0.5 * width / (falloff * falloff * (toEye + sqrt(mix(toEye * toEye, 1.0, width))));
}
